// The hierarchy in rollbacks and in bytes. Its nodes also serve cosmetic entities, so they are mended and not copied.
#include <algorithm>
#include <unordered_map>

#include <tactus/scene/detail/hierarchy.hpp>

namespace tactus::detail {
namespace {

struct PortableHierarchy {
    std::vector<Entity> children;
    TACTUS_FIELDS(Hierarchy, children)
};

/// Whether `children` are just the simulated entities that have a Parent, and those form trees.
bool is_forest(const World& world, std::span<const Entity> children) {
    constexpr std::size_t unvisited = 0;
    std::unordered_map<Entity, std::size_t> walk_of;
    for (const Entity child : children) {
        const Parent* parent = world.find<Parent>(child);
        if (!parent || !world.has<Transform>(parent->entity) || !walk_of.emplace(child, unvisited).second) return false;
    }
    for (std::size_t walk = 1; walk <= children.size(); ++walk) {
        auto step = walk_of.find(children[walk - 1]);
        for (; step != walk_of.end() && step->second == unvisited;
             step = walk_of.find(world.get<Parent>(step->first).entity))
            step->second = walk;
        if (step != walk_of.end() && step->second == walk) return false;
    }
    return world.count<Parent, Simulated>() == children.size();
}

}  // namespace

StatePart Hierarchy::state_part(World& world) {
    return StatePart::of<PortableHierarchy>(
        [this, &world]() -> Restorer {
            return [this, &world, children = simulated_children()] { follow_rollback(world, children); };
        },
        [this, &world] {
            PortableHierarchy portable{*simulated_children()};
            std::ranges::stable_sort(portable.children, {},
                                     [&](Entity child) { return world.get<const Parent>(child).entity; });
            return portable;
        },
        [this, &world](PortableHierarchy portable) -> Result<> {
            if (!is_forest(world, portable.children)) return fail("its parents and children do not form trees");
            follow_rollback(world, std::make_shared<std::vector<Entity>>(std::move(portable.children)));
            return {};
        });
}

Hierarchy::Children Hierarchy::simulated_children() {
    if (simulated_children_) return simulated_children_;
    const auto children = std::make_shared<std::vector<Entity>>();
    for (const Node& parent : nodes_) {
        if (!parent.entity.simulated()) continue;
        for (Id child = parent.first_child; child != none; child = nodes_[child].next) {
            if (nodes_[child].entity.simulated()) children->push_back(nodes_[child].entity);
        }
    }
    std::ranges::reverse(*children);
    return simulated_children_ = children;
}

void Hierarchy::follow_rollback(World& world, const Children& children) {
    // Writing to a link is what has the entity posed anew.
    const auto take_from_parent = [&](Id id) {
        unlink(id);
        world.find<HierarchyLink>(nodes_[id].entity);
    };
    for (Id id = 1; id < nodes_.size(); ++id) {
        if (!nodes_[id].entity.simulated()) continue;
        const auto* link = world.find<const HierarchyLink>(nodes_[id].entity);
        if (link && link->node == id) continue;
        for (Id child = nodes_[id].first_child; child != none; child = nodes_[id].first_child) {
            if (!nodes_[child].entity.simulated()) orphans_.push_back(nodes_[child].entity);
            take_from_parent(child);
        }
        forget(id);
    }
    if (simulated_children_ == children) return;

    for (Id id = 1; id < nodes_.size(); ++id) {
        const Node& node = nodes_[id];
        if (node.entity.simulated() && node.parent != none && !world.has<Parent>(node.entity)) take_from_parent(id);
    }
    for (const Entity child : *children) {
        const Id id = node_of(world, child), parent = node_of(world, world.get<const Parent>(child).entity);
        if (nodes_[id].parent != parent) {
            take_from_parent(id);
            unsettled_.push_back(id);
        }
        detach(id);
        link(id, parent);
    }
    simulated_children_ = children;
}

void Hierarchy::settle_orphans(World& world) {
    if (orphans_.empty()) return;
    for (const Entity orphan : std::exchange(orphans_, {})) {
        const Parent* parent = world.find<const Parent>(orphan);
        if (!parent) continue;
        if (world.has<Transform>(parent->entity)) {
            attach(world, orphan);
        } else {
            world.despawn(orphan);
        }
    }
}

}  // namespace tactus::detail
