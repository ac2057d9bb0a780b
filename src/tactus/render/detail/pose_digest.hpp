#pragma once

#include <bit>

#include <tactus/core/math.hpp>
#include <tactus/ecs/state_hash.hpp>

namespace tactus::render {

/// Of a pose and a word that goes with it.
inline std::uint64_t pose_digest(const Affine& pose, std::uint64_t digest) {
    for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 6>>(pose))
        digest = std::rotl((digest ^ word) * golden_step, 31);
    return scramble(digest);
}

}  // namespace tactus::render
