// Meshes and crowds as part of the simulation's state.
#include <gmock/gmock.h>

#include <tactus/assets/import/cook.hpp>
#include <tactus/core/user_folder.hpp>
#include <tactus/ecs/snapshot.hpp>

#include "support/nav_levels.hpp"
#include "support/scratch_folder.hpp"

namespace tactus::tests {
namespace {

std::vector<std::array<Vec3, 4>> polygons_of(const NavMesh& mesh) {
    std::vector<std::array<Vec3, 4>> all;
    mesh.each_polygon([&](const std::array<Vec3, 4>& corners, float) { all.push_back(corners); });
    return all;
}

/// A crowd in a level whose walls, areas and links come, go and move faster than its tiles are rebuilt.
struct RestlessGame : NavGame {
    explicit RestlessGame(Options options = {}) : NavGame((options.settings.tiles_per_tick = 1, options)) {
        build(generated_level(2, 7).shapes);
        world.spawn(Transform::at({16, 1, 16}), Collider::box({9, 2, 0.3F}),
                    Body{.motion = Motion::kinematic, .angular_velocity = {0, 1, 0}});
        for (int i = 0; i < 80; ++i) {
            const Entity agent = world.spawn(Transform::at({1 + i % 30, 0, 1 + i / 30}), NavAgent{});
            if (i % 4 == 0) world.add(agent, Character{.radius = i % 8 == 0 ? 0.3F : 0.4F});
        }
        each_tick = [this] { stir(); };
    }

    void stir() {
        auto& random = world.resource<Random>();
        const auto somewhere = [&] { return Vec3{random.between(1, 31), 0, random.between(1, 31)}; };
        world.each([&](NavAgent& agent) {
            if (random.chance(0.02F)) agent.go_to(random.chance(0.5F) ? Vec3{30, 0, 30} : somewhere());
        });
        world.each([&](Entity entity, With<UntilNextScene>) {
            if (random.chance(0.05F)) world.despawn(entity);
        });
        const float luck = random.between(0, 1);
        const Transform at = Transform::at(somewhere());
        if (luck < 0.1F) world.spawn(at, UntilNextScene{}, Collider::box({1, 3, 6}));
        if (luck > 0.95F) world.spawn(at, UntilNextScene{}, NavArea{.size = Vec3{5}, .blocked = luck > 0.98F});
        if (luck > 0.5F && luck < 0.55F) world.spawn(at, UntilNextScene{}, NavLink{.to = {3, 0, 3}, .cost = 1});
    }

