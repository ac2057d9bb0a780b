#include <tactus/core/error.hpp>
#include <tactus/gpu/resources.hpp>

namespace tactus::gpu {

WGPUTextureView Texture::view_of(Subresource part) const {
    if (part.mip_level >= description.mip_levels || part.layer >= description.layer_count()) {
        misuse("a texture of {} mip levels and {} layers has no level {} of layer {}", description.mip_levels,
               description.layer_count(), part.mip_level, part.layer);
    }
    part_views.resize(std::size_t{description.mip_levels} * description.layer_count());
    TextureViewHandle& made = part_views[std::size_t{part.layer} * description.mip_levels + part.mip_level];
    if (made) return made;
    const WGPUTextureViewDescriptor descriptor{.dimension = WGPUTextureViewDimension_2D,
                                               .baseMipLevel = part.mip_level,
                                               .mipLevelCount = 1,
                                               .baseArrayLayer = part.layer,
                                               .arrayLayerCount = 1,
                                               .aspect = WGPUTextureAspect_All};
    made = TextureViewHandle(wgpuTextureCreateView(handle, &descriptor));
    return made;
}

}  // namespace tactus::gpu
