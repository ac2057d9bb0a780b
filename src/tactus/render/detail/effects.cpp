#include <cmath>

#include <tactus/render/detail/effects.hpp>

namespace tactus::render {
namespace {

using gpu::Slot;
using gpu::Target;

constexpr std::uint32_t bloom_steps = 6;

const gpu::Pipeline& occlusion_pipeline(gpu::Device& device, const char* entry, Slot source) {
    return device.request_pipeline({.shaders = {"tactus/occlusion.wgsl"},
                                    .groups = {{Slot::uniform, Slot::uniform, source, Slot::output}},
                                    .compute = entry});
}

const gpu::Pipeline& bloom_pipeline(gpu::Device& device, const char* entry) {
    return device.request_pipeline(
        {.shaders = {"tactus/bloom.wgsl"},
         .groups = {{Slot::uniform, Slot::sampler, Slot::texture, Slot::texture, Slot::output}},
         .compute = entry});
}

Extent halved(Extent size, std::uint32_t times = 1) { return size.divided_by(1U << times); }

}  // namespace

EffectPipelines::EffectPipelines(gpu::Device& device)
    : gather(occlusion_pipeline(device, "gather", Slot::depth)),
      blur(occlusion_pipeline(device, "blur", Slot::texture)),
      down(bloom_pipeline(device, "down")),
      up(bloom_pipeline(device, "up")),
      adapt(device.request_pipeline({.shaders = {"tactus/adapt_exposure.wgsl"},
                                     .groups = {{Slot::writable_storage, Slot::texture}},
                                     .compute = "adapt"})) {}

gpu::GroupLayout Grading::layout(Slot output) {
    return {Slot::uniform, Slot::sampler, Slot::texture, Slot::texture, Slot::texture, output};
}

std::array<const gpu::Pipeline*, 4> Grading::request_variants(gpu::Device& device,
                                                              gpu::PipelineDescription description) {
    std::array<const gpu::Pipeline*, 4> variants{};
    for (std::size_t index = 0; index < variants.size(); ++index) {
        description.constants = {{"with_bloom", index % 2 == 1}, {"with_occlusion", index >= 2}};
        variants[index] = &device.request_pipeline(description);
    }
    return variants;
}

Grading Effects::add(const PostLevel& level, Vec2 corner) const {
    struct Block {
        Vec2 size, half_size, corner;
        float exposure, bloom;
        std::uint32_t compress, transparent;
    };
    const bool has_effects = !view.minor && !view.transparent();
    for (std::uint32_t step = 1; has_effects && step <= bloom_steps; ++step)
        graph.reserve(reduced(step), step == 1 ? 3 : 2);
    const bool glows = has_effects && level.bloom && picture.bloom > 0,
               occludes = has_effects && level.occlusion && picture.occlusion > 0;
    const Block block{to_vec(scene.size),   to_vec(halved(scene.size)), corner, picture.exposure, picture.bloom,
                      picture.tone_mapping, view.transparent()};
    const bool adapts = picture.adaptation > 0 && !view.transparent();
    if (!adapts) adaptation = {};
    return {adapts ? adapted(std::as_bytes(std::span(&block, 1))) : device.uniform(block),
            device.sampler(),
            scene.colour,
            glows ? bloom() : scene.colour,
            occludes ? occlusion() : scene.colour,
            (glows ? 1U : 0U) + (occludes ? 2U : 0U)};
}

gpu::TextureDescription Effects::reduced(std::uint32_t halvings) const {
    return {halved(scene.capacity, halvings), WGPUTextureFormat_RGBA16Float, WGPUTextureUsage_StorageBinding};
}

gpu::BufferRange Effects::adapted(std::span<const std::byte> block) const {
    constexpr std::uint64_t block_bytes = 64;
    const bool starts = !adaptation.handle || view.is_new;
    if (!adaptation.handle)
        adaptation = device.buffer("adaptation", WGPUBufferUsage_Storage | WGPUBufferUsage_Uniform, 2 * block_bytes);
    // It has gone 95% of the way after `adaptation_seconds`.
    const float share = 1 - std::exp(-3 * elapsed_seconds / std::fmax(picture.adaptation_seconds, 1e-6F));
    device.write_bytes(adaptation, 0, block);
    device.write(adaptation, std::array{std::min(picture.adaptation, 16.0F), starts ? 1 : share},
                 block_bytes / sizeof(float));
    compute("exposure")
        .reads(scene.colour)
        .modifies(adaptation)
        .keep()
        .record([pipeline = &device.resident<EffectPipelines>().adapt, state = &adaptation,
                 colour = scene.colour](gpu::ComputeEncoder& pass) {
            pass.set_pipeline(*pipeline);
            pass.bind(0, {*state, colour});
            pass.dispatch(1);
        });
    return {adaptation.handle, 0, block_bytes};
}

Target Effects::occlusion() const {
    const auto& pipelines = device.resident<EffectPipelines>();
    struct Block {
        Extent size;
        float radius, strength;
    };
    const Extent size = halved(scene.size);
    const gpu::BufferRange block = device.uniform(Block{size, picture.occlusion_radius, picture.occlusion});
    const auto step = [&](const char* name, const gpu::Pipeline* pipeline, Target source) {
        const Target output = graph.texture(name, reduced(1));
        compute(name).reads(source).writes(output).record([=, camera = scene.view](gpu::ComputeEncoder& pass) {
            pass.set_pipeline(*pipeline);
            pass.bind(0, {camera, block, source, output});
            pass.dispatch(gpu::workgroups(size.width, 8), gpu::workgroups(size.height, 8));
        });
        return output;
    };
    return step("occlusion", &pipelines.blur, step("occlusion", &pipelines.gather, scene.depth));
}

Target Effects::bloom() const {
    const auto& pipelines = device.resident<EffectPipelines>();
    struct Block {
        Vec2 source_size, size;
        float weight;
    };
    const auto step = [&](const char* name, const gpu::Pipeline* pipeline, Target source, std::uint32_t from,
                          Target same_size, std::uint32_t to, float weight) {
        const Extent size = halved(scene.size, to);
        const gpu::BufferRange block = device.uniform(Block{to_vec(halved(scene.size, from)), to_vec(size), weight});
        const Target output = graph.texture(name, reduced(to));
        compute(name).reads(source).reads(same_size).writes(output).record(
            [=, sampler = device.sampler()](gpu::ComputeEncoder& pass) {
                pass.set_pipeline(*pipeline);
                pass.bind(0, {block, sampler, source, same_size, output});
                pass.dispatch(gpu::workgroups(size.width, 8), gpu::workgroups(size.height, 8));
            });
        return output;
    };
    std::array<Target, bloom_steps + 1> chain{scene.colour};
    for (std::uint32_t to = 1; to <= bloom_steps; ++to) {
        chain[to] = step("bloom", &pipelines.down, chain[to - 1], to - 1, chain[to - 1], to, to == 1 ? 1 : 0);
    }
    Target glow = chain.back();
    for (std::uint32_t to = bloom_steps - 1; to >= 1; --to) {
        constexpr float coarser_share = 0.72F;
        glow = step("bloom", &pipelines.up, glow, to + 1, chain[to], to, coarser_share);
    }
    return glow;
}

}  // namespace tactus::render
