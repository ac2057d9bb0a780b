#pragma once

#include <string_view>

#include <tactus/ecs/entity.hpp>
#include <tactus/frame/plugin.hpp>

namespace tactus {

namespace entries {
/// A hook of the tick: it hands the simulation what changed since the last tick, for this tick's casts.
inline constexpr std::string_view physics_refresh = "physics_refresh";
/// In the tick, in this order, after the game's own entries unless those say otherwise.
inline constexpr std::string_view physics_sync = "physics_sync";
inline constexpr std::string_view physics_view = "physics_view";
/// The agent that steps gameplay bodies. It has one level.
inline constexpr std::string_view physics = "physics";
/// Writes Transforms, velocities and characters, and sends Contact events.
inline constexpr std::string_view physics_write_back = "physics_write_back";
/// The agent that steps debris: frozen when far, at half rate, or in full.
inline constexpr std::string_view debris = "debris";
inline constexpr std::string_view debris_write_back = "debris_write_back";
/// In Mutate, before the commands and the transforms.
inline constexpr std::string_view follow_cameras = "follow_cameras";
/// In Mutate, after the transforms.
inline constexpr std::string_view debris_viewer = "debris_viewer";
inline constexpr std::string_view physics_debug_draw = "physics_debug_draw";
}  // namespace entries

/// Bodies, joints, characters and debris, and the Physics resource. It needs the ScenePlugin, and Assets for shapes
/// that are made from models.
class PhysicsPlugin final : public Plugin {
public:
    /// The path of the entity's own model, or nothing. Drawing is a higher module, so the app supplies this.
    using ModelOf = std::string_view (*)(const World& world, Entity entity);

    explicit PhysicsPlugin(ModelOf model_of = nullptr) : model_of_(model_of) {}
    void install(World& world) override;

private:
    ModelOf model_of_;
};

}  // namespace tactus
