#pragma once

#include <cstdint>

namespace tactus {

/// The service that says what the renderer is doing. A lane that fails changes none of it.
struct RenderStats {
    /// In the main view. They are counted on the GPU, so they are of the latest frame to have finished there.
    std::uint32_t objects_drawn = 0, triangles_drawn = 0;
    /// Also from the GPU: the triangles drawn into shadow maps, and the lights that occlusion culling put out, summed
    /// over the views.
    std::uint32_t shadow_triangles_drawn = 0, lights_hidden = 0;
    /// In this frame, over all views. Each pixel is lit once, before anything is blended over it.
    std::uint32_t views_drawn = 0, pixels_shaded = 0, vertices_skinned = 0, shadow_maps_drawn = 0;

    /// Point and spot lights that reach into a view, and how many of those have shadow maps.
    std::uint32_t lights = 0, lights_with_shadows = 0;
    /// How many probes of bounce light a recent frame wanted traced. It is 0 once the light has settled.
    std::uint32_t probes_traced = 0;
    /// `simple` is that of the two lowest levels. None of the engine's levels is `unlit`.
    enum class Shading : std::uint8_t { unlit, lit_forward, forward_plus, simple };
    Shading shading = Shading::lit_forward;

    /// Models on the GPU, and models that entities have but that are still loading or uploading, which includes one
    /// that shows but is still to get its sharp images. The images of the sky and of decals count among the second.
    std::uint32_t models = 0, models_pending = 0;
    /// Models that have loaded and are being uploaded, though no entity has them yet.
    std::uint32_t models_preloading = 0;
    /// Images of models that are on their way to more mip levels, or to fewer.
    std::uint32_t textures_pending = 0;
    /// On the GPU: in all buffers and textures, and in the images of models.
    std::uint64_t gpu_bytes = 0, texture_bytes = 0;
};

}  // namespace tactus
