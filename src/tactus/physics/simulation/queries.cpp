#include <tactus/physics/simulation/hits.hpp>
#include <tactus/physics/simulation/simulation.hpp>

namespace tactus::physics::jolt {
namespace {

auto wanted_by(const SlotFilter& filter, const std::vector<SimulatedBody>& bodies) {
    return [&](Slot slot) {
        const BodyDescription& body = bodies[slot].description;
        return slot != filter.ignored && (body.layers.is & filter.layers) != 0 && (filter.sensors || !body.sensor);
    };
}

}  // namespace

std::optional<SlotHit> JoltSimulation::cast_ray(Vec3 origin, Vec3 path, const SlotFilter& filter) const {
    return nearest_on_ray(*system_, origin, path, false, wanted_by(filter, bodies_.all()));
}

std::optional<SlotHit> JoltSimulation::cast_shape(const std::shared_ptr<const Shape>& shape, const Placement& pose,
                                                  Vec3 path, const SlotFilter& filter) const {
    const BuiltPointer built = shapes_.get(shape, Vec3{1}, true);
    const Probe probe{built->handle.get(), built->centred(pose)};
    NearestHit nearest;
    system_->cast_shape(probe, path, wanted_by(filter, bodies_.all()),
                        [&](const QueryHit& hit) { return nearest.offer(hit); });
    if (!nearest.hit) return std::nullopt;
    const QueryHit& hit = *nearest.hit;
    return SlotHit{hit.slot, hit.fraction + 0.0F, probe.pose.position + hit.point, normal_of(hit)};
}

void JoltSimulation::overlap(const std::shared_ptr<const Shape>& shape, const Placement& pose, const SlotFilter& filter,
                             std::vector<Slot>& found) const {
    const BuiltPointer built = shapes_.get(shape, Vec3{1}, true);
    const Probe probe{.shape = built->handle.get(), .pose = built->centred(pose), .back_faces = true};
    system_->collide(probe, 0, wanted_by(filter, bodies_.all()), [&](const QueryHit& hit) {
        if (found.empty() || found.back() != hit.slot) found.push_back(hit.slot);
    });
}

}  // namespace tactus::physics::jolt
