// What a tick computes follows from the state, and not from what the world has been through.
#include "saves/saved_game.hpp"
#include "support/scene_text.hpp"

namespace tactus::tests {
namespace {

struct Ticket {
    int number = 0;
    std::uint64_t luck = 0;
    static constexpr bool simulated = true;
    TACTUS_REFLECT(Ticket, number, luck)
};
struct Stamped {
    TACTUS_REFLECT(Stamped)
};

void draw_lots(World& world) {
    auto& random = world.resource<Random>();
    world.each([&](Entity entity, Ticket& ticket) {
        ticket.luck += random.bits();
        if (random.chance(0.02F)) world.add(entity, Stamped{});
        if (random.chance(0.02F)) world.remove<Stamped>(entity);
        if (random.chance(0.003F)) world.despawn(entity);
    });
    if (random.chance(0.2F)) world.spawn(Ticket{1000 + static_cast<int>(world.resource<Time>().tick)}, Transform{});
}

std::vector<std::pair<int, std::uint64_t>> tickets_in_order(World& world) {
    std::vector<std::pair<int, std::uint64_t>> all;
    world.each([&](const Ticket& ticket, With<Simulated>) { all.emplace_back(ticket.number, ticket.luck); });
    return all;
}

void write_level(const ScratchFolder& folder, int count, const char* component) {
    std::string entities = R"({"id": 1, "Transform": {"position": [0, -1, 0], "scale": [40, 1, 40]}, "Collider": {}})";
    for (int i = 0; i < count; ++i) {
        entities += text(R"(, {{"id": {}, "Transform": {{"position": [{}, {}, {}]}}, "Ticket": {{"number": {}}}{}}})",
                         i + 2, i % 3 * 0.7, 1 + i * 0.6, i % 4 * 0.3, i, component);
    }
    write_file(folder / "level.scene", scene_of(entities));
}

std::vector<float> where_crates_end(GameRun& game) {
    game.run(200);
    std::vector<float> numbers;
    game.world().each([&](const Transform& at, With<Body>) {
        numbers.insert(numbers.end(), {at.position.x, at.position.y, at.rotation.w});
    });
    EXPECT_GT(numbers.size(), 30U);
    return numbers;
}

TEST(Order, OfQueriesDoesNotDependOnWhichSetOfComponentsCameFirst) {
    const auto order_after = [](bool stamped_first) {
        World world;
        for (const bool stamped : {stamped_first, !stamped_first}) {
            if (stamped) world.spawn(Ticket{1}, Stamped{});
            if (!stamped) world.spawn(Ticket{2});
        }
        return tickets_in_order(world);
    };
    EXPECT_EQ(order_after(true), order_after(false));
}

TEST(Order, OfIdsDoesNotDependOnTheOrderOfDespawning) {
    const auto next_ids = [](std::initializer_list<int> despawned) {
        World world;
        std::array<Entity, 5> entities;
        for (Entity& entity : entities) entity = world.spawn(Ticket{});
        for (const int i : despawned) world.despawn(entities[i]);
        return std::array{world.spawn(Ticket{}), world.spawn(Ticket{}), world.spawn(Ticket{})};
    };
    EXPECT_EQ(next_ids({0, 3, 2}), next_ids({2, 0, 3}));
}

TEST(Order, OfBodiesLetsALevelOfFallingCratesEndTheSameEachTimeThatItIsOpened) {
    const ScratchFolder folder;
    write_level(folder, 40, R"(, "Body": {})");
    GameRun game(folder, [](World& world) { or_throw(world.resource<Scenes>().open("level.scene")); });
    const std::vector<float> first = where_crates_end(game);
    for (int again = 0; again < 2; ++again) {
        or_throw(game.world().resource<Scenes>().open("level.scene"));
        game.run(37);
        or_throw(game.world().resource<Scenes>().open("level.scene"));
        EXPECT_EQ(where_crates_end(game), first);
    }
}

TEST(Order, GivesASavedGameOneFutureEachTimeThatItIsLoadedInAnyRun) {
    const ScratchFolder folder;
    write_level(folder, 40, R"(, "Body": {})");
    const auto future_of = [](GameRun& game) {
        or_throw(game.world().resource<Scenes>().load_game("slot"));
        return std::pair{where_crates_end(game), game.world().state_hash()};
    };
    GameRun game(folder, [](World& world) { or_throw(world.resource<Scenes>().open("level.scene")); }, draw_lots);
    game.run(50);
    or_throw(game.world().resource<Scenes>().save_game("slot", Saving::blocking));
    game.run(20);
    const auto first = future_of(game);
    EXPECT_EQ(future_of(game), first);
    GameRun later(folder, {}, draw_lots);
    EXPECT_EQ(future_of(later), first);
}

TEST(Order, OfQueriesOutlastsASavedGameSoThatRandomNumbersGoToTheSameEntities) {
    const ScratchFolder folder;
    write_level(folder, 1500, "");
    GameRun game(folder, [](World& world) { or_throw(world.resource<Scenes>().open("level.scene")); }, draw_lots);
    game.run(40);
    or_throw(game.world().resource<Scenes>().save_game("slot", Saving::blocking));
    game.run(30);
    GameRun later(folder, [](World& world) { or_throw(world.resource<Scenes>().load_game("slot")); }, draw_lots);
    later.run(30);
    EXPECT_EQ(tickets_in_order(later.world()), tickets_in_order(game.world()));
}

TEST(LoadedGames, SendNoneOfTheEventsThatHooksSendForTheLoadsOwnSpawnsAndDespawns) {
    const ScratchFolder folder;
    int heard = 0;
    GameRun game(folder, [&](World& world) {
        const auto tell = [](World& all, Entity entity) { all.send(entity); };
        world.add_hooks<Ticket>({.added = tell, .removing = tell});
        world.subscribe<Entity>([&](World&, Entity) { ++heard; });
        world.spawn(Ticket{});
    });
    or_throw(game.world().resource<Scenes>().save_game("slot", Saving::blocking));
    or_throw(game.world().resource<Scenes>().load_game("slot"));
    game.world().spawn(Ticket{});
    game.run(2);
    EXPECT_EQ(heard, 2);
}

}  // namespace
}  // namespace tactus::tests
