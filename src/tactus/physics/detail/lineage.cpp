#include <algorithm>

#include <tactus/physics/body.hpp>
#include <tactus/physics/character.hpp>
#include <tactus/physics/detail/lineage.hpp>
#include <tactus/physics/nav_ignored.hpp>
#include <tactus/scene/parent.hpp>

namespace tactus::physics {
namespace {

Transform composed(const Transform& outer, const Transform& inner) {
    return {outer.position + outer.rotation * (outer.scale * inner.position), outer.rotation * inner.rotation,
            outer.scale * inner.scale};
}

Entity parent_of(const World& world, Entity entity) {
    const Parent* parent = world.find<Parent>(entity);
    return parent && world.has<Transform>(parent->entity) ? parent->entity : Entity{};
}

}  // namespace

Transform Inheritance::to_world(const Transform& local) const { return depth == 0 ? local : composed(space, local); }

Vec3 Inheritance::position_within(Vec3 position) const {
    return glm::inverse(space.rotation) * (position - space.position) / space.scale;
}

Quat Inheritance::rotation_within(Quat rotation) const { return glm::inverse(space.rotation) * rotation; }

Inheritance inheritance_of(const World& world, Entity entity) {
    Inheritance found;
    for (Entity above = parent_of(world, entity); above; above = parent_of(world, above), ++found.depth) {
        found.space = composed(world.get<Transform>(above), found.space);
        found.snaps += world.get<Interpolated>(above).snaps();
        const Body* body = world.find<Body>(above);
        const bool walks = world.has<Character>(above);
        if (walks || (body && body->motion != Motion::fixed)) found.carrier = above;
        found.roams |= walks || (body && body->motion == Motion::dynamic) || world.has<NavIgnored>(above);
    }
    return found;
}

Lineage::Lineage(const World& world)
    : world_(world),
      watchers_{world.watch<Transform>({.simulated_only = true}), world.watch<Body>(), world.watch<Character>()} {}

void Lineage::reparented(Entity entity, std::vector<Entity>& affected) {
    const std::size_t before = affected.size();
    add_descendants(entity, affected);
    if (world_.has<Collider>(entity) || world_.has<Character>(entity)) affected.push_back(entity);
    stale_ |= affected.size() != before;
}

void Lineage::collect(std::vector<Entity>& affected) {
    if (stale_) {
        stale_ = false;
        rebuild();
    }
    for (Watcher& watcher : watchers_) {
        watcher.drain([&](const PageView& page, const RowMask& rows) {
            if (!below_.empty()) rows.each([&](std::uint32_t row) { add_descendants(page.entities()[row], affected); });
        });
    }
}

void Lineage::rebuild() {
    below_.clear();
    const auto add_page = [&](const PageView& page) {
        for (const Entity body : page.entities()) {
            for (Entity above = parent_of(world_, body); above; above = parent_of(world_, above)) {
                below_.emplace_back(above, body);
            }
        }
    };
    world_.each_page<Parent, Collider>(add_page);
    world_.each_page<Parent, Character>(add_page);
    std::ranges::sort(below_);
}

void Lineage::add_descendants(Entity ancestor, std::vector<Entity>& affected) const {
    for (const auto& pair : std::ranges::equal_range(below_, ancestor, {}, &std::pair<Entity, Entity>::first)) {
        affected.push_back(pair.second);
    }
}

}  // namespace tactus::physics
