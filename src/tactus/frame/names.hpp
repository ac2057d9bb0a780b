#pragma once

#include <string_view>

namespace tactus {
/// Among entries with no stated order, the more important run first.
enum class Importance {
    /// Skipped once the frame's time is spent, though never for long, and never in a tick.
    optional,
    normal,
    critical,
};
}  // namespace tactus

/// The phases of a frame, in their order. `Schedule::add_phase` adds more.
namespace tactus::phases {
inline constexpr std::string_view init = "init";
/// Perception and AI. A system goes here unless it says otherwise.
inline constexpr std::string_view observe = "observe";
/// Runs the frame's ticks, then interpolates.
inline constexpr std::string_view transform = "transform";
inline constexpr std::string_view mutate = "mutate";
inline constexpr std::string_view output = "output";
inline constexpr std::string_view finalize = "finalize";

/// The simulation: it runs once for each fixed step, inside `entries::run_ticks`, and nothing in it is ever skipped.
inline constexpr std::string_view tick = "tick";
}  // namespace tactus::phases

namespace tactus::modes {
/// The one mode that the engine has. Any other name is a mode too.
inline constexpr std::string_view playing = "playing";
}  // namespace tactus::modes

/// The engine's own entries. Each module adds the names of its own here.
namespace tactus::entries {
/// A hook of the tick. From it to the tick's end, Input is the tick's.
inline constexpr std::string_view begin_tick_input = "begin_tick_input";
/// In the tick, first.
inline constexpr std::string_view fixed_update = "fixed_update";
/// In Transform.
inline constexpr std::string_view run_ticks = "run_ticks";
/// In Mutate.
inline constexpr std::string_view apply_commands = "apply_commands";
}  // namespace tactus::entries
