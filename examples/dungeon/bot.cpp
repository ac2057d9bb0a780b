#include "bot.hpp"

#include "game.hpp"

namespace dungeon {
namespace {

/// Away from the marked circle that the hero stands in, if there is one.
std::optional<Vec3> escape_from_blasts(const World& world, Vec3 feet) {
    std::optional<Vec3> escape;
    world.each([&](const Blast& blast, const Transform& at) {
        if (glm::distance(at.position, feet) < blast.radius + 0.4F)
            escape = escape.value_or(feet) + level_direction(at.position, feet + Vec3{0.01F, 0, 0}) * 4.0F;
    });
    return escape;
}

std::optional<Vec3> fallen_friend(const World& world, Vec3 feet) {
    std::optional<Vec3> place;
    world.each([&](const Health& health, const Transform& at, With<Hero>) {
        if (!health.alive() && glm::distance(at.position, feet) < 15) place = at.position;
    });
    return place;
}

/// The stick's position that leads along the path, and does not overshoot its next corner.
Vec2 stick_towards(const World& world, Vec3 feet, Vec3 goal, float stride) {
    const NavPath path = world.resource<Navigation>().mesh().path(feet, goal);
    for (const NavCorner& corner : path.corners) {
        const Vec2 way{corner.point.x - feet.x, feet.z - corner.point.z};
        if (glm::length(way) > 0.35F) return way / std::max(glm::length(way), stride);
    }
    return Vec2{0};
}

/// The newest that the party has found for a slot in which the hero has something else.
std::optional<Gear> better_gear(const Quest& quest, const Hero& hero) {
    std::array<Gear, 3> newest = hero.gear;
    for (const Gear gear : quest.gear) newest[std::to_underlying(facts(gear).slot)] = gear;
    const auto differing = std::ranges::mismatch(newest, hero.gear).in1;
    return differing == newest.end() ? std::nullopt : std::optional(*differing);
}

void play(World& world) {
    const Entity hero = hero_of_seat(world, 0);
    if (hero) world.resource<Input>().drive(bot_input(world, hero, world.resource<Time>().delta));
}

}  // namespace

Input::Sample bot_input(const World& world, Entity entity, float seconds) {
    const auto& hero = world.get<Hero>(entity);
    const auto& health = world.get<Health>(entity);
    const auto& quest = world.single<Quest>();
    const Vec3 feet = place_of(world, entity);
    const float reach = facts(hero.in(Slot::weapon)).reach;
    Input::Sample input{.player = hero.player};
    if (quest.seconds_since_victory > 8) input.signal(signals::restart);
    if (const std::optional<Gear> gear = better_gear(quest, hero))
        input.signal(signals::equip, static_cast<float>(*gear));

    int in_reach = 0;
    bool guardian_in_reach = false;
    for (const Target& target : targets_on(world, Side::others)) {
        const bool is_guardian = world.has<Guardian>(target.entity);
        const float gap = glm::distance(target.position, feet) - target.radius;
        if (gap > 0.85F * reach || !(is_guardian || world.has<Monster>(target.entity)) ||
            !in_sight(world, feet, target.position))
            continue;
        ++in_reach;
        guardian_in_reach = guardian_in_reach || (is_guardian && gap < 4);
    }

    const std::optional<Vec3> escape = escape_from_blasts(world, feet);
    std::optional<Vec3> goal = escape ? escape : fallen_friend(world, feet);
    if (!goal && !guardian_in_reach) goal = objective_from(world, feet).place;
    const Vec2 stick = goal ? stick_towards(world, feet, *goal, 2 * hero.speed * seconds) : Vec2{0};
    // A press needs a release before it.
    const bool on_the_beat = world.resource<Time>().tick / 15 % 2 == 0;
    return input.set("right", stick.x)
        .set("forward", stick.y)
        .set("attack", in_reach > 0 ? 1 : 0)
        .set("special", in_reach > 5 || guardian_in_reach ? 1 : 0)
        .set("dash", escape && on_the_beat ? 1 : 0)
        .set("drink", health.share() < 0.4F && on_the_beat ? 1 : 0);
}

void add_bot(World& world) { world.resource<Schedule>().add("bot", play); }

}  // namespace dungeon
