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
    TextureHandle acquire(WGPUDevice device, Extent size, WGPUPresentMode mode);

    WGPUSurface surface_ = nullptr;
    WGPUTextureFormat format_ = WGPUTextureFormat_Undefined;
    WGPUPresentMode unsynchronised_ = WGPUPresentMode_Fifo;
    WGPUPresentMode mode_ = WGPUPresentMode_Undefined;
    Extent size_;
};

}  // namespace tactus::gpu
