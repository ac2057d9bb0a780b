#pragma once

#include <tactus/gpu/device.hpp>

namespace tactus::gpu {

/// A progress bar on a dark ground. It is a clear and a copy, so it needs no pipeline and can show at once.
class LoadingPicture {
public:
    /// Before the frame's uploads are encoded. `progress` runs from 0 to 1.
    void upload(Device& device, Extent screen, float progress);
    /// Replaces what `screen` holds.
    void encode(WGPUCommandEncoder commands, const Texture& screen) const;

private:
    Texture bar_;
};

}  // namespace tactus::gpu
