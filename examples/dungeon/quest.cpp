// The way through the level: rooms, gates, chests, shrines and what lies on the floor.
#include "rules.hpp"

namespace dungeon {
namespace {

bool any_within(std::span<const Target> heroes, Vec3 place, float distance) {
    const Target* nearest = nearest_to(place, heroes);
    return nearest && glm::distance(nearest->position, place) < distance;
}

bool is_in_cleared_room(const World& world, Vec3 place) {
    const Room* room = world.find<Room>(room_at(world, place));
    return !room || room->cleared();
}

void open_gate(World& world, Entity entity) {
    world.get<Gate>(entity).open = true;
    world.remove<Collider>(entity);
    world.resource<Tweens>().start(entity, Tween().by<Transform>("position.y", -2.55, 0.9F, Ease::in_out_quad));
    world.send(Cue{Cue::Kind::gate, place_of(world, entity)});
}

void open_chest(World& world, Entity entity) {
    world.get<Chest>(entity).open = true;
    world.get<Animator>(entity).move("Lid", {.rotation = exact::angle_axis(-1.9F, Vec3{1, 0, 0})}, 0.35F);
    const Chest chest = world.get<Chest>(entity);
    auto& quest = world.single<Quest>();
    if (chest.key) {
        ++quest.keys;
        world.send(News{News::Kind::key});
    }
    if (chest.gear != Gear::none && !std::ranges::contains(quest.gear, chest.gear)) {
        quest.gear.push_back(chest.gear);
        world.each([&](Hero& hero) {
            Gear& carried = hero.gear[std::to_underlying(facts(chest.gear).slot)];
            if (carried == Gear::none) carried = chest.gear;
        });
        world.send(News{News::Kind::gear, chest.gear});
    }
    world.send(Cue{Cue::Kind::chest, place_of(world, entity)});
    drop_loot(world, place_of(world, entity), chest.coins, 1);
}

void touch_shrine(World& world, Entity entity) {
    world.get<Shrine>(entity).touched = true;
    world.single<Quest>().checkpoint = world_transform(world, entity).point({0, 0, 1.8F});
    world.each([](Health& health, With<Hero>) { health.lost = 0; });
    world.send(Cue{Cue::Kind::shrine, place_of(world, entity)});
    world.send(News{News::Kind::checkpoint});
}

void give(World& world, Entity hero, Pickup::Kind kind, Vec3 place) {
    if (kind == Pickup::Kind::potion) {
        ++world.get<Hero>(hero).potions;
        return world.send(Cue{Cue::Kind::potion, place});
    }
    auto& quest = world.single<Quest>();
    const int level = quest.level();
    ++quest.gold;
    if (quest.level() > level) world.send(News{News::Kind::level});
    world.send(Cue{Cue::Kind::coin, place});
}

/// The place of the nearest entity with a `T` that `wanted` accepts.
template <class T, class Wanted>
std::optional<Vec3> nearest_place(const World& world, Vec3 from, Wanted wanted) {
    std::optional<Vec3> nearest;
    world.each([&](Entity entity, With<T>) {
        const Vec3 place = place_of(world, entity);
        if ((!nearest || glm::distance(place, from) < glm::distance(*nearest, from)) && wanted(entity, place))
            nearest = place;
    });
    return nearest;
}

}  // namespace

Entity room_at(const World& world, Vec3 point) {
    Entity found;
    world.each([&](Entity entity, const Room& room) {
        const Vec3 apart = glm::abs(point - place_of(world, entity));
        if (apart.x <= room.size.x / 2 && apart.z <= room.size.y / 2 && apart.y < 3) found = entity;
    });
    return found;
}

bool is_in_visited_room(const World& world, Vec3 place) {
    const Room* room = world.find<Room>(room_at(world, place));
    return room && room->visited;
}

Vec3 starting_place(const World& world) {
    Vec3 place{0};
    world.each([&](Entity entity, const Quest& quest) { place = quest.checkpoint.value_or(place_of(world, entity)); });
    return place;
}

void run_quest(World& world) {
    auto& scenes = world.resource<Scenes>();
    if (world.resource<const Input>().signalled(signals::restart)) or_throw(scenes.open(scenes.path()));

    auto& quest = world.single<Quest>();
    const bool won = world.count<Guardian>() == 0;
    if (won && !quest.won()) {
        world.send(News{News::Kind::victory});
        world.each(
            [&](Entity entity, const Health& health, With<Monster>) { hurt(world, entity, health.most, Vec3{0}); });
    }
    (won ? quest.seconds_since_victory : quest.seconds) += world.resource<Time>().delta;
}

void watch_rooms(World& world) {
    world.each([](Room& room) {
        room.occupied = false;
        room.guardians = 0;
    });
    for (const Target& hero : targets_on(world, Side::heroes)) {
        if (auto* room = world.find<Room>(room_at(world, hero.position))) room->visited = room->occupied = true;
    }
    world.each([&](Entity entity, With<Guardian>) {
        if (auto* room = world.find<Room>(room_at(world, place_of(world, entity)))) ++room->guardians;
    });
}

void open_gates_and_chests(World& world) {
    const std::vector<Target> heroes = targets_on(world, Side::heroes);
    world.each([&](Entity entity, const Gate& gate) {
        if (gate.open) return;
        int& keys = world.single<Quest>().keys;
        const Room* room = world.find<const Room>(gate.room);
        if (room ? !room->cleared() : keys == 0 || !any_within(heroes, place_of(world, entity), 3)) return;
        if (!room) --keys;
        open_gate(world, entity);
    });
    world.each([&](Entity entity, const Shrine& shrine) {
        if (!shrine.touched && any_within(heroes, place_of(world, entity), 3.5F)) touch_shrine(world, entity);
    });
    // Opening one spawns its loot, which has to be there at once.
    std::vector<Entity> opening;
    world.each([&](Entity entity, const Chest& chest) {
        const Vec3 place = place_of(world, entity);
        if (!chest.open && any_within(heroes, place, 2) && is_in_cleared_room(world, place)) opening.push_back(entity);
    });
    for (const Entity chest : opening) open_chest(world, chest);
}

void collect_pickups(World& world) {
    const float seconds = world.resource<Time>().delta;
    const std::vector<Target> heroes = targets_on(world, Side::heroes);
    const bool at_peace = !heroes.empty() && is_in_cleared_room(world, heroes.front().position);
    std::vector<Target> thirsty;
    world.each([&](Entity entity, Pickup& pickup, Transform& at) {
        const bool is_coin = pickup.kind == Pickup::Kind::coin;
        thirsty = heroes;
        if (!is_coin)
            std::erase_if(thirsty, [&](const Target& hero) {
                return world.get<const Hero>(hero.entity).potions >= Hero::most_potions;
            });
        const Target* hero = nearest_to(at.position, thirsty);
        const Vec3 way = hero ? hero->position + Vec3{0, 0.45F, 0} - at.position : Vec3{0};
        const float distance = glm::length(way);
        pickup.seconds += seconds;
        const bool drawn = hero && pickup.seconds > 0.5F && distance < (is_coin && at_peace ? 25.0F : 3.0F);
        pickup.velocity = damp(pickup.velocity, drawn ? way * (16 / std::max(distance, 0.1F)) : Vec3{0}, 0.1F, seconds);
        at.position += pickup.velocity * seconds;
        at.rotate_y(3 * seconds);
        if (!drawn || distance > 0.7F) return;
        give(world, hero->entity, pickup.kind, at.position);
        world.despawn(entity);
    });
}

Objective objective_from(const World& world, Vec3 position) {
    const auto& quest = world.single<Quest>();
    if (quest.won()) return {};
    const auto is_found = [&](Entity, Vec3 place) { return is_in_visited_room(world, place); };
    if (const std::optional<Vec3> nest = nearest_place<Nest>(world, position, is_found))
        return {text("Destroy the nests: {} left", world.get<Room>(room_at(world, *nest)).guardians), nest};
    if (const std::optional<Vec3> king = nearest_place<Guardian>(world, position, is_found))
        return {"Slay the Ember King", king};

    const auto is_untouched = [&](Entity shrine, Vec3 place) {
        return !world.get<Shrine>(shrine).touched && is_found(shrine, place);
    };
    if (const std::optional<Vec3> shrine = nearest_place<Shrine>(world, position, is_untouched))
        return {"Touch the shrine", shrine};
    const auto is_shut = [&](Entity chest, Vec3 place) {
        return !world.get<Chest>(chest).open && is_found(chest, place);
    };
    if (const std::optional<Vec3> chest = nearest_place<Chest>(world, position, is_shut))
        return {"Open the chest", chest};
    const auto can_be_unlocked = [&](Entity entity, Vec3) {
        return quest.keys > 0 && !world.get<Gate>(entity).open && !world.get<Gate>(entity).room;
    };
    if (const std::optional<Vec3> gate = nearest_place<Gate>(world, position, can_be_unlocked))
        return {"Unlock the golden gate", gate};

    Objective next;
    int first = std::numeric_limits<int>::max();
    world.each([&](Entity entity, const Room& room, const Name& name) {
        if (room.visited || room.order == 0 || room.order > first) return;
        first = room.order;
        next = {"Next room: " + name.text, place_of(world, entity)};
    });
    return next;
}

}  // namespace dungeon
