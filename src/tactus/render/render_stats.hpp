#pragma once

#include <cstdint>

namespace tactus {

/// The service that says what the renderer is doing.
struct RenderStats {
    /// Counted on the GPU, so they are of the latest frame to have finished there.
    std::uint32_t objects_drawn = 0, triangles_drawn = 0;

    /// Point and spot lights that reach into view.
    std::uint32_t lights = 0;
    /// `simple` is that of the two lowest levels. None of the engine's levels is `unlit`.
    enum class Shading : std::uint8_t { unlit, lit_forward, forward_plus, simple };
    Shading shading = Shading::lit_forward;

    /// Models on the GPU, and models that entities have but that are still loading or uploading.
    std::uint32_t models = 0, models_pending = 0;
    /// Models that have loaded and are being uploaded, though no entity has them yet.
    std::uint32_t models_preloading = 0;
};

}  // namespace tactus
