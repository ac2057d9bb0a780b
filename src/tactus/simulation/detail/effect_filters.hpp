#pragma once

#include <tactus/ecs/world.hpp>

namespace tactus::detail {

/// Lets each effect of the last 1,024 ticks through once. A cosmetic entity that a tick no longer spawns when it is run
/// again is despawned.
std::unique_ptr<EffectFilter> make_effect_log(World& world);

/// For a world with no frames. It lets nothing through, and does after each tick the tidying that a frame would.
std::unique_ptr<EffectFilter> make_effect_drain(World& world);

}  // namespace tactus::detail
