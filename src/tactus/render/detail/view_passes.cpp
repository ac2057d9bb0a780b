#include <algorithm>
#include <cmath>

#include <tactus/render/detail/view_passes.hpp>

namespace tactus::render {
namespace {

using gpu::Stage;
using gpu::Target;

/// With fewer parts in the scene, the second phase costs more than it can save.
constexpr std::uint64_t fewest_parts_to_occlude = 16;
/// Of the view's height: the radius from which something that the last frame knows nothing of is taken to hide others.
constexpr float occluder_share = 1 / 16.0F;

bool keeps_history(const RenderView& frame, const CameraView& view, const RenderLevel& level) {
    return may_keep_history(frame, view) && level.kind == RenderLevel::Kind::temporal;
}

/// A view that is seldom drawn is looked at for long, and costs little.
Extent drawn_size(const CameraView& view, const RenderLevel& level) {
    if (view.pixel_size > 0) return view.size.divided_by(view.pixel_size);
    const auto side = [&](std::uint32_t full) {
        return static_cast<std::uint32_t>(std::ceil(static_cast<float>(full) * level.scale - 0.01F));
    };
    return view.paced && view.minor ? view.size : Extent{side(view.size.width), side(view.size.height)};
}

/// Parts of the window come in few sizes, so that they share their targets, and keep them while an area slides.
Extent capacity_of(const RenderView& frame, const CameraView& view) {
    const auto side = [](std::uint32_t own, std::uint32_t window) {
        const std::uint32_t step = gpu::workgroups(window, 4);
        return std::min(gpu::workgroups(own, step) * step, window);
    };
    if (!view.texture.empty()) return view.size;
    return {side(view.size.width, frame.screen.width), side(view.size.height, frame.screen.height)};
}

/// Of the colour, the depth and the surfaces.
std::array<gpu::TextureDescription, 3> target_descriptions(Extent size) {
    return {{{size, SceneTargets::colour_format, WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_StorageBinding},
             {size, SceneTargets::depth_format},
             {size, surface_format}}};
}

/// The R2 sequence: any run of it is spread evenly over a pixel.
Vec2 jitter_of(std::uint32_t frame) {
    const glm::dvec2 steps = glm::dvec2(0.7548776662466927, 0.5698402909980532) * static_cast<double>(frame);
    return Vec2(glm::fract(steps + 0.5)) - 0.5F;
}

Viewpoint jittered(const ViewState& state, Extent size) {
    Viewpoint camera = state.camera;
    camera.shift += state.jitter / to_vec(size) * Vec2(2, -2);
    return camera;
}

/// An `inspection` is as in RenderSettings.
const gpu::Pipeline* lighting_pipeline(gpu::Device& device, RenderStats::Shading shading, bool with_layers,
                                       std::string_view inspection = {}) {
    using enum gpu::Slot;
    return &device.request_pipeline(
        {.shaders = {std::string(inspection.empty() ? "tactus/light_surfaces.wgsl" : inspection)},
         .groups = {{uniform, uniform},
                    {depth, integer_texture, integer_texture, texture, texture, integer_texture},
                    {texture, sampler, output},
                    lighting_layout(storage)},
         .constants = {{"simple_shading", shading == Shading::simple},
                       {"clustered", shading == Shading::forward_plus},
                       {"with_layers", with_layers}},
         .compute = inspection.empty() ? "light_surfaces" : "inspect"});
}

ShadedPipelines lighting_pipelines(gpu::Device& device, bool with_layers) {
    const auto request = [&](Shading shading) { return lighting_pipeline(device, shading, with_layers); };
    return {request(Shading::simple), request(Shading::lit_forward), request(Shading::forward_plus)};
}

class ViewPasses : FrameContext {
public:
    ViewPasses(const FrameContext& context, std::size_t index, const Frustum& frustum)
        : FrameContext(context),
          view_(frame.views[index]),
          frustum_(frustum),
          shared_(device.resident<SharedByViews>()),
          state_(device.resident<ViewStates>().of(view_.slot)),
          temporal_(keeps_history(frame, view_, level)),
          targets_{
              .size = drawn_size(view_, level), .owner = owner, .capacity = capacity_of(frame, view_), .index = index},
          camera_(jittered(state_, targets_.size)) {}

