#pragma once

#include <type_traits>
#include <vector>

#include <tactus/physics/backend.hpp>

namespace tactus::physics::web {

/// What crosses to the page's script and back, as doubles, which hold every float and slot exactly.
/// messages.js reads what this writes, in the same order.
class Message {
public:
    std::vector<double> numbers;

    template <class... Values>
    void write(const Values&... values) {
        (put(values), ...);
    }

    void rewind() { next_ = 0; }
    template <class Number>
    Number read() {
        return static_cast<Number>(numbers[next_++]);
    }
    Vec3 read_vector() { return {read<float>(), read<float>(), read<float>()}; }
    Placement read_placement() {
        const Vec3 position = read_vector(), axis = read_vector();
        return {position, {read<float>(), axis}};
    }

private:
    template <class Number>
        requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
    void put(Number number) {
        numbers.push_back(static_cast<double>(number));
    }
    void put(Vec3 vector) { write(vector.x, vector.y, vector.z); }
    void put(Quat turn) { write(turn.x, turn.y, turn.z, turn.w); }
    void put(const Placement& pose) { write(pose.position, pose.rotation); }
    void put(const SlotFilter& filter) { write(filter.layers, filter.ignored, filter.sensors); }
    void put(const PhysicsSettings& sizes) { write(sizes.max_bodies, sizes.max_body_pairs, sizes.max_contacts); }
    void put(const Shape& shape) {
        write(shape.kind, shape.size, shape.position, shape.rotation, shape.points, shape.indices, shape.parts);
    }
    void put(const BodyDescription& made) {
        const Body& body = made.body;
        write(made.slot, made.pose, made.scale, made.friction, made.restitution, made.layers.is, made.layers.hits,
              made.sensor, made.family);
        write(body.motion, body.mass, body.velocity, body.angular_velocity, body.gravity_scale, body.damping,
              body.angular_damping, body.continuous, body.locked_rotation, body.can_sleep, body.asleep);
    }
    void put(const JointDescription& made) {
        const Joint& joint = made.joint;
        write(made.slot, made.first, made.second, made.first_pose, made.second_pose);
        write(joint.kind, joint.anchor, joint.axis, joint.second_anchor, joint.min, joint.max, joint.motor_speed,
              joint.motor_strength, joint.collide);
    }
    void put(const BodyCommand& command) {
        write(command.kind, command.slot, command.first, command.second, command.rotation);
    }
    void put(const CharacterMove& move) {
        const Character& who = move.character;
        write(move.slot, who.radius, who.max_slope, who.step_height, who.mass, who.strength, who.gravity_scale,
              who.walk, who.jump, who.velocity.y, who.grounded);
    }
    template <class Range>
        requires requires(Range range) { range.size(); }
    void put(const Range& range) {
        put(range.size());
        for (const auto& element : range) put(element);
    }

    std::size_t next_ = 0;
};

}  // namespace tactus::physics::web
