#pragma once

#include <tactus/physics/detail/debris_field.hpp>

namespace tactus::physics {

/// Follows Debris components into the DebrisField, and writes the pieces' Transforms.
class DebrisIntake {
public:
    DebrisIntake(World& world, Registry& registry);

    /// Adds the pieces that were spawned since the last tick.
    void sync();
    /// Tells the field which gameplay bodies this tick has changed or moved.
    void note(const StepResult& step);
    void write_back(const DebrisPoses& poses);
    void follow_camera();

private:
    void add(Entity entity);

    World& world_;
    Registry& registry_;
    DebrisField& field_;
    std::vector<Entity> arrived_;
};

}  // namespace tactus::physics
