#pragma once

#include <cstring>

#include <tactus/render/detail/depth_pyramid.hpp>
#include <tactus/render/detail/frustum.hpp>
#include <tactus/render/detail/gpu_scene.hpp>

namespace tactus::render {

/// What one or more views see of the GpuScene, as indirect draws that compute fills in. Each cull replaces the last
/// one's draws, so a frame may use them many times over.
class DrawLists {
public:
    static constexpr std::size_t most_views = 32;

    /// `Views` in draw_lists.wgsl.
    struct Views {
        std::uint32_t count = 0, draws_each = 0;
        float occluder_radius = 0;
        std::array<Frustum, most_views> frusta;
    };
    /// The start of `Results` in draw_lists.wgsl. The first three add up over the culls of a frame.
    struct Counts {
        std::uint32_t objects = 0, triangles = 0, hidden_triangles = 0, listed = 0;
    };
    struct Cull {
        const char* name;
        int owner;
        gpu::Place place;
        /// A Views, and its count.
        gpu::BufferRange views;
        std::uint32_t count;
        Occluders occluders;
    };
    using Choose = FunctionRef<const gpu::Pipeline*(const Batch&)>;

    explicit DrawLists(gpu::Device& device);

    /// Starts a frame whose culls have up to this many views each, and returns how many there is room for. The second
    /// phase of occlusion culling takes the room of one.
    std::size_t begin_frame(std::size_t views);
    std::uint32_t draws_each() const { return scene_.models.draws(); }
    /// A `late` one takes from what a cull of one view put off all that `cull.occluders` do not hide, as view 1.
    void add_cull_pass(FrameGraph& graph, const Cull& cull, bool late = false);
    /// Declares what `draw` reads.
    gpu::PassBuilder<gpu::RenderEncoder> add_draw_pass(FrameGraph& graph, const char* name, int owner,
                                                       gpu::Place place) const;
    /// Draws the batches for which `choose` gives a pipeline. `group` is group 0.
    void draw(gpu::RenderEncoder& pass, std::size_t view, std::initializer_list<gpu::Binding> group,
              const VisibleCounts& visible_counts, Choose choose) const;
    /// Hands this frame's Counts to `receiver` in a later one.
    void count_later(const auto& receiver) const {
        device_.read_later(results_, sizeof(Counts), [receiver](std::span<const std::byte> bytes) {
            Counts counts;
            std::memcpy(&counts, bytes.data(), sizeof(counts));
            receiver(counts);
        });
    }

private:
    struct Shared;

    gpu::Device& device_;
    const GpuScene& scene_;
    Shared& shared_;
    gpu::Buffer results_, arguments_, visible_;
};

}  // namespace tactus::render
