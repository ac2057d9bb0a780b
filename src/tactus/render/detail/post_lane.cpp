#include <tactus/render/camera_textures.hpp>
#include <tactus/render/detail/lanes.hpp>
#include <tactus/render/detail/temporal.hpp>
#include <tactus/render/detail/view_passes.hpp>

namespace tactus::render {
namespace {

using gpu::Slot;
using gpu::Target;

/// `Sizes` in post.wgsl.
struct SizesBlock {
    Vec2 source, size, corner;
    std::uint32_t transparent, pixel_size = 0;
};

const gpu::Pipeline& filter_pipeline(gpu::Device& device, const char* shader, const char* entry,
                                     WGPUTextureFormat format, gpu::Blend blend = gpu::Blend::none) {
    return device.request_pipeline({.shaders = {shader},
                                    .groups = {{Slot::uniform, Slot::sampler, Slot::texture}},
                                    .fragment = entry,
                                    .colour = format,
                                    .blend = blend});
}

/// The steps that draw one triangle, onto targets of one format.
struct Filters {
    Filters(gpu::Device& device, WGPUTextureFormat target_format)
        : format(target_format),
          tone_map(filter_pipeline(device, "tactus/tone_map.wgsl", "fragment", format)),
          cubic(filter_pipeline(device, "tactus/upscale.wgsl", "cubic", format)),
          steepened(filter_pipeline(device, "tactus/upscale.wgsl", "steepened", format)),
          dithered(filter_pipeline(device, "tactus/upscale.wgsl", "dithered", format)) {}

    WGPUTextureFormat format;
    const gpu::Pipeline &tone_map, &cubic, &steepened, &dithered;
};

struct PostPipelines {
    explicit PostPipelines(gpu::Device& device)
        : for_screen(device, device.screen_format()),
          for_textures(device, CameraTextures::format),
          composite(
              filter_pipeline(device, "tactus/upscale.wgsl", "steepened", device.screen_format(), gpu::Blend::over)),
          antialias(
              device.request_pipeline({.shaders = {"tactus/antialias.wgsl"},
                                       .groups = {{Slot::uniform, Slot::sampler, Slot::texture, Slot::output_8_bit}},
                                       .compute = "antialias"})),
          combine(Grading::request_variants(device, {.shaders = {"tactus/tone_map.wgsl"},
                                                     .groups = {Grading::layout(Slot::output_8_bit)},
                                                     .compute = "combine"})) {}

    Filters for_screen, for_textures;
    const gpu::Pipeline &composite, &antialias;
    std::array<const gpu::Pipeline*, 4> combine;
};

/// Where a view's finished picture goes.
struct Output {
    Target target;
    glm::uvec2 corner{0};
    const Filters* filters;
    /// Whether compute can write it, and whether the picture is all of it.
    bool writable = true, whole = true;
};

/// One triangle over a part of a target.
void add_filter(gpu::Device& device, gpu::PassBuilder<gpu::RenderEncoder> builder, const gpu::Pipeline& pipeline,
                gpu::BufferRange block, Target source, const Output& output, Extent size) {
    builder.reads(source).colour(output.target, output.whole ? std::optional(WGPUColor{}) : std::nullopt).keep();
    builder.record(
        [=, pipeline = &pipeline, corner = output.corner, sampler = device.sampler()](gpu::RenderEncoder& pass) {
            pass.set_viewport(size, corner.x, corner.y);
            pass.set_pipeline(*pipeline);
            pass.bind(0, {block, sampler, source});
            pass.draw(3);
        });
}

/// The steps from one view's linear light to its output.
class Resolve {
public:
    Resolve(const Effects& effects, const Output& output)
        : effects_(effects),
          scene_(effects.scene),
          size_(effects.view.size),
          output_(output),
          pipelines_(effects.device.resident<PostPipelines>()) {
        effects.graph.reserve(computed(), 2);
        effects.graph.reserve(filtered());
    }

