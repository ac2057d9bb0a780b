// What heroes can carry. The party shares all that it finds, and each hero chooses one thing for each slot.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace dungeon {

enum class Gear : std::uint8_t { none, sword, axe, crossbow, staff, hood, helm, circlet, buckler, shield, lantern };
enum class Slot : std::uint8_t { weapon, head, off_hand };

struct GearFacts {
    std::string_view name, model, description;
    Slot slot = Slot::weapon;
    /// Of a weapon: one attack's.
    float damage = 0, reach = 0, seconds = 0;
    /// These multiply the hero's own.
    float speed = 1, damage_taken = 1, recharge = 1;
    float healing_per_second = 0;
};

/// By Gear.
inline constexpr std::array<GearFacts, 11> all_gear{{
    {},
    {"Sword", "generated/sword.glb", "Quick cuts. Special: a whirlwind", Slot::weapon, 20, 2.5F, 0.36F},
    {"Axe", "generated/axe.glb", "Slow, wide blows. Special: a quake", Slot::weapon, 42, 3.1F, 0.66F},
    {"Crossbow", "generated/crossbow.glb", "Bolts pierce three. Special: a volley", Slot::weapon, 19, 14, 0.3F},
    {"Staff", "generated/staff.glb", "Fire that bursts. Special: a ring of it", Slot::weapon, 26, 13, 0.62F},
    {.name = "Hood",
     .model = "generated/hood.glb",
     .description = "Run a fifth faster",
     .slot = Slot::head,
     .speed = 1.2F},
    {.name = "Helm",
     .model = "generated/helm.glb",
     .description = "Take a quarter less damage",
     .slot = Slot::head,
     .damage_taken = 0.75F},
    {.name = "Circlet",
     .model = "generated/circlet.glb",
     .description = "Specials recharge twice as fast",
     .slot = Slot::head,
     .recharge = 2},
    {.name = "Buckler",
     .model = "generated/buckler.glb",
     .description = "Take 15% less damage",
     .slot = Slot::off_hand,
     .damage_taken = 0.85F},
    {.name = "Shield",
     .model = "generated/shield.glb",
     .description = "Take 35% less damage, but run slower",
     .slot = Slot::off_hand,
     .speed = 0.88F,
     .damage_taken = 0.65F},
    {.name = "Lantern",
     .model = "generated/lantern.glb",
     .description = "Wounds heal slowly",
     .slot = Slot::off_hand,
     .healing_per_second = 1.6F},
}};

constexpr const GearFacts& facts(Gear gear) { return all_gear.at(std::to_underlying(gear)); }

}  // namespace dungeon
