#pragma once

#include <string_view>

#include <tactus/frame/plugin.hpp>

namespace tactus {

namespace entries {
/// In Init.
inline constexpr std::string_view camera_aspects = "camera_aspects";
/// A hook of the tick, which notes how things stand before it.
inline constexpr std::string_view before_tick = "before_tick";
/// In Transform, right after the ticks.
inline constexpr std::string_view interpolate = "interpolate";
/// In Mutate, after the commands. It writes every Pose that has changed.
inline constexpr std::string_view propagate_transforms = "propagate_transforms";
/// In Finalize.
inline constexpr std::string_view clear_debug_lines = "clear_debug_lines";
}  // namespace entries

/// Transforms, the hierarchy, interpolation, cameras and debug lines.
class ScenePlugin final : public Plugin {
public:
    void install(World& world) override;
};

}  // namespace tactus