    void without_history(const PostLevel& level) const {
        const Grading grading = effects_.add(level, scene_.size == size_ ? Vec2(output_.corner) : Vec2(0));
        if (effects_.view.pixel_size > 0)
            return scale_to_output(level.antialiasing ? combine(grading) : tone_map(grading), false);
        scale_to_output(level.antialiasing ? antialias(combine(grading)) : tone_map(grading), level.antialiasing);
    }

    void with_history(const PostLevel& level, ViewState& state, bool changing) const {
        const Grading grading = effects_.add(level, Vec2(0));
        // A history's first frame has one sample to a pixel, so its edges are smoothed as if there were none.
        const bool is_first = state.history.size != size_ && level.antialiasing;
        const Target output = output_.writable && !is_first ? output_.target : Target::none;
        const Target history =
            effects_.device.resident<Temporal>().add_passes(effects_, grading, state, changing, output, output_.corner);
        if (is_first) {
            scale_to_output(antialias(combine(grading)), true);
        } else if (output == Target::none) {
            finish(output_.filters->dithered, history, size_);
        }
    }

private:
    gpu::TextureDescription computed() const {
        return {scene_.capacity, WGPUTextureFormat_RGBA8Unorm, WGPUTextureUsage_StorageBinding};
    }
    gpu::TextureDescription filtered() const { return {scene_.capacity, output_.filters->format}; }
    gpu::BufferRange sizes(Extent source, Vec2 corner) const {
        return effects_.device.uniform(
            SizesBlock{to_vec(source), to_vec(size_), corner, effects_.view.transparent(), effects_.view.pixel_size});
    }
    gpu::PassBuilder<gpu::RenderEncoder> render(const char* name, int owner) const {
        return effects_.graph.render(name, owner).at(scene_.at(gpu::Stage::resolve));
    }

    Target tone_map(const Grading& grading) const {
        const Output output =
            scene_.size == size_ ? output_ : Output{effects_.graph.texture("tone mapped", filtered())};
        add_filter(effects_.device, render("tone mapping", effects_.owner), output_.filters->tone_map, grading.block,
                   scene_.colour, output, scene_.size);
        return output.target;
    }

    Target combine(const Grading& grading) const {
        const Target output = effects_.graph.texture("tone mapped", computed());
        auto builder = effects_.compute("tone mapping");
        grading.declare(builder);
        builder.writes(output).record(
            [=, pipeline = pipelines_.combine[grading.variant], size = scene_.size](gpu::ComputeEncoder& pass) {
                pass.set_pipeline(*pipeline);
                grading.bind(pass, output);
                pass.dispatch(gpu::workgroups(size.width, 8), gpu::workgroups(size.height, 8));
            });
        return output;
    }

    Target antialias(Target source) const {
        const bool last = scene_.size == size_ && output_.writable;
        const Target output = last ? output_.target : effects_.graph.texture("anti-aliased", computed());
        auto builder = effects_.compute("anti-aliasing").reads(source).modifies(output).keep();
        builder.record([=, pipeline = &pipelines_.antialias,
                        block = sizes(scene_.size, last ? Vec2(output_.corner) : Vec2(0)), size = scene_.size,
                        sampler = effects_.device.sampler()](gpu::ComputeEncoder& pass) {
            pass.set_pipeline(*pipeline);
            pass.bind(0, {block, sampler, source, output});
            pass.dispatch(gpu::workgroups(size.width, 8), gpu::workgroups(size.height, 8));
        });
        return output;
    }

    void scale_to_output(Target picture, bool finely) const {
        if (picture == output_.target) return;
        // At full size either filter is a copy, so the cheap one does.
        finish(finely && scene_.size != size_ ? output_.filters->cubic : output_.filters->steepened, picture,
               scene_.size);
    }

    void finish(const gpu::Pipeline& pipeline, Target source, Extent source_size) const {
        const bool is_scenes_cost = scene_.size != size_ || scene_.motion != Target::none;
        add_filter(effects_.device, render("upscale", is_scenes_cost ? scene_.owner : effects_.owner), pipeline,
                   sizes(source_size, output_.corner), source, output_, size_);
    }

