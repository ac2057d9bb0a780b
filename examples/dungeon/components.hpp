// All that the level file can say, and all of the game's state. Each component starts with what a designer sets.
#pragma once

#include <tactus/navigation/navigation.hpp>
#include <tactus/tactus.hpp>

#include "gear.hpp"

namespace dungeon {
using namespace tactus;

inline constexpr int most_players = 4;
inline constexpr std::array<ui::Colour, most_players> player_colours{ui::rgb(0x4d9dff), ui::rgb(0xf2544b),
                                                                     ui::rgb(0x55d65a), ui::rgb(0xffd633)};

/// Of collision. Only walls, floors and gates stop sight and shots.
inline constexpr std::uint32_t stone_layer = 1;

/// The event by which the simulation asks for a sound and a flourish.
struct Cue {
    // clang-format off
    enum class Kind : std::uint8_t {
        swing, whirl, shoot, fire, dash, drink, hurt, hit, spark, burst, slam, rise, roar,
        bones, ichor, splinters, rubble, coin, potion, chest, gate, shrine
    };
    // clang-format on

    Kind kind = Kind::hit;
    Vec3 position{0};
    /// The way that it faces, with its radius as its length.
    Vec3 extent{0};
    TACTUS_FIELDS(Cue, kind, position, extent)
};

/// The event for what the players are told. It is shown once its tick is final.
struct News {
    enum class Kind : std::uint8_t { gear, key, level, checkpoint, defeat, victory };

    Kind kind = Kind::gear;
    Gear gear = Gear::none;
    TACTUS_FIELDS(News, kind, gear)
};

/// The event for a player who wants to see the inventory.
struct BagOpened {
    int player = 0;
    TACTUS_FIELDS(BagOpened, player)
};

/// How far the party has come. A level has one, on the entity where the heroes start.
struct Quest {
    std::vector<Gear> gear{Gear::sword};

    int gold = 0, keys = 0, kills = 0, defeats = 0;
    float seconds = 0, seconds_since_defeat = 0, seconds_since_victory = 0;
    /// Where the party comes back after a defeat, once it has touched a shrine.
    std::optional<Vec3> checkpoint;
    TACTUS_FIELDS(Quest, gear, gold, keys, kills, defeats, seconds, seconds_since_defeat, seconds_since_victory,
                  checkpoint)

    /// Each makes the heroes stronger.
    int level() const { return 1 + static_cast<int>(std::sqrt(static_cast<float>(gold) / 20)); }
    bool won() const { return seconds_since_victory > 0; }
    std::string_view fault() const;

    static constexpr bool simulated = true;
    using Needs = Components<Transform>;
};

/// Whatever can be hurt: heroes, monsters, nests and barrels.
struct Health {
    float most = 30, radius = 0.4F;
    /// What it leaves when it is destroyed. A fraction of a coin is the chance of one.
    Cue::Kind remains = Cue::Kind::bones;
    float coins = 0, potion_chance = 0;

    float lost = 0, flash_seconds = 0;
    TACTUS_FIELDS(Health, most, radius, remains, coins, potion_chance | hint::range(0, 1), lost, flash_seconds)

    float share() const { return std::clamp(1 - lost / most, 0.0F, 1.0F); }
    bool alive() const { return lost < most; }

    static constexpr bool simulated = true;
    using Needs = Components<Transform, Material>;
};

struct Hero {
    static constexpr int most_potions = 3;
    static constexpr float special_seconds = 7;

    float speed = 6, dash_speed = 17;
    int potions = 1;
    /// By Slot.
    std::array<Gear, 3> gear{Gear::sword, Gear::none, Gear::none};

    int player = 0;
    Vec3 facing{0, 0, -1};
    float seconds_to_attack = 0, seconds_to_special = 0, seconds_to_dash = 0;
    /// What is left of a dash, and of the time in which nothing hurts.
    float dash_seconds = 0, safe_seconds = 0;
    /// From 0 to 1, while the hero is down.
    float revival = 0;
    TACTUS_FIELDS(Hero, speed, dash_speed, potions, gear, player, facing, seconds_to_attack, seconds_to_special,
                  seconds_to_dash, dash_seconds, safe_seconds, revival)

    Gear in(Slot slot) const { return gear[std::to_underlying(slot)]; }
    /// The product of one of the facts over all that the hero carries.
    float times(float GearFacts::* fact) const {
        return facts(gear[0]).*fact * facts(gear[1]).*fact * facts(gear[2]).*fact;
    }
    std::string_view fault() const;

