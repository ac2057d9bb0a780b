#pragma once

#include <utility>
#include <vector>

#include <tactus/ecs/world.hpp>
#include <tactus/scene/transform.hpp>

namespace tactus::editor {

/// An entity on a bone follows it while the scene is edited, which is no edit. While one of these lives, such entities
/// have the Transforms that the scene gave them, so that is what is saved or copied.
class AuthoredTransforms {
public:
    /// Before each frame's schedule: remembers those that have come since the last.
    static void note(World& world);

    explicit AuthoredTransforms(World& world);
    AuthoredTransforms(const AuthoredTransforms&) = delete;
    ~AuthoredTransforms();

private:
    std::vector<std::pair<Entity, Transform>> followed_;
    World& world_;
};

}  // namespace tactus::editor
