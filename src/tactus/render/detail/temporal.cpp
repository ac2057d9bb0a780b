#include <tactus/render/detail/temporal.hpp>

namespace tactus::render {
namespace {

using gpu::Slot;
using gpu::Target;

/// After a level has changed the look, a history may differ from its neighbours by this much more, for this long.
constexpr float fading_slack = 0.12F;
constexpr int fading_frames = 12;

/// `Tracking` in track_motion.wgsl.
struct TrackingBlock {
    std::array<Vec4, 3> previous_clip_from_pixel;
    Vec2 jitter, previous_size;
    Vec4 unproject;
    Vec2 history_size;
};

/// `Temporal` in temporal.wgsl.
struct TemporalBlock {
    Vec2 source, size, corner, jitter;
    float slack;
    std::uint32_t writes_output;
};

/// The background is infinitely far away, so only turning moves it. That of an orthographic view hardly moves at all.
std::array<Vec4, 3> background_motion(const ViewState& state, Extent size) {
    const auto seen_by = [](Viewpoint camera) {
        if (!camera.perspective) camera.half_size *= 0.3F / camera.half_size.y;
        camera.perspective = true;
        camera.eye = Vec3(0);
        return camera;
    };
    const Viewpoint now = seen_by(state.camera);
    const Mat4 previous = seen_by(state.previous_camera).clip_from_world();
    const auto in_clip = [&](Vec3 direction) {
        const Vec4 clip = previous * Vec4(direction, 0);
        return Vec4(clip.x, clip.y, clip.w, 0);
    };
    const Vec2 pixel = 2.0F * now.half_size / to_vec(size);
    return {in_clip(now.right * pixel.x), in_clip(-now.up * pixel.y), in_clip(now.point_at({-1, 1}, 1))};
}

gpu::TextureDescription description_for(Extent capacity) {
    return {capacity, WGPUTextureFormat_RGBA16Float, WGPUTextureUsage_StorageBinding};
}

}  // namespace

Temporal::Temporal(gpu::Device& device)
    : device_(device),
      track_(Grading::request_variants(
          device, {.shaders = {"tactus/track_motion.wgsl"},
                   .groups = {Grading::layout(Slot::output),
                              {Slot::uniform, Slot::depth, Slot::texture, Slot::texture, Slot::texture, Slot::output}},
                   .compute = "track_motion"})),
      accumulate_(device.request_pipeline({.shaders = {"tactus/temporal.wgsl"},
                                           .groups = {{Slot::uniform, Slot::sampler, Slot::texture, Slot::texture,
                                                       Slot::texture, Slot::output, Slot::output_8_bit}},
                                           .compute = "accumulate"})),
      no_output_(device.texture("no output", {{1, 1}, WGPUTextureFormat_RGBA8Unorm, WGPUTextureUsage_StorageBinding})) {
}

void Temporal::reserve(FrameGraph& graph, ViewState::History& history, Extent capacity) const {
    graph.reserve(description_for(capacity));
    if (history.colours[0].description.size == capacity) return;
    history = {};
    for (std::array<gpu::Texture, 2>* pair : {&history.colours, &history.tracked}) {
        for (gpu::Texture& texture : *pair) texture = device_.texture("history", description_for(capacity));
    }
}

Target Temporal::add_passes(const Effects& effects, const Grading& grading, ViewState& state, bool changing,
                            Target output, Vec2 corner) const {
    const SceneTargets& scene = effects.scene;
    const Extent size = effects.view.size;
    FrameGraph& graph = effects.graph;
    ViewState::History& history = state.history;
    const bool has_history = history.size == size;
    history.fading_frames = changing ? fading_frames : std::max(history.fading_frames - 1, 0);

    const Target picture = graph.texture("tone mapped", description_for(scene.capacity));
    const gpu::Texture *tracked_before = &history.tracked[history.turn], *before = &history.colours[history.turn];
    history.turn = 1 - history.turn;
    const Target tracked = graph.import_texture("tracked", history.tracked[history.turn]);
    const Target next = graph.import_texture("history", history.colours[history.turn]);

    const ViewBlock camera(state.camera, scene.size, 0);
    const gpu::BufferRange tracking =
        device_.uniform(TrackingBlock{background_motion(state, scene.size),
                                      state.jitter,
                                      has_history ? to_vec(history.tracked_size) : Vec2(0),
                                      {camera.unproject, camera.perspective, 0},
                                      to_vec(size)});
    auto track = effects.compute("tone mapping");
    grading.declare(track);
    track.reads(scene.depth).reads(scene.motion).writes(picture).writes(tracked);
    track.record([=, pipeline = track_[grading.variant], depth = scene.depth, motion = scene.motion,
                  source = scene.size](gpu::ComputeEncoder& pass) {
        pass.set_pipeline(*pipeline);
        grading.bind(pass, picture);
        pass.bind(1, {tracking, depth, motion, *before, *tracked_before, tracked});
        pass.dispatch(gpu::workgroups(source.width, 8), gpu::workgroups(source.height, 8));
    });

    const float slack = fading_slack * static_cast<float>(history.fading_frames) / fading_frames;
    const gpu::BufferRange block = device_.uniform(
        TemporalBlock{to_vec(scene.size), to_vec(size), corner, state.jitter, slack, output != Target::none});
    // Its cost goes with the finished picture, and so with the level that chose to have a history.
    auto accumulate = graph.compute("history", scene.owner).at(scene.at(gpu::Stage::resolve));
    accumulate.reads(picture).reads(tracked).writes(next).modifies(output).keep();
    accumulate.record([=, this, sampler = grading.sampler](gpu::ComputeEncoder& pass) {
        pass.set_pipeline(accumulate_);
        pass.bind(0, {block, sampler, picture, tracked, *before, next,
                      output == Target::none ? gpu::Binding(no_output_) : output});
        pass.dispatch(gpu::workgroups(size.width, 8), gpu::workgroups(size.height, 8));
    });
    history.size = size;
    history.tracked_size = scene.size;
    return next;
}

}  // namespace tactus::render