    SceneTargets add() {
        declare_targets();
        const Occluders occluders = add_surfaces();
        const Shading lit = lit_shading_for(frame, view_), shading = level.simple() ? Shading::simple : lit;
        bind_lighting(
            shared_.lights.add_pass(graph, frame, camera_, targets_, occluders, lit == Shading::forward_plus));
        state_.blended.build(frame.instances->blended, camera_, frustum_);
        const LitView lit_view{view_,
                               targets_,
                               group_,
                               shared_.translucency.veiled(group_, targets_.size, state_.blended),
                               &state_.lighting,
                               shared_.sky.irradiance,
                               shared_.lights.clusters};
        add_lighting(lit_view, shading);
        shared_.sprites.add_solid(graph, lit_view);
        if (!state_.blended.empty()) shared_.translucency.add_passes(graph, lit_view, state_.blended, shading);
        shared_.sprites.add_blended(graph, lit_view);
        // Particles and lines are on the first layer.
        if ((view_.layers & 1) != 0) {
            shared_.lines.add(graph, targets_);
            shared_.particles.add(graph, lit_view);
        }
        return targets_;
    }

private:
    void declare_targets() {
        ViewBlock block(camera_, targets_.size, frame.seconds);
        block.previous_clip_from_world = state_.previous_camera.clip_from_world();
        block.previous_seconds = state_.previous_seconds;
        block.has_decals = has_decals_;
        block.jitter = state_.jitter;
        block.background_colour = view_.background_colour;
        block.background = view_.background;
        // The history gathers many samples for each pixel, so textures can be sharper than one frame could show them.
        block.mip_bias = temporal_ ? std::log2(level.scale) - 0.5F : 0;
        block.simple = level.simple();
        group_ = {device.uniform(block), device.uniform(AtmosphereBlock(frame, camera_.eye))};
        targets_.view = group_.view;

        // A pass clears the whole of its targets, which for the lowest levels would be most of their cost.
        const Extent small = targets_.capacity.divided_by(3);
        for (const Extent size : {small, targets_.capacity}) {
            for (const gpu::TextureDescription& description : target_descriptions(size)) graph.reserve(description);
        }
        const bool fits_small =
            !temporal_ && targets_.size.width <= small.width && targets_.size.height <= small.height;
        const Extent capacity = fits_small ? small : targets_.capacity;
        const auto [colour, depth, surfaces] = target_descriptions(capacity);
        const gpu::Place blending = targets_.at(Stage::transparent);
        targets_.colour = graph.texture("scene", colour, blending);
        targets_.depth = graph.texture("depth", depth, blending);
        surfaces_description_ = surfaces;
        surfaces_ = graph.texture("surfaces", surfaces);
        if (!may_keep_history(frame, view_)) return;
        graph.reserve({targets_.capacity, motion_format});
        if (temporal_) targets_.motion = graph.texture("motion", {capacity, motion_format});
    }

    /// Returns what hides lights.
    Occluders add_surfaces() {
        const bool has_room = state_.lists.begin_frame(2) == 2;
        const bool occludes = has_room && frame.settings.occlusion_culling &&
                              device.resident<GpuScene>().models.part_instances() >= fewest_parts_to_occlude;
        state_.pyramid.reserve(targets_.capacity);
        if (view_.cut || !occludes) state_.pyramid.forget();
        state_.visible_counts.take(*frame.instances, frustum_);

        DrawLists::Views views{1,
                               state_.lists.draws_each(),
                               occludes ? occluder_share * static_cast<float>(targets_.size.height) : 0,
                               {frustum_}};
        DrawLists::Cull cull{"cull",
                             owner,
                             targets_.at(Stage::opaque),
                             device.uniform_start(views, offsetof(DrawLists::Views, frusta) + sizeof(Frustum)),
                             1,
                             state_.pyramid.occluders()};
        state_.lists.add_cull_pass(graph, cull);
        add_surface_pass(false);
        phases_ = occludes ? 2 : 1;
        if (!occludes) return cull.occluders;

        state_.pyramid.add_pass(graph, targets_, camera_);
        cull.occluders = state_.pyramid.occluders();
        state_.lists.add_cull_pass(graph, cull, true);
        add_surface_pass(true);
        return cull.occluders;
    }

