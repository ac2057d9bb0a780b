#pragma once

#include <tactus/render/detail/background_allocation.hpp>
#include <tactus/render/detail/levels.hpp>
#include <tactus/render/detail/light_lists.hpp>
#include <tactus/render/detail/sky_light.hpp>
#include <tactus/render/scene_targets.hpp>

namespace tactus::render {

/// What the bounce agent shares with the render agent, which has the surfaces and so adds the passes.
struct BounceOrder {
    void clear() { *this = {}; }

    const BounceLevel* level = nullptr;
    int owner = gpu::no_owner;
    /// Above 0, a view that is new or has jumped gets its light in this frame, by this many updates of all its probes.
    std::uint32_t settling_rounds = 0;
};

/// The probes of all views. Pixels ask for them, and rays through the TracedScene bring them up to date.
class Probes {
public:
    /// A view whose opaque surfaces have been drawn.
    struct View {
        const CameraView& camera;
        const SceneTargets& targets;
        gpu::Target surfaces;
        ViewGroup group;
        std::uint32_t reflection_steps;
    };
    struct Gathered {
        /// For gathered_light.wgsl, or none.
        gpu::Target texture;
        /// Those of surroundings.wgsl, with which group 3 starts.
        std::array<gpu::Binding, 5> bindings;
    };

    Probes(gpu::Device& device, const SkyLight& sky);

    /// Starts compiling, for a game that is about to use bounce light.
    void request_pipelines();
    /// Once a frame, after the sky's pass. `order` may be null.
    void add_update(FrameGraph& graph, const RenderView& frame, const BounceOrder* order, gpu::BufferRange atmosphere);
    Gathered add_view(FrameGraph& graph, const View& view);

    /// As of a frame that the GPU has finished.
    std::uint32_t traced() const { return traced_; }

private:
    struct BounceBlock;
    struct Pipelines {
        explicit Pipelines(gpu::Device& device);
        bool pending() const;

        const gpu::Pipeline &admit, &choose, &trace, &integrate, &request, &gather;
    };
    struct Buffers {
        gpu::Buffer probes, states, demand, jobs, rays, lights;
    };

    bool is_ready(const RenderView& frame);
    void follow_lights(const RenderView& frame);
    BounceBlock block_for(const CameraView* view) const;
    std::array<gpu::Binding, 5> bindings(gpu::BufferRange bounce) const;
    void add_step(FrameGraph& graph, gpu::Place place, std::uint32_t period);
    void add_view_pass(FrameGraph& graph, const View& view, gpu::BufferRange bounce, gpu::Target output,
                       bool gathers) const;

    gpu::Device& device_;
    const SkyLight& sky_;
    /// Null until a frame has bounce light on.
    std::unique_ptr<const Pipelines> pipelines_;
    BackgroundAllocation<Buffers> allocation_;
    /// Bound where a frame has no probes.
    gpu::Buffer none_;
    gpu::UniformArena uniforms_;

    /// All that the light depends on, as bytes, and how often that has changed.
    std::vector<std::byte> inputs_, last_inputs_;
    std::uint32_t epoch_ = 0, step_ = 0, settled_step_ = 0, traced_ = 0;

    // Of this frame. The buffers are null if it has no bounce light.
    const Buffers* buffers_ = nullptr;
    const RenderView* frame_ = nullptr;
    BounceOrder order_;
    BounceLevel level_{};
    gpu::BufferRange atmosphere_, traced_block_;
    bool had_probes_ = false;
};

}  // namespace tactus::render
