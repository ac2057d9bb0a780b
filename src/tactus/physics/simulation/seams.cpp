// Where two tiles meet flush, a body that crosses from one finds the edge of the next, and would hop over it. Jolt
// removes such ghost contacts within one shape only, and only where the faces share their corners.
#include <array>

#include <tactus/physics/simulation/hits.hpp>
#include <tactus/physics/simulation/simulation.hpp>

namespace tactus::physics::jolt {
namespace {

/// The cosine of a quarter of a degree, within which two normals are those of one surface.
constexpr float same_surface = 0.99999F;
/// The cosine of 5 degrees. Jolt merges a pair's contacts within that, so such a surface is part of the contact itself.
constexpr float merged_by_jolt = 0.9961F;
/// How far an edge may stand out of a surface and still be part of it, in metres.
constexpr float flush_tolerance = 0.0005F;
/// A contact that is met more slowly than this throws nothing, in metres a second.
constexpr float slowest_hit = 0.02F;

}  // namespace

/// A contact is a ghost if it lies in or behind another surface, which the body is at least as near to. That surface
/// already keeps the body off it.
bool JoltSimulation::is_ghost_contact(Slot first, Slot second, const Manifold& manifold) const {
    const bool first_moves = bodies_[first].is(Motion::dynamic);
    if (first_moves == bodies_[second].is(Motion::dynamic)) return false;
    const Slot moving = first_moves ? first : second, scenery = first_moves ? second : first;
    const SimulatedBody& body = bodies_[moving];
    if (body.description.sensor || !bodies_[scenery].is_scenery()) return false;
    const Vec3 normal = first_moves ? -manifold.normal() : manifold.normal();
    if (normal.y > same_surface) return false;

    std::array<Vec3, Manifold::most_points> room;
    const std::span<const Vec3> points = std::span(room).first(manifold.points(!first_moves, room));
    const Vec3 origin = manifold.origin(), point = origin + points.front();
    const Vec3 velocity = system_->point_velocity(moving, point) - system_->point_velocity(scenery, point);
    // Everything at rest meets its support with this step's share of gravity. By the time of a sweep, the solver has
    // taken that out.
    const float fall = glm::dot(gravity_, normal) * body.description.body.gravity_scale * seconds_;
    const float expected = body.description.body.continuous ? std::max(fall, 0.0F) : fall;
    if (glm::dot(velocity, normal) - expected > -slowest_hit) return false;

    const Probe probe{
        .shape = body.shape->handle.get(), .pose = body.shape->centred(body.description.pose), .exact_normals = true};
    const float depth = manifold.depth();
    // A swept body's contact lies ahead of it, so its depth says nothing of where the body is now.
    constexpr float reach = 0.02F;
    const auto holds_it = [&](Slot slot) { return is_scenery_for(body, slot); };
    bool ghost = false;
    system_->collide(probe, reach, holds_it, [&](const QueryHit& hit) {
        const Vec3 surface = normal_of(hit), offset = origin - probe.pose.position - hit.point;
        if (hit.depth < std::min(depth, 0.0F) - flush_tolerance || glm::dot(surface, normal) > same_surface) return;
        // What a sweep finds is merged with nothing. It comes after the solver, which has stopped the body's fall.
        const bool swept_to = body.description.body.continuous && glm::dot(velocity, surface) > -slowest_hit;
        if (hit.slot == scenery && glm::dot(surface, normal) > merged_by_jolt && !swept_to) return;
        // The edge of a face hides nothing.
        const Vec3 face =
            system_->surface_normal(hit.slot, hit.part, probe.pose.position + hit.point - surface * 1e-4F);
        if (glm::dot(face, surface) < 0.9999F) return;
        ghost |=
            std::ranges::all_of(points, [&](Vec3 each) { return glm::dot(each + offset, face) < flush_tolerance; });
    });
    return ghost;
}

}  // namespace tactus::physics::jolt
