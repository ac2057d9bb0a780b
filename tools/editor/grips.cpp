#include "grips.hpp"

#include <cmath>

#include <tactus/scene/lights.hpp>
#ifdef TACTUS_PHYSICS
#include <tactus/physics/body.hpp>
#include <tactus/physics/joint.hpp>
#endif

#include "edits.hpp"
#include "extent.hpp"

namespace tactus::editor {
namespace {

constexpr float shortest_length = 0.01F;

float length_in_file(float metres) { return std::max(to_millimetres(Vec3{metres}).x, shortest_length); }

/// `change(component, point)` gets a copy of the entity's.
template <class Component, class Change>
Grip grip_on(const World& world, Entity entity, std::string label, Vec3 point, Vec3 direction, Change change) {
    return {std::move(label), point, direction,
            [entity, start = world.get<Component>(entity), change](Document& document, Vec3 to) {
                Component changed = start;
                change(changed, to);
                return set_value(document, entity, component_type<Component>(), &changed);
            }};
}

void add_light_grips(const World& world, Entity entity, const Affine& pose, std::vector<Grip>& grips) {
    const Vec3 at = pose.position(), right = glm::normalize(pose.axis(0)), ahead = -glm::normalize(pose.axis(2));
    if (const auto* light = world.find<PointLight>(entity)) {
        for (const Vec3 way : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
            grips.push_back(grip_on<PointLight>(
                world, entity, "Range", at + way * light->range, way,
                [=](PointLight& changed, Vec3 to) { changed.range = length_in_file(glm::dot(to - at, way)); }));
        }
    }
    const auto* spot = world.find<SpotLight>(entity);
    if (!spot) return;
    grips.push_back(grip_on<SpotLight>(
        world, entity, "Range", at + ahead * spot->range, ahead,
        [=](SpotLight& changed, Vec3 to) { changed.range = length_in_file(glm::dot(to - at, ahead)); }));
    const Vec3 rim = at + (ahead * std::cos(spot->outer_angle) + right * std::sin(spot->outer_angle)) * spot->range;
    grips.push_back(grip_on<SpotLight>(world, entity, "Angle", rim, right, [=](SpotLight& changed, Vec3 to) {
        const float angle = std::clamp(std::atan2(glm::dot(to - at, right), glm::dot(to - at, ahead)), 0.01F, 1.55F);
        changed.inner_angle *= angle / std::max(changed.outer_angle, 0.01F);
        changed.outer_angle = angle;
    }));
}

#ifdef TACTUS_PHYSICS
/// A box's faces move one at a time. A sphere and a capsule grow about their middles.
void add_collider_grips(const World& world, Entity entity, const Affine& pose, std::vector<Grip>& grips) {
    using enum Shape::Kind;
    const auto* collider = world.find<Collider>(entity);
    if (!collider || !std::ranges::contains(std::array{box, sphere, capsule}, collider->shape.kind)) return;
    const Affine placed = pose * Affine::from_parts(collider->shape.position, collider->shape.rotation, Vec3{1});
    for (int face = 0; face < 6; ++face) {
        const int axis = face % 3;
        Vec3 out{0};
        out[axis] = face < 3 ? 1 : -1;
        const auto resize = [=](Collider& changed, Vec3 to) {
            Shape& shape = changed.shape;
            const float reach = glm::dot(placed.inverse().point(to), out), old = shape.size[axis];
            const float size = length_in_file(shape.kind == box ? reach + old / 2 : 2 * reach);
            shape.size[axis] = size;
            if (shape.kind == box)
                shape.position = to_millimetres(shape.position + shape.rotation * out * (size - old) / 2.0F);
            if (shape.kind == sphere) shape.size = Vec3{size};
            if (shape.kind == capsule && axis != 1) shape.size.x = shape.size.z = size;
            if (shape.kind == capsule) shape.size.y = std::max(shape.size.y, shape.size.x);
        };
        grips.push_back(grip_on<Collider>(world, entity, "Collider", placed.point(out * collider->shape.size / 2.0F),
                                          glm::normalize(placed.direction(out)), resize));
    }
}

void add_joint_grips(const World& world, Entity entity, std::vector<Grip>& grips) {
    const auto* joint = world.find<Joint>(entity);
    if (!joint || !world.has<Transform>(joint->first)) return;
    const auto space_of = [&](Entity body) {
        const Transform pose =
            world.has<Transform>(body) ? Transform::from_affine(world_transform(world, body)) : Transform{};
        return Affine::from_parts(pose.position, pose.rotation, Vec3{1});
    };
    const auto add = [&](const char* label, const Affine& space, Vec3 Joint::* anchor) {
        grips.push_back(grip_on<Joint>(
            world, entity, label, space.point(joint->*anchor), Vec3{0},
            [=](Joint& changed, Vec3 to) { changed.*anchor = to_millimetres(space.inverse().point(to)); }));
    };
    const Affine first = space_of(joint->first);
    add("Anchor", first, &Joint::anchor);
    if (joint->kind == Joint::Kind::distance) add("Second anchor", space_of(joint->second), &Joint::second_anchor);
    if (joint->kind != Joint::Kind::hinge && joint->kind != Joint::Kind::slider) return;
    grips.push_back(grip_on<Joint>(world, entity, "Axis", first.point(joint->anchor + joint->axis), Vec3{0},
                                   [=](Joint& changed, Vec3 to) {
                                       const Vec3 axis = first.inverse().point(to) - changed.anchor;
                                       if (glm::length(axis) > shortest_length)
                                           changed.axis = to_millimetres(glm::normalize(axis));
                                   }));
}
#endif

}  // namespace

std::optional<Vec3> Grip::dragged(const Projector& projector, Vec2 pixel, float step) const {
    const Vec3 to_eye = projector.towards_eye(point), across = to_eye - direction * glm::dot(direction, to_eye);
    if (glm::length(across) < 0.01F) return {};
    const auto whole = [step](auto way) { return step > 0 ? glm::round(way / step) * step : way; };
    return projector.ray(pixel).hit(point, glm::normalize(across)).transform([&](Vec3 hit) {
        return point +
               (direction == Vec3{0} ? whole(hit - point) : direction * whole(glm::dot(hit - point, direction)));
    });
}

std::vector<Grip> grips_of(const World& world, Entity entity) {
    std::vector<Grip> grips;
    const auto pose = world.has<Transform>(entity) ? std::optional(world_transform(world, entity)) : std::nullopt;
    if (pose) add_light_grips(world, entity, *pose, grips);
#ifdef TACTUS_PHYSICS
    if (pose) add_collider_grips(world, entity, *pose, grips);
    add_joint_grips(world, entity, grips);
#endif
    // Such as those of something that is scaled to nothing.
    std::erase_if(grips, [](const Grip& grip) { return !std::isfinite(glm::length(grip.point + grip.direction)); });
    return grips;
}

}  // namespace tactus::editor
