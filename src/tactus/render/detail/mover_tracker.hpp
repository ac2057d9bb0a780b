#pragma once

#include <memory>

#include <tactus/ecs/row_mask.hpp>
#include <tactus/render/detail/model_table.hpp>

namespace tactus::render {

/// Sorts the instances into those that stand still, whose shadows are cached, and those that move. One that changes
/// becomes a mover, and settles when it has rested for a second or two. Pages go by their slots on the GPU.
class MoverTracker {
public:
    /// Starts a frame's list of changes.
    void begin_frame();
    /// Looks at rows that were written to, and returns those that have become movers. Those that are `arriving` with
    /// many others are taken for a level, and start still. `models_and_flags` has `InstanceData::model_and_flags` for
    /// each row.
    RowMask review(std::uint32_t slot, const RowMask& rows, std::span<const Pose> poses,
                   std::span<const std::uint32_t> models_and_flags, bool arriving);
    /// For rows that are animated, or otherwise never still.
    void keep_moving(std::uint32_t slot, const RowMask& rows);
    void remove(std::uint32_t slot, std::uint32_t row);
    /// Whether this frame is one in which movers may settle.
    bool settles_now() const { return frame_ % rest_frames == 0; }
    /// Returns the movers that have rested since the last time, and are now still.
    RowMask settle(std::uint32_t slot, std::span<const Pose> poses, std::span<const std::uint32_t> models_and_flags);
    /// After the table's update.
    void follow_models(const ModelTable& table);

    const RowMask& movers(std::uint32_t slot) const { return pages_[slot]->moving; }
    std::span<const Vec4> changes() const { return changes_; }

private:
    static constexpr std::uint64_t rest_frames = 64;

    struct Still {
        Vec3 position{0};
        float scale = 0;
        /// Of the pose, the model and the flags, since a row that was handed out for writing need not have changed.
        std::uint32_t digest = 0;
        /// 0 if it casts no shadow.
        ModelId model = 0;
    };
    struct Page {
        RowMask moving, moved_lately;
        std::array<Still, page_rows> still;
    };

    Page& page_at(std::uint32_t slot);
    void make_still(Still& still, const Affine& pose, std::uint32_t model_and_flags);
    void note_change(const Still& still);

    std::vector<std::unique_ptr<Page>> pages_;
    /// How far each model reaches from its origin.
    std::vector<float> reaches_;
    std::vector<bool> replaced_;
    std::vector<Vec4> changes_;
    std::uint64_t frame_ = 0;
};

}  // namespace tactus::render
