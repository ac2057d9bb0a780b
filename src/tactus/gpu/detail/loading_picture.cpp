#include <algorithm>
#include <vector>

#include <tactus/gpu/detail/loading_picture.hpp>

namespace tactus::gpu {
namespace {

// Greys, which are the same in any order of channels.
constexpr double loading_ground = 20 / 255.0;
constexpr std::uint32_t loading_track = 0xff404040, loading_fill = 0xffd8d8d8;

}  // namespace

void LoadingPicture::upload(Device& device, Extent screen, float progress) {
    const Extent size{std::max(screen.width / 4, 1U), std::min(std::max(screen.height / 180, 2U), screen.height)};
    if (size != bar_.description.size) {
        bar_ = device.texture("loading bar",
                              {size, device.screen_format(), WGPUTextureUsage_CopyDst | WGPUTextureUsage_CopySrc});
    }
    std::vector<std::uint32_t> pixels(std::size_t{size.width} * size.height, loading_track);
    const auto filled = static_cast<std::size_t>(std::clamp(progress, 0.0F, 1.0F) * static_cast<float>(size.width));
    for (std::size_t row = 0; row < size.height; ++row) std::fill_n(&pixels[row * size.width], filled, loading_fill);
    device.write_rows(bar_, 0, 0, size.width * 4, std::as_bytes(std::span(pixels)));
}

void LoadingPicture::encode(WGPUCommandEncoder commands, const Texture& screen) const {
    const WGPURenderPassColorAttachment colour{.view = screen.view,
                                               .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                               .loadOp = WGPULoadOp_Clear,
                                               .storeOp = WGPUStoreOp_Store,
                                               .clearValue = {loading_ground, loading_ground, loading_ground, 1}};
    const WGPURenderPassDescriptor descriptor{.colorAttachmentCount = 1, .colorAttachments = &colour};
    wgpuRenderPassEncoderEnd(RenderPassEncoderHandle(wgpuCommandEncoderBeginRenderPass(commands, &descriptor)));

    const Extent bar = bar_.description.size, whole = screen.description.size;
    const WGPUTexelCopyTextureInfo from{.texture = bar_.handle, .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyTextureInfo to{.texture = screen.handle,
                                      .origin = {(whole.width - bar.width) / 2, (whole.height - bar.height) / 2, 0},
                                      .aspect = WGPUTextureAspect_All};
    const WGPUExtent3D extent{bar.width, bar.height, 1};
    wgpuCommandEncoderCopyTextureToTexture(commands, &from, &to, &extent);
}

}  // namespace tactus::gpu
