#pragma once

#include <tactus/render/detail/model_table.hpp>
#include <tactus/render/detail/traced_tree.hpp>

namespace tactus::render {

/// As `unpack_light` in rays.wgsl reads it.
std::uint32_t pack_light(Vec3 light);

/// A model as rays see it: the solid triangles of its parts at rest, coarsened, with one colour each.
class TracedModel {
public:
    /// The row is shown.
    TracedModel(TreePool& pool, const ModelTable::Row& row);

    /// Does as much as the budget allows, and returns whether it is finished.
    bool advance(gpu::UploadBudget& budget);
    bool finished() const { return finished_; }
    const TracedTree& tree() const { return tree_; }
    /// Around it, in its own space.
    const Bounds& bounds() const { return bounds_; }

private:
    struct Part {
        const ModelPart* part;
        const MaterialData* material;
        Material adjustment;
        std::span<const std::uint32_t> indices;
    };

    static std::vector<Part> parts_of(const ModelTable::Row& row);
    static std::size_t triangles_of(std::span<const Part> parts);
    void add_triangles(const Part& part, std::span<const std::uint32_t> indices);

    /// Both are let go of as the triangles are added.
    std::shared_ptr<const GpuModel> model_;
    std::vector<Part> parts_;
    Bounds bounds_;
    TracedTree tree_;
    bool finished_ = false;
};

}  // namespace tactus::render
