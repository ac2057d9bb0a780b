#include <algorithm>
#include <atomic>

#include <tactus/core/log.hpp>
#include <tactus/scene/detail/interpolator.hpp>
#include <tactus/scene/detail/pose_math.hpp>
#include <tactus/scene/detail/propagator.hpp>

namespace tactus::detail {
namespace {

/// Following links costs about this many times as much, for each node, as sweeping past one that is unchanged.
constexpr std::size_t cost_of_following = 20;
/// Below this, waking the workers takes longer than the work.
constexpr std::size_t rows_worth_sharing = 16'384;
/// Metres from the origin, on each axis. Within it a float is exact to a quarter of a millimetre.
constexpr float most_distance = 4096;

}  // namespace

Propagator::Propagator(World& world, Hierarchy& hierarchy)
    : world_(world),
      hierarchy_(hierarchy),
      interpolator_(world.resource<Interpolator>()),
      time_(world.resource<Time>()),
      workers_(world.resource<Workers>()),
      transforms_(world.watch<Transform>()),
      motions_(world.watch<Interpolated>()),
      links_(world.watch<HierarchyLink>({.moves = true})) {}

void Propagator::propagate() {
    check_range();
    collect_changes();
    hierarchy_.settle();
    if (listed_.empty()) return;

    std::size_t roots = 0, children = 0;
    for (const std::uint32_t page : listed_) (arrays_[page].children ? children : roots) += stale_[page].count();
    if (roots >= rows_worth_sharing) {
        workers_.parallel_for(listed_.size(), [&](std::size_t i) { pose_roots(listed_[i]); });
    } else {
        for (const std::uint32_t page : listed_) pose_roots(page);
    }
    pose_offset_roots();
    for (const std::uint32_t page : listed_) {
        if (arrays_[page].finite) continue;
        arrays_[page].finite = true;
        stale_[page].each([&](std::uint32_t row) { reject_if_not_finite(Location::of(page, row)); });
    }

    if (!hierarchy_.levels().empty()) pose_children(roots + children);
    publish();
}

void Propagator::pose_children(std::size_t stale_rows) {
    if (stale_rows > hierarchy_.size()) return sweep_levels(1);
    const std::size_t changed = stale_nodes();
    if (changed == 0) return;
    if (changed * reach_ * cost_of_following > hierarchy_.size()) {
        sweep_levels(1);
    } else {
        follow_changes();
    }

    std::size_t reached = 0;
    for (const std::uint32_t page : listed_) reached += stale_[page].count();
    reach_ = 1 + (reached - stale_rows) / changed;
}

void Propagator::list(std::uint32_t page) {
    if (!arrays_[page].listed) {
        arrays_[page].listed = true;
        listed_.push_back(page);
    }
}

void Propagator::collect_changes() {
    links_.drain([&](const PageView& page, const RowMask& moved) {
        if (page.index() >= arrays_.size()) {
            arrays_.resize(page.index() + 1);
            stale_.resize(page.index() + 1);
            range_unchecked_.resize(page.index() + 1);
        }
        if (page.size() == 0) return;
        const auto& arrays = arrays_[page.index()] = {
            page.column<Transform>().data(), page.column<Interpolated>().data(), world_.modify<Pose>(page, {}).data(),
            page.column<HierarchyLink>().data(), page.has<Parent>()};
        moved.each([&](std::uint32_t row) {
            const Hierarchy::Id node = arrays.links[row].node;
            if (node != Hierarchy::none) hierarchy_.relocate(node, Location::of(page.index(), row));
        });
        // A row that has come from elsewhere may have lost its interpolation.
        stale_[page.index()] = moved;
        list(page.index());
    });
    const auto add_stale = [&](const PageView& page, const RowMask& changed) {
        stale_[page.index()].include(changed);
        list(page.index());
    };
    transforms_.drain(add_stale);
    motions_.drain(add_stale);
}

void Propagator::pose_roots(std::uint32_t page) {
    Arrays& arrays = arrays_[page];
    if (arrays.children) return;
    FiniteCheck check;
    const auto pose_each = [&, poses = arrays.poses](auto local) {
        stale_[page].each_run([&](std::size_t first, std::size_t count) {
            for (std::size_t row = first; row < first + count; ++row) {
                const Rows rows = rows_of(local(row));
                check.add(rows);
                store(poses[row], rows);
            }
        });
    };
    if (arrays.motions) {
        pose_each([&](std::size_t row) { return arrays.motions[row].shown(time_.ticks_run(), time_.tick_fraction); });
    } else {
        pose_each([transforms = arrays.transforms](std::size_t row) -> const Transform& { return transforms[row]; });
    }
    arrays.finite = check.passed();
}

void Propagator::pose_offset_roots() {
    for (const auto& [entity, offset] : interpolator_.offsets) {
        const std::optional<Location> at = world_.locate(entity);
        if (!at || arrays_[at->page()].children || !arrays_[at->page()].motions) continue;
        const Arrays& arrays = arrays_[at->page()];
        const Transform shown = arrays.motions[at->row()].shown(time_.ticks_run(), time_.tick_fraction);
        store(arrays.poses[at->row()], rows_of(offset.applied_to(shown)));
    }
}

[[gnu::always_inline]] inline void Propagator::pose_child(const Arrays& own, Hierarchy::Slot slot, FiniteCheck& check) {
    const std::uint32_t row = slot.own.row();
    const Rows local = own.motions ? rows_of(own.motions[row].shown(time_.ticks_run(), time_.tick_fraction))
                                   : rows_of(own.transforms[row]);
    const Rows rows = arrays_[slot.parent.page()].poses[slot.parent.row()] * local;
    check.add(rows);
    store(own.poses[row], rows);
}

TACTUS_ALSO_FOR_AVX2 bool Propagator::sweep(std::span<const Hierarchy::Slot> slots) {
    // Other threads are sweeping other slots of this level, whose stale bits may lie in the same words.
    const auto word_of = [stale = stale_.data()](Location at) {
        return std::atomic_ref(stale[at.page()].words[at.row() / 64]);
    };
    FiniteCheck check;
    for (auto slot = slots.begin(); slot != slots.end();) {
        const Location first = slot->own;
        const Arrays& own = arrays_[first.page()];
        const std::uint64_t stale_before = word_of(first).load(std::memory_order_relaxed);
        std::uint64_t stale_now = 0;
        for (; slot != slots.end() && slot->own.bits / 64 == first.bits / 64; ++slot) {
            const std::uint64_t parent_stale =
                word_of(slot->parent).load(std::memory_order_relaxed) >> slot->parent.bits % 64;
            if (((parent_stale | stale_before >> slot->own.bits % 64) & 1) == 0) continue;
            stale_now |= std::uint64_t{1} << slot->own.bits % 64;
            pose_child(own, *slot, check);
        }
        if ((stale_now & ~stale_before) == 0) continue;
        word_of(first).fetch_or(stale_now, std::memory_order_relaxed);
        if (stale_before != 0) continue;
        const std::scoped_lock lock(listing_);
        list(first.page());
    }
    return check.passed();
}

void Propagator::sweep_levels(std::size_t first) {
    // A level's parents were just written by other cores, so only a large share pays for fetching them.
    constexpr std::size_t share = rows_worth_sharing;
    for (const Hierarchy::Level& level : std::span(hierarchy_.levels()).subspan(first)) {
        const std::span<const Hierarchy::Slot> slots = level.slots;
        std::atomic<bool> finite = true;
        workers_.parallel_for((slots.size() + share - 1) / share, [&](std::size_t part) {
            if (!sweep(slots.subspan(part * share, std::min(share, slots.size() - part * share)))) finite = false;
        });
        if (finite) continue;
        for (const Hierarchy::Slot slot : slots) reject_if_not_finite(slot.own);
    }
}

std::size_t Propagator::stale_nodes() const {
    std::size_t count = 0;
    for (const std::uint32_t page : listed_) {
        stale_[page].each_run([&](std::size_t first, std::size_t rows) {
            count += rows - std::ranges::count(std::span(arrays_[page].links + first, rows), Hierarchy::none,
                                               &HierarchyLink::node);
        });
    }
    return count;
}

void Propagator::queue(Hierarchy::Id id) {
    const std::size_t depth = hierarchy_.node(id).depth;
    queues_[depth].push_back(id);
    shallowest_ = queued_++ == 0 ? depth : std::min(shallowest_, depth);
}

void Propagator::follow_changes() {
    const std::vector<Hierarchy::Level>& levels = hierarchy_.levels();
    queues_.resize(levels.size());
    for (const std::uint32_t page : listed_) {
        stale_[page].each([&](std::uint32_t row) {
            if (const Hierarchy::Id id = arrays_[page].links[row].node; id != Hierarchy::none) queue(id);
        });
    }
    bool sweeping = false;
    for (std::size_t depth = shallowest_; queued_ != 0; queues_[depth++].clear()) {
        if (!sweeping && queued_ * cost_of_following > hierarchy_.size()) {
            sweep_levels(std::max<std::size_t>(depth, 1));
            sweeping = true;
        }
        queued_ -= queues_[depth].size();
        if (sweeping) continue;
        for (const Hierarchy::Id id : queues_[depth]) {
            const Hierarchy::Node& node = hierarchy_.node(id);
            FiniteCheck check;
            if (depth != 0) pose_child(arrays_[node.location.page()], levels[depth].slots[node.slot], check);
            if (!check.passed()) reject_if_not_finite(node.location);
            for (Hierarchy::Id child = node.first_child; child != Hierarchy::none;
                 child = hierarchy_.node(child).next) {
                const Location at = hierarchy_.node(child).location;
                if (stale_[at.page()].test(at.row())) continue;
                stale_[at.page()].set(at.row());
                list(at.page());
                queue(child);
            }
        }
    }
}

void Propagator::reject_if_not_finite(Location location) {
    Pose& pose = arrays_[location.page()].poses[location.row()];
    FiniteCheck check;
    check.add({load_floats(&pose, 0), load_floats(&pose, 4), load_floats(&pose, 8)});
    if (check.passed()) return;
    store(pose, Rows{Floats{}, Floats{}, Floats{}});

    const Entity entity = world_.page(location.page()).entities()[location.row()];
    if (!reported_.insert(entity).second) return;
    world_.resource<Log>().error("the Transform of {} is not finite, so it and its children are not drawn",
                                 to_string(entity));
    if (std::has_single_bit(reported_.size())) std::erase_if(reported_, [&](Entity old) { return !world_.alive(old); });
}

void Propagator::publish() {
    for (const std::uint32_t index : listed_) {
        const PageView page = world_.page(index);
        world_.modify<Pose>(page, stale_[index]);
        if (const Interpolated* motions = arrays_[index].motions) {
            // What is between two ticks is due again in the next frame. The watcher follows it if its row moves.
            RowMask gliding;
            stale_[index].each([&](std::uint32_t row) { gliding.assign(row, motions[row].moving(time_.ticks_run())); });
            if (gliding.any()) world_.modify<Interpolated>(page, gliding);
        }
        stale_[index] = {};
        arrays_[index].listed = false;
        unchecked_pages_ += range_unchecked_[index] ? 0 : 1;
        range_unchecked_[index] = true;
    }
    listed_.clear();
}

void Propagator::check_range() {
    for (std::size_t rows = 0; rows < page_rows && unchecked_pages_ != 0 && !warned_of_range_;) {
        last_checked_ = static_cast<std::uint32_t>((last_checked_ + 1) % range_unchecked_.size());
        if (!range_unchecked_[last_checked_]) continue;
        range_unchecked_[last_checked_] = false;
        --unchecked_pages_;
        const PageView page = world_.page(last_checked_);
        if (page.size() == 0) continue;
        const std::span<const Pose> poses = page.column<Pose>();
        rows += poses.size();
        const auto distant = std::ranges::find_if(poses, [](const Pose& pose) {
            return glm::any(glm::greaterThan(glm::abs(pose.position()), Vec3{most_distance}));
        });
        if (distant == poses.end()) continue;
        world_.resource<Log>().warning(
            "{} is over {} m from the origin, where positions are too coarse for slow or small movements; keep play "
            "within that range, or move the world back",
            to_string(page.entities()[distant - poses.begin()]), most_distance);
        warned_of_range_ = true;
    }
}

}  // namespace tactus::detail
