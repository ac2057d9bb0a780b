// One state has one future, however the simulation came to be in it.
#include <gmock/gmock.h>

#include <tactus/ecs/snapshot.hpp>
#include <tactus/frame/random.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/scene/name.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene_files/scenes.hpp>
#include <tactus/simulation/difference.hpp>

#include "pinned/rich_game.hpp"
#include "support/run_program.hpp"
#include "support/scratch_folder.hpp"
#include "support/trials.hpp"

namespace tactus::tests {
namespace {

using testing::HasSubstr;

std::string difference_between(RichGame& one, RichGame& other) {
    return state_difference(one.simulation->write().value(), "one", other.simulation->write().value(), "other")
        .value()
        .value_or("");
}

std::vector<std::uint64_t> hashes_of(std::uint64_t seed, std::uint64_t ticks) {
    RichGame game({RICH_GAME_ASSETS, seed});
    std::vector<std::uint64_t> hashes{game.simulation->hash()};
    while (hashes.size() <= ticks) {
        game.step();
        hashes.push_back(game.simulation->hash());
    }
    return hashes;
}

std::uint64_t seeds() { return static_cast<std::uint64_t>(trials(2)); }

/// As a frame without a tick, in which the world is posed and tidied.
void run_frame(RichGame& game) {
    auto& schedule = game.world.resource<Schedule>();
    game.world.dispatch_events();
    game.world.maintain();
    schedule.run();
    schedule.end_frame();
}

TEST(Futures, AreTheSameAfterRollingBackWrongGuesses) {
    for (std::uint64_t seed = 1; seed <= seeds(); ++seed) {
        const std::vector<std::uint64_t> truth = hashes_of(seed, 420);
        RichGame game({RICH_GAME_ASSETS, seed, true, static_cast<unsigned>(1 + seed % 2)});
        Simulation& simulation = *game.simulation;
        Random random(seed);
        for (std::uint64_t guess = 1; simulation.tick() < 400; ++guess) {
            const Simulation::State confirmed = simulation.capture();
            for (int ticks = random.integer(1, 9); ticks > 0; --ticks) {
                game.world.resource<Random>().bits();
                game.step(guess);
                if (random.chance(0.5F)) simulation.capture();
                if (random.chance(0.5F)) run_frame(game);
            }
            simulation.restore(confirmed);
            for (int ticks = random.integer(0, 9); ticks >= 0; --ticks) {
                ASSERT_EQ(simulation.hash(), truth[simulation.tick()])
                    << "seed " << seed << ", tick " << simulation.tick();
                game.step();
                if (random.chance(0.3F)) run_frame(game);
            }
        }
        run_frame(game);
        game.world.each([&](Entity child, const Parent& parent) {
            EXPECT_THAT(children(game.world, parent.entity), testing::Contains(child));
            EXPECT_LT(glm::distance(game.world.get<const Pose>(child).position(),
                                    drawn_transform(game.world, child).position()),
                      1e-3F);
        });
        EXPECT_THAT(game.log, testing::IsEmpty());
    }
}

TEST(Futures, AreTheSameFromStatesAndSnapshotsThatAreRestoredInAnyOrder) {
    for (std::uint64_t seed = 3; seed < 3 + seeds(); ++seed) {
        const std::vector<std::uint64_t> truth = hashes_of(seed, 400);
        RichGame game({RICH_GAME_ASSETS, seed});
        std::vector<Simulation::State> states;
        std::vector<Snapshot> snapshots;
        for (; states.size() < 390; game.step()) {
            if (states.size() % 8 == 0) snapshots.push_back(Snapshot::take(game.world).value());
            states.push_back(game.simulation->capture());
        }
        Random random(seed);
        for (int trial = 0; trial < 80; ++trial) {
            const auto start = static_cast<std::size_t>(random.integer(0, 389));
            // The State brings what the players held, which a Snapshot leaves.
            game.simulation->restore(states[trial % 4 == 0 ? start / 8 * 8 : start]);
            if (trial % 4 == 0) snapshots[start / 8].restore(game.world);
            game.run_to(game.simulation->tick() + 8);
            ASSERT_EQ(game.simulation->hash(), truth[game.simulation->tick()])
                << "seed " << seed << ", from tick " << start;
        }
    }
}

TEST(Futures, AreTheSameFromBytesThatAreWrittenAtAnyTick) {
    for (std::uint64_t seed = 5; seed < 5 + seeds(); ++seed) {
        const std::vector<std::uint64_t> truth = hashes_of(seed, 330);
        RichGame writer({RICH_GAME_ASSETS, seed});
        std::optional<RichGame> reader;
        for (std::uint64_t tick = 0; tick < 300; tick += 1 + tick % 7) {
            writer.run_to(tick);
            ASSERT_EQ(writer.simulation->hash(), truth[tick]) << "writing has changed the writer's future";
            // Some readers have just started, and the others are in the middle of another game.
            if (tick % 3 == 0) reader.emplace(RichGame::Options{RICH_GAME_ASSETS, 99});
            const Result<> read = reader->simulation->read(writer.simulation->write().value(), "bytes");
            ASSERT_TRUE(read) << read.error().message << " at tick " << tick;
            ASSERT_EQ(difference_between(writer, *reader), "") << "at tick " << tick;
            reader->run_to(tick + 12);
            ASSERT_EQ(reader->simulation->hash(), truth[tick + 12]) << "seed " << seed << ", from tick " << tick;
            for (int wrong = 0; wrong < 3; ++wrong) reader->step(1);
            run_frame(*reader);
        }
    }
}

TEST(Futures, AreTheSameInAnotherProcess) {
    const ScratchFolder folder;
    const std::string printed = run_program({TACTUS_PROGRAMS "/pinned_game", RICH_GAME_ASSETS, "--write"}).output;
    ASSERT_THAT(printed, testing::StartsWith("bytes "));
    write_file(folder / "state", printed.substr(6, printed.find('\n') - 6));
    const Outcome outcome =
        run_program({TACTUS_PROGRAMS "/pinned_game", RICH_GAME_ASSETS, "--replay=" + folder / "state"});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.output;
    EXPECT_THAT(outcome.output, HasSubstr("tick 3600 with physics"));
}

TEST(StateBytes, BringTheCosmeticPartOfTheSceneThatWasOpen) {
    RichGame writer({RICH_GAME_ASSETS}), reader({RICH_GAME_ASSETS});
    while (!find_named(writer.world, "Cellar lamp")) writer.step();
    ASSERT_TRUE(find_named(reader.world, "Yard sun"));
    ASSERT_TRUE(reader.simulation->read(writer.simulation->write().value(), "bytes"));
    EXPECT_TRUE(find_named(reader.world, "Cellar lamp"));
    EXPECT_FALSE(find_named(reader.world, "Yard sun"));
}

TEST(StateBytes, BringTheCosmeticPartsOfSpawnedInstancesOnce) {
    RichGame writer({RICH_GAME_ASSETS}), reader({RICH_GAME_ASSETS});
    auto& scenes = writer.world.resource<Scenes>();
    const Entity beacon = scenes.spawn("beacon.scene").value();
    writer.world.despawn(scenes.spawn("beacon.scene").value());
    const Simulation::State before = writer.simulation->capture();
    ASSERT_TRUE(scenes.spawn("beacon.scene"));
    writer.simulation->restore(before);
    const std::string bytes = writer.simulation->write().value();
    for (int time = 0; time < 2; ++time) {
        ASSERT_TRUE(reader.simulation->read(bytes, "bytes"));
        const Entity mast = find_named(reader.world, "Beacon mast"), lamp = find_named(reader.world, "Beacon lamp");
        ASSERT_THAT(children(reader.world, beacon), testing::ElementsAre(mast));
        EXPECT_THAT(children(reader.world, mast), testing::ElementsAre(lamp));
    }
    EXPECT_EQ(difference_between(writer, reader), "");
}

TEST(StateBytes, ThatAreCutOrChangedAreRefusedByNameAndChangeNothing) {
    RichGame writer({RICH_GAME_ASSETS, 1}), reader({RICH_GAME_ASSETS, 2}), twin({RICH_GAME_ASSETS, 2});
    writer.run_to(90);
    const std::string good = writer.simulation->write().value();
    Random random(1);
    int refusals = 0;
    for (int trial = 0; trial < 60; ++trial) {
        reader.step();
        twin.step();
        const Simulation::State before = reader.simulation->capture();
        std::string bad = good;
        const auto place = static_cast<std::size_t>(random.integer(0, static_cast<int>(good.size()) - 1));
        if (trial % 4 == 0) bad.resize(place);
        if (trial % 4 != 0) bad[place] = static_cast<char>(bad[place] ^ 0x41);
        const Result<> read = reader.simulation->read(bad, "late.state");
        if (read) reader.simulation->restore(before);
        if (!read) {
            ++refusals;
            EXPECT_THAT(read.error().message, testing::StartsWith("late.state: "));
        }
        ASSERT_EQ(reader.simulation->hash(), twin.simulation->hash());
    }
    EXPECT_GT(refusals, 30);
    EXPECT_EQ(difference_between(reader, twin), "");
    EXPECT_THAT(reader.simulation->read("TACTUSIN", "x").error().message, HasSubstr("not the state"));
    EXPECT_THAT(reader.simulation->read(std::string(good).replace(8, 1, "\x09"), "x").error().message,
                HasSubstr("version 9"));
    RichGame plain({.assets = RICH_GAME_ASSETS, .physics = false});
    EXPECT_THAT(plain.simulation->read(good, "x").error().message, HasSubstr(", which this game lacks"));
}

}  // namespace
}  // namespace tactus::tests
