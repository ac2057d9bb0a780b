#pragma once

#include <cstdint>

#include <tactus/ecs/reflection.hpp>

namespace tactus {

/// Random numbers that are the same on every machine, which those of <random>'s distributions are not.
///
/// The world's own, a resource, is seeded by `Settings::seed` and is part of the simulation: draw from it in ticks
/// alone. For sparks and the like, make another.
class Random {
public:
    explicit Random(std::uint64_t seed = 0) : state_(seed) {}

    std::uint64_t bits();
    /// From `low` up to `high`, which it reaches only by rounding.
    float between(float low, float high);
    /// From `low` to `high`, both included.
    int integer(int low, int high);
    bool chance(float probability) { return between(0, 1) < probability; }
    /// Of length 1.
    Vec3 direction();

    static constexpr bool simulated = true;
    TACTUS_FIELDS(Random, state_)

private:
    std::uint64_t state_;
};

}  // namespace tactus
