// When monsters rise, whom they go for, and how they attack. Their NavAgents find the way and surround.
#include <numbers>

#include "rules.hpp"

namespace dungeon {
namespace {

/// Nests and the king wait while there are this many.
constexpr std::size_t most_monsters = 320;

enum class RoyalAttack : std::uint8_t { slam, meteors, ring, summons };

/// Every other one is a slam.
RoyalAttack royal_attack(int number) {
    return number % 2 == 0 ? RoyalAttack::slam : static_cast<RoyalAttack>(1 + number / 2 % 3);
}

void raise_monster(World& world, std::string_view prefab, Vec3 near, float within) {
    if (world.count<Monster>() >= most_monsters) return;
    const Vec3 place =
        world.resource<Navigation>().mesh().random_point(world.resource<Random>(), near, within).value_or(near);
    const Entity entity = or_throw(world.resource<Scenes>().spawn(prefab, {.position = place, .scale = Vec3{0.2F}}));
    auto& monster = world.get<Monster>(entity);
    monster.awake = true;
    monster.seconds_to_move = 0.6F;
    monster.speed *= world.resource<Random>().between(0.85F, 1.15F);
    world.send(Cue{Cue::Kind::rise, place});
}

void mark_blast(World& world, Vec3 place, const Blast& blast) {
    world.add(or_throw(world.resource<Scenes>().spawn("prefabs/blast.scene", Transform::at(place))), blast);
}

/// An attack that begins or lands. They spawn things, so they are carried out after the query.
struct Move {
    Monster monster;
    Vec3 feet;
    Target hero;
    bool lands;

