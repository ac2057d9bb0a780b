#pragma once

#include <mutex>
#include <unordered_set>
#include <vector>

#include <tactus/core/workers.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/scene/detail/hierarchy.hpp>

namespace tactus::detail {

class FiniteCheck;

/// Brings Poses up to date. Its cost follows the number of entities that moved, and their descendants.
class Propagator {
public:
    Propagator(World& world, Hierarchy& hierarchy);
    void propagate();

private:
    /// The arrays of one page.
    struct Arrays {
        const Transform* transforms = nullptr;
        const Interpolated* motions = nullptr;
        Pose* poses = nullptr;
        const HierarchyLink* links = nullptr;
        bool children = false, listed = false, finite = true;
    };

    void collect_changes();
    void list(std::uint32_t page);
    void pose_roots(std::uint32_t page);
    void pose_offset_roots();
    void pose_children(std::size_t stale_rows);
    /// Returns false if a pose is not finite.
    bool sweep(std::span<const Hierarchy::Slot> slots);
    /// From depth `first` down, looking at every node.
    void sweep_levels(std::size_t first);
    /// Follows the links from the rows that changed, and turns to sweeping if that comes to many.
    void follow_changes();
    std::size_t stale_nodes() const;
    void queue(Hierarchy::Id id);
    void pose_child(const Arrays& own, Hierarchy::Slot slot, FiniteCheck& check);
    void reject_if_not_finite(Location location);
    void publish();
    /// Looks at a few of the pages that have changed, so that it costs a frame the same however much has moved.
    void check_range();

    World& world_;
    Hierarchy& hierarchy_;
    const Interpolator& interpolator_;
    const Time& time_;
    Workers& workers_;
    Watcher transforms_, motions_, links_;

    /// By page index.
    std::vector<Arrays> arrays_;
    std::vector<RowMask> stale_;
    /// The pages that have stale rows.
    std::vector<std::uint32_t> listed_;
    std::mutex listing_;
    /// How many nodes a change has lately reached, itself included.
    std::size_t reach_ = 1;

    /// The nodes to pose, by depth.
    std::vector<std::vector<Hierarchy::Id>> queues_;
    std::size_t queued_ = 0, shallowest_ = 0;
    std::unordered_set<Entity> reported_;
    /// By page index: whether it has changed since `check_range` last looked at it.
    std::vector<bool> range_unchecked_;
    std::uint32_t unchecked_pages_ = 0, last_checked_ = 0;
    bool warned_of_range_ = false;
};

}  // namespace tactus::detail
