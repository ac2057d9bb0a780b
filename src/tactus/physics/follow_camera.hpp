#pragma once

#include <tactus/scene/camera.hpp>

namespace tactus {

/// Makes a camera orbit an entity and stay in front of walls. The engine writes its Transform, which has no Parent.
struct FollowCamera {
    /// While it is null or gone, the camera stays where it is.
    Entity target;
    /// From the target to the point that the camera looks at, in the world. Keep it clear of the ground.
    Vec3 offset{0, 1.5F, 0};
    /// In radians. At a yaw of 0 it looks along -Z, and more turns it left. A positive pitch looks down.
    float yaw = 0, pitch = 0.35F;
    float distance = 8;
    /// How far it keeps from colliders, and on which layers they count. Sensors and the target never do.
    float radius = 0.3F;
    std::uint32_t layers = ~0U;
    /// Half-lives in seconds: of its lag behind the target, level and vertical, behind `yaw` and `pitch`, and of
    /// backing out once a wall has gone.
    float lag = 0.06F, vertical_lag = 0.16F, turn_lag = 0.04F, return_lag = 0.2F;
    TACTUS_FIELDS(FollowCamera, target, offset, yaw | hint::angle, pitch | hint::angle, distance, radius,
                  layers | hint::collision_layers, lag, vertical_lag, turn_lag, return_lag)

    /// Where the glide has got to. It starts afresh with a new or teleported target.
    struct Glide {
        Entity target;
        std::uint32_t snaps = 0;
        Vec3 pivot{0};
        Quat rotation{1, 0, 0, 0};
        float distance = 0;
    } glide;

    static constexpr bool transient = true;
    using Needs = Components<Camera>;
};

/// The system behind `entries::follow_cameras`.
void move_follow_cameras(World& world);

}  // namespace tactus
