// The passes of one view, up to its picture in linear light.
#pragma once

#include <tactus/render/detail/decal_pass.hpp>
#include <tactus/render/detail/levels.hpp>
#include <tactus/render/detail/light_lists.hpp>
#include <tactus/render/detail/line_pass.hpp>
#include <tactus/render/detail/particle_pass.hpp>
#include <tactus/render/detail/probes.hpp>
#include <tactus/render/detail/sprite_pass.hpp>
#include <tactus/render/detail/translucency.hpp>
#include <tactus/render/detail/view_state.hpp>

namespace tactus::render {

/// The resident that every view draws with.
struct SharedByViews {
    explicit SharedByViews(gpu::Device& device);

    SkyLight sky;
    Probes probes;
    LightLists lights;
    SpritePass sprites;
    ParticlePass particles;
    LinePass lines;
    DecalPass decals;
    Translucency translucency;
    /// The second is null until a model has a clear coat or a sheen.
    ShadedPipelines lighting, coated_lighting;
    /// Bound where a frame has no shadows.
    gpu::Texture no_shadows;
    gpu::Buffer zeros;
};

/// What a frame's views have in common.
struct FrameContext {
    gpu::Device& device;
    FrameGraph& graph;
    int owner;
    const RenderView& frame;
    const RenderLevel& level;
    /// May be null.
    const ShadowAtlas* atlas;
};

/// Whether a view can keep a history at the levels that have one.
inline bool may_keep_history(const RenderView& frame, const CameraView& view) {
    return frame.temporal && !view.paced && !view.transparent() && view.pixel_size == 0;
}
/// Which of LitForward and Forward+ costs less for this view, unless the settings say.
Shading lit_shading_for(const RenderView& frame, const CameraView& view);

/// Moves `state` on to this frame, and returns what the view sees.
Frustum begin_view(const RenderView& frame, const CameraView& view, const RenderLevel& level, ViewState& state);
/// Culls and draws the surfaces, lights them, and blends the rest over them.
SceneTargets add_view_passes(const FrameContext& context, std::size_t index, const Frustum& frustum);

}  // namespace tactus::render
