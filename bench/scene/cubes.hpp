// The scene that every contender draws: a block of cubes, all in view, each of which moves in every frame.
#pragma once

#include <memory>

#include <tactus/core/math.hpp>

#include "common/suite.hpp"

namespace tactus::bench {

inline const Vec3 eye{0, 0, 400};
inline constexpr float field_of_view = 0.9F, far_plane = 2000;

inline Vec3 cube_start(std::size_t i) {
    const std::size_t column = i % 100, row = i / 100 % 100, layer = i / 10'000;
    return {static_cast<float>(column) * 2 - 90, static_cast<float>(row) * 2 - 90, static_cast<float>(layer) * -2};
}
inline Vec3 cube_step(std::size_t i) { return {static_cast<float>(i % 5) / 1024, 1.0F / 1024, 0}; }
inline double cube_checksum(Vec3 position) { return position.x + position.y; }

/// Ogre-Next on its NULL renderer. There can be only one at a time.
class OgreCubes {
public:
    OgreCubes();
    ~OgreCubes();
    /// A scene of its own, whose run is `frames` frames.
    Contender contender(std::size_t cubes, unsigned threads, int frames);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// The least that a renderer on the CPU does: move, make the matrix, test against the frustum, append to a buffer.
Contender bare_array_cubes(std::size_t cubes, int frames);

void measure_cubes(Suite& suite);
void measure_hierarchy(Suite& suite);

}  // namespace tactus::bench
