#include <algorithm>

#include <tactus/gpu/detail/swapchain.hpp>

namespace tactus::gpu {

Result<Swapchain> Swapchain::create(const Adapter& adapter) {
    Swapchain swapchain;
    swapchain.surface_ = adapter.surface;
    WGPUSurfaceCapabilities capabilities{};
    wgpuSurfaceGetCapabilities(adapter.surface, adapter.handle, &capabilities);
    for (const WGPUTextureFormat format : {WGPUTextureFormat_BGRA8Unorm, WGPUTextureFormat_RGBA8Unorm}) {
        if (std::ranges::contains(std::span(capabilities.formats, capabilities.formatCount), format)) {
            swapchain.format_ = format;
        }
    }
    for (const WGPUPresentMode mode : {WGPUPresentMode_Immediate, WGPUPresentMode_Mailbox}) {
        if (std::ranges::contains(std::span(capabilities.presentModes, capabilities.presentModeCount), mode)) {
            swapchain.unsynchronised_ = mode;
        }
    }

    // The usages are not checked: wgpu-native 27 reports CopyDst as CopySrc.
    wgpuSurfaceCapabilitiesFreeMembers(capabilities);
    if (swapchain.format_ == WGPUTextureFormat_Undefined) {
        return fail("{} cannot show 8-bit colour in this window", adapter.name);
    }
    return swapchain;
}

TextureHandle Swapchain::acquire(WGPUDevice device, Extent size, WGPUPresentMode mode) {
    if (size != size_ || mode != mode_) {
        const WGPUSurfaceConfiguration configuration{
            .device = device,
            .format = format_,
            .usage = WGPUTextureUsage_CopyDst | WGPUTextureUsage_RenderAttachment,
            .width = size.width,
            .height = size.height,
            .alphaMode = WGPUCompositeAlphaMode_Auto,
            .presentMode = mode};
        wgpuSurfaceConfigure(surface_, &configuration);
        size_ = size;
        mode_ = mode;
    }
    WGPUSurfaceTexture image{};
    wgpuSurfaceGetCurrentTexture(surface_, &image);
    TextureHandle texture(image.texture);
    if (image.status == WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal ||
        image.status == WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal) {
        return texture;
    }
    if (image.status != WGPUSurfaceGetCurrentTextureStatus_Timeout) size_ = {};
    return {};
}

Duration Swapchain::present(WGPUDevice device, WGPUQueue queue, const Texture& frame, bool vsync) {
    const auto start = std::chrono::steady_clock::now();
    const Extent size = frame.description.size;
    if (const TextureHandle image = acquire(device, size, vsync ? WGPUPresentMode_Fifo : unsynchronised_)) {
        const CommandEncoderHandle encoder(wgpuDeviceCreateCommandEncoder(device, nullptr));
        const WGPUTexelCopyTextureInfo from{.texture = frame.handle, .aspect = WGPUTextureAspect_All};
        const WGPUTexelCopyTextureInfo to{.texture = image, .aspect = WGPUTextureAspect_All};
        const WGPUExtent3D extent{size.width, size.height, 1};
        wgpuCommandEncoderCopyTextureToTexture(encoder, &from, &to, &extent);
        const CommandBufferHandle commands(wgpuCommandEncoderFinish(encoder, nullptr));
        WGPUCommandBuffer raw = commands;
        wgpuQueueSubmit(queue, 1, &raw);
        wgpuSurfacePresent(surface_);
    }
    return std::chrono::steady_clock::now() - start;
}

}  // namespace tactus::gpu
