#include <tactus/gpu/device.hpp>
#include <tactus/gpu/frame_graph.hpp>
#include <tactus/render/detail/levels.hpp>
#include <tactus/render/detail/post_lane.hpp>
#include <tactus/render/detail/uniforms.hpp>
#include <tactus/render/scene_targets.hpp>

namespace tactus::render {
namespace {

using gpu::Slot;
using gpu::Target;

constexpr std::uint32_t bloom_steps = 6;

struct PostPipelines {
    explicit PostPipelines(gpu::Device& device) {
        const auto compute = [&](const char* shader, const char* entry, const gpu::GroupLayout& group,
                                 const std::map<std::string, double>& constants = {}) {
            return &device.request_pipeline(
                {.shaders = {shader}, .groups = {group}, .constants = constants, .compute = entry});
        };
        gather = compute("tactus/occlusion.wgsl", "gather", {Slot::uniform, Slot::uniform, Slot::depth, Slot::output});
        blur = compute("tactus/occlusion.wgsl", "blur", {Slot::uniform, Slot::uniform, Slot::texture, Slot::output});
        const gpu::GroupLayout bloom{Slot::uniform, Slot::sampler, Slot::texture, Slot::texture, Slot::output};
        down = compute("tactus/bloom.wgsl", "down", bloom);
        up = compute("tactus/bloom.wgsl", "up", bloom);
        antialias = compute("tactus/antialias.wgsl", "antialias",
                            {Slot::uniform, Slot::sampler, Slot::texture, Slot::output_8_bit});
        const gpu::GroupLayout grading{Slot::uniform, Slot::sampler, Slot::texture,
                                       Slot::texture, Slot::texture, Slot::output_8_bit};
        for (std::size_t index = 0; index < combine.size(); ++index) {
            combine[index] = compute("tactus/tone_map.wgsl", "combine", grading,
                                     {{"with_bloom", index % 2 == 1}, {"with_occlusion", index >= 2}});
        }

        const auto filter = [&](const char* shader, const char* entry) {
            return &device.request_pipeline({.shaders = {shader},
                                             .groups = {{Slot::uniform, Slot::sampler, Slot::texture}},
                                             .fragment = entry,
                                             .colour = device.screen_format()});
        };
        tone_map = filter("tactus/tone_map.wgsl", "fragment");

        cubic = filter("tactus/upscale.wgsl", "cubic");
        steepened = filter("tactus/upscale.wgsl", "steepened");
    }

    const gpu::Pipeline *gather, *blur, *down, *up, *tone_map, *antialias, *cubic, *steepened;
    /// Add 1 for bloom and 2 for occlusion.
    std::array<const gpu::Pipeline*, 4> combine{};
};

Extent halved(Extent size, std::uint32_t times = 1) {
    const auto side = [&](std::uint32_t full) { return ((full - 1) >> times) + 1; };
    return {side(size.width), side(size.height)};
}

/// One frame's chain of effects.
struct Effects {
    gpu::Device& device;
    FrameGraph& graph;
    const PostPipelines& pipelines;
    const RenderView& view;
    const SceneTargets& scene;
    int owner;

    gpu::TextureDescription reduced(std::uint32_t halvings) const {
        return {halved(view.screen, halvings), WGPUTextureFormat_RGBA16Float, WGPUTextureUsage_StorageBinding};
    }
    gpu::TextureDescription combined() const {
        return {view.screen, WGPUTextureFormat_RGBA8Unorm, WGPUTextureUsage_StorageBinding};
    }
    gpu::TextureDescription finished() const { return {view.screen, device.screen_format()}; }

    void reserve_for_every_level() const {
        graph.reserve(combined(), 2);
        graph.reserve(finished());
        for (std::uint32_t step = 1; step <= bloom_steps; ++step) graph.reserve(reduced(step), step == 1 ? 3 : 2);
    }

    Target occlusion() const {
        struct Block {
            Extent size;
            float radius, strength;
        };
        const Extent size = halved(scene.size);
        const gpu::BufferRange block =
            device.uniform(Block{size, view.picture.occlusion_radius, view.picture.occlusion});
        const auto step = [&](const char* name, const gpu::Pipeline* pipeline, Target source) {
            const Target output = graph.texture(name, reduced(1));
            graph.compute(name, owner)
                .reads(source)
                .writes(output)
                .record([=, camera = scene.view](gpu::ComputeEncoder& pass) {
                    pass.set_pipeline(*pipeline);
                    pass.bind(0, {camera, block, source, output});
                    pass.dispatch(gpu::workgroups(size.width, 8), gpu::workgroups(size.height, 8));
                });
            return output;
        };
        return step("occlusion blur", pipelines.blur, step("occlusion", pipelines.gather, scene.depth));
    }

