#pragma once

#include <tactus/gpu/device.hpp>
#include <tactus/render/detail/levels.hpp>
#include <tactus/render/detail/uniforms.hpp>
#include <tactus/render/scene_targets.hpp>

namespace tactus::render {

/// The resident that has the pipelines of ambient occlusion, bloom and exposure.
struct EffectPipelines {
    explicit EffectPipelines(gpu::Device& device);

    const gpu::Pipeline &gather, &blur, &down, &up, &adapt;
};

/// A view's picture with what is to be applied to it: group 0 of grading.wgsl.
struct Grading {
    /// Of pipelines that are specialised for the effects: add 1 for bloom and 2 for occlusion.
    static std::array<const gpu::Pipeline*, 4> request_variants(gpu::Device& device,
                                                                gpu::PipelineDescription description);
    static gpu::GroupLayout layout(gpu::Slot output);

    void declare(gpu::PassBuilder<gpu::ComputeEncoder>& builder) const {
        builder.reads(colour).reads(glow).reads(shade);
    }
    void bind(gpu::ComputeEncoder& pass, gpu::Target output) const {
        pass.bind(0, {block, sampler, colour, glow, shade, output});
    }

    gpu::BufferRange block;
    WGPUSampler sampler;
    /// An effect that is left out has the colour in its place.
    gpu::Target colour, glow, shade;
    std::size_t variant;
};

/// Adds one view's ambient occlusion, bloom and exposure.
struct Effects {
    gpu::Device& device;
    FrameGraph& graph;
    const Picture& picture;
    const CameraView& view;
    const SceneTargets& scene;
    int owner;
    /// As `ViewState::adaptation`, and the time since the view was last drawn.
    gpu::Buffer& adaptation;
    float elapsed_seconds;

    /// `corner` is where a pass that tone maps and does nothing else puts the picture.
    Grading add(const PostLevel& level, Vec2 corner) const;
    gpu::PassBuilder<gpu::ComputeEncoder> compute(const char* name) const {
        return graph.compute(name, owner).at(scene.at(gpu::Stage::resolve));
    }

private:
    gpu::TextureDescription reduced(std::uint32_t halvings) const;
    /// Returns where the block is, with its exposure adapted.
    gpu::BufferRange adapted(std::span<const std::byte> block) const;
    gpu::Target occlusion() const;
    gpu::Target bloom() const;
};

}  // namespace tactus::render
