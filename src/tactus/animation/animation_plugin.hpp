#pragma once

#include <string_view>

#include <tactus/ecs/entity.hpp>
#include <tactus/frame/plugin.hpp>

namespace tactus {

namespace entries {
/// A hook of the tick, which waits for the models of simulated Animators.
inline constexpr std::string_view await_rigs = "await_rigs";
/// In the tick, for simulated entities: after the game's own entries unless those say otherwise, and before physics.
inline constexpr std::string_view tick_tweens = "tick_tweens";
inline constexpr std::string_view tick_animators = "tick_animators";
inline constexpr std::string_view tick_attachments = "tick_attachments";
/// In Transform, for cosmetic entities, after the interpolation.
inline constexpr std::string_view tweens = "tweens";
inline constexpr std::string_view animators = "animators";
/// Then the flow, the agent and the drain that pose every animated model for drawing.
inline constexpr std::string_view animation_view = "animation_view";
inline constexpr std::string_view animation = "animation";
inline constexpr std::string_view apply_poses = "apply_poses";
inline constexpr std::string_view attachments = "attachments";
/// In Mutate, after the transforms: the particles' flow, their agent, and the end of their frame.
inline constexpr std::string_view particle_view = "particle_view";
inline constexpr std::string_view particles = "particles";
inline constexpr std::string_view clear_bursts = "clear_bursts";
}  // namespace entries

/// Animators, attachments, and the resources Tweens and Particles. It needs the ScenePlugin and Assets.
class AnimationPlugin final : public Plugin {
public:
    /// The path of the entity's own model, or nothing. Drawing is a higher module, so the app supplies this.
    using ModelOf = std::string_view (*)(const World& world, Entity entity);

    explicit AnimationPlugin(ModelOf model_of) : model_of_(model_of) {}
    void install(World& world) override;

private:
    ModelOf model_of_;
};

}  // namespace tactus