    void add_surface_pass(bool late) {
        const auto which = temporal_        ? &MeshPipelines::opaque_with_motion
                           : level.simple() ? &MeshPipelines::simple
                                            : &MeshPipelines::opaque;
        auto builder = state_.lists.add_draw_pass(graph, "opaque", owner, targets_.at(Stage::opaque));
        if (late) {
            builder.colour(surfaces_).colour(targets_.motion).depth(targets_.depth);
        } else {
            // The depth says where there is a surface.
            builder.colour_undefined(surfaces_).colour_undefined(targets_.motion).depth(targets_.depth, 0);
        }
        builder.record([state = &state_, size = targets_.size, group = group_, late, which](gpu::RenderEncoder& pass) {
            pass.set_viewport(size);
            state->lists.draw(pass, late ? 1 : 0, {group.view, group.atmosphere}, state->visible_counts,
                              [&](const Batch& batch) { return batch.pipelines->*which; });
        });
    }

    void bind_lighting(gpu::BufferRange slicing) {
        state_.sky = shared_.sky.image_bindings(frame);
        const std::uint32_t steps = frame.picture.screen_reflections && !view_.minor ? level.reflection_steps() : 0;
        const Probes::Gathered gathered = shared_.probes.add_view(graph, {view_, targets_, surfaces_, group_, steps});
        gathered_ = gathered.texture;
        state_.lighting.assign_range(gathered.bindings);
        state_.lighting.insert(state_.lighting.end(),
                               {shared_.lights.lights, slicing, shared_.lights.clusters, shared_.sky.brdf_table,
                                atlas ? gpu::Binding(atlas->suns[targets_.index]) : shared_.zeros,
                                atlas ? gpu::Binding(atlas->lamps) : shared_.zeros,
                                device.sampler({.compare = WGPUCompareFunction_GreaterEqual})});
        for (std::size_t index = 0; index < ShadowMap::atlases; ++index) {
            const bool exists = atlas && atlas->textures[index] != Target::none;
            state_.lighting.push_back(exists ? gpu::Binding(atlas->textures[index]) : shared_.no_shadows);
        }
    }

    /// Returns none if the view has no clear coat or sheen to show yet.
    Target add_coats(Shading shading) {
        const ModelTable& models = device.resident<GpuScene>().models;
        if (!models.has_coats()) return Target::none;
        if (!shared_.coated_lighting.simple) shared_.coated_lighting = lighting_pipelines(device, true);
        const auto in_view = [&](const Batch* batch) {
            return batch->pipelines->coats &&
                   state_.visible_counts.count(batch->model, models.row(batch->model).entities, batch->animated) > 0;
        };
        const bool ready = frame.settings.wait_for_models || !shared_.coated_lighting.with(shading)->pending();
        graph.reserve(surfaces_description_, 2);
        if (!ready || std::ranges::none_of(models.opaque_batches(), in_view)) return Target::none;

        const Target coats = graph.texture("coats", surfaces_description_);
        state_.lists.add_draw_pass(graph, "coats", owner, targets_.at(Stage::opaque))
            .colour(coats, WGPUColor{})
            .depth_test(targets_.depth)
            .record(
                [state = &state_, size = targets_.size, group = group_, phases = phases_](gpu::RenderEncoder& pass) {
                    pass.set_viewport(size);
                    for (std::size_t phase = 0; phase < phases; ++phase) {
                        state->lists.draw(pass, phase, {group.view, group.atmosphere}, state->visible_counts,
                                          [](const Batch& batch) { return batch.pipelines->coats; });
                    }
                });
        return coats;
    }

