#pragma once

#include <optional>

#include <tactus/app/settings.hpp>

namespace tactus::detail {

/// Applies the engine's flags and the game's. Returns an exit code if it has printed help or a complaint instead.
std::optional<int> read_command_line(int argc, const char* const* argv, Settings& settings);

}  // namespace tactus::detail
