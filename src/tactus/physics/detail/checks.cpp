#include <algorithm>

#include <tactus/physics/detail/checks.hpp>

namespace tactus::physics {
namespace {

bool positive(float value) { return value > 0 && sane(value); }
bool not_negative(float value) { return value >= 0 && sane(value); }

std::string_view fault_of_points(const Shape& shape) {
    if (!std::ranges::all_of(shape.points, [](Vec3 point) { return sane(point); })) return "a point is not finite";
    if (shape.kind == Shape::Kind::convex || (shape.points.empty() && shape.indices.empty())) return {};
    if (shape.indices.empty() || shape.indices.size() % 3 != 0) return "a mesh needs three indices for each triangle";
    return std::ranges::max(shape.indices) < shape.points.size() ? "" : "a mesh's index is beyond its points";
}

std::string_view fault_at_depth(const Shape& shape, int depth) {
    if (!sane(shape.position) || !sane(shape.rotation)) return "a shape's position or rotation is not finite";
    switch (shape.kind) {
        case Shape::Kind::box:
        case Shape::Kind::sphere:
        case Shape::Kind::capsule: {
            const bool sized = not_negative(shape.size.x) && not_negative(shape.size.y) && not_negative(shape.size.z);
            return sized ? "" : "a shape's size must be finite and not negative";
        }
        case Shape::Kind::convex:
        case Shape::Kind::mesh: return fault_of_points(shape);
        case Shape::Kind::compound:
            if (depth == 4) return "compound shapes nest at most 4 deep";
            for (const Shape& part : shape.parts) {
                if (const std::string_view fault = fault_at_depth(part, depth + 1); !fault.empty()) return fault;
            }
            return shape.parts.empty() ? "a compound shape needs a part" : "";
    }
    return "there is no such kind of shape";
}

}  // namespace

std::string_view fault_of_surface(float friction, float restitution) {
    if (!not_negative(friction)) return "friction must be finite and not negative";
    return restitution >= 0 && restitution <= 1 ? "" : "restitution must be from 0 to 1";
}

std::string_view fault_of(const Shape& shape) { return fault_at_depth(shape, 0); }

std::string_view fault_of(const Collider& collider) {
    const std::string_view fault = fault_of_surface(collider.friction, collider.restitution);
    return fault.empty() ? fault_of(collider.shape) : fault;
}

std::string_view fault_of(const Body& body) {
    if (body.motion > Motion::dynamic) return "there is no such motion";
    if (body.motion == Motion::dynamic && !(body.mass >= 1e-6F && sane(body.mass))) {
        return "a dynamic body's mass must be from a milligram to a million tonnes";
    }
    if (!sane(body.gravity_scale)) return "gravity_scale must be finite";
    return not_negative(body.damping) && not_negative(body.angular_damping) ? ""
                                                                            : "damping must be finite and not negative";
}

std::string_view fault_of(const Character& character) {
    if (!positive(character.radius) || !(character.height >= 2 * character.radius && sane(character.height))) {
        return "the radius must be positive, and the height at least twice that";
    }
    const bool fine = not_negative(character.max_slope) && not_negative(character.step_height) &&
                      not_negative(character.mass) && not_negative(character.strength) && sane(character.gravity_scale);
    return fine ? "" : "its settings must be finite and not negative";
}

std::string_view fault_of(const Joint& joint) {
    if (joint.kind > Joint::Kind::distance) return "there is no such kind of joint";
    if (!joint.first || joint.first == joint.second) return "`first` must be an entity, and `second` another or null";
    if (!joint.first.simulated() || (joint.second && !joint.second.simulated())) return "a cosmetic entity has no body";
    if (!sane(joint.anchor) || !sane(joint.second_anchor) || !sane(joint.motor_speed) || !(joint.motor_strength >= 0)) {
        return "its anchors and motor must be finite, and the motor's strength not negative";
    }
    if (!sane(joint.axis) || glm::length(joint.axis) < 1e-6F) return "its axis must have a direction";
    if (joint.kind == Joint::Kind::distance)
        return joint.min <= joint.max && joint.max >= 0 ? "" : "it needs 0 <= min <= max";
    return joint.min <= 0 && joint.max >= 0 ? "" : "its limits count from the start, so it needs min <= 0 <= max";
}

std::string_view fault_of(const Debris& debris) {
    if (!(debris.lifetime_seconds > 0)) return "its lifetime must be positive";
    const std::string_view fault = fault_of_surface(debris.friction, debris.restitution);
    return fault.empty() ? fault_of(debris.shape) : fault;
}

}  // namespace tactus::physics