    void add_lighting(const LitView& lit_view, Shading shading) {
        const Target coats = add_coats(shading);
        const bool coated = coats != Target::none;
        std::array decals{Target::none, Target::none};
        if (has_decals_) decals = shared_.decals.add(graph, targets_, surfaces_, surfaces_description_.size);
        const gpu::Pipeline* pipeline = (coated ? shared_.coated_lighting : shared_.lighting).with(shading);
        if (const std::string_view inspection = frame.settings.inspection; !inspection.empty()) {
            const gpu::Pipeline* inspecting = lighting_pipeline(device, shading, false, inspection);
            if (!inspecting->pending()) pipeline = inspecting;
        }
        lit_view.reading_light(graph.compute("lighting", owner))
            .at(targets_.at(Stage::opaque))
            .reads(targets_.depth)
            .reads(surfaces_)
            .reads(coats)
            .reads(gathered_)
            .reads(decals[0])
            .reads(decals[1])
            .writes(targets_.colour)
            .record([pipeline, coats = coated ? coats : surfaces_,
                     gathered = gathered_ == Target::none ? surfaces_ : gathered_, decals, state = &state_,
                     group = group_, depth = targets_.depth, surfaces = surfaces_, colour = targets_.colour,
                     size = targets_.size](gpu::ComputeEncoder& pass) {
                pass.set_pipeline(*pipeline);
                group.bind(pass);
                const auto or_any = [&](Target target) { return target == Target::none ? state->sky[0] : target; };
                pass.bind(1, {depth, surfaces, coats, or_any(decals[0]), or_any(decals[1]), gathered});
                pass.bind(2, {state->sky[0], state->sky[1], colour});
                pass.bind(3, state->lighting);
                pass.dispatch(gpu::workgroups(size.width, 8), gpu::workgroups(size.height, 8));
            });
    }

    const CameraView& view_;
    const Frustum& frustum_;
    SharedByViews& shared_;
    ViewState& state_;
    bool temporal_, has_decals_ = shared_.decals.shows_in(frame, frustum_);
    SceneTargets targets_;
    Viewpoint camera_;
    gpu::TextureDescription surfaces_description_;
    Target surfaces_ = Target::none, gathered_ = Target::none;
    /// Of occlusion culling.
    std::size_t phases_ = 1;
    ViewGroup group_;
};

}  // namespace

SharedByViews::SharedByViews(gpu::Device& device)
    : sky(device),
      probes(device, sky),
      lights(device),
      sprites(device),
      particles(device),
      lines(device),
      decals(device),
      translucency(device),
      lighting(lighting_pipelines(device, false)),
      no_shadows(device.texture("no shadows", {{1, 1}, shadow_format})),
      zeros(device.buffer("no shadows", WGPUBufferUsage_Uniform, LampBlock::count * sizeof(LampBlock))) {
    Occluders::none(device);
}

Shading lit_shading_for(const RenderView& frame, const CameraView& view) {
    using enum RenderSettings::Lighting;
    // Forward+ pays for its lists, and saves each pixel the lights that do not reach it.
    constexpr double break_even_lights = 6;
    const bool cheaper = static_cast<double>(frame.lights.size()) - view.lights_per_pixel > break_even_lights;
    const bool clustered = frame.settings.lighting == automatic ? cheaper : frame.settings.lighting == forward_plus;
    return clustered ? Shading::forward_plus : Shading::lit_forward;
}

Frustum begin_view(const RenderView& frame, const CameraView& view, const RenderLevel& level, ViewState& state) {
    const bool temporal = keeps_history(frame, view, level);
    if (view.is_new || !temporal) state.history.size = {};
    // The first frame of a history has no jitter, so that it is the picture that a level without one shows.
    if (state.history.size.empty()) state.frames_drawn = 0;
    state.jitter = jitter_of(state.frames_drawn++);
    state.previous_camera = view.is_new ? view.camera : state.camera;
    state.camera = view.camera;
    state.previous_seconds = view.is_new ? frame.seconds : state.seconds;
    state.seconds = frame.seconds;

    const Extent size = drawn_size(view, level);
    // A history shows more than the pixels of one frame.
    Frustum frustum(jittered(state, size), size.height,
                    temporal || size == view.size ? render_levels.back().tolerance : level.tolerance);
    frustum.layers = InstanceData::layers(view.layers);
    return frustum;
}

SceneTargets add_view_passes(const FrameContext& context, std::size_t index, const Frustum& frustum) {
    return ViewPasses(context, index, frustum).add();
}

}  // namespace tactus::render
