#pragma once

#include <tactus/gpu/detail/adapter.hpp>

namespace tactus::gpu {

/// Shows finished frames in a window. A frame is drawn off screen and copied, so that the GPU is already at work on all
/// of it before an image is waited for, and so that it can still be read afterwards.
class Swapchain {
public:
    static Result<Swapchain> create(const Adapter& adapter);

    /// What frames must be drawn in.
    WGPUTextureFormat format() const { return format_; }
    /// Returns how long it was blocked.
    Duration present(WGPUDevice device, WGPUQueue queue, const Texture& frame, bool vsync);

private:
    void configure(WGPUDevice device, Extent size, WGPUPresentMode mode, WGPUCompositeAlphaMode alpha);
    // In surface.cpp, with `create`
    TextureHandle acquire(WGPUDevice device, Extent size, WGPUPresentMode mode);
    void show();

    WGPUSurface surface_ = nullptr;
    WGPUTextureFormat format_ = WGPUTextureFormat_Undefined;
    WGPUPresentMode unsynchronised_ = WGPUPresentMode_Fifo;
    WGPUPresentMode mode_ = WGPUPresentMode_Fifo;
    Extent size_;
};

}  // namespace tactus::gpu
