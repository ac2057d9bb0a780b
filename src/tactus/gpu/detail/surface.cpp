#include <algorithm>

#include <tactus/gpu/detail/abort_guard.hpp>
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
    configure(device, size, mode, WGPUCompositeAlphaMode_Auto);
    WGPUSurfaceTexture image{};
    guard_against_abort([&] { wgpuSurfaceGetCurrentTexture(surface_, &image); });
    TextureHandle texture(image.texture);
    if (image.status == WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal ||
        image.status == WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal) {
        return texture;
    }
    if (image.status != WGPUSurfaceGetCurrentTextureStatus_Timeout) size_ = {};
    return {};
}

void Swapchain::show() {
    guard_against_abort([&] { wgpuSurfacePresent(surface_); });
}

}  // namespace tactus::gpu
