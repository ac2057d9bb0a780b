#include <tactus/gpu/detail/abort_guard.hpp>
#include <tactus/gpu/detail/swapchain.hpp>

namespace tactus::gpu {

void Swapchain::configure(WGPUDevice device, Extent size, WGPUPresentMode mode, WGPUCompositeAlphaMode alpha) {
    if (size == size_ && mode == mode_) return;
    WGPUSurfaceConfiguration configuration{.device = device,
                                           .format = format_,
                                           .usage = WGPUTextureUsage_CopyDst | WGPUTextureUsage_RenderAttachment,
                                           .width = size.width,
                                           .height = size.height,
                                           .presentMode = mode};
    configuration.alphaMode = alpha;  // Emscripten's header has it in another place
    guard_against_abort([&] { wgpuSurfaceConfigure(surface_, &configuration); });
    size_ = size;
    mode_ = mode;
}

Duration Swapchain::present(WGPUDevice device, WGPUQueue queue, const Texture& frame, bool vsync) {
    const auto start = std::chrono::steady_clock::now();
    const Extent size = frame.description.size;
    if (TextureHandle image = acquire(device, size, vsync ? WGPUPresentMode_Fifo : unsynchronised_)) {
        const CommandEncoderHandle encoder(wgpuDeviceCreateCommandEncoder(device, nullptr));
        const WGPUTexelCopyTextureInfo from{.texture = frame.handle, .aspect = WGPUTextureAspect_All};
        const WGPUTexelCopyTextureInfo to{.texture = image, .aspect = WGPUTextureAspect_All};
        const WGPUExtent3D extent{size.width, size.height, 1};
        wgpuCommandEncoderCopyTextureToTexture(encoder, &from, &to, &extent);
        const CommandBufferHandle commands(wgpuCommandEncoderFinish(encoder, nullptr));
        WGPUCommandBuffer raw = commands;
        guard_against_abort([&] { wgpuQueueSubmit(queue, 1, &raw); });
        show();
        // Letting go of an image that could not be shown is one more call that finds a device lost.
        WGPUTexture last_reference = image;
        wgpuTextureAddRef(last_reference);
        image = {};
        guard_against_abort([&] { wgpuTextureRelease(last_reference); });
    }
    return std::chrono::steady_clock::now() - start;
}

}  // namespace tactus::gpu
