#include <gmock/gmock.h>
#include <governor/showcase.hpp>

#include "game.hpp"

namespace tactus::control {
namespace {

TEST(Steadiness, TheShowcaseDoesNotPumpOnAnyGpu) {
    for (const bool echo : {true, false}) {
        int undone = 0;
        for (unsigned seed = 1; const double slowdown : {0.9, 1.0, 1.05, 1.1, 1.2}) {
            const auto run =
                bench::showcase::play({.seed = seed++, .slowdown = slowdown, .workload_follows_level = echo});
            EXPECT_LT(run.late, 0.005) << slowdown;
            EXPECT_GT(run.quality, 0.94) << slowdown;
            undone += run.undone_upgrades;
        }
        EXPECT_LE(undone, echo ? 25 : 12);
    }
}

TEST(Steadiness, NothingOnTheGpuGoesUpWhileTheLoadClimbs) {
    for (const auto& [decision, raises, reason] : bench::showcase::play({.seconds = 7.5}).journal)
        EXPECT_FALSE(decision.frame > 300 && raises && !reason.starts_with("debris")) << reason;
}

TEST(Steadiness, ASlowFirstRunCostsTheOtherKnobsNothing) {
    for (const auto& entry : bench::showcase::play({.seconds = 8}).journal)
        EXPECT_NE(entry.decision.cause, Cause::cpu) << entry.reason;
}

TEST(Steadiness, EveryReasonAgreesWithItsMoveAndItsFigures) {
    for (const double slowdown : {1.0, 1.1, 1.5, 2.5}) {
        for (const auto& [decision, raises, reason] : bench::showcase::play({.slowdown = slowdown}).journal) {
            if (decision.cause == Cause::start) continue;
            const bool short_of_time = decision.cause == Cause::cpu || decision.cause == Cause::gpu;
            EXPECT_FALSE(raises && (short_of_time || decision.same_frame)) << reason;
            EXPECT_FALSE(!raises && decision.cause == Cause::room) << reason;
            EXPECT_FALSE(short_of_time && decision.predicted <= decision.available) << reason;
            EXPECT_FALSE(reason.contains("there is room") && decision.predicted > decision.available) << reason;
            EXPECT_FALSE(short_of_time && reason.contains("16.7 ms of 16.7")) << reason;
        }
    }
}

TEST(Steadiness, AnUpgradeBesideAFullProcessorNamesTheOneThatHasRoom) {
    Game game;
    game.add(ladder("resolution", 4, {0, 2}));
    game.other = {30, 1};
    game.tamper = [](auto&, FrameReport& report) { report.interval_ms = 0; };
    game.governor.pin(resolution, 0);
    game.play(1);
    game.governor.unpin(resolution);
    game.play(1);
    EXPECT_THAT(game.governor.explain(game.governor.journal().back()),
                testing::ContainsRegex("0 → 3: there is room, predicted 9\\.. ms of 16.7"));
}

TEST(Steadiness, AnUpgradeThatTheModelCannotLearnFromIsTriedEverMoreRarely) {
    Game game;
    game.add(ladder("resolution", 7, {0, 2}));
    // The top level's cost shows up as work that belongs to no knob.
    game.script = [&] { game.other.gpu_ms = game.level(resolution) == 6 ? 5 : 1; };
    game.play(60);
    const Game::Tally tally = game.play(120);
    EXPECT_LE(tally.changes, 8);
    EXPECT_LT(tally.late, 0.003 * tally.frames);
    EXPECT_GE(game.level(resolution), 5);
}

}  // namespace
}  // namespace tactus::control
