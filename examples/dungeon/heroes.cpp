// What the players' input does to their heroes.
#include <numbers>

#include "rules.hpp"

namespace dungeon {
namespace {

/// Swings play on it, over the legs' running.
constexpr unsigned arms_layer = 1;
constexpr float potion_healing = 60, health_per_level = 10;

std::vector<Entity> all_heroes(const World& world) {
    std::vector<Entity> heroes;
    world.each([&](Entity entity, With<Hero>) { heroes.push_back(entity); });
    return heroes;
}

void spawn_hero(World& world, int player) {
    const std::vector<Target> party = targets_on(world, Side::heroes);
    const Vec3 beside = party.empty() ? starting_place(world) : party.front().position;
    const Vec3 wanted =
        beside + Vec3{party.empty() ? 0 : 1.2F * static_cast<float>(player) - 2.4F, 0, party.empty() ? 0 : 1};
    const Vec3 place = in_sight(world, beside, wanted + (wanted - beside) * 0.4F) ? wanted : beside;
    const Entity entity =
        or_throw(world.resource<Scenes>().spawn("prefabs/hero.scene", Transform::at(place + Vec3{0, 0.3F, 0})));
    const Vec3 colour = player_colours[player].linear();
    world.get<Hero>(entity).player = player;
    world.add(entity, world.get<const Model>(entity).with_material("Tabard", Material{colour}));
    world.get<ProjectedDecal>(entity).colour = colour;
    world.get<ui::Nameplate>(entity).text = text("P{}", player + 1);
    world.get<ui::Nameplate>(entity).text_colour = colour;
}

void equip(const Quest& quest, Hero& hero, const Input::Player& player) {
    if (const std::optional<float> chosen = player.signalled(signals::equip)) {
        // It comes from another machine, so it is compared and not converted.
        for (const Gear gear : quest.gear) {
            if (*chosen == static_cast<float>(gear)) hero.gear[std::to_underlying(facts(gear).slot)] = gear;
        }
    }
    if (!player.pressed("swap")) return;
    std::vector<Gear> weapons = quest.gear;
    std::erase_if(weapons, [](Gear gear) { return facts(gear).slot != Slot::weapon; });
    const auto place = std::ranges::find(weapons, hero.in(Slot::weapon)) - weapons.begin();
    if (!weapons.empty()) hero.gear[std::to_underlying(Slot::weapon)] = weapons[(place + 1) % weapons.size()];
}

/// At the nearest thing in sight. What lies ahead counts as nearer, and barrels as further.
Vec3 aim(const World& world, Vec3 feet, Vec3 ahead, float reach) {
    Vec3 direction = ahead;
    float best = std::numeric_limits<float>::max();
    for (const Target& target : targets_on(world, Side::others)) {
        const float distance = glm::distance(feet, target.position) - target.radius;
        const float aside = 1 - glm::dot(level_direction(feet, target.position), ahead);
        const bool is_foe = world.has<Monster>(target.entity) || world.has<Guardian>(target.entity);
        const float cost = distance * (1 + aside) + (is_foe ? 0.0F : 30.0F);
        if (distance > reach + 1 || cost >= best || target.position == feet || !in_sight(world, feet, target.position))
            continue;
        best = cost;
        direction = glm::normalize(target.position - feet);
    }
    return direction;
}

/// Gold makes heroes stronger, and company makes each weaker.
float strength_of_heroes(const World& world) {
    const auto levels = static_cast<float>(world.single<Quest>().level() - 1);
    return (1 + 0.06F * levels) / (0.8F + 0.2F * static_cast<float>(world.count<Hero>()));
}

void attack(World& world, Entity entity, bool special) {
    auto& hero = world.get<Hero>(entity);
    const Gear weapon = hero.in(Slot::weapon);
    const GearFacts& arms = facts(weapon);
    const Vec3 feet = place_of(world, entity), direction = aim(world, feet, hero.facing, arms.reach);
    const Vec3 ahead = level_direction(Vec3{0}, direction);
    const float damage = arms.damage * strength_of_heroes(world);
    const bool ranged = weapon == Gear::crossbow || weapon == Gear::staff;

    hero.facing = ahead;
    hero.seconds_to_attack = special ? 0.5F : arms.seconds;
    if (special) hero.seconds_to_special = Hero::special_seconds;
    const std::string_view clip = special && weapon != Gear::crossbow ? "Spin" : ranged ? "Shoot" : "Swing";
    world.get<Animator>(entity).play(clip, {.fade_seconds = 0.04F,
                                            .speed = special ? 1 : 0.4F / arms.seconds,
                                            .loop = false,
                                            .restart = true,
                                            .layer = arms_layer});

    if (ranged) {
        const bool fire = weapon == Gear::staff;
        const int shots = special ? 11 : 1;
        const float spread = fire ? 2 * std::numbers::pi_v<float> / 11 : 0.13F;
        for (int shot = -shots / 2; shot <= shots / 2; ++shot)
            shoot(world, fire ? "prefabs/fireball.scene" : "prefabs/bolt.scene", feet,
                  turned(direction, spread * static_cast<float>(shot)), damage);
        world.send(Cue{fire ? Cue::Kind::fire : Cue::Kind::shoot, feet, ahead});
    } else if (special) {
        const float radius = 1.7F * arms.reach;
        hurt_around(world, Side::others, feet, radius, 2.2F * damage, 16);
        world.send(Cue{weapon == Gear::axe ? Cue::Kind::slam : Cue::Kind::whirl, feet, ahead * radius});
    } else {
        hurt_around(world, Side::others, feet, arms.reach, damage, 3 + arms.damage / 7, ahead);
        world.send(Cue{Cue::Kind::swing, feet, ahead * arms.reach});
    }
}

void recover(Hero& hero, Health& health, float seconds) {
    for (float* timer : {&hero.seconds_to_attack, &hero.seconds_to_dash, &hero.dash_seconds, &hero.safe_seconds})
        *timer = approach(*timer, 0.0F, seconds);
    hero.seconds_to_special = approach(hero.seconds_to_special, 0.0F, seconds * hero.times(&GearFacts::recharge));
    if (health.alive())
        health.lost = approach(health.lost, 0.0F, seconds * facts(hero.in(Slot::off_hand)).healing_per_second);
}

void move(World& world, Entity entity, const Input::Player& player) {
    const float seconds = world.resource<Time>().delta;
    auto& hero = world.get<Hero>(entity);
    auto& at = world.get<Transform>(entity);
    auto& body = world.get<Character>(entity);
    const Vec2 stick = player.vector("right", "forward");
    const Vec3 wish{stick.x, 0, -stick.y};
    const bool dashes = player.pressed("dash") && hero.seconds_to_dash == 0;
    if (glm::length(wish) > 0.1F && (dashes || hero.seconds_to_attack + hero.dash_seconds == 0))
        hero.facing = glm::normalize(wish);
    if (dashes) {
        hero.dash_seconds = 0.24F;
        hero.safe_seconds = 0.4F;
        hero.seconds_to_dash = 0.9F;
        world.send(Cue{Cue::Kind::dash, at.position, hero.facing});
    }
    const float speed = hero.speed * hero.times(&GearFacts::speed) * (hero.seconds_to_attack > 0 ? 0.7F : 1);
    body.walk = hero.dash_seconds > 0 ? hero.facing * hero.dash_speed : approach(body.walk, wish * speed, 90 * seconds);
    at.face(hero.facing, 0.025F, seconds);
}

void animate(World& world, Entity entity) {
    auto& animator = world.get<Animator>(entity);
    const float speed = glm::length(world.get<const Character>(entity).walk);
    if (animator.finished(arms_layer)) animator.stop(arms_layer, 0.1F);
    if (!world.get<const Health>(entity).alive()) {
        animator.play("Down", {.fade_seconds = 0.05F, .loop = false});
    } else if (world.get<const Hero>(entity).dash_seconds > 0) {
        animator.play("Dash", {.fade_seconds = 0.03F, .loop = false});
    } else if (speed > 0.5F) {
        animator.play("Run", {.fade_seconds = 0.1F, .speed = std::min(speed / 6, 1.3F)});
    } else {
        animator.play(world.single<const Quest>().won() ? "Cheer" : "Idle");
    }
}

void obey(World& world, Entity entity, const Input::Player& player) {
    auto& hero = world.get<Hero>(entity);
    auto& health = world.get<Health>(entity);
    recover(hero, health, world.resource<Time>().delta);
    equip(world.single<const Quest>(), hero, player);
    if (player.pressed("bag")) world.send(BagOpened{hero.player});
    if (!health.alive()) {
        world.get<Character>(entity).walk = Vec3{0};
        return;
    }
    if (player.pressed("drink") && hero.potions > 0 && health.lost > 0) {
        --hero.potions;
        health.lost = std::max(health.lost - potion_healing, 0.0F);
        world.send(Cue{Cue::Kind::drink, place_of(world, entity)});
    }
    move(world, entity, player);
    const bool special = (player.down("special") || player.pressed("special")) && hero.seconds_to_special == 0;
    if (special || ((player.down("attack") || player.pressed("attack")) && hero.seconds_to_attack == 0))
        attack(world, entity, special);
}

}  // namespace

void join_and_leave(World& world) {
    const auto& input = world.resource<const Input>();
    // A saved game may have heroes whose players are not here, and a new level has none.
    std::array<bool, most_players> has_hero{};
    world.each([&](Entity entity, const Hero& hero) {
        has_hero[hero.player] = true;
        if (!input.player(hero.player)) world.despawn(entity);
    });
    for (int player = 0; player < most_players; ++player) {
        if (input.player(player) && !has_hero[player]) spawn_hero(world, player);
    }
}

void steer_heroes(World& world) {
    const float most_health = 100 + health_per_level * static_cast<float>(world.single<const Quest>().level() - 1);
    for (const Entity entity : all_heroes(world)) {
        if (auto& health = world.get<Health>(entity); health.alive()) health.most = most_health;
        obey(world, entity, *world.resource<const Input>().player(world.get<const Hero>(entity).player));
        animate(world, entity);
    }
}

void revive_heroes(World& world) {
    constexpr float seconds_with_help = 2, seconds_alone = 15, seconds_to_return = 3;
    const float seconds = world.resource<Time>().delta;
    const std::vector<Target> standing = targets_on(world, Side::heroes);
    auto& quest = world.single<Quest>();
    const bool defeated = standing.empty() && world.count<Hero>() > 0;
    if (defeated && quest.seconds_since_defeat == 0) {
        ++quest.defeats;
        world.send(News{News::Kind::defeat});
    }
    quest.seconds_since_defeat = defeated ? quest.seconds_since_defeat + seconds : 0;
    const bool returning = quest.seconds_since_defeat > seconds_to_return;
    if (returning) world.each([](Monster& monster) { monster.awake = false; });

    world.each([&](Entity entity, Hero& hero, Health& health, ui::Nameplate& plate, const Transform& at) {
        const Target* helper = health.alive() ? nullptr : nearest_to(at.position, standing);
        if (helper)
            hero.revival +=
                seconds / (glm::distance(helper->position, at.position) < 2.5F ? seconds_with_help : seconds_alone);
        plate.bar = helper ? std::optional(hero.revival) : std::nullopt;
        if (hero.revival < 1 && !returning) return;
        hero.revival = 0;
        hero.safe_seconds = 2;
        hero.potions = std::max(hero.potions, returning ? 2 : 0);
        health.lost = returning ? 0 : health.most / 2;
        if (returning)
            teleport(world, entity,
                     Transform::at(starting_place(world) + Vec3{0.6F * static_cast<float>(hero.player), 0.3F, 0}));
        world.send(Cue{Cue::Kind::shrine, at.position});
    });
}

void dress_heroes(World& world) {
    world.each([&](Entity entity, Carried& carried, const Parent& parent) {
        const Gear gear = world.get<const Hero>(parent.entity).in(carried.slot);
        if (carried.shown != gear) world.add(entity, Model{facts(gear).model});
        carried.shown = gear;
    });
}

}  // namespace dungeon
