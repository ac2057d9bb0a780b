#include <glm/gtc/quaternion.hpp>

#include <tactus/core/exact.hpp>
#include <tactus/core/smoothing.hpp>
#include <tactus/ecs/world.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/scene/detail/interpolator.hpp>
#include <tactus/scene/parent.hpp>

namespace tactus {
namespace {

template <class Local>
Affine through_ancestors(const World& world, Entity entity, Local local) {
    Affine product = local(entity).affine();
    for (const auto* parent = world.find<Parent>(entity); parent; parent = world.find<Parent>(parent->entity)) {
        // A rollback may have taken a cosmetic entity's parent away, until the frame's ticks have run.
        if (!world.alive(parent->entity)) break;
        product = local(parent->entity).affine() * product;
    }
    return product;
}

}  // namespace

Transform Transform::looking_at(Vec3 eye, Vec3 target, Vec3 up) {
    Transform transform{eye};
    transform.look_at(target, up);
    return transform;
}

Transform Transform::facing(Vec3 position, Vec3 direction) {
    Transform transform{position};
    transform.face(direction);
    return transform;
}

Transform Transform::from_affine(const Affine& affine) {
    Vec3 scale{glm::length(affine.axis(0)), glm::length(affine.axis(1)), glm::length(affine.axis(2))};
    if (scale.x == 0 || scale.y == 0 || scale.z == 0) return {.position = affine.position(), .scale = scale};
    if (glm::dot(glm::cross(affine.axis(0), affine.axis(1)), affine.axis(2)) < 0) scale.x = -scale.x;
    const glm::mat3 axes(affine.axis(0) / scale.x, affine.axis(1) / scale.y, affine.axis(2) / scale.z);
    return {affine.position(), glm::normalize(glm::quat_cast(axes)), scale};
}

void Transform::look_at(Vec3 target, Vec3 up) {
    if (target == position) return;
    const Vec3 back = glm::normalize(position - target);
    Vec3 side = glm::cross(glm::normalize(up), back);
    // Looking along `up` leaves the roll open, and any will do.
    if (!(glm::length(side) > 1e-5F)) side = glm::cross(glm::abs(back.z) < 0.9F ? Vec3{0, 0, -1} : Vec3{0, 1, 0}, back);
    side = glm::normalize(side);
    rotation = glm::quat_cast(glm::mat3(side, glm::cross(back, side), back));
}

void Transform::face(Vec3 direction, float half_life, float seconds) {
    if (!(exact::hypot(direction.x, direction.z) > 1e-3F)) return;
    const Quat goal = exact::angle_axis(exact::atan2(direction.x, direction.z), Vec3{0, 1, 0});
    rotation = damp(rotation, goal, half_life, seconds);
}

void Transform::rotate(Vec3 axis, float angle) {
    rotation = glm::normalize(exact::angle_axis(angle, glm::normalize(axis)) * rotation);
}

Transform Interpolated::shown(std::uint64_t ticks, float fraction) const {
    if (!moving(ticks) || fraction >= 1) return current_;
    // One tick's turn is small, and for that a normalised blend is as good as a spherical one.
    const Quat from = glm::dot(previous_.rotation, current_.rotation) < 0 ? -previous_.rotation : previous_.rotation;
    return {previous_.position + (current_.position - previous_.position) * fraction,
            glm::normalize(from + (current_.rotation - from) * fraction),
            previous_.scale + (current_.scale - previous_.scale) * fraction};
}

Affine world_transform(const World& world, Entity entity) {
    return through_ancestors(world, entity, [&](Entity each) { return world.get<Transform>(each); });
}

Affine drawn_transform(const World& world, Entity entity) {
    detail::check_wall("drawn_transform", Pose::instead_in_ticks);
    const Time& time = world.resource<Time>();
    const auto& offsets = world.resource<detail::Interpolator>().offsets;
    return through_ancestors(world, entity, [&](Entity each) {
        const auto& transform = world.get<Transform>(each);
        const auto* motion = world.find<Interpolated>(each);
        const bool glides =
            motion && motion->moving(time.ticks_run()) && motion->shown(time.ticks_run(), 1) == transform;
        const Transform shown = glides ? motion->shown(time.ticks_run(), time.tick_fraction) : transform;
        const auto offset = offsets.find(each);
        return offset == offsets.end() ? shown : offset->second.applied_to(shown);
    });
}

void teleport(World& world, Entity entity, const Transform& to) {
    world.get<Transform>(entity) = to;
    if (auto* motion = world.find<Interpolated>(entity)) motion->snap();
}

}  // namespace tactus
