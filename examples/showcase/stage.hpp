#pragma once

#include <tactus/tactus.hpp>

namespace showcase {

inline constexpr float turn = 6.2831853F;

/// The same number from 0 up to 1 for the same arguments, on every machine.
float scatter(std::uint64_t index, std::uint32_t salt);
/// A colour from the showcase's palette, for any `place` around it.
tactus::Vec3 palette(float place);

/// The script of the load: 0 when calm, and 1 at the height of a surge. It repeats every 24 seconds.
float surge(const tactus::Time& time);

/// The floor, the columns and the sun.
void build_plaza(tactus::World& world);
/// Cosmetic: thousands of shapes and dozens of lights that circle overhead, and multiply in a surge.
void add_swarm(tactus::World& world, double load);
/// Simulated: bodies that are thrown up and tumble down, with debris in a surge.
void add_fountain(tactus::World& world, double load);
/// Cosmetic: people who stroll round the plaza and throng it in a surge, and the fountain's spray and sparks.
void add_crowd(tactus::World& world, double load);

}  // namespace showcase
