#pragma once

#include <tactus/render/detail/gpu_scene.hpp>
#include <tactus/render/detail/uniforms.hpp>

namespace tactus::render {

/// One view to cull for: `Frustum` in cull.wgsl.
struct alignas(16) Frustum {
    Frustum() = default;
    /// Detail levels may stray by `stray` pixels, and objects narrower than that are not drawn.
    Frustum(const Viewpoint& view, std::uint32_t height, float stray);

    /// Replaces the planes with those around all that can shade `receivers`, or anything within `margin` of it, from
    /// light that travels along `direction`.
    void keep_casters(const Viewpoint& receivers, Vec3 direction, float margin);
    bool touches(Vec4 sphere) const {
        for (std::uint32_t plane = 0; plane < plane_count; ++plane) {
            if (!(glm::dot(planes[plane], Vec4(Vec3(sphere), 1)) > -sphere.w)) return false;
        }
        return true;
    }

    std::array<Vec4, 12> planes;
    Vec3 eye;
    float perspective, pixels_per_metre, tolerance, smallest;
    std::uint32_t plane_count;
};

/// What one or more views see of the GpuScene, as indirect draws that compute fills in.
class DrawLists {
public:
    static constexpr std::size_t most_views = 28;
    /// The start of `Results` in cull.wgsl.
    struct Counts {
        std::uint32_t objects, triangles, listed, padding;
    };
    using Choose = FunctionRef<const gpu::Pipeline*(const Batch&)>;

    explicit DrawLists(gpu::Device& device);

    /// Makes room for this many views of the scene as it now is, and returns how many there is room for.
    std::size_t reserve(std::size_t views);
    /// Leaves out the instances with any of the Look flags in `excluded`.
    void add_cull_pass(FrameGraph& graph, const char* name, int owner, std::span<const Frustum> frusta,
                       std::uint32_t excluded);
    /// Declares what `draw` reads.
    gpu::PassBuilder<gpu::RenderEncoder> add_draw_pass(FrameGraph& graph, const char* name, int owner) const;
    /// Draws the batches for which `choose` gives a pipeline. `lighting` is group 3, for the pipelines that have one.
    void draw(gpu::RenderEncoder& pass, std::size_t view, const ViewGroup& group, Choose choose,
              std::span<const gpu::Binding> lighting = {}) const;

    const gpu::Buffer& results() const { return results_; }

private:
    gpu::Device& device_;
    const GpuScene& scene_;
    const gpu::Pipeline &classify_, &allocate_;
    gpu::Buffer results_, visible_;
};

}  // namespace tactus::render