    std::vector<std::uint64_t> future(int ticks) {
        std::vector<std::uint64_t> hashes(ticks);
        for (std::uint64_t& hash : hashes) {
            run(1);
            hash = simulation().hash();
        }
        return hashes;
    }
};

TEST(NavTiles, AreRebuiltAFewInATickAndEndAsIfBuiltAfresh) {
    const NavLevel level = generated_level(4, 1);
    NavGame game, fresh;
    game.build(level.shapes);
    game.each_tick = [&] { game.mesh(); };
    game.run(1);
    const Shape wall = Shape::box({60, 2, 0.3F}).at({32, 1, 20});
    game.build({wall});
    const std::uint64_t before = game.simulation().hash();
    for (const std::size_t left : {8, 6, 4, 2, 0}) {
        EXPECT_EQ(game.navigation().pending_tiles(), left);
        game.run(1);
    }
    EXPECT_NE(game.simulation().hash(), before);

    fresh.build({wall});
    fresh.build({level.shapes.rbegin(), level.shapes.rend()});
    EXPECT_EQ(polygons_of(game.mesh()), polygons_of(fresh.mesh()));
}

TEST(NavTiles, OfANewLevelAreThereAtOnce) {
    NavGame game;
    const Entity old_floor = game.floor(60, 60);
    game.each_tick = [&] { game.mesh(); };
    game.run(1);
    game.each_tick = [&] {
        game.world.despawn(old_floor);
        game.box({100, 4.5F, 0}, {60, 1, 60});
        EXPECT_EQ(game.mesh().nearest({100, 0, 0}), Vec3(100, 5, 0));
        EXPECT_GT(game.mesh().nearest({0, 0, 0})->x, 70);
    };
    game.run(1);
}

TEST(NavState, IsTheSameOnAnyThreadsWhateverFramesAsk) {
    RestlessGame plain, busy({.threads = 4});
    for (int tick = 0; tick < 120; ++tick) {
        busy.mesh({.radius = tick % 2 == 0 ? 0.3F : 0.7F}).path({1, 0, 1}, {30, 0, 30});
        ASSERT_EQ(plain.future(1), busy.future(1)) << tick;
    }
}

TEST(NavState, HasOneFutureAfterARollbackASnapshotOrBytes) {
    RestlessGame game, reader;
    for (const int ticks : {0, 1, 37}) {
        game.run(ticks);
        EXPECT_EQ(game.navigation().pending_tiles() != 0, ticks != 0);
        const Simulation::State state = game.simulation().capture();
        const Snapshot snapshot = Snapshot::take(game.world).value();
        const std::string bytes = game.simulation().write().value();
        const std::vector<std::uint64_t> future = game.future(25);
        game.simulation().restore(state);
        EXPECT_EQ(game.future(25), future);
        snapshot.restore(game.world);
        EXPECT_EQ(game.future(25), future);
        ASSERT_EQ(reader.simulation().read(bytes, "state").error_or(Error{}).message, "");
        EXPECT_EQ(reader.future(25), future);
    }
}

TEST(NavState, HasOneFutureEachTimeThatASavedGameIsLoaded) {
    const ScratchFolder folder;
    const NavGame::Options options{.provide = [&](Services& services) { services.provide<UserFolder>(folder.path); }};
    RestlessGame game(options), other(options);
    game.run(50);
    const auto agents_of = [](NavGame& one) {
        std::vector<std::tuple<Vec3, float, std::size_t>> all;
        one.world.each([&](const NavAgent& agent, const Transform& at) {
            all.emplace_back(at.position, agent.distance, agent.path.corners.size());
        });
        return all;
    };
    const auto saved = agents_of(game);
    game.world.resource<Scenes>().save_game("1", Saving::blocking).value();
    game.run(20);
    for (RestlessGame* each : {&game, &other}) {
        each->world.resource<Scenes>().load_game("1").value();
        EXPECT_EQ(agents_of(*each), saved);
        each->run(30);
    }
    EXPECT_EQ(agents_of(game), agents_of(other));
}

TEST(BakedTiles, AreUsedWhereTheLevelIsTheSameAndAreChecked) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path / "assets" / Navigation::baked_asset;
    std::filesystem::create_directories(file.parent_path());
    const NavLevel level = generated_level(3, 1);
    NavGame baker;
    EXPECT_THAT(baker.navigation().bake(file).error().message, testing::HasSubstr("none to bake"));
    baker.build(level.shapes);
    baker.mesh();
    baker.navigation().bake(file).value();
    const std::size_t all_tiles = baker.navigation().built_tiles();
    baker.box({4, 1, 4}, {1, 2, 1});

    const auto play = [&](const std::filesystem::path& root) {
        NavGame game({.assets = {.root = root, .watch = false}});
        game.build(level.shapes);
        game.box({4, 1, 4}, {1, 2, 1});
        EXPECT_EQ(polygons_of(game.mesh()), polygons_of(baker.mesh()));
        return std::pair(game.navigation().built_tiles(), game.log);
    };
    using testing::Pair;
    Workers workers(1);
    cook_pack(file.parent_path(), folder.path / "assets.pack", workers, baker.services.get<Log>()).value();
    EXPECT_THAT(play(file.parent_path()), Pair(1U, testing::IsEmpty()));
    EXPECT_THAT(play(folder.path / "assets.pack"), Pair(1U, testing::IsEmpty()));

    std::string bytes = read_file(file);
    bytes[bytes.size() / 2] ^= 1;
    write_file(file, bytes);
    EXPECT_THAT(
        play(file.parent_path()),
        Pair(all_tiles, testing::ElementsAre(testing::HasSubstr("navigation.mesh is not used: it is damaged"))));
    EXPECT_THAT(baker.navigation().bake(file).error().message, testing::HasSubstr("navigation.mesh: it is damaged"));
}

}  // namespace
}  // namespace tactus::tests
