// Emberdeep: up to four heroes fight their way to the Ember King, on one screen, online or both.
// Run it with --edit to change the level.
#pragma once

#include <tactus/online/online.hpp>

#include "rules.hpp"

namespace dungeon {

struct Game : App {
    static void configure(Settings& settings);
    void setup(World& world) override;
};

// What runs in frames. None of it touches the simulation, but through input.

void add_effects(World& world);
void add_cameras(World& world);
void add_hud(World& world);
void add_menus(World& world, bool with_title);
/// It plays the first player of this machine.
void add_bot(World& world);

/// The hero of one of this machine's players, or the null entity.
Entity hero_of_seat(const World& world, int seat);
/// The hero whom that player's part of the screen shows: their own, or else any.
Entity hero_watched_by(const World& world, int seat);

void draw_minimap(const World& world, ui::Brush& brush, Entity hero, std::optional<Vec3> goal);
/// One line for each of that player's controls.
void add_controls(World& world, const ui::Element& parent, int seat);
ui::Element inventory_menu(World& world, int seat, const ui::Handler<>& on_close);

/// Shrines write only the second, so a new game never replaces what the player has saved.
inline constexpr std::string_view save_slot = "adventure", shrine_slot = "shrine";
inline constexpr ui::Colour gold = ui::rgb(0xffc857), parchment = ui::rgb(0xf3e7d0), ink = ui::rgb(0x14101c);

}  // namespace dungeon
