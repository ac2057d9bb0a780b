// All that the level file can say, and all of the game's state. Each component starts with what a designer sets.
#pragma once

#include <tactus/tactus.hpp>

namespace platformer {
using namespace tactus;

/// How the player's character moves. Speeds are in metres a second.
struct Hero {
    float speed = 7.5F, jump_speed = 11.5F, air_jump_speed = 10;

    /// Where the player has turned the camera. It steers the walk, so it belongs to the simulation.
    float yaw = 0, pitch = 0.38F;
    /// Seconds left in which a jump still works after leaving an edge, and in which a press still counts.
    float coyote_seconds = 0, buffer_seconds = 0;
    float spin_seconds = 0;
    /// Releasing the button ends a jump early, but not a bounce.
    bool jumping = false, can_air_jump = false;
    /// In the last tick, or 0 on the ground.
    float fall_speed = 0;
    /// Below 1 it is squashed.
    float stretch = 1;
    TACTUS_REFLECT(Hero, speed, jump_speed, air_jump_speed, yaw, pitch, coyote_seconds, buffer_seconds, spin_seconds,
                   jumping, can_air_jump, fall_speed, stretch)

    using Needs = Components<Character, Animator, Material>;
};

/// How far the player has come. It is on the hero.
struct Quest {
    enum class Stage { title, playing, won };
    static constexpr int most_hearts = 3;

    /// The hero falls out of the world at this height.
    float lowest = -9;

    Stage stage = Stage::title;
    int stars = 0, hearts = most_hearts, tumbles = 0;
    float seconds = 0, seconds_since_winning = 0;
    /// Left until the hero can be hurt again.
    float safe_seconds = 0;
    Vec3 respawn{0};
    TACTUS_REFLECT(Quest, lowest, stage, stars, hearts, tumbles, seconds, seconds_since_winning, safe_seconds, respawn)
};

/// Goes to and fro between where it stands and `travel` from there.
struct Mover {
    Vec3 travel{0, 0, -6};
    float round_trip_seconds = 6;

    float phase = 0;
    TACTUS_REFLECT(Mover, travel, round_trip_seconds, phase)
};

/// A platform that shakes when it is stood on, falls, and comes back.
struct Crumbler {
    float hold_seconds = 0.7F, away_seconds = 3;

    /// Since it was stood on, or 0.
    float seconds = 0;
    Transform home;
    TACTUS_REFLECT(Crumbler, hold_seconds, away_seconds, seconds, home)
};

struct Enemy {
    /// It cannot be stomped on or knocked away.
    bool thorny = false;
    TACTUS_REFLECT(Enemy, thorny)
};

/// Circles the place where it starts, and goes for a hero who comes within `range` of that.
struct Prowler {
    float range = 3.5F, speed = 3;

    /// From that place.
    Vec3 strayed{0};
    TACTUS_REFLECT(Prowler, range, speed, strayed)
};

struct Star {
    TACTUS_REFLECT(Star)
};

/// Breaks under a landing or a spin, and gives a star.
struct Crate {
    TACTUS_REFLECT(Crate)
};

struct Spring {
    float speed = 21;
    TACTUS_REFLECT(Spring, speed)

    using Needs = Components<Animator>;
};

struct Checkpoint {
    bool reached = false;
    TACTUS_REFLECT(Checkpoint, reached)

    using Needs = Components<Animator>;
};

/// Standing on it ends the game, and it carries the hero away.
struct Goal {
    TACTUS_REFLECT(Goal)
};

/// Cosmetic: sways along X.
struct Cloud {
    TACTUS_REFLECT(Cloud)
};

/// Cosmetic: lies on the ground right under the hero, to judge landings by at any quality.
struct DropShadow {
    TACTUS_REFLECT(DropShadow)
};

/// The event by which the simulation asks for a sound and a flourish.
struct Cue {
    enum class Kind { jump, land, spin, star, smash, squish, hurt, fall, spring, crumble, checkpoint, victory };

    Kind kind;
    Vec3 position;
};

/// What the menus tell the simulation.
namespace signals {
inline constexpr std::string_view start = "start", restart = "restart";
}

}  // namespace platformer
