#include "components.hpp"

namespace dungeon {
namespace {

const Enrolment<Quest, Health, Hero, Carried, Monster, Guardian, Nest, Projectile, Blast, Pickup, Room, Gate, Chest,
                Shrine, Flicker>
    known_components;

bool exists(Gear gear) { return std::to_underlying(gear) < all_gear.size(); }

}  // namespace

std::string_view Quest::fault() const {
    if (gold < 0) return "a party cannot owe gold";
    return std::ranges::all_of(gear, exists) ? "" : "there is no such gear";
}

std::string_view Hero::fault() const {
    if (player < 0 || player >= most_players) return "a hero's player is from 0 to 3";
    return std::ranges::all_of(gear, exists) ? "" : "there is no such gear";
}

}  // namespace dungeon
