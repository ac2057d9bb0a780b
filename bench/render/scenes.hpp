#pragma once

#include "rig.hpp"

namespace tactus::bench {

/// Cubes and some spheres that all move, nearly all in view, among moving point lights and under a sun with shadows.
void build_swarm(Rig& rig, int objects, int lights, std::uint64_t seed);
/// Rocks, trees and houses about two metres apart, seen from a camera that flies over them.
void build_landscape(Rig& rig, int objects, std::uint64_t seed);
/// Still cubes on a slab that fills the view, under a sun without shadows. About half of them are in view.
void build_cubes(Rig& rig, int objects, std::uint64_t seed);
/// Something of everything that a level can take away: fine detail, gloss, shade, lamps and distance.
void build_courtyard(Rig& rig);

}  // namespace tactus::bench
