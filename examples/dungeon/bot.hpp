#pragma once

#include "rules.hpp"

namespace dungeon {

/// What a fair player would do with that hero now, by the same actions and signals. `seconds` is how long it will be
/// before the bot can change its mind.
Input::Sample bot_input(const World& world, Entity entity, float seconds);

}  // namespace dungeon
