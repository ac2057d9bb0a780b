#pragma once

#include <optional>

#include <tactus/scene/transform.hpp>

namespace tactus {

/// The resource that has the size of the picture, in pixels. It is zero while nothing can be drawn.
struct Viewport {
    std::uint32_t width = 0, height = 0;

    static constexpr bool in_snapshots = false;
};

/// Looks along its Transform's -Z. Of the active ones, that with the highest priority is shown.
struct Camera {
    enum class Projection { perspective, orthographic };

    Projection projection = Projection::perspective;
    /// From bottom to top: in radians for a perspective camera, and in metres for an orthographic one.
    float field_of_view = 0.9F, height = 10;
    float near_plane = 0.1F, far_plane = 1000;
    bool active = true;
    int priority = 0;
    /// Width over height. The engine keeps it in step with the Viewport.
    float aspect = 16.0F / 9;

    using Needs = Components<Transform>;
    TACTUS_FIELDS(Camera, projection, field_of_view | hint::angle, height, near_plane, far_plane, active, priority)
};

/// The game's own camera, or the null entity.
Entity active_camera(const World& world);

struct PosedCamera {
    Camera camera;
    Affine pose;
};

/// The resource through which a tool or a photo mode looks at the world, without an entity that the game would see.
struct CameraOverride {
    std::optional<PosedCamera> view;
};

/// What this frame is drawn from, once its ticks have run: the override, or else the active camera.
std::optional<PosedCamera> shown_camera(const World& world);

}  // namespace tactus
