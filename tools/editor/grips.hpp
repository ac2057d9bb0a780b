#pragma once

#include <functional>

#include "document.hpp"
#include "view_camera.hpp"

namespace tactus::editor {

/// A point of a collider, a light or a joint that can be dragged.
struct Grip {
    std::string label;
    /// In the world. With no `direction` it moves across the view.
    Vec3 point, direction{0};
    /// Makes the edit, as a gesture, from the component as it was when the grip was found.
    std::function<Result<>(Document&, Vec3 point)> move_to;

    /// Where it goes for a pointer, and by whole `step`s if that is above 0.
    std::optional<Vec3> dragged(const Projector& projector, Vec2 pixel, float step) const;
};

std::vector<Grip> grips_of(const World& world, Entity entity);

}  // namespace tactus::editor
