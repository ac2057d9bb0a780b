// What a step gets wrong about a fast body, found by looking along its path afterwards.
#include <tactus/physics/simulation/hits.hpp>
#include <tactus/physics/simulation/simulation.hpp>

namespace tactus::physics::jolt {

/// A thin body can pass a floor in one step of an ordinary fall, or end so deep in it as to be pushed out on the far
/// side. One whose centre has crossed a face goes back to where it first touched, and the next step makes it bounce.
/// Jolt's own sweep would do, but it holds back what slides along a floor, and leaves out rotation.
void JoltSimulation::undo_tunnelling(BodyState& state) {
    constexpr float thickest = 0.5F;
    const SimulatedBody& body = bodies_[state.slot];
    const BuiltShape& shape = *body.shape;
    if (shape.thickness() >= thickest) return;
    const Vec3 from = shape.centred(body.description.pose).position, path = shape.centred(state.pose).position - from;
    const float travel = glm::length(path), turn = glm::length(state.angular_velocity) * seconds_ * shape.length();
    if (!(4 * (travel + turn) > shape.thickness() && travel < 2 * max_speed * seconds_)) return;
    const std::optional<SlotHit> face =
        nearest_on_ray(*system_, from, path, false, [&](Slot slot) { return is_scenery_for(body, slot); });
    if (!face) return;

    NearestHit first;
    system_->cast_shape(
        {shape.handle.get(), {from, state.pose.rotation}}, path, [&](Slot slot) { return slot == face->slot; },
        [&](const QueryHit& hit) { return hit.fraction > 0 ? first.offer(hit) : 1.0F; });
    // The centre of a compound may lie outside it, as a ring's does.
    if (!first.hit && shape.has_seams) return;
    const bool touches_sooner = first.hit && first.hit->fraction < face->fraction;
    const Vec3 centre =
        touches_sooner ? from + path * first.hit->fraction : face->point + face->normal * (shape.thickness() / 2);
    state.pose.position += centre - (from + path);
    system_->place(state.slot, state.pose, false);
}

/// Jolt corrects an overlap at points that turn with the body, so a ball that spins fast would slowly sink.
void JoltSimulation::lift_spinning_ball(BodyState& state) {
    constexpr float fewest_radians = 0.5F;
    const SimulatedBody& body = bodies_[state.slot];
    const BuiltShape& shape = *body.shape;
    if (shape.form != BuiltShape::Form::capsule || shape.length() != shape.thickness()) return;
    if (!(glm::length(state.angular_velocity) * seconds_ > fewest_radians)) return;
    std::optional<QueryHit> deepest;
    system_->collide(
        {shape.handle.get(), state.pose}, 0, [&](Slot slot) { return is_scenery_for(body, slot); },
        [&](const QueryHit& hit) {
            if (!deepest || hit.depth > deepest->depth || (hit.depth == deepest->depth && is_nearer(hit, *deepest)))
                deepest = hit;
        });
    const float allowed = shape.thickness() / 200;
    if (!deepest || deepest->depth <= allowed) return;
    state.pose.position += normal_of(*deepest) * (deepest->depth - allowed);
    system_->place(state.slot, state.pose, false);
}

/// Jolt finds what overlaps a sensor as each step begins, and so misses what crosses it between two.
void JoltSimulation::sweep_for_sensors(const BodyState& state) {
    const SimulatedBody& body = bodies_[state.slot];
    const BuiltShape& shape = *body.shape;
    // Jolt cannot sweep a mesh against another.
    const auto wanted = [&](Slot slot) {
        const SimulatedBody& other = bodies_[slot];
        return other.description.sensor != body.description.sensor && layers_.collide(body.layer, other.layer) &&
               may_touch(state.slot, slot) && !(shape.has_mesh && other.shape->has_mesh);
    };
    const Probe probe{.shape = shape.handle.get(), .pose = shape.centred(body.description.pose), .back_faces = true};
    const Vec3 path = shape.centred(state.pose).position - probe.pose.position;
    // A slower body covers its whole path with the places where it stands.
    if (!(2 * glm::length(path) > shape.thickness() && glm::length(path) < 2 * max_speed * seconds_)) return;

    hits_.clear();
    system_->cast_shape(probe, path, wanted, [&](const QueryHit& hit) {
        hits_.push_back(hit);
        return 1.0F;
    });
    std::ranges::sort(hits_, [](const QueryHit& one, const QueryHit& other) {
        return one.slot != other.slot ? one.slot < other.slot : is_nearer(one, other);
    });
    Slot last = no_slot;
    for (const QueryHit& hit : hits_) {
        const bool first_of_body = hit.slot != last;
        last = hit.slot;
        // The step has found those that it began in.
        if (!first_of_body || hit.fraction <= 0) continue;
        const Vec3 inward = -normal_of(hit);
        met(state.slot, hit.slot, probe.pose.position + hit.point, inward, glm::dot(path, inward) / seconds_);
        passing_.emplace_back(state.slot, hit.slot);
    }
}

}  // namespace tactus::physics::jolt
