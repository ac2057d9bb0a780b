#pragma once

#include "common/suite.hpp"
#include "support/nav_levels.hpp"

namespace tactus::bench {

using tests::NavGame;
using tests::NavLevel;

void measure_bake(Suite& suite, const NavLevel& level);
void measure_door(Suite& suite, const NavLevel& level);
void measure_paths(Suite& suite, const NavLevel& level);
void measure_crowd_beside_detour(Suite& suite, const NavLevel& level);
void measure_large_crowd(Suite& suite, const NavLevel& level, std::size_t agents, unsigned threads);
void measure_characters(Suite& suite, const NavLevel& crypt, unsigned threads);

}  // namespace tactus::bench
