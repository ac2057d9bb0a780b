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
    // Jolt's sweep keeps only its first hit, so the ghost of a seam can hide a wall from it.
    if (shape.thickness() >= thickest && !body.description.body.continuous) return;
    const Vec3 from = shape.centred(body.description.pose).position, path = shape.centred(state.pose).position - from;
    const float travel = glm::length(path), turn = glm::length(state.angular_velocity) * seconds_ * shape.length();
    if (!(4 * (travel + turn) > shape.thickness() && travel < 2 * max_speed * seconds_)) return;
    const std::optional<SlotHit> face =
        nearest_on_ray(*system_, from, path, false, [&](Slot slot) { return is_scenery_for(body, slot); });
    if (!face) return;

    const auto first_touch = [&](Vec3 start, Vec3 along) {
        NearestHit first;
        system_->cast_shape(
            {shape.handle.get(), {start, state.pose.rotation}}, along, [&](Slot slot) { return slot == face->slot; },
            [&](const QueryHit& hit) { return hit.fraction > 0 ? first.offer(hit) : 1.0F; });
        return first.hit.transform([](const QueryHit& hit) { return hit.fraction; });
    };
    const std::optional<float> touch = first_touch(from, path);
    // The centre of a compound may lie outside it, as a ring's does.
    if (!touch && shape.has_seams) return;
    Vec3 centre = face->point + face->normal * (shape.thickness() / 2);
    if (touch && *touch < face->fraction) {
        centre = from + path * *touch;
    } else if (glm::dot(from - face->point, face->normal) < shape.thickness()) {
        // It was on the face already, and nothing held it: aslant through the edge of a triangle, it gets a contact
        // that points sideways or down. So it is set down on the face from outside.
        const Vec3 clear = face->normal * glm::length(shape.size());
        if (const std::optional<float> down = first_touch(face->point + clear, -clear))
            centre = face->point + clear * (1 - *down);
    }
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
void JoltSimulation::sweep_for_sensors() {
    const auto is_sensor = [this](const Travel& travel) { return bodies_[travel.slot].description.sensor; };
    const bool sensors_move = std::ranges::any_of(travels_, is_sensor);
    for (const Travel& travel : travels_) {
        sweep_past(travel, nullptr);
        if (sensors_move) sweep_past_slower(travel);
    }
    travels_.clear();
}

const JoltSimulation::Travel* JoltSimulation::travel_of(Slot slot) const {
    const auto found = std::ranges::lower_bound(travels_, slot, {}, &Travel::slot);
    return found != travels_.end() && found->slot == slot ? &*found : nullptr;
}

bool JoltSimulation::can_sweep_past(Slot slot, Slot other_slot) const {
    const SimulatedBody &body = bodies_[slot], &other = bodies_[other_slot];
    // Jolt cannot sweep a mesh against another.
    return other.description.sensor != body.description.sensor && layers_.collide(body.layer, other.layer) &&
           may_touch(slot, other_slot) && !(body.shape->has_mesh && other.shape->has_mesh);
}

/// Of two that both move, the faster looks for the slower, which has ended within one path's length of that path.
void JoltSimulation::sweep_past_slower(const Travel& travel) {
    const BuiltShape& shape = *bodies_[travel.slot].shape;
    if (4 * travel.length <= shape.thickness()) return;
    const Bounds& own = shape.measures.bounds;
    const float reach = travel.length + glm::length(glm::max(-own.min, own.max));
    const Vec3 from = travel.from.position, to = from + travel.path;
    slots_.clear();
    system_->find_near({glm::min(from, to) - reach, glm::max(from, to) + reach}, [&](Slot slot) {
        if (can_sweep_past(travel.slot, slot)) slots_.push_back(slot);
    });
    std::ranges::sort(slots_);
    for (const Slot slot : slots_) {
        const Travel* other = travel_of(slot);
        if (other && std::tie(other->length, other->slot) < std::tie(travel.length, travel.slot))
            sweep_past(travel, other);
    }
}

void JoltSimulation::sweep_past(const Travel& travel, const Travel* other) {
    const BuiltShape& shape = *bodies_[travel.slot].shape;
    // The other is where the step has left it, so the path is the one that it saw.
    const Vec3 drift = other ? other->path : Vec3{0}, path = travel.path - drift;
    // A slower body covers its whole path with the places where it stands.
    if (2 * glm::length(path) <= shape.thickness()) return;
    const Probe probe{
        .shape = shape.handle.get(), .pose = {travel.from.position + drift, travel.from.rotation}, .back_faces = true};
    const auto wanted = [&](Slot slot) {
        return other ? slot == other->slot : can_sweep_past(travel.slot, slot) && !travel_of(slot);
    };

    hits_.clear();
    system_->cast_shape(probe, path, wanted, [&](const QueryHit& hit) {
        hits_.push_back(hit);
        return 1.0F;
    });
    std::ranges::sort(hits_, [](const QueryHit& one, const QueryHit& next) {
        return one.slot != next.slot ? one.slot < next.slot : is_nearer(one, next);
    });
    Slot last = no_slot;
    for (const QueryHit& hit : hits_) {
        const bool first_of_body = hit.slot != last;
        last = hit.slot;
        // The step has found those that it began in.
        if (!first_of_body || hit.fraction <= 0) continue;
        const Vec3 inward = -normal_of(hit), point = probe.pose.position + hit.point - drift * (1 - hit.fraction);
        met(travel.slot, hit.slot, point, inward, glm::dot(path, inward) / seconds_);
        passing_.emplace_back(travel.slot, hit.slot);
    }
}

void JoltSimulation::note_travel(const BodyState& state) {
    const SimulatedBody& body = bodies_[state.slot];
    const Placement from = body.shape->centred(body.description.pose);
    const Vec3 path = body.shape->centred(state.pose).position - from.position;
    const float length = glm::length(path);
    if (length > 0 && length < 2 * max_speed * seconds_) travels_.push_back({state.slot, from, path, length});
}

}  // namespace tactus::physics::jolt