    Vec3 ahead() const { return level_direction(feet, hero.position); }
};

void cast_spell(World& world, const Move& move, RoyalAttack spell) {
    constexpr int bolts = 20, meteors = 6, skeletons = 16;
    auto& random = world.resource<Random>();
    if (spell == RoyalAttack::ring) {
        for (int bolt = 0; bolt < bolts; ++bolt)
            shoot(world, "prefabs/curse.scene", move.feet,
                  turned(move.ahead(), 2 * std::numbers::pi_v<float> * static_cast<float>(bolt) / bolts),
                  move.monster.damage / 2);
    }
    if (spell == RoyalAttack::summons) {
        for (int skeleton = 0; skeleton < skeletons; ++skeleton)
            raise_monster(world, "prefabs/skeleton.scene", move.feet, 9);
    }
    if (spell == RoyalAttack::meteors) {
        for (const Target& hero : targets_on(world, Side::heroes)) {
            for (int meteor = 0; meteor < meteors; ++meteor) {
                const auto later = static_cast<float>(meteor);
                const Vec3 place = hero.position + random.direction() * Vec3{1, 0, 1} * (1.4F * later);
                mark_blast(world, place, {2.1F, move.monster.damage * 0.6F, 1.1F + 0.18F * later});
            }
        }
    }
}

void carry_out(World& world, const Move& move) {
    using enum Monster::Attack;
    const Monster& monster = move.monster;
    const bool slams =
        monster.attack == slam || (monster.attack == royal && royal_attack(monster.attacks) == RoyalAttack::slam);
    if (slams) {
        const float radius = monster.reach * 0.95F;
        if (!move.lands)
            mark_blast(world, move.feet + move.ahead() * (0.7F * radius),
                       {radius, monster.damage, monster.wind_up_seconds});
    } else if (!move.lands) {
        if (monster.attack == royal) world.send(Cue{Cue::Kind::roar, move.feet});
    } else if (monster.attack == royal) {
        cast_spell(world, move, royal_attack(monster.attacks));
    } else if (monster.attack == bolt) {
        if (move.hero.position != move.feet)
            shoot(world, "prefabs/curse.scene", move.feet, glm::normalize(move.hero.position - move.feet),
                  monster.damage);
    } else if (glm::distance(move.feet, move.hero.position) < monster.reach + 0.3F) {
        hurt(world, move.hero.entity, monster.damage, move.ahead());
    }
}

/// Along the floor, as far as a wall.
void slide(const World& world, Monster& monster, const NavAgent& agent, Transform& at, float seconds) {
    if (monster.thrown == Vec3{0}) return;
    const Vec3 to = at.position + monster.thrown * seconds;
    const bool stopped = world.resource<Navigation>().mesh(agent.size).cast_ray(at.position, to).has_value();
    if (!stopped) at.position = to;
    monster.thrown = stopped ? Vec3{0} : approach(monster.thrown, Vec3{0}, 36 * seconds);
}

/// Counts down to its attacks, and returns the move that it makes in this tick, if any.
std::optional<Move> fight(const World& world, Monster& monster, Animator& animator, const Health& health, Vec3 feet,
                          const Target& hero) {
    const float seconds = world.resource<Time>().delta;
    if (monster.seconds_to_hit > 0) {
        monster.seconds_to_hit = approach(monster.seconds_to_hit, 0.0F, seconds);
        if (monster.seconds_to_hit > 0) return std::nullopt;
        const Move landing{monster, feet, hero, true};
        ++monster.attacks;
        return landing;
    }
    if (monster.seconds_to_move > 0 || monster.seconds_to_attack > 0) return std::nullopt;

    const bool is_king = monster.attack == Monster::Attack::royal;
    const bool in_reach = glm::distance(feet, hero.position) < monster.reach && in_sight(world, feet, hero.position);
    // A king who cannot catch anyone goes on to his next spell.
    if (is_king && !in_reach && royal_attack(monster.attacks) == RoyalAttack::slam) ++monster.attacks;
    if (!in_reach && !is_king) return std::nullopt;

    const bool casts = is_king && royal_attack(monster.attacks) != RoyalAttack::slam;
    const bool enraged = is_king && health.share() < 0.5F;
    monster.seconds_to_hit = monster.wind_up_seconds;
    monster.seconds_to_move = 1.35F * monster.wind_up_seconds;
    monster.seconds_to_attack = monster.seconds_to_move + monster.rest_seconds * (enraged ? 0.4F : 1);
    animator.play(casts ? "Cast" : "Attack", {.fade_seconds = 0.08F, .loop = false, .restart = true});
    return Move{monster, feet, hero, false};
}

}  // namespace

void run_nests(World& world) {
    std::vector<std::pair<std::string, Vec3>> due;
    world.each([&](Entity entity, Nest& nest) {
        const Vec3 place = place_of(world, entity);
        const Room* room = world.find<const Room>(room_at(world, place));
        if (!room || !room->occupied) return;
        nest.seconds_to_next -= world.resource<Time>().delta;
        if (nest.seconds_to_next > 0) return;
        nest.ambush = std::max(nest.ambush - 1, 0);
        nest.seconds_to_next = nest.ambush > 0 ? 0.07F : nest.seconds_between;
        due.emplace_back(nest.monster, place);
    });
    for (const auto& [prefab, place] : due) raise_monster(world, prefab, place, 5);
}

void run_monsters(World& world) {
    const float seconds = world.resource<Time>().delta;
    const std::vector<Target> heroes = targets_on(world, Side::heroes);
    std::vector<Move> moves;
    world.each([&](Monster& monster, NavAgent& agent, Animator& animator, Transform& at, const Health& health) {
        const Target* hero = nearest_to(at.position, heroes);
        const float distance = hero ? glm::distance(hero->position, at.position) : std::numeric_limits<float>::max();
        monster.awake = monster.awake || (distance < monster.sight && in_sight(world, at.position, hero->position));
        monster.seconds_to_move = approach(monster.seconds_to_move, 0.0F, seconds);
        monster.seconds_to_attack = approach(monster.seconds_to_attack, 0.0F, seconds);
        at.scale = approach(at.scale, Vec3{1}, 4 * seconds);
        slide(world, monster, agent, at, seconds);

        const bool hunts = monster.awake && hero;
        agent.target = hunts ? hero->entity : Entity{};
        const bool has_a_shot = hunts && monster.attack == Monster::Attack::bolt && distance < 0.8F * monster.reach &&
                                in_sight(world, at.position, hero->position);
        agent.speed = monster.seconds_to_move > 0 || has_a_shot ? 0.01F : monster.speed;
        if (has_a_shot) at.face(hero->position - at.position, 0.05F, seconds);
        if (hunts) {
            if (std::optional<Move> move = fight(world, monster, animator, health, at.position, *hero))
                moves.push_back(*move);
        }
        if (monster.seconds_to_move == 0 || monster.thrown != Vec3{0})
            animator.play(glm::length(agent.velocity) > 0.6F ? "Run" : "Idle");
    });
    for (const Move& move : moves) carry_out(world, move);
}

}  // namespace dungeon
