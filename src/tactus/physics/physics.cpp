#include <algorithm>

#include <tactus/physics/detail/checks.hpp>
#include <tactus/physics/detail/registry.hpp>
#include <tactus/physics/physics.hpp>

namespace tactus {
namespace {

using Push = physics::BodyCommand::Kind;

/// A cast's direction and distance as one vector, if they make one.
std::optional<Vec3> path_of(Vec3 origin, Vec3 direction, float& distance) {
    constexpr float longest = 1e5F;  // which lets a caller pass infinity
    distance = std::min(distance, longest);
    const Vec3 path = direction * (distance / glm::length(direction));
    return distance > 0 && physics::sane(origin) && physics::sane(path) ? std::optional(path) : std::nullopt;
}

physics::SlotFilter filter_of(const physics::Registry& registry, const Targets& targets) {
    return {targets.layers, registry.slot_of(targets.except), targets.sensors};
}

std::optional<Hit> hit_of(const physics::Registry& registry, const std::optional<physics::SlotHit>& hit,
                          float distance) {
    if (!hit) return std::nullopt;
    return Hit{registry.bodies()[hit->slot].entity, hit->point, hit->normal, hit->fraction * distance};
}

std::shared_ptr<const Shape> query_shape(physics::Registry& registry, const Shape& shape) {
    Result<std::shared_ptr<const Shape>> resolved = registry.shapes().resolve(shape, {});
    if (!resolved) misuse("the shape of a cast or overlap is unusable: {}", resolved.error().message);
    return std::move(*resolved);
}

}  // namespace

Vec3 Physics::gravity() const { return registry_.gravity; }

void Physics::set_gravity(Vec3 gravity) {
    if (!physics::sane(gravity)) misuse("gravity must be finite");
    registry_.gravity = gravity;
}

void Physics::add_force(Entity entity, Vec3 newtons, std::optional<Vec3> point) {
    registry_.push(entity, point ? Push::force_at : Push::force, newtons, point.value_or(Vec3{0}));
}

void Physics::add_torque(Entity entity, Vec3 newton_metres) {
    registry_.push(entity, Push::force, Vec3{0}, newton_metres);
}

void Physics::add_impulse(Entity entity, Vec3 newton_seconds, std::optional<Vec3> point) {
    registry_.push(entity, point ? Push::impulse_at : Push::impulse, newton_seconds, point.value_or(Vec3{0}));
}

void Physics::add_angular_impulse(Entity entity, Vec3 newton_metre_seconds) {
    registry_.push(entity, Push::impulse, Vec3{0}, newton_metre_seconds);
}

std::optional<Hit> Physics::cast_ray(Vec3 origin, Vec3 direction, float distance, const Targets& targets) const {
    const physics::Simulation* simulation = registry_.for_query();
    const std::optional<Vec3> path = path_of(origin, direction, distance);
    if (!simulation || !path) return std::nullopt;
    return hit_of(registry_, simulation->cast_ray(origin, *path, filter_of(registry_, targets)), distance);
}

std::optional<Hit> Physics::cast_shape(const Shape& shape, Vec3 origin, Vec3 direction, float distance,
                                       const Targets& targets) const {
    const std::shared_ptr<const Shape> resolved = query_shape(registry_, shape);
    const physics::Simulation* simulation = registry_.for_query();
    const std::optional<Vec3> path = path_of(origin, direction, distance);
    if (!simulation || !path) return std::nullopt;
    return hit_of(registry_, simulation->cast_shape(resolved, {origin}, *path, filter_of(registry_, targets)),
                  distance);
}

void Physics::overlap(const Shape& shape, Vec3 position, FunctionRef<void(Entity)> visit,
                      const Targets& targets) const {
    const std::shared_ptr<const Shape> resolved = query_shape(registry_, shape);
    const physics::Simulation* simulation = registry_.for_query();
    if (!simulation || !physics::sane(position)) return;

    physics::Registry::OverlapBuffers found = registry_.borrow_overlap_buffers();
    simulation->overlap(resolved, {position}, filter_of(registry_, targets), found.slots);
    // Entities and not slots, because `visit` may despawn some and ask again.
    for (const physics::Slot slot : found.slots) found.entities.push_back(registry_.bodies()[slot].entity);
    std::ranges::sort(found.entities);
    found.entities.erase(std::ranges::unique(found.entities).begin(), found.entities.end());
    for (const Entity entity : found.entities) visit(entity);
    registry_.give_back(std::move(found));
}

std::span<const Contact> Physics::contacts() const { return registry_.contacts(); }

}  // namespace tactus
