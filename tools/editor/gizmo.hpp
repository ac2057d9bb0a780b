#pragma once

#include <array>
#include <vector>

#include "view_camera.hpp"

namespace tactus::editor {

enum class Tool { move, rotate, scale };

/// A plane is named for the two axes that lie in it. `centre` moves across the view, or scales evenly.
enum class Handle { x, y, z, yz, zx, xy, centre };

/// The axis of a handle, or the one across its plane.
inline int axis_of(Handle handle) { return static_cast<int>(handle) % 3; }

/// Steps in metres, degrees and shares of the scale. Zero is none.
struct Snap {
    float move = 0, rotate = 0, scale = 0;
};

/// The handles as they stand in the world, and as they look in the window.
struct Gizmo {
    /// What a handle covers, in pixels: a line through the points, or the polygon or the dot that they make.
    struct Shape {
        Handle handle;
        std::vector<Vec2> points;
    };

    Projector projector;
    Tool tool = Tool::move;
    Vec3 origin{0};
    Quat orientation{1, 0, 0, 0};
    /// The length of an axis, in pixels.
    float size = 90;

    Vec3 axis(int index) const;
    float reach() const { return size * projector.metres_per_pixel(origin); }
    /// Those that are seen too nearly end-on to be dragged are left out.
    std::vector<Shape> shapes() const;
    std::optional<Handle> handle_at(Vec2 pixel) const;
};

/// One drag of one handle. It is measured from its start, so it gathers no error.
class GizmoDrag {
public:
    GizmoDrag(const Gizmo& gizmo, Handle handle, Vec2 pixel);

    void update(Vec2 pixel, const Snap& snap);
    /// Where a Transform goes that was `start`, in the space `parent`, when the drag began.
    Transform moved(const Transform& start, const Affine& parent) const;

    Handle handle() const { return handle_; }
    /// Such as "1.50 m" or "45°".
    std::string amount() const;

private:
    std::optional<Vec3> point_under(Vec2 pixel) const;
    void update_move(Vec2 pixel, float step);
    void update_rotation(Vec2 pixel, float step_degrees);
    void update_scale(Vec2 pixel, float step);

    Gizmo gizmo_;
    Handle handle_;
    Vec2 start_pixel_;
    Vec3 start_point_{0}, translation_{0}, factor_{1};
    float angle_ = 0, free_angle_ = 0;
};

}  // namespace tactus::editor