    const Effects& effects_;
    const SceneTargets& scene_;
    Extent size_;
    Output output_;
    const PostPipelines& pipelines_;
};

bool fills_window(const RenderView& frame, const CameraView& view) {
    return view.texture.empty() && view.size == frame.screen && !view.transparent();
}

/// A view in the window that has to last, or to be blended, is finished in a texture of its own.
bool is_held(const CameraView& view) { return view.texture.empty() && (view.paced || view.transparent()); }

Output output_of(gpu::Device& device, FrameGraph& graph, const RenderView& frame, const SceneTargets& scene,
                 ViewState& state) {
    const CameraView& view = frame.views[scene.index];
    const auto& pipelines = device.resident<PostPipelines>();
    if (!view.texture.empty())
        return {graph.import_texture("camera", device.resident<CameraTextures>().find(view.texture)),
                {},
                &pipelines.for_textures};
    if (!is_held(view))
        return {Target::screen, view.corner, &pipelines.for_screen, device.screen_is_writable(),
                fills_window(frame, view)};
    if (state.held.description.size != scene.capacity) {
        state.held = device.texture("held view", {scene.capacity, CameraTextures::format,
                                                  WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_StorageBinding});
    }
    return {graph.import_texture("held view", state.held), {}, &pipelines.for_textures};
}

}  // namespace

void PostLane::make_residents(Gpu& gpu) {
    gpu.device().resident<PostPipelines>();
    gpu.device().resident<EffectPipelines>();
    if (!gpu.is_software()) gpu.device().resident<Temporal>();
}

void PostLane::add_passes(gpu::Device& device, LaneContext& context) {
    const RenderView& frame = context.bus.get<RenderView>();
    // An agent that stands in for the render agent may share the main view alone.
    const SceneViews* all = context.bus.find<SceneViews>();
    std::optional<SceneTargets> only;
    if (const SceneTargets* main = context.bus.find<SceneTargets>(); main && !all) {
        only = *main;
        only->index = frame.main_view;
        if (only->capacity.empty()) only->capacity = frame.screen;
    }
    if (!all && !only) return;
    const std::span<const SceneTargets> drawn = all ? std::span(all->all) : std::span(&*only, 1);
    const ShadowAtlas* atlas = context.bus.find<ShadowAtlas>();
    FrameGraph& graph = context.output<FrameGraph>();

    if (std::ranges::none_of(frame.views, [&](const CameraView& view) { return fills_window(frame, view); }))
        graph.render("clear", context.agent).at({}).colour(Target::screen, WGPUColor{0, 0, 0, 1});
    for (std::size_t index = 0; index < frame.views.size(); ++index) {
        const CameraView& view = frame.views[index];
        ViewState& state = device.resident<ViewStates>().of(view.slot);
        state.undrawn_seconds += frame.elapsed_seconds;
        if (const auto scene = std::ranges::find(drawn, index, &SceneTargets::index); scene != drawn.end()) {
            const Effects effects{device, graph,         frame.picture,    view,
                                  *scene, context.agent, state.adaptation, std::exchange(state.undrawn_seconds, 0)};
            const Resolve resolve(effects, output_of(device, graph, frame, *scene, state));
            if (may_keep_history(frame, view))
                device.resident<Temporal>().reserve(graph, state.history, scene->capacity);
            const bool changed = std::exchange(state.history.level, context.level) != context.level;
            if (scene->motion == Target::none) {
                resolve.without_history(post_levels[context.level]);
            } else {
                resolve.with_history(post_levels[context.level], state, changed || (atlas && atlas->changing));
            }
        }
        if (!is_held(view) || !state.held.handle) continue;
        const gpu::Place place = SceneTargets{.index = index}.at(gpu::Stage::resolve);
        add_filter(device, graph.render("composite", context.agent).at(place),
                   device.resident<PostPipelines>().composite,
                   device.uniform(SizesBlock{to_vec(view.size), to_vec(view.size), view.corner, 1}),
                   graph.import_texture("held view", state.held),
                   {.target = Target::screen, .corner = view.corner, .whole = false}, view.size);
    }
}

}  // namespace tactus::render
