#pragma once

#include <tactus/core/math.hpp>

#include "common/suite.hpp"
#include "cube_layout.hpp"

namespace tactus::bench {

/// The least that a renderer on the CPU does: move, make the matrix, test against the frustum, append to a buffer.
Contender bare_array_cubes(std::size_t cubes, int frames);

void measure_cubes(Suite& suite);
void measure_editor(Suite& suite);
void measure_hierarchy(Suite& suite);
void measure_files(Suite& suite);
void measure_snapshots(Suite& suite);

}  // namespace tactus::bench
