
#include <tactus/core/smoothing.hpp>
#include <tactus/ecs/world.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/physics/detail/checks.hpp>
#include <tactus/physics/follow_camera.hpp>
#include <tactus/physics/physics.hpp>

namespace tactus {
namespace {

/// How far the camera can go from `from` along `path`, as a share of it.
float clear_share(const Physics& physics, const FollowCamera& camera, Vec3 from, Vec3 path) {
    const float length = glm::length(path);
    if (!(length > 1e-4F && camera.radius > 0)) return 1;
    if (!physics::sane(from) || !physics::sane(length) || !physics::sane(2 * camera.radius)) return 1;
    const std::optional<Hit> hit = physics.cast_shape(Shape::sphere(camera.radius), from, path, length,
                                                      {.layers = camera.layers, .except = camera.target});
    return hit ? hit->distance / length : 1;
}

}  // namespace

void move_follow_cameras(World& world) {
    const auto& physics = world.resource<const Physics>();
    const float seconds = world.resource<const Time>().delta;
    world.each([&](FollowCamera& camera, Transform& transform) {
        if (!world.has<Transform>(camera.target)) return;
        const Vec3 goal = drawn_transform(world, camera.target).position() + camera.offset;
        const Quat rotation = glm::angleAxis(camera.yaw, Vec3{0, 1, 0}) * glm::angleAxis(-camera.pitch, Vec3{1, 0, 0});
        if (!std::isfinite(goal.x + goal.y + goal.z + rotation.w + camera.distance + camera.radius)) return;
        const auto* motion = world.find<const Interpolated>(camera.target);
        const std::uint32_t snaps = motion ? motion->snaps() : 0;

        FollowCamera::Glide& glide = camera.glide;
        if (glide.target != camera.target || glide.snaps != snaps)
            glide = {camera.target, snaps, goal, rotation, camera.distance};
        const float height = damp(glide.pivot.y, goal.y, camera.vertical_lag, seconds);
        glide.pivot = damp(glide.pivot, goal, camera.lag, seconds);
        glide.pivot.y = height;
        // Lagging behind the target must not leave the pivot on the other side of a corner or a ceiling.
        glide.pivot = glm::mix(goal, glide.pivot, clear_share(physics, camera, goal, glide.pivot - goal));
        glide.rotation = damp(glide.rotation, rotation, camera.turn_lag, seconds);

        const Vec3 back = glide.rotation * Vec3{0, 0, 1};
        glide.distance = damp(glide.distance, camera.distance, camera.return_lag, seconds);
        glide.distance *= clear_share(physics, camera, glide.pivot, back * glide.distance);
        transform.position = glide.pivot + back * glide.distance;
        transform.rotation = glide.rotation;
    });
}

}  // namespace tactus
