// The browser shows the canvas's texture by itself when the frame returns to it.
#include <tactus/gpu/detail/swapchain.hpp>

namespace tactus::gpu {

Result<Swapchain> Swapchain::create(const Adapter& adapter) {
    Swapchain swapchain;
    swapchain.surface_ = adapter.surface;
    swapchain.format_ = WGPUTextureFormat_RGBA8Unorm;  // every canvas takes it, and compute can write it
    return swapchain;
}

TextureHandle Swapchain::acquire(WGPUDevice device, Extent size, WGPUPresentMode mode) {
    configure(device, size, mode, WGPUCompositeAlphaMode_Opaque);
    WGPUSurfaceTexture image{};
    wgpuSurfaceGetCurrentTexture(surface_, &image);
    return TextureHandle(image.texture);
}

void Swapchain::show() {}

}  // namespace tactus::gpu
