#include <tactus/physics/detail/debug_draw.hpp>

namespace tactus::physics {
namespace {

Vec3 colour_of(const BodyRecord& record) {
    const Body& body = record.description.body;
    if (record.character != no_slot) return {1, 0.2F, 1};
    if (record.description.sensor) return {1, 0.9F, 0.1F};
    if (body.motion == Motion::fixed) return {0.8F, 0.8F, 0.8F};
    if (body.motion == Motion::kinematic) return {0.1F, 0.9F, 1};
    return body.asleep ? Vec3{0.1F, 0.2F, 1} : Vec3{0.1F, 1, 0.1F};
}

void draw_joint(const Registry& registry, const JointDescription& description, DebugLines& lines) {
    constexpr Vec3 orange{1, 0.4F, 0};
    const Joint& joint = description.joint;
    const Placement& first = registry.bodies()[description.first].description.pose;
    const Placement second = joint.second ? registry.bodies()[description.second].description.pose : Placement{};
    const Vec3 anchor = first.position + first.rotation * joint.anchor;
    lines.add(first.position, anchor, orange);
    if (joint.kind == Joint::Kind::distance) {
        return lines.add(anchor, second.position + second.rotation * joint.second_anchor, orange);
    }
    if (joint.second) lines.add(anchor, second.position, orange);
    const Vec3 half_axis = first.rotation * glm::normalize(joint.axis) * 0.5F;
    if (joint.kind != Joint::Kind::fixed) lines.add(anchor - half_axis, anchor + half_axis, {1, 0, 0});
}

}  // namespace

void draw(const Registry& registry, const Simulation& simulation, DebugLines& lines) {
    for (const BodyRecord& record : registry.bodies()) {
        if (!record.entity) continue;
        const Vec3 colour = colour_of(record);
        simulation.outline(record.description.slot, [&](Vec3 from, Vec3 to) { lines.add(from, to, colour); });
    }
    for (const JointDescription& joint : registry.joints()) {
        if (joint.slot != no_slot) draw_joint(registry, joint, lines);
    }
}

}  // namespace tactus::physics
