#pragma once

#include <tactus/ecs/row_mask.hpp>
#include <tactus/render/detail/entity_table.hpp>
#include <tactus/render/detail/model_table.hpp>
#include <tactus/scene/deformation.hpp>

namespace tactus::render {

/// The poses of all animated instances, in rows of 16 bytes, as deformation.wgsl reads them. It starts with a row for
/// each page, which says where that page's Figures are. The poses come next, each a sphere and then a Deformation's
/// rows. The Figures, and the rest of what the Skinner plans, follow in every frame.
class DeformationBuffer {
public:
    /// `Figure` in deformation.wgsl.
    struct Figure {
        std::uint32_t pose = 0, previous_pose = 0, first_vertex = 0, parts = 0;
    };
    struct Page {
        std::uint32_t slot;
        std::span<const Deformation> shapes;
        std::span<const Entity> entities;
        const std::uint32_t* models_and_flags;
    };

    explicit DeformationBuffer(gpu::Device& device);

    /// Replaces all the poses. Those that it had become the previous ones.
    void upload(std::span<const Page> pages, const ModelTable& models);
    /// For a frame in which no pose has changed.
    void rest();

    /// Its last two members are the Skinner's to fill in.
    Figure& figure(std::uint32_t instance) { return figures_[index_of(instance)]; }
    std::span<Figure> figures() { return figures_; }
    /// The row that the next element of `plan` will have.
    std::uint32_t next_row() const { return plan_start() + static_cast<std::uint32_t>(plan.size()); }
    /// Sends the Figures, and the plan after them.
    void upload_plan();
    /// That the plan has skinned, of the part with this number in its model.
    std::uint32_t finest_level(std::uint32_t instance, std::uint32_t part) const;

    const gpu::Buffer& buffer() const { return buffers_[turn_]; }
    const gpu::Buffer& previous() const { return buffers_[1 - turn_]; }

    /// The Skinner's rows.
    std::vector<glm::uvec4> plan;

private:
    /// Of an entity's pose.
    struct Place {
        std::uint32_t row = 0, upload = 0;
        std::uint64_t model_version = 0;
    };

    std::uint32_t plan_start() const { return figures_start_ + static_cast<std::uint32_t>(figures_.size()); }
    std::size_t index_of(std::uint32_t instance) const {
        return first_figures_[instance / page_rows] + instance % page_rows;
    }

    gpu::Device& device_;
    std::array<gpu::Buffer, 2> buffers_;
    std::size_t turn_ = 0;
    std::vector<Figure> figures_;
    /// By the page's slot.
    std::vector<std::uint32_t> first_figures_;
    std::uint32_t figures_start_ = 0, uploads_ = 1;
    EntityTable<Place> places_;
    bool logged_overflow_ = false;
};

/// Whether the pose was made for the version of the model that is on the GPU.
inline bool suits(const Deformation& shape, const ModelTable::Row& model) {
    return model.shown && model.shown->version() == shape.model_version && !shape.rows.empty();
}

}  // namespace tactus::render
