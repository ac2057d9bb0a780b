#include <algorithm>

#include <tactus/core/error.hpp>
#include <tactus/gpu/resources.hpp>

namespace tactus::gpu {
namespace {

/// For the formats that the engine uses. Any other is taken to have four.
std::uint64_t bytes_per_texel(WGPUTextureFormat format) {
    switch (format) {
        case WGPUTextureFormat_R8Unorm:
        case WGPUTextureFormat_BC5RGUnorm:
        case WGPUTextureFormat_BC7RGBAUnorm:
        case WGPUTextureFormat_BC7RGBAUnormSrgb: return 1;
        case WGPUTextureFormat_Depth16Unorm: return 2;
        case WGPUTextureFormat_RGBA16Float: return 8;
        case WGPUTextureFormat_RGBA32Uint: return 16;
        default: return 4;
    }
}

}  // namespace

MemoryShare& MemoryShare::operator=(MemoryShare&& other) noexcept {
    std::swap(count_, other.count_);
    std::swap(bytes_, other.bytes_);
    return *this;
}

MemoryShare::~MemoryShare() {
    if (count_) *count_ -= bytes_;
}

std::uint64_t TextureDescription::bytes() const {
    std::uint64_t texels = 0;
    for (std::uint32_t level = 0; level < mip_levels; ++level)
        texels += std::uint64_t{std::max(size.width >> level, 1U)} * std::max(size.height >> level, 1U);
    return texels * layer_count() * bytes_per_texel(format);
}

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
