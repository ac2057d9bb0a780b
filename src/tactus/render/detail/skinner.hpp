#pragma once

#include <tactus/render/detail/background_allocation.hpp>
#include <tactus/render/detail/frustum.hpp>
#include <tactus/render/detail/gpu_scene.hpp>

namespace tactus::render {

/// Skins each animated instance once a frame, for all views and shadow maps. It takes only the vertices of the finest
/// detail level that any view needs, and leaves out the instances that nothing can see.
class Skinner {
public:
    /// What may see the figures in this frame.
    struct Viewers {
        std::span<const Frustum> views;
        /// How many times finer the best level would draw, to make room for that.
        float headroom = 1;
        /// Where shadows of movers are drawn: volumes, and spheres around lamps.
        std::span<const Frustum> cascades;
        std::span<const Vec4> lamps;
        /// Whether the frame may wait for memory.
        bool waits = false;
    };

    explicit Skinner(gpu::Device& device);

    /// Starts compiling what `add_pass` needs for it.
    void prepare(bool with_motion);
    /// Returns how many vertices it skins.
    std::uint32_t add_pass(FrameGraph& graph, int owner, std::span<const PlacedInstance> figures,
                           const Viewers& viewers, bool with_motion);

private:
    /// Figures are skinned in grades of error, each √2 times the last, so that many share one plan.
    static constexpr int grades = 64, grade_of_one_unit = 44;

    struct ModelPlan {
        std::vector<std::uint32_t> instances;
        /// For each grade that has been looked at: its vertices, and the row of its SkinnedParts once they are planned.
        std::array<std::uint32_t, grades> vertices, rows;
        int finest = 0;
    };
    struct Wanted {
        const PlacedInstance* figure;
        int grade;
    };
    struct Job {
        gpu::BufferRange block;
        const GpuModel::Geometry* geometry;
        std::uint32_t workgroups, instances;
    };

    void choose_grades(std::span<const PlacedInstance> figures, const Viewers& viewers);
    std::uint32_t level_of(std::uint32_t part, int grade) const;
    std::uint32_t vertices_of_part(std::uint32_t part, int grade) const;
    std::uint32_t vertices_of(ModelId model, int grade);
    std::uint64_t vertices_wanted(int coarser_by);
    /// Returns how many vertices there is room for. More is allocated beside the frames, and figures are coarser
    /// meanwhile.
    std::uint64_t make_room(const Viewers& viewers);
    std::uint32_t plan_figures(int coarser_by);
    void plan_jobs(ModelId model);

    gpu::Device& device_;
    GpuScene& scene_;
    /// Without and with motion.
    std::array<const gpu::Pipeline*, 2> pipelines_{};
    std::vector<Wanted> wanted_;
    /// The models of this frame's figures, and a ModelPlan for each.
    std::vector<ModelId> models_;
    std::vector<ModelPlan> plans_;
    std::vector<std::uint16_t> plan_of_model_;
    std::vector<Job> jobs_;
    gpu::UniformArena uniforms_;
    BackgroundAllocation<gpu::Buffer> larger_;
    bool logged_overflow_ = false;
};

}  // namespace tactus::render
