// Fennel: a fox, some floating islands and a balloon to catch. Run it with --edit to change the level.
#pragma once

#include "components.hpp"

namespace platformer {

struct Game : App {
    static void configure(Settings& settings);
    void setup(World& world) override;
};

// In the tick.

void run_quest(World& world);
void steer_hero(World& world);
void touch_things(World& world);
void animate_hero(Query<Hero, Transform, Animator, Material, const Character, const Quest> heroes, const Time& time);
void move_movers(Query<Mover, Transform> movers, const Time& time);
void crumble(World& world);
void prowl(World& world);

// In the frame.

void add_effects(World& world);
void add_screens(World& world);

/// Level, at `yaw` from -Z.
inline Quat heading(float yaw) { return exact::angle_axis(yaw, Vec3{0, 1, 0}); }

/// The platformer's models face -Z.
inline void turn_towards(Transform& transform, Vec3 direction, float seconds) {
    transform.face(-direction, 0.04F, seconds);
}

}  // namespace platformer
