#include <array>

#include <tactus/physics/simulation/hits.hpp>
#include <tactus/physics/simulation/simulation.hpp>

namespace tactus::physics::jolt {

bool JoltSimulation::may_touch(Slot first, Slot second) const {
    const SimulatedBody &one = bodies_[first], &other = bodies_[second];
    if (one.is_relative_of(other) && !(one.is(Motion::dynamic) && other.is(Motion::dynamic))) return false;
    return std::ranges::none_of(one.joints, [&](Slot slot) {
        const JointDescription& joint = joints_[slot].description;
        return !joint.joint.collide && (joint.first == second || joint.second == second);
    });
}

bool JoltSimulation::is_scenery_for(const SimulatedBody& body, Slot slot) const {
    const SimulatedBody& other = bodies_[slot];
    return other.is_scenery() && layers_.meets_layer(body.layer, other.layer) && may_touch(body.description.slot, slot);
}

bool JoltSimulation::touching(Slot first, Slot second, bool fresh, const Manifold& manifold) {
    if (fresh) {
        std::array<Vec3, Manifold::most_points> points;
        const std::size_t count = manifold.points(true, points);
        Vec3 sum{0};
        for (const Vec3 point : std::span(points).first(count)) sum += point;
        const Vec3 point = manifold.origin() + sum / static_cast<float>(count), normal = manifold.normal();
        const Vec3 velocity = system_->point_velocity(first, point) - system_->point_velocity(second, point);
        met(first, second, point, normal, glm::dot(velocity, normal));
    }
    return !is_ghost_contact(first, second, manifold);
}

void JoltSimulation::met(Slot first, Slot second, Vec3 point, Vec3 normal, float speed) {
    const std::scoped_lock lock(changes_mutex_);
    changes_.push_back({std::min(first, second), std::max(first, second), true, with_positive_zeros(point),
                        with_positive_zeros(first < second ? normal : -normal), std::max(0.0F, speed)});
}

void JoltSimulation::parted(Slot first, Slot second) {
    const std::scoped_lock lock(changes_mutex_);
    changes_.push_back({std::min(first, second), std::max(first, second), false});
}

/// As StepResult has them, whatever order they were found in. Within a pair, the hardest hit comes first.
void JoltSimulation::take_contacts(std::vector<ContactChange>& contacts) {
    std::ranges::sort(changes_, [](const ContactChange& one, const ContactChange& other) {
        if (one.first != other.first) return one.first < other.first;
        if (one.second != other.second) return one.second < other.second;
        const auto rest = [](const ContactChange& c) {
            return std::tuple(!c.gained, -c.speed, c.point.x, c.point.y, c.point.z, c.normal.x, c.normal.y, c.normal.z);
        };
        return rest(one) < rest(other);
    });
    contacts.swap(changes_);
    changes_.clear();
}

}  // namespace tactus::physics::jolt
