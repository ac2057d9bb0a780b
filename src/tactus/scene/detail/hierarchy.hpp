#pragma once

#include <vector>

#include <tactus/ecs/state_part.hpp>
#include <tactus/ecs/world.hpp>
#include <tactus/scene/parent.hpp>

namespace tactus::detail {

/// Who is whose child, twice over: as linked nodes, which are quick to change, and as one flat array for each depth,
/// which is quick to run through. Only entities that have or had a parent or a child are in it.
class Hierarchy {
public:
    using Id = std::uint32_t;
    static constexpr Id none = 0;

    struct Node {
        Entity entity;
        Id parent = none, first_child = none, next = none, previous = none;
        Location location;
        /// Its place in `levels`. At depth 0 it has none.
        std::uint32_t depth = 0, slot = 0;
    };

    /// All that computing one child's pose needs to know.
    struct Slot {
        Location own, parent;
    };
    struct Level {
        std::vector<Slot> slots;
        std::vector<Id> nodes;
        /// How many slots may have left the order of their rows in memory, which is the quickest to run through.
        std::size_t disorder = 0;
    };

    /// Follows the world's Parent components from now on.
    explicit Hierarchy(World& world);

    const Node& node(Id id) const { return nodes_[id]; }
    /// By depth. They are right after `settle`.
    const std::vector<Level>& levels() const { return levels_; }
    std::size_t size() const { return nodes_.size() - free_.size() - 1; }

    /// As `all_siblings`.
    std::vector<Entity> siblings() const;
    void make_newest(Id id);

    /// The node's row has changed place.
    void relocate(Id id, Location location);
    /// Gives the nodes whose ancestors have changed their new depth.
    void settle();

    // hierarchy_state.cpp
    /// The links between simulated entities. Cosmetic children of those that a rollback takes away wait as orphans,
    /// since the ticks that are run again usually bring their parents back.
    StatePart state_part(World& world);
    /// Gives them back to their parents, or despawns them.
    void settle_orphans(World& world);

    /// While this is set, a tick that despawns a simulated entity leaves its cosmetic children, since a rollback may
    /// bring it back. They are listed here, and whoever has set it takes their Parent away after the ticks.
    bool spares_cosmetic_children = false;
    std::vector<Entity> spared;

private:
    void check(const World& world, Entity child, Entity parent) const;
    void attach(World& world, Entity child);
    void forget(Id id);
    Id node_of(World& world, Entity entity);
    void link(Id id, Id parent);
    /// Takes it from its parent. After `unlink`, `settle` also gives its subtree new depths.
    void detach(Id id);
    void unlink(Id id);

    /// Steps through the subtree of `root`, parents first, and ends with `none`.
    Id next_below(Id id, Id root, bool descend = true) const;
    /// Returns how many nodes it visited. Unless `thorough`, it trusts what is below a node whose depth was right.
    std::size_t set_depths(Id root, bool thorough);
    void set_depth(Id id, std::uint32_t depth);
    void disturb(std::uint32_t depth);
    void sort(Level& level);
    /// Simulated children, each family with its oldest first.
    using Children = std::shared_ptr<const std::vector<Entity>>;
    Children simulated_children();
    void follow_rollback(World& world, const Children& children);

    std::vector<Node> nodes_{1};
    std::vector<Id> free_, unsettled_;
    /// The node whose entity is being despawned, which saves taking it from its parent with care.
    Id despawning_ = none;
    std::vector<Level> levels_;
    std::vector<std::uint32_t> disordered_depths_;
    /// Null once it is out of date.
    Children simulated_children_;
    std::vector<Entity> orphans_;
};

}  // namespace tactus::detail
