#include <algorithm>
#include <ranges>

#include <tactus/scene/detail/hierarchy.hpp>

namespace tactus {

std::vector<Entity> children(const World& world, Entity entity) {
    const auto* link = world.find<detail::HierarchyLink>(entity);
    if (!link) return {};
    const auto& hierarchy = world.resource<detail::Hierarchy>();
    std::vector<Entity> found;
    for (auto id = hierarchy.node(link->node).first_child; id != detail::Hierarchy::none;
         id = hierarchy.node(id).next) {
        const Entity child = hierarchy.node(id).entity;
        if (child.simulated() || !world.in_tick()) found.push_back(child);
    }
    return found;
}

std::vector<Entity> all_siblings(const World& world) { return world.resource<detail::Hierarchy>().siblings(); }

void make_newest_child(World& world, Entity entity) {
    if (const auto* link = world.find<const detail::HierarchyLink>(entity))
        world.resource<detail::Hierarchy>().make_newest(link->node);
}

namespace detail {

Hierarchy::Hierarchy(World& world) {
    world.add_hooks<Parent>({
        .check = [this](const World& all, Entity child, const Parent& parent) { check(all, child, parent.entity); },
        .added = [this](World& all, Entity child) { attach(all, child); },
        .removing =
            [this](World& all, Entity child) {
                const Id id = all.get<const HierarchyLink>(child).node;
                if (id == despawning_) return;
                unlink(id);
                teleport(all, child, all.get<const Transform>(child));
            },
    });
    world.add_hooks<HierarchyLink>({
        .removing =
            [this](World& all, Entity entity) {
                const Id id = all.get<const HierarchyLink>(entity).node;
                while (spares_cosmetic_children && nodes_[id].first_child != none) {
                    spared.push_back(nodes_[nodes_[id].first_child].entity);
                    unlink(nodes_[id].first_child);
                }
                forget(id);
            },
        .dependents =
            [this](const World& all, Entity entity, std::vector<Entity>& list) {
                const Id id = all.get<HierarchyLink>(entity).node;
                despawning_ = nodes_[id].first_child == none ? id : none;
                const bool spares = spares_cosmetic_children && all.in_tick() && entity.simulated();
                for (Id child = nodes_[id].first_child; child != none; child = nodes_[child].next) {
                    if (!spares || nodes_[child].entity.simulated()) list.push_back(nodes_[child].entity);
                }
            },
    });
}

void Hierarchy::check(const World& world, Entity child, Entity parent) const {
    const auto refuse = [&](std::string_view reason) {
        misuse("{} cannot be the parent of {}: {}", to_string(parent), to_string(child), reason);
    };
    if (!world.alive(parent)) {
        if (!parent || parent == child) refuse("it is not alive");
        return;
    }
    const auto* parent_link = world.find<HierarchyLink>(parent);
    if (!parent_link) refuse("it has no Transform");
    if (child.simulated() && !parent.simulated()) refuse("the simulation must not depend on a cosmetic entity");
    if (child == parent) refuse("it would be its own ancestor");

    const auto* child_link = world.find<HierarchyLink>(child);
    if (!child_link) return;
    // A descendant is no further down than the subtree is large, so this costs the lesser of depth and size.
    const Id top = child_link->node;
    for (Id up = parent_link->node, down = top; up != none && down != none;
         up = nodes_[up].parent, down = next_below(down, top)) {
        if (up == top) refuse("it is a descendant of that one, which would be its own ancestor");
    }
}

Hierarchy::Id Hierarchy::node_of(World& world, Entity entity) {
    if (const Id known = world.get<const HierarchyLink>(entity).node; known != none) return known;
    if (free_.empty()) {
        free_.push_back(static_cast<Id>(nodes_.size()));
        nodes_.emplace_back();
    }
    const Id id = free_.back();
    free_.pop_back();
    nodes_[id] = {entity};
    return world.get<HierarchyLink>(entity).node = id;
}

void Hierarchy::attach(World& world, Entity child) {
    const Entity parent_entity = world.get<const Parent>(child).entity;
    if (!world.alive(parent_entity)) return world.despawn(child);
    const Id id = node_of(world, child), parent = node_of(world, parent_entity);
    if (nodes_[id].parent == parent) return;
    unlink(id);
    link(id, parent);
    unsettled_.push_back(id);
    teleport(world, child, world.get<const Transform>(child));
}

void Hierarchy::link(Id id, Id parent) {
    Node& node = nodes_[id];
    if (node.entity.simulated()) simulated_children_ = nullptr;
    node.parent = parent;
    node.next = std::exchange(nodes_[parent].first_child, id);
    if (node.next != none) nodes_[node.next].previous = id;
}

void Hierarchy::make_newest(Id id) {
    const Id parent = nodes_[id].parent;
    if (parent == none) return;
    detach(id);
    link(id, parent);
}

std::vector<Entity> Hierarchy::siblings() const {
    std::vector<Entity> families;
    for (const Node& oldest : nodes_) {
        if (oldest.next != none || oldest.previous == none) continue;
        families.push_back(oldest.entity);
        for (Id id = oldest.previous; id != none; id = nodes_[id].previous) families.push_back(nodes_[id].entity);
        families.emplace_back();
    }
    return families;
}

void Hierarchy::unlink(Id id) {
    if (nodes_[id].parent != none) unsettled_.push_back(id);
    detach(id);
}

void Hierarchy::detach(Id id) {
    Node& node = nodes_[id];
    if (node.parent == none) return;
    if (node.entity.simulated()) simulated_children_ = nullptr;
    (node.previous != none ? nodes_[node.previous].next : nodes_[node.parent].first_child) = node.next;
    if (node.next != none) nodes_[node.next].previous = node.previous;
    node.parent = node.next = node.previous = none;
}

void Hierarchy::forget(Id id) {
    if (id == none) return;
    despawning_ = none;
    detach(id);
    set_depth(id, 0);
    nodes_[id] = {};
    free_.push_back(id);
}

Hierarchy::Id Hierarchy::next_below(Id id, Id root, bool descend) const {
    if (descend && nodes_[id].first_child != none) return nodes_[id].first_child;
    for (; id != root; id = nodes_[id].parent) {
        if (nodes_[id].next != none) return nodes_[id].next;
    }
    return none;
}

void Hierarchy::relocate(Id id, Location location) {
    Node& node = nodes_[id];
    node.location = location;
    if (node.depth != 0) {
        levels_[node.depth].slots[node.slot].own = location;
        disturb(node.depth);
    }
    for (Id child = node.first_child; child != none; child = nodes_[child].next) {
        if (nodes_[child].depth != 0) levels_[nodes_[child].depth].slots[nodes_[child].slot].parent = location;
    }
}

void Hierarchy::settle() {
    std::size_t visited = 0;
    for (const Id id : unsettled_) {
        visited += set_depths(id, false);
        if (visited <= 2 * (unsettled_.size() + size())) continue;
        // The same subtrees are being shifted again and again, as when a chain is built from its end.
        for (Id root = 1; root < nodes_.size(); ++root) {
            if (nodes_[root].parent == none) set_depths(root, true);
        }
        break;
    }
    unsettled_.clear();
    for (const std::uint32_t depth : disordered_depths_) sort(levels_[depth]);
    disordered_depths_.clear();
    while (!levels_.empty() && levels_.back().slots.empty()) levels_.pop_back();
}

void Hierarchy::disturb(std::uint32_t depth) {
    constexpr std::size_t tolerated = 256;
    Level& level = levels_[depth];
    if (++level.disorder <= tolerated + level.slots.size() / 4) return;
    level.disorder = 0;
    if (!std::ranges::contains(disordered_depths_, depth)) disordered_depths_.push_back(depth);
}

void Hierarchy::sort(Level& level) {
    std::ranges::sort(std::views::zip(level.slots, level.nodes), {},
                      [](const auto& pair) { return std::get<0>(pair).own.bits; });
    for (std::uint32_t slot = 0; slot < level.nodes.size(); ++slot) nodes_[level.nodes[slot]].slot = slot;
    level.disorder = 0;
}

std::size_t Hierarchy::set_depths(Id root, bool thorough) {
    std::size_t visited = 0;
    for (Id id = root; id != none; ++visited) {
        const Id parent = nodes_[id].parent;
        const std::uint32_t depth = parent == none ? 0 : nodes_[parent].depth + 1;
        const bool changed = depth != nodes_[id].depth;
        set_depth(id, depth);
        id = next_below(id, root, changed || thorough);
    }
    return visited;
}

void Hierarchy::set_depth(Id id, std::uint32_t depth) {
    Node& node = nodes_[id];
    if (node.depth != depth && node.depth != 0) {
        Level& old = levels_[node.depth];
        old.slots[node.slot] = old.slots.back();
        old.nodes[node.slot] = old.nodes.back();
        nodes_[old.nodes.back()].slot = node.slot;
        old.slots.pop_back();
        old.nodes.pop_back();
        disturb(node.depth);
    }
    if (node.depth != depth && depth != 0) {
        if (depth >= levels_.size()) levels_.resize(depth + 1);
        node.slot = static_cast<std::uint32_t>(levels_[depth].slots.size());
        levels_[depth].slots.emplace_back();
        levels_[depth].nodes.push_back(id);
        disturb(depth);
    }
    node.depth = depth;
    if (depth != 0) levels_[depth].slots[node.slot] = {node.location, nodes_[node.parent].location};
}

}  // namespace detail
}  // namespace tactus
