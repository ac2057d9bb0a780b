#include <random>

// What real machines do that costs alone do not show: hitches, clocks, cuts and ticks.

#include <gmock/gmock.h>
#include <governor/town.hpp>

#include "game.hpp"

namespace tactus::control {
namespace {

using testing::ElementsAre;

TEST(Hitches, TeachNothingWhereverTheyLandAndNeverLowerTheRate) {
    for (const double rate : {60.0, 120.0}) {
        Game game({.frame_rate = rate});
        game.slowdown = {60 / rate, 60 / rate};
        game.add_usual_knobs();
        game.play(5);
        int frames_left = 0, place = 0;
        game.tamper = [&](std::vector<Sample>& samples, FrameReport& report) {
            if (frames_left == 0) return;
            --frames_left;
            const std::array times{&report.other.cpu_ms, &report.other.gpu_ms, &samples[crowd].cost.cpu_ms,
                                   &samples[resolution].cost.gpu_ms};
            *times[place] += std::uniform_real_distribution<double>(30, 200)(game.random);
        };
        for (int hitch = 0; hitch < 24; ++hitch) {
            place = hitch % 4;
            // Outside the knobs there is nothing to save, so even a burst is no reason to move.
            frames_left = place < 2 ? 1 + hitch / 8 : 1;
            EXPECT_EQ(game.play(0.5).changes, 0) << rate << ' ' << hitch;
            EXPECT_EQ(game.governor.budget().rate_divisor, 1) << rate << ' ' << hitch;
            EXPECT_NEAR(game.governor.budget().predicted.cpu_ms * rate / 60, 15, 0.3) << rate << ' ' << hitch;
        }
    }
}

TEST(Hitches, OneInTheFirstFrameIsForgotten) {
    Game game;
    game.add_usual_knobs();
    game.other.cpu_ms = 900;
    game.play_frames(1);
    game.other.cpu_ms = 1;
    game.script = [&] { EXPECT_EQ(game.governor.budget().rate_divisor, 1); };
    game.play_frames(15);
    EXPECT_THAT(game.governor.levels(), testing::Each(testing::Ge(5)));
}

TEST(Hitches, TheTicksThatCatchUpChangeNothing) {
    Game game;
    game.add(ladder("crowd", 10, {1, 0}));
    game.add_ticks(6);
    game.vsync = false;
    game.play(3);
    game.other.cpu_ms = 120;
    int changes = game.play_frames(1).changes;
    game.other.cpu_ms = 1;
    changes += game.play(3).changes;
    EXPECT_EQ(changes, 0);
    EXPECT_EQ(game.governor.budget().rate_divisor, 1);
}

/// The top levels take 13 ms at the highest clock.
void add_gpu_knobs(Game& game) {
    game.add(ladder("resolution", 8, {0, 1}));
    game.add(ladder("shadows", 4, {0, 0.7}));
    game.add(ladder("post", 3, {0, 0.4}));
    game.vsync = false;
}

TEST(GpuClock, TheRoomThatADriverHidesIsFound) {
    bench::ClockPolicy cold = bench::intel_policy, slow = cold, sinking = bench::nvidia_policy;
    cold.first_clock = sinking.first_clock = 0.3;
    slow = {.least_clock = 0.3, .raise_window_ms = 100, .lower_window_ms = 100};
    for (int index = 0; const bench::ClockPolicy& policy : {bench::intel_policy, cold, slow, sinking}) {
        for (const double noise : {0.005, 0.02}) {
            Game game;
            add_gpu_knobs(game);
            game.noise = noise;
            game.driver = bench::GpuDriver(policy);
            game.play(10);
            const Game::Tally tally = game.play(20);
            EXPECT_THAT(game.governor.levels(), ElementsAre(7, 3, 2)) << index << ' ' << noise;
            EXPECT_LE(tally.changes, 2) << index << ' ' << noise;
            EXPECT_LE(tally.late, 0.005 * tally.frames) << index << ' ' << noise;
        }
        ++index;
    }
}

TEST(GpuClock, AGpuThatHasReallySlowedIsNotPushed) {
    Game game;
    add_gpu_knobs(game);
    game.slowdown.gpu_ms = 0.7;
    game.play(3);
    game.script = [&] { game.slowdown.gpu_ms = std::min(game.slowdown.gpu_ms * 1.002, 2.0); };
    const Game::Tally tally = game.play(90);
    EXPECT_LE(tally.late, 0.004 * tally.frames);
    EXPECT_GT(game.last_cost.gpu_ms, 14);
}

TEST(GpuClock, IsNotProbedIfTheCallerKnowsTheDriver) {
    const auto fullest_frame_ms = [](bool probes) {
        Game game({.probes_clock = probes});
        game.add(ladder("resolution", 30, {0, 0.2}));
        game.other.gpu_ms = 12;
        game.noise = 0.002;
        double fullest = 0;
        game.play(1);
        game.script = [&] { fullest = std::max(fullest, game.last_cost.gpu_ms); };
        game.play(5);
        return fullest;
    };
    EXPECT_GT(fullest_frame_ms(true), 15.95);
    EXPECT_LT(fullest_frame_ms(false), 15.95);
}

TEST(Cuts, CostAtMostOneLateFrameAndSeldomDipMoreThanAStep) {
    for (unsigned seed = 1; const double slowdown : {0.85, 1.0, 1.15}) {
        const auto run = bench::town::play({.seed = seed++, .slowdown = slowdown, .clock_sinks = false});
        ASSERT_EQ(run.cuts.size(), 15U);
        // From the fourth on, each view has been seen.
        int deeper_dips = 0;
        for (const bench::town::Cut& cut : std::span(run.cuts).subspan(3)) {
            EXPECT_LE(cut.late_frames, 1) << slowdown;
            EXPECT_LE(cut.dip, 2) << slowdown;
            deeper_dips += cut.dip > 1 ? 1 : 0;
        }
        EXPECT_LE(deeper_dips, 1) << slowdown;
        EXPECT_LE(run.late, 0.003) << slowdown;
    }
}

TEST(Cuts, AreOnTimeWhileTheClockIsStillLow) {
    for (unsigned seed = 1; seed <= 3; ++seed) EXPECT_LE(bench::town::play({.seed = seed}).late, 0.003) << seed;
}

TEST(Cuts, AViewThatWasSeenBeforeIsPricedAsItWas) {
    Game game;
    game.add(ladder("resolution", 10, {0, 1}));
    // The second view costs far more than its workload says, and the third less.
    const auto look = [&](int view) {
        game.workloads[0].first = std::array{1.0, 2.0, 3.0}[view];
        game.knobs[0] = ladder("resolution", 10, {0, std::array{1.0, 1.6, 0.6}[view]});
        return game.play(2);
    };
    for (int view = 0; view < 3; ++view) look(view);
    for (int round = 0; round < 6; ++round) EXPECT_EQ(look(round % 3).late, 0) << round;
}

TEST(Cuts, AWorkloadThatArrivesLateDoesNotCountTwice) {
    Game game;
    game.add(ladder("resolution", 10, {0, 1.4}));
    game.play(3);
    // The cost triples now, and the workload says so two frames on.
    game.knobs[0] = ladder("resolution", 10, {0, 3 * 1.4});
    game.play_frames(2);
    game.knobs[0] = ladder("resolution", 10, {0, 1.4});
    game.workloads[0].first = 3;
    game.play_frames(1);
    game.script = [&] { EXPECT_EQ(game.level(0), 2); };
    EXPECT_EQ(game.play(2).late, 0);
}

TEST(Ticks, LevelsFitTheFramesThatHaveOne) {
    for (const bool stated : {true, false}) {
        Game game({.frame_rate = 120});
        game.vsync = false;
        game.add(ladder("crowd", 10, {0.6, 0}));
        if (stated) game.add_ticks(3);
        int frame = 0;
        if (!stated) game.script = [&] { game.other.cpu_ms = ++frame % 2 == 0 ? 4 : 1; };
        game.play(3);
        const Game::Tally tally = game.play(10);
        EXPECT_EQ(tally.changes + tally.late, 0) << stated;
        EXPECT_EQ(game.level(0), 5) << stated;
        EXPECT_EQ(game.governor.budget().rate_divisor, 1) << stated;
    }
}

TEST(Ticks, ThatRuleOutTheTargetCostRateAndNotQuality) {
    for (const auto& [target, held] : {std::pair(120.0, 60.0), {144.0, 72.0}, {240.0, 80.0}}) {
        Game game({.frame_rate = target});
        game.vsync = false;
        game.add(ladder("resolution", 5, {0, 2}));
        game.add(ladder("crowd", 3, {0.5, 0}));
        game.add_ticks(8);
        const Game::Tally start = game.play(1);
        EXPECT_LE(start.late, 14) << target;
        const Game::Tally tally = game.play(20);
        EXPECT_EQ(tally.changes + tally.late, 0) << target;
        EXPECT_NEAR(1000 / game.governor.budget().frame_ms, held, 1e-6);
        EXPECT_THAT(game.governor.levels(), ElementsAre(4, 2, 0)) << target;
    }
}

TEST(Ticks, ALowerRateIsLeftThoughItsFramesHaveMoreOfThem) {
    Game game;
    game.add(ladder("crowd", 3, {0.5, 0}));
    game.add_ticks(9);
    game.other.cpu_ms = 12;
    game.play(3);
    EXPECT_EQ(game.governor.budget().rate_divisor, 2);
    game.other.cpu_ms = 1;
    game.play(3);
    EXPECT_EQ(game.governor.budget().rate_divisor, 1);
}

TEST(Rate, ACallerThatDoesNotPaceLetsTheGpuUseTheTimeThatTheCpuTakes) {
    Game game({.paced = false});
    game.vsync = false;
    game.add_usual_knobs();
    game.other.cpu_ms = 25;
    game.play(3);
    EXPECT_EQ(game.governor.budget().rate_divisor, 1);
    EXPECT_THAT(game.governor.levels(), ElementsAre(9, 0));
}

TEST(Rate, IsHeldWhileFramesFitHoweverBadlyTheyArePredicted) {
    Game game({.frame_rate = 120});
    game.vsync = false;
    game.add(ladder("resolution", 5, {0, 1}));
    std::mt19937 random(1);
    int lowered = 0;
    game.script = [&] {
        game.other.cpu_ms = 2.5 + double(random() % 1000) / 200;
        lowered += game.governor.budget().rate_divisor > 1 ? 1 : 0;
    };
    EXPECT_LE(game.play(20).late, 2);
    EXPECT_EQ(lowered, 0);
}

TEST(Rate, OneThatKeepsFailingIsTriedEverMoreRarely) {
    Game game;
    game.add(ladder("crowd", 3, {0.5, 0}));
    int changes = 0, divisor = 1;
    game.script = [&] {
        game.other.cpu_ms = int(game.seconds / 3) % 2 == 0 ? 22 : 8;
        changes += game.governor.budget().rate_divisor != divisor ? 1 : 0;
        divisor = game.governor.budget().rate_divisor;
    };
    game.play(90);
    EXPECT_LE(changes, 5);
    EXPECT_EQ(divisor, 2);
}

}  // namespace
}  // namespace tactus::control
