// The fox: running, jumping, and what happens to all that it touches.
#include "game.hpp"

namespace platformer {
namespace {

constexpr float spin_length_seconds = 0.35F, safe_length_seconds = 1.5F;

void leap(Hero& hero, Character& body, float speed) {
    body.jump = speed;
    hero.stretch = 1.3F;
    hero.coyote_seconds = hero.buffer_seconds = 0;
}

void bounce(Hero& hero, Character& body, float speed) {
    leap(hero, body, speed);
    hero.jumping = false;
    hero.can_air_jump = true;
}

void look_around(Hero& hero, const Input& input, float seconds) {
    Vec2 turn = input.vector("look right", "look up") * Vec2{2.6F, 1.4F} * seconds;
    if (input.down("drag") || input.released("drag")) turn += input.mouse_motion() * Vec2{0.006F, -0.004F};
    hero.yaw -= turn.x;
    hero.pitch = std::clamp(hero.pitch - turn.y, -0.1F, 1.2F);
}

}  // namespace

void steer_hero(World& world) {
    const auto& input = world.resource<Input>();
    const float seconds = world.resource<Time>().delta;
    world.each([&](Hero& hero, Character& body, Transform& transform, const Quest& quest) {
        if (quest.stage != Quest::Stage::playing) return;
        look_around(hero, input, seconds);
        const Vec2 stick = input.vector("right", "forward");
        const Vec3 wish = heading(hero.yaw) * Vec3{stick.x, 0, -stick.y};
        const bool reeling = quest.safe_seconds > safe_length_seconds - 0.3F;
        body.walk = approach(body.walk, wish * hero.speed, (reeling ? 12.0F : body.grounded ? 70.0F : 42.0F) * seconds);
        turn_towards(transform, wish, seconds);

        for (float* timer : {&hero.coyote_seconds, &hero.buffer_seconds, &hero.spin_seconds})
            *timer = approach(*timer, 0.0F, seconds);
        if (body.grounded) {
            hero.coyote_seconds = 0.12F;
            hero.can_air_jump = true;
        }
        if (body.grounded && hero.fall_speed > 4) {
            hero.stretch = std::max(0.55F, 1 - hero.fall_speed / 40);
            world.send(Cue{Cue::Kind::land, transform.position});
        }
        hero.fall_speed = body.grounded ? 0 : -body.velocity.y;

        if (input.pressed("jump")) hero.buffer_seconds = 0.14F;
        const bool from_ground = hero.buffer_seconds > 0 && hero.coyote_seconds > 0;
        if (from_ground || (input.pressed("jump") && std::exchange(hero.can_air_jump, false))) {
            leap(hero, body, from_ground ? hero.jump_speed : hero.air_jump_speed);
            hero.jumping = true;
            world.send(Cue{Cue::Kind::jump, transform.position});
        }
        // A jump is lighter going up than coming down, and much heavier once its button is let go.
        body.gravity_scale = body.velocity.y <= 0 ? 3.8F : hero.jumping && !input.down("jump") ? 7.5F : 3.0F;

        if (input.pressed("spin") && hero.spin_seconds == 0) {
            hero.spin_seconds = spin_length_seconds;
            world.send(Cue{Cue::Kind::spin, transform.position});
        }
    });
}

void touch_things(World& world) {
    const auto& physics = world.resource<Physics>();
    world.each([&](Entity self, Hero& hero, Character& body, Quest& quest, const Transform& transform) {
        if (quest.stage != Quest::Stage::playing) return;
        const bool spinning = hero.spin_seconds > 0;
        const auto touch = [&](Entity thing) {
            const Vec3 there = world_transform(world, thing).position();
            const auto finish = [&](Cue::Kind kind) {
                world.send(Cue{kind, there});
                world.despawn(thing);
            };
            const bool from_above = hero.fall_speed > 0 && transform.position.y > there.y + 0.4F;
            if (world.has<Star>(thing)) {
                ++quest.stars;
                finish(Cue::Kind::star);
            } else if (world.has<Crate>(thing) && (spinning || body.ground == thing)) {
                if (body.ground == thing) bounce(hero, body, 9);
                ++quest.stars;
                finish(Cue::Kind::smash);
            } else if (const auto* spring = world.find<const Spring>(thing); spring && body.ground == thing) {
                bounce(hero, body, spring->speed);
                world.get<Animator>(thing).play("Used", {.fade_seconds = 0, .loop = false, .restart = true});
                world.send(Cue{Cue::Kind::spring, transform.position});
            } else if (auto* flag = world.find<Checkpoint>(thing); flag && !std::exchange(flag->reached, true)) {
                quest.respawn = there + Vec3{-1, 0, 0};
                quest.hearts = Quest::most_hearts;
                world.get<Animator>(thing).play("Used", {.fade_seconds = 0.5F});
                world.send(Cue{Cue::Kind::checkpoint, there});
            } else if (const auto* enemy = world.find<const Enemy>(thing)) {
                if (!enemy->thorny && (from_above || spinning)) {
                    if (from_above) bounce(hero, body, 11);
                    finish(Cue::Kind::squish);
                } else if (quest.safe_seconds == 0 && glm::distance(there, transform.position) < 1.3F) {
                    --quest.hearts;
                    quest.safe_seconds = safe_length_seconds;
                    body.walk = approach(Vec3{0}, (transform.position - there) * Vec3{100, 0, 100}, 6);
                    bounce(hero, body, 7);
                    world.send(Cue{Cue::Kind::hurt, transform.position});
                }
            }
        };
        // A little larger than the body, so that it finds what the hero stands on.
        const Shape reach = spinning ? Shape::sphere(1.4F) : Shape::capsule(body.radius + 0.1F, body.height + 0.3F);
        physics.overlap(reach, transform.position + Vec3{0, body.height / 2, 0}, touch,
                        {.except = self, .sensors = true});
    });
}

void animate_hero(Query<Hero, Transform, Animator, Material, const Character, const Quest> heroes, const Time& time) {
    heroes.each([&](Hero& hero, Transform& transform, Animator& animator, Material& look, const Character& body,
                    const Quest& quest) {
        look.emission = Vec3{glm::fract(quest.safe_seconds * 5) > 0.5F ? 0.7F : 0};
        hero.stretch = damp(hero.stretch, 1.0F, 0.07F, time.delta);
        const float width = 1 / std::sqrt(hero.stretch), pace = glm::length(body.walk) / hero.speed;
        transform.scale = {width, hero.stretch, width};
        if (quest.stage == Quest::Stage::won) {
            turn_towards(transform, heading(hero.yaw) * Vec3{0, 0, 1}, time.delta);
            animator.play("Cheer");
        } else if (hero.spin_seconds > 0) {
            animator.play("Spin", {.fade_seconds = 0.03F});
        } else if (!body.grounded) {
            animator.play(body.velocity.y > 0 ? "Jump" : "Fall", {.fade_seconds = 0.12F});
        } else if (pace > 0.1F) {
            animator.play("Run", {.fade_seconds = 0.08F, .speed = 0.4F + 0.7F * pace});
        } else {
            animator.play("Idle", {.fade_seconds = 0.15F});
        }
    });
}

}  // namespace platformer
