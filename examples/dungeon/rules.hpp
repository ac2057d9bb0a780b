// The simulation: all that runs in a tick. It is the same on every machine of a match.
#pragma once

#include "components.hpp"

namespace dungeon {

/// Shots and sight run at this height over the feet.
inline constexpr Vec3 chest_high{0, 0.9F, 0};

/// Something with Health that is still standing.
struct Target {
    Entity entity;
    Vec3 position;
    float radius;
};

enum class Side : std::uint8_t { heroes, others };

// combat.cpp

std::vector<Target> targets_on(const World& world, Side side);
/// Null if there are none.
const Target* nearest_to(Vec3 position, std::span<const Target> targets);
bool in_sight(const World& world, Vec3 feet, Vec3 other_feet);
void hurt(World& world, Entity entity, float damage, Vec3 push);
/// Hurts all of a side that are in sight and in the circle, and throws them outwards. With `facing`, only those ahead.
void hurt_around(World& world, Side side, Vec3 centre, float radius, float damage, float push,
                 std::optional<Vec3> facing = {});
void shoot(World& world, std::string_view prefab, Vec3 feet, Vec3 direction, float damage);
void drop_loot(World& world, Vec3 position, int coins, int potions);
void fly_projectiles(World& world);
void burn_fuses(World& world);
void settle_wounds(World& world);

// heroes.cpp

void join_and_leave(World& world);
void steer_heroes(World& world);
void revive_heroes(World& world);
void dress_heroes(World& world);

// monsters.cpp

void run_nests(World& world);
void run_monsters(World& world);

// quest.cpp

void run_quest(World& world);
void watch_rooms(World& world);
void open_gates_and_chests(World& world);
void collect_pickups(World& world);
/// The Room that a point is in, or the null entity.
Entity room_at(const World& world, Vec3 point);
bool is_in_visited_room(const World& world, Vec3 place);
/// Where heroes come into the level now.
Vec3 starting_place(const World& world);

/// What the party should do next, for the HUD and the bot.
struct Objective {
    std::string text;
    std::optional<Vec3> place;
};
Objective objective_from(const World& world, Vec3 position);

inline Vec3 place_of(const World& world, Entity entity) { return world_transform(world, entity).position(); }

/// Level and of length 1, or zero between points that are above each other.
inline Vec3 level_direction(Vec3 from, Vec3 to) {
    const Vec3 way{to.x - from.x, 0, to.z - from.z};
    return way / std::max(glm::length(way), 1e-4F);
}

inline Vec3 turned(Vec3 direction, float angle) { return exact::angle_axis(angle, Vec3{0, 1, 0}) * direction; }

}  // namespace dungeon