    Target bloom() const {
        struct Block {
            Vec2 source_size, size;
            float weight;
        };
        const auto step = [&](const char* name, const gpu::Pipeline* pipeline, Target source, std::uint32_t from,
                              Target same_size, std::uint32_t to, float weight) {
            const Extent size = halved(scene.size, to);
            const gpu::BufferRange block =
                device.uniform(Block{to_vec(halved(scene.size, from)), to_vec(size), weight});
            const Target output = graph.texture(name, reduced(to));
            graph.compute(name, owner)
                .reads(source)
                .reads(same_size)
                .writes(output)
                .record([=, sampler = device.sampler()](gpu::ComputeEncoder& pass) {
                    pass.set_pipeline(*pipeline);
                    pass.bind(0, {block, sampler, source, same_size, output});
                    pass.dispatch(gpu::workgroups(size.width, 8), gpu::workgroups(size.height, 8));
                });
            return output;
        };
        std::array<Target, bloom_steps + 1> chain{scene.colour};
        for (std::uint32_t to = 1; to <= bloom_steps; ++to) {
            chain[to] = step("bloom down", pipelines.down, chain[to - 1], to - 1, chain[to - 1], to, to == 1 ? 1 : 0);
        }
        Target glow = chain.back();
        for (std::uint32_t to = bloom_steps - 1; to >= 1; --to) {
            constexpr float coarser_share = 0.72F;
            glow = step("bloom up", pipelines.up, glow, to + 1, chain[to], to, coarser_share);
        }
        return glow;
    }

    /// Applies the effects that the level has, and tone maps, for anti-aliasing to read.
    Target combine(const PostLevel& level, gpu::BufferRange grade) const {
        const bool glows = level.bloom && view.picture.bloom > 0,
                   occludes = level.occlusion && view.picture.occlusion > 0;
        const gpu::Pipeline* pipeline = pipelines.combine[(glows ? 1 : 0) + (occludes ? 2 : 0)];
        const Target colour = scene.colour, glow = glows ? bloom() : colour, shade = occludes ? occlusion() : colour;
        const Target output = graph.texture("tone mapped", combined());
        auto builder = graph.compute("tone mapping", owner).reads(colour).reads(glow).reads(shade).writes(output);
        builder.record([=, size = scene.size, sampler = device.sampler()](gpu::ComputeEncoder& pass) {
            pass.set_pipeline(*pipeline);
            pass.bind(0, {grade, sampler, colour, glow, shade, output});
            pass.dispatch(gpu::workgroups(size.width, 8), gpu::workgroups(size.height, 8));
        });
        return output;
    }

    Target antialias(Target source, gpu::BufferRange sizes) const {
        const bool last = scene.size == view.screen && device.screen_is_writable();
        const Target output = last ? Target::screen : graph.texture("anti-aliased", combined());
        auto builder = graph.compute("anti-aliasing", owner).reads(source).writes(output);
        builder.record([=, pipeline = pipelines.antialias, size = scene.size,
                        sampler = device.sampler()](gpu::ComputeEncoder& pass) {
            pass.set_pipeline(*pipeline);
            pass.bind(0, {sizes, sampler, source, output});
            pass.dispatch(gpu::workgroups(size.width, 8), gpu::workgroups(size.height, 8));
        });
        return output;
    }

    /// Draws one triangle over `size`: onto the screen, if that is its size.
    Target filter(const char* name, const gpu::Pipeline* pipeline, gpu::BufferRange block, Target source,
                  Extent size) const {
        const Target output = size == view.screen ? Target::screen : graph.texture(name, finished());
        auto builder =
            graph.render(name, size == scene.size ? owner : scene.owner).reads(source).colour(output, WGPUColor{});
        builder.record([=, sampler = device.sampler()](gpu::RenderEncoder& pass) {
            pass.set_viewport(size);
            pass.set_pipeline(*pipeline);
            pass.bind(0, {block, sampler, source});
            pass.draw(3);
        });
        return output;
    }
};

}  // namespace

LaneResult PostLane::initialize(const Services& services) {
    gpu_ = &services.get<Gpu>();
    gpu_->device().resident<PostPipelines>();
    return {};
}

LaneResult PostLane::execute(LaneContext& context) {
    const SceneTargets* scene = context.bus.find<SceneTargets>();
    if (!scene) return {};
    const RenderView& view = context.bus.get<RenderView>();
    const PostLevel& level = post_levels[context.level];
    gpu::Device& device = gpu_->device();
    const PostPipelines& pipelines = device.resident<PostPipelines>();
    const Effects effects{device, context.output<FrameGraph>(), pipelines, view, *scene, context.agent};
    effects.reserve_for_every_level();

    struct Grade {
        Vec2 size, half_size;
        float exposure, bloom;
        std::uint32_t compress;
    };
    const Picture& picture = view.picture;
    const gpu::BufferRange grade = device.uniform(
        Grade{to_vec(scene->size), to_vec(halved(scene->size)), picture.exposure, picture.bloom, picture.tone_mapping});
    const gpu::BufferRange sizes = device.uniform(std::array{to_vec(scene->size), to_vec(view.screen)});
    const Target result = level.antialiasing
                              ? effects.antialias(effects.combine(level, grade), sizes)
                              : effects.filter("tone mapping", pipelines.tone_map, grade, scene->colour, scene->size);
    if (result != Target::screen) {
        // At full size either filter is a copy, so the cheap one does.
        const bool cubic = level.antialiasing && scene->size != view.screen;
        effects.filter("upscale", cubic ? pipelines.cubic : pipelines.steepened, sizes, result, view.screen);
    }
    return {};
}

}  // namespace tactus::render
