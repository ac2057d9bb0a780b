#pragma once

#include <span>

#include <tactus/control/detail/menu.hpp>

namespace tactus::control::detail {

/// More than all other knobs could gain from the time that a last resort frees.
inline constexpr double last_resort_penalty = 2 * max_knobs;

/// The cheapest levels of a menu, and what a frame takes with them.
struct Floors {
    Levels levels{};
    Usage usage;
};

/// Finds the floors of a menu whose rows allow their last resorts, and takes those away, leaving each row's `ordinary`
/// levels, unless the frame needs them to stay within `limit` and they help. `other` is the rest of the frame.
Floors find_floors(std::span<Row> menu, std::span<const LevelSet> ordinary, const Usage& other,
                   const Usage& limit) noexcept;

/// The time to allow beyond the floors, since giving up what costs next to nothing buys no time.
Usage negligible_time(const Usage& floors, const Usage& other, double frame_ms, bool knows_cpu_shares,
                      bool knows_gpu_shares) noexcept;

}  // namespace tactus::control::detail
