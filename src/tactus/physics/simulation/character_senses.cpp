// What a character finds out about its surroundings. It meets meshes from both sides.
#include <algorithm>

#include <tactus/physics/simulation/character_mover.hpp>
#include <tactus/physics/simulation/hits.hpp>

namespace tactus::physics::jolt {

bool CharacterMover::is_solid(Slot slot) const { return !bodies_[slot].walker && self_->is_stopped_by(bodies_[slot]); }

void CharacterMover::find_neighbours(float reach) {
    const CapsuleSegment own = self_->segment_at(feet_);
    for (const Slot slot : neighbours_) {
        const SimulatedBody& body = bodies_[slot];
        const CapsuleSegment other = body.segment_at(body.walker->feet);
        // Side by side, they touch halfway along the heights that they share.
        const float shared = (std::max(own.low, other.low) + std::min(own.high, other.high)) / 2;
        const Vec3 axis{body.walker->feet.x, std::clamp(shared, other.low, other.high), body.walker->feet.z};
        const Vec3 offset = Vec3{feet_.x, std::clamp(shared, own.low, own.high), feet_.z} - axis;
        const float length = glm::length(offset), distance = length - own.radius - other.radius;
        if (distance >= reach + skin) continue;
        const Vec3 normal = length > 1e-6F ? offset / length : Vec3{slot < self_->description.slot ? 1 : -1, 0, 0};
        obstacles_.push_back({{slot, axis + normal * other.radius, normal}, 0, distance, false});
    }
}

void CharacterMover::cast_at_neighbours(Vec3 from, float rise, FunctionRef<void(const QueryHit&)> visit) const {
    for (const Slot slot : neighbours_) {
        const SimulatedBody& body = bodies_[slot];
        const CapsuleSegment other = body.segment_at(body.walker->feet);
        const Vec3 across = level(body.walker->feet - from);
        const float radii = character_->radius + other.radius, clearance = radii * radii - glm::dot(across, across);
        // The end that faces the ball, as seen from it.
        const float end = (rise > 0 ? other.low : other.high) - from.y;
        if (clearance <= 0 || end * rise <= 0) continue;
        const float fraction = std::max(std::abs(end) - std::sqrt(clearance), 0.0F) / std::abs(rise);
        if (fraction > 1) continue;
        const Vec3 centre{across.x, end, across.z}, inward = glm::normalize(centre - Vec3{0, rise * fraction, 0});
        visit({.slot = slot, .fraction = fraction, .point = centre - inward * other.radius, .axis = inward});
    }
}

bool CharacterMover::is_small_and_light(Slot slot) const {
    constexpr float heaviest_share = 0.05F;
    const SimulatedBody& body = bodies_[slot];
    return body.is(Motion::dynamic) && body.description.body.mass < heaviest_share * character_->mass &&
           body.shape->length() < character_->radius;
}

/// On a long, thin triangle Jolt can report an overlap of metres where there is none. A true normal and distance lead
/// from the point to the capsule's axis. Where they do not, only the point is kept, which does lie on the body.
CharacterMover::Obstacle CharacterMover::checked(Obstacle obstacle) const {
    const float radius = character_->radius;
    const auto to_axis = [&](Vec3 point) {
        const float height = std::max(std::min(point.y - feet_.y, character_->height - radius), radius);
        return feet_ + Vec3{0, height, 0} - point;
    };
    const float error = glm::length(to_axis(obstacle.point + obstacle.normal * (obstacle.distance + radius)));
    const Vec3 offset = to_axis(obstacle.point);
    const float length = glm::length(offset);
    if (error < radius / 4 || length < tolerance) return obstacle;
    obstacle.normal = offset / length;
    obstacle.distance = length - radius;
    return obstacle;
}

void CharacterMover::find_obstacles(float reach) {
    const Probe probe{self_->shape->handle.get(), self_->shape->centred({feet_}), true, true};
    obstacles_.clear();
    system_.collide(
        probe, reach, [this](Slot slot) { return is_solid(slot); },
        [&](const QueryHit& hit) {
            const Touch nearest{hit.slot, probe.pose.position + hit.point, normal_of(hit)};
            const Obstacle obstacle = checked({nearest, hit.part, -hit.depth, is_small_and_light(hit.slot)});
            if (obstacle.distance < reach + skin) obstacles_.push_back(obstacle);
        });
    find_neighbours(reach);
    // To the solver a character is immovable, so it must get out of a heavy body's way before that arrives.
    for (Obstacle& obstacle : obstacles_) {
        const SimulatedBody& body = bodies_[obstacle.slot];
        const bool heavy = body.is(Motion::dynamic) && body.description.body.mass > character_->mass;
        if (!heavy || obstacle.slot == ground_.slot || std::abs(obstacle.normal.y) >= walkable_) continue;
        const float closing = glm::dot(system_.point_velocity(obstacle.slot, obstacle.point), obstacle.normal);
        obstacle.distance -= std::max(closing, 0.0F) * step_seconds_;
    }
    std::ranges::sort(obstacles_, {},
                      [](const Obstacle& each) { return std::tie(each.distance, each.slot, each.part); });
}

CharacterMover::Landings CharacterMover::lower(Vec3 feet, float from_above, float to_below) const {
    // Only the capsule's lower end, which passes through room that the rest of it takes up already.
    const Probe probe{self_->walker->ball.get(), {feet + Vec3{0, from_above + character_->radius, 0}}, true, true};
    const float length = from_above + to_below;
    NearestHit walkable, steep;
    const auto offer = [&](const QueryHit& hit) {
        constexpr float upright = 0.02F;
        const Vec3 normal = normal_of(hit);
        if (is_walkable(normal)) return walkable.offer(hit);
        if (normal.y > upright) steep.offer(hit);
        return 1.0F;
    };
    system_.cast_shape(probe, {0, -length, 0}, [this](Slot slot) { return is_firm(slot); }, offer);
    cast_at_neighbours(probe.pose.position, -length, [&](const QueryHit& hit) { offer(hit); });
    // Whether one beyond the floor was found depends on the order of the hits.
    if (steep.hit && walkable.hit && steep.hit->fraction > walkable.hit->fraction) steep.hit.reset();

    const auto landing = [&](const QueryHit& hit) {
        const float height = feet.y + (from_above - hit.fraction * length);
        const Vec3 point = probe.pose.position + hit.point;
        return Landing{height, {hit.slot, point, normal_of(hit), point.y - height}};
    };
    return {walkable.hit.transform(landing), steep.hit.transform(landing)};
}

bool CharacterMover::has_headroom(Vec3 feet, float rise) const {
    if (rise < tolerance) return true;
    const Probe probe{
        self_->walker->ball.get(), {feet + Vec3{0, character_->height - character_->radius, 0}}, true, true};
    bool free = true;
    const auto offer = [&](const QueryHit& hit) {
        constexpr float overhanging = -0.05F;
        if (normal_of(hit).y < overhanging) free = false;
        return 1.0F;
    };
    system_.cast_shape(probe, {0, rise, 0}, [this](Slot slot) { return is_firm(slot); }, offer);
    cast_at_neighbours(probe.pose.position, rise, [&](const QueryHit& hit) { offer(hit); });
    return free;
}

std::optional<SlotHit> CharacterMover::ray(Vec3 origin, Vec3 path) const {
    return nearest_on_ray(system_, origin, path, true, [this](Slot slot) { return is_firm(slot); });
}

/// A wide capsule meets even the edge of a ledge at a walkable angle. A ramp goes on in front of the point.
bool CharacterMover::is_ramp(const Obstacle& obstacle) const {
    constexpr float offset = 0.005F;
    const float sideways = glm::length(level(obstacle.normal));
    if (sideways < 0.01F) return true;
    const Vec3 in_front = obstacle.point + level(obstacle.normal) * (offset / sideways);
    const float range = offset * steepest_ + tolerance;
    return ray(in_front + Vec3{0, range, 0}, {0, -2 * range, 0}).has_value();
}

bool CharacterMover::is_edge_of_tread(const Ground& contact) const {
    const Vec3 inward = -glm::normalize(level(contact.normal));
    const float offset = 2 * tolerance, range = offset * steepest_ + tolerance;
    const std::optional<SlotHit> top = ray(contact.point + inward * offset + Vec3{0, range, 0}, {0, -2 * range, 0});
    if (!top || !is_walkable(top->normal)) return false;
    const std::optional<SlotHit> wall = ray(contact.point + Vec3{0, range, 0}, inward * tread);
    return !wall || is_walkable(wall->normal);
}

/// The capsule's round end says little of how high a thing is, so rays measure it, from its foot to its top.
std::optional<float> CharacterMover::step_limit(const Obstacle& obstacle) const {
    const float step = character_->step_height, radius = character_->radius;
    const float sideways = glm::length(level(obstacle.normal));
    const Vec3 point = obstacle.point;
    float foot = feet_.y + ground_.level;
    if (bodies_[obstacle.slot].walker || obstacle.normal.y < -0.05F || sideways < 0.01F) return std::nullopt;
    if (point.y > foot + 2 * step + radius) return std::nullopt;
    const Vec3 inward = -level(obstacle.normal) / sideways;
    const auto floor_at = [&](float offset, float from, float to) {
        return ray(level(point) + inward * offset + Vec3{0, from, 0}, {0, to - from, 0});
    };

    // On stairs and slopes, the foot of the riser is above the ground that it stands on.
    if (point.y > foot + tolerance) {
        const std::optional<SlotHit> before = floor_at(-tread, point.y, foot);
        if (before && is_walkable(before->normal)) foot = before->point.y;
    }
    const float limit = foot + step + tolerance;
    if (point.y > limit) return std::nullopt;

    const float away = glm::length(level(point - feet_)), reach = away + radius + tread;
    const std::optional<SlotHit> wall = ray({feet_.x, limit, feet_.z}, inward * reach);
    const float room = wall ? wall->fraction * reach - away - (is_walkable(wall->normal) ? 0 : tread) : radius;
    // Just past the edge, and then further in, for a step that is rounded or bevelled.
    for (const float offset : {2 * tolerance, radius / 2, radius}) {
        if (offset > room) break;
        const std::optional<SlotHit> top = floor_at(offset, limit, point.y - skin);
        // With nothing there, it is the crest of something thin.
        if (top ? is_walkable(top->normal) : obstacle.normal.y > 0.1F) return limit;
    }
    return std::nullopt;
}

}  // namespace tactus::physics::jolt
