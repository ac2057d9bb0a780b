#pragma once

namespace tactus::gpu {

/// What a device has beyond core WebGPU. Each only makes something quicker or smaller.
struct Features {
    bool timestamps = false;
    /// Textures can have the BC formats.
    bool blocks = false;
    /// One call makes many indirect draws, each of which has a first instance.
    bool multi_draw = false;
};

}  // namespace tactus::gpu
