#pragma once

#include "rig.hpp"

namespace tactus::bench {

/// Skinned characters that each blend two clips, all in view, under a sun with shadows.
void build_crowd(Rig& rig, int characters, std::uint64_t seed);
/// Throws unless every character is in view, and gets a new pose in the next frame.
void check_crowd(Rig& rig, int characters);

}  // namespace tactus::bench
