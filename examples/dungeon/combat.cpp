// Damage, and what deals it: blows, projectiles and blasts.
#include "rules.hpp"

namespace dungeon {
namespace {

constexpr float flash_seconds = 0.12F;

/// A crowd's blows would otherwise all land at once.
constexpr float safe_seconds_after_a_hit = 0.22F;

/// True when it has come to its end.
bool strike_along(World& world, Projectile& shot, Vec3 position, Vec3 direction, std::span<const Target> targets) {
    for (const Target& target : targets) {
        const bool touches = glm::distance(target.position + chest_high, position) < target.radius + 0.4F;
        if (!touches || std::ranges::contains(shot.struck, target.entity)) continue;
        shot.struck.push_back(target.entity);
        if (shot.splash == 0) hurt(world, target.entity, shot.damage, direction * 3.0F);
        if (std::ssize(shot.struck) >= shot.pierces) return true;
    }
    return false;
}

void destroy(World& world, Entity entity, const Health& health) {
    auto& random = world.resource<Random>();
    const Vec3 position = place_of(world, entity);
    const int coins = static_cast<int>(health.coins + random.between(0, 1));
    drop_loot(world, position, coins, random.chance(health.potion_chance) ? 1 : 0);
    if (world.has<Monster>(entity)) ++world.single<Quest>().kills;
    world.send(Cue{health.remains, position, {0, 0, health.radius}});
    world.despawn(entity);
}

}  // namespace

std::vector<Target> targets_on(const World& world, Side side) {
    std::vector<Target> targets;
    world.each([&](Entity entity, const Health& health, const Hero* hero) {
        if (health.alive() && (hero != nullptr) == (side == Side::heroes))
            targets.push_back({entity, place_of(world, entity), health.radius});
    });
    return targets;
}

const Target* nearest_to(Vec3 position, std::span<const Target> targets) {
    const auto nearest = std::ranges::min_element(
        targets, {}, [&](const Target& target) { return glm::distance(target.position, position); });
    return nearest == targets.end() ? nullptr : &*nearest;
}

bool in_sight(const World& world, Vec3 feet, Vec3 other_feet) {
    const float distance = glm::distance(feet, other_feet);
    return distance < 0.1F ||
           !world.resource<Physics>().cast_ray(feet + chest_high, other_feet - feet, distance, {.layers = stone_layer});
}

void hurt(World& world, Entity entity, float damage, Vec3 push) {
    auto& health = world.get<Health>(entity);
    auto* hero = world.find<Hero>(entity);
    if (!health.alive() || (hero && hero->safe_seconds > 0)) return;
    if (hero) {
        damage *= hero->times(&GearFacts::damage_taken);
        hero->safe_seconds = safe_seconds_after_a_hit;
    }
    if (auto* monster = world.find<Monster>(entity)) {
        monster->awake = true;
        if (monster->recoil > 0) {
            monster->thrown = push * monster->recoil;
            monster->seconds_to_hit = 0;
            monster->seconds_to_move = 0.25F;
        }
    }
    health.lost = std::min(health.lost + damage, health.most);
    health.flash_seconds = flash_seconds;
    world.send(Cue{hero ? Cue::Kind::hurt : Cue::Kind::hit, place_of(world, entity), push});
}

void hurt_around(World& world, Side side, Vec3 centre, float radius, float damage, float push,
                 std::optional<Vec3> facing) {
    for (const Target& target : targets_on(world, side)) {
        const float distance = glm::distance(target.position, centre);
        if (distance > radius + target.radius) continue;
        const Vec3 outwards = level_direction(centre, target.position);
        const bool behind = facing && distance > 0.7F && glm::dot(outwards, *facing) < 0.1F;
        if (!behind && in_sight(world, centre, target.position)) hurt(world, target.entity, damage, outwards * push);
    }
}

void shoot(World& world, std::string_view prefab, Vec3 feet, Vec3 direction, float damage) {
    const Vec3 start = feet + chest_high;
    // A model's front is +Z, and `looking_at` points -Z.
    const Entity shot =
        or_throw(world.resource<Scenes>().spawn(prefab, Transform::looking_at(start, start - direction)));
    world.get<Projectile>(shot).damage = damage;
}

void drop_loot(World& world, Vec3 position, int coins, int potions) {
    auto& random = world.resource<Random>();
    for (int i = 0; i < coins + potions; ++i) {
        const std::string_view prefab = i < coins ? "prefabs/coin.scene" : "prefabs/potion.scene";
        const Entity pickup =
            or_throw(world.resource<Scenes>().spawn(prefab, Transform::at(position + Vec3{0, 0.45F, 0})));
        world.get<Pickup>(pickup).velocity = random.direction() * Vec3{1, 0, 1} * (coins > 3 ? 9.0F : 3.0F);
    }
}

void fly_projectiles(World& world) {
    if (world.count<Projectile>() == 0) return;
    const float seconds = world.resource<Time>().delta;
    const std::vector<Target> heroes = targets_on(world, Side::heroes), others = targets_on(world, Side::others);
    world.each([&](Entity entity, Projectile& shot, Transform& at) {
        const Vec3 direction = at.front();
        const std::optional<Hit> wall =
            world.resource<Physics>().cast_ray(at.position, direction, shot.speed * seconds, {.layers = stone_layer});
        if (!wall) at.position += direction * (shot.speed * seconds);
        shot.seconds -= seconds;
        const bool spent = strike_along(world, shot, at.position, direction, shot.hostile ? heroes : others);
        if (!wall && !spent && shot.seconds > 0) return;

        const Vec3 feet = at.position - chest_high;
        if (shot.splash > 0)
            hurt_around(world, shot.hostile ? Side::heroes : Side::others, feet, shot.splash, shot.damage, 6);
        world.send(Cue{shot.splash > 0 ? Cue::Kind::burst : Cue::Kind::spark, feet, direction * shot.splash});
        world.despawn(entity);
    });
}

void burn_fuses(World& world) {
    world.each([&](Entity entity, Blast& blast, ProjectedDecal& mark, const Transform& at) {
        blast.seconds += world.resource<Time>().delta;
        mark.size = {2 * blast.radius, 1, 2 * blast.radius};
        mark.glow = 1 + 5 * blast.seconds / blast.fuse_seconds;
        if (blast.seconds < blast.fuse_seconds) return;
        hurt_around(world, Side::heroes, at.position, blast.radius - 0.3F, blast.damage, 1);
        world.send(Cue{Cue::Kind::slam, at.position, {0, 0, blast.radius}});
        world.despawn(entity);
    });
}

void settle_wounds(World& world) {
    const float seconds = world.resource<Time>().delta;
    // Only what has been hurt is taken for writing, so that a rollback need not copy the rest.
    std::vector<Entity> wounded;
    world.each([&](Entity entity, const Health& health) {
        if (health.flash_seconds > 0) wounded.push_back(entity);
    });
    for (const Entity entity : wounded) {
        auto& health = world.get<Health>(entity);
        health.flash_seconds = approach(health.flash_seconds, 0.0F, seconds);
        const bool is_hero = world.has<Hero>(entity);
        const Vec3 flash =
            is_hero ? Vec3{2, 0.1F, 0.05F} : Vec3{1, 0.8F, 0.6F} / (1 + 3 * health.radius * health.radius);
        world.get<Material>(entity).emission = flash * (health.flash_seconds / flash_seconds);
        if (auto* plate = world.find<ui::Nameplate>(entity); plate && !is_hero) plate->bar = health.share();
        if (!health.alive() && !is_hero) destroy(world, entity, Health(health));
    }
}

}  // namespace dungeon