    using Needs = Components<Character, Animator, Health>;
};

/// On a child of a hero, whose Model is what the hero has in that slot.
struct Carried {
    Slot slot = Slot::weapon;

    Gear shown = Gear::none;
    TACTUS_FIELDS(Carried, slot, shown)
};

struct Monster {
    /// A blow hits one hero, a bolt flies, a slam hits all in a marked circle, and the king has several.
    enum class Attack : std::uint8_t { blow, bolt, slam, royal };

    Attack attack = Attack::blow;
    float speed = 3.6F, sight = 11;
    float damage = 5, reach = 1.3F, wind_up_seconds = 0.4F, rest_seconds = 1;
    /// How far a hit throws it. Above 0, a hit also breaks off its attack.
    float recoil = 1;

    bool awake = false;
    /// Until the attack lands, or 0; and until it can move or attack again.
    float seconds_to_hit = 0, seconds_to_move = 0, seconds_to_attack = 0;
    int attacks = 0;
    Vec3 thrown{0};
    TACTUS_FIELDS(Monster, attack, speed, sight, damage, reach, wind_up_seconds, rest_seconds, recoil, awake,
                  seconds_to_hit, seconds_to_move, seconds_to_attack, attacks, thrown)

    using Needs = Components<NavAgent, Animator, Health>;
};

/// Its room is not cleared while it lives. When the level has none left, the game is won.
struct Guardian {
    TACTUS_FIELDS(Guardian)
};

/// Raises monsters while a hero is in its room: `ambush` of them in a rush, and then one now and then.
struct Nest {
    std::string monster = "prefabs/skeleton.scene";
    int ambush = 10;
    float seconds_between = 2.5F;

    float seconds_to_next = 0;
    TACTUS_FIELDS(Nest, monster | hint::scene, ambush, seconds_between, seconds_to_next)

    using Needs = Components<Health, Guardian>;
};

struct Projectile {
    float speed = 20, seconds = 1;
    /// It hurts all within this of where it ends.
    float splash = 0;
    int pierces = 1;
    bool hostile = false;

    float damage = 0;
    std::vector<Entity> struck;
    TACTUS_FIELDS(Projectile, speed, seconds, splash, pierces, hostile, damage, struck)

    static constexpr bool simulated = true;
    using Needs = Components<Transform>;
};

/// A marked circle, in which heroes are about to be hurt.
struct Blast {
    float radius = 2, damage = 20, fuse_seconds = 1;

    float seconds = 0;
    TACTUS_FIELDS(Blast, radius, damage, fuse_seconds, seconds)

    static constexpr bool simulated = true;
    using Needs = Components<ProjectedDecal>;
};

struct Pickup {
    enum class Kind : std::uint8_t { coin, potion };

    Kind kind = Kind::coin;

    Vec3 velocity{0};
    float seconds = 0;
    TACTUS_FIELDS(Pickup, kind, velocity, seconds)

    static constexpr bool simulated = true;
    using Needs = Components<Transform>;
};

/// A level box of floor about its entity, for the minimap and the objectives. What stands in the box belongs to it.
struct Room {
    Vec2 size{12};
    /// Its place on the way through the level, from 1. A corridor has 0.
    int order = 0;

    bool visited = false, occupied = false;
    int guardians = 0;
    TACTUS_FIELDS(Room, size, order, visited, occupied, guardians)

    bool cleared() const { return visited && guardians == 0; }

    static constexpr bool simulated = true;
    using Needs = Components<Transform>;
};

/// It sinks when its `room` is cleared. With no room, it takes a key.
struct Gate {
    Entity room;

    bool open = false;
    TACTUS_FIELDS(Gate, room, open)

    static constexpr bool simulated = true;
    using Needs = Components<Transform>;
};

/// It opens for a hero who comes near, once its room is cleared.
struct Chest {
    Gear gear = Gear::none;
    int coins = 12;
    bool key = false;

    bool open = false;
    TACTUS_FIELDS(Chest, gear, coins, key, open)

    static constexpr bool simulated = true;
    using Needs = Components<Animator>;
};

/// The first hero to come near heals the party, and saves the game.
struct Shrine {
    bool touched = false;
    TACTUS_FIELDS(Shrine, touched)

    static constexpr bool simulated = true;
    using Needs = Components<Transform>;
};

/// Cosmetic: makes a PointLight waver about this intensity.
struct Flicker {
    float intensity = 20;
    TACTUS_FIELDS(Flicker, intensity)

    using Needs = Components<PointLight>;
};

/// What the menus tell the simulation. `equip` has a Gear as its value.
namespace signals {
inline constexpr std::string_view equip = "equip", restart = "restart";
}

}  // namespace dungeon
