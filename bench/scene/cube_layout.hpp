// The scene that every contender draws: a block of cubes, all in view, each of which moves in every frame.
#pragma once

#include <cstddef>

#include <glm/vec3.hpp>

namespace tactus::bench {

inline const glm::vec3 eye{0, 0, 400};
inline constexpr float field_of_view = 0.9F, far_plane = 2000;

inline glm::vec3 cube_start(std::size_t i) {
    const std::size_t column = i % 100, row = i / 100 % 100, layer = i / 10'000;
    return {static_cast<float>(column) * 2 - 90, static_cast<float>(row) * 2 - 90, static_cast<float>(layer) * -2};
}
inline glm::vec3 cube_step(std::size_t i) { return {static_cast<float>(i % 5) / 1024, 1.0F / 1024, 0}; }
inline double cube_checksum(glm::vec3 position) { return position.x + position.y; }

}  // namespace tactus::bench
