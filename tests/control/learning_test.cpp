#include <cmath>

#include <gmock/gmock.h>

#include "game.hpp"

namespace tactus::control {
namespace {

using testing::ElementsAre;

TEST(Learning, GuessesThatAreAHundredTimesWrongAreRightWithinTwelveFrames) {
    for (const double wrong : {0.01, 0.1, 1.0, 10.0, 100.0}) {
        Game game;
        game.add(ladder("resolution", 10, {0, 2}), ladder("resolution", 10, {0, 2 * wrong}));
        game.add(ladder("crowd", 10, {2, 0}), ladder("crowd", 10, {2 / wrong, 0}));
        game.play_frames(12);
        EXPECT_THAT(game.governor.levels(), testing::Each(testing::AnyOf(5, 6))) << wrong;
        EXPECT_EQ(game.play(2).late, 0) << wrong;
        EXPECT_THAT(game.governor.levels(), ElementsAre(6, 6)) << wrong;
    }
}

TEST(Learning, CompletionTimesFindTheCulpritWhateverTheGuesses) {
    for (const double wrong : {0.01, 0.1, 10.0}) {
        for (const double also_wrong : {0.01, 1.0}) {
            Game game;
            game.gpu_timing = GpuTiming::total;
            game.add(ladder("resolution", 6, {0, 4}), ladder("resolution", 6, {0, 4 * wrong}));
            game.add(ladder("shadows", 4, {0, 2}), ladder("shadows", 4, {0, 2 * also_wrong}));
            game.play(15);
            EXPECT_LE(game.play(10).late, 6) << wrong << ' ' << also_wrong;
            EXPECT_EQ(game.governor.budget().rate_divisor, 1) << wrong << ' ' << also_wrong;
            EXPECT_GT(game.last_cost.gpu_ms, 12) << wrong << ' ' << also_wrong;
        }
    }
}

TEST(Learning, ASlowNoisySoftwareAdapterSettlesOnFewReports) {
    Game game({.frame_rate = 4, .shared_cores = true});
    game.add(ladder("resolution", 10, {0, 20}), ladder("resolution", 10, {0, 0.2}));
    game.noise = 0.15;
    game.other = {20, 10};
    game.vsync = false;
    EXPECT_LE(game.play_frames(20).late, 5);
    const Game::Tally tally = game.play_frames(400);
    EXPECT_LE(tally.late, 3);
    EXPECT_LE(tally.changes, 4);
    EXPECT_GE(game.level(resolution), 6);
}

TEST(Learning, CostsMayGrowFasterOrSlowerThanTheWorkloadInAnyUnit) {
    for (const double exponent : {0.5, 2.0}) {
        for (const double unit : {1.0, 1e6}) {
            Game game;
            game.exponent = exponent;
            game.add(ladder("crowd", 10, {1 / std::pow(unit, exponent), 0}), ladder("crowd", 10, {1 / unit, 0}));
            game.script = [&] { game.workloads[0].first = unit * (1.5 + 0.5 * std::sin(game.seconds)); };
            game.play(20);
            game.script = {};
            game.workloads[0].first = unit * 3.5;
            EXPECT_EQ(game.play_frames(1).late, 0);
            EXPECT_NEAR(game.governor.budget().predicted.cpu_ms / game.last_cost.cpu_ms, 1, 0.08) << exponent << unit;
        }
    }
}

TEST(Learning, OverheadAtZeroWorkloadIsFound) {
    Game game;
    Knob truth = ladder("debris", 4, {2, 0});
    for (Level& level : truth.levels) level.fixed.cpu_ms = 4;
    game.add(truth, ladder("debris", 4, {2, 0}));
    game.script = [&] { game.workloads[0].first = int(game.seconds) % 2; };
    game.play(6.5);
    game.script = {};
    for (const double workload : {1, 0}) {
        game.workloads[0].first = workload;
        game.play_frames(1);
        EXPECT_NEAR(game.governor.budget().predicted.cpu_ms, game.last_cost.cpu_ms, 0.5) << workload;
    }
}

TEST(Learning, OfTwoEqualLanesTheCheaperOneRuns) {
    Game game;
    game.add({"render",
              {{.name = "forward", .cost = {0, 1}, .second_cost = {0, 0.5}},
               {.name = "forward+", .cost = {0, 6}, .second_cost = {0, 0.05}}}});
    for (const double lights : {2, 100, 1, 60}) {
        game.workloads[0].second = lights;
        EXPECT_EQ(game.play(30).late, 0);
        EXPECT_EQ(game.level(0), lights > 10 ? 1 : 0) << lights;
    }
}

TEST(Learning, ALevelThatWasOnceDearGetsAnotherTry) {
    Game game;
    game.add(ladder("post", 3, {0, 3}));
    game.knobs[0].levels[2].cost.gpu_ms = 40;
    game.play(5);
    EXPECT_EQ(game.level(0), 1);
    game.knobs[0].levels[2].cost.gpu_ms = 9;
    game.play(90);
    EXPECT_EQ(game.level(0), 2);
}

TEST(Learning, ALevelThatStaysDearIsTriedEverMoreRarely) {
    Game game;
    game.add(ladder("post", 3, {0, 3}));
    game.knobs[0].levels[2].cost.gpu_ms = 40;
    game.play(5);
    const int early = game.play(200).late;
    EXPECT_LE(early, 20);
    EXPECT_LT(game.play(200).late, early);
}

TEST(Learning, ALevelThatWasGuessedTooDearIsTriedInTheEnd) {
    Game game;
    Knob guess = ladder("post", 3, {0, 3});
    guess.levels[2].cost.gpu_ms = 19;
    game.add(ladder("post", 3, {0, 3}), guess);
    game.play(5);
    EXPECT_EQ(game.level(0), 1);
    game.play(900);
    EXPECT_EQ(game.level(0), 2);
}

TEST(Learning, AKnobThatWasSwitchedOffComesBack) {
    for (const bool whole_machine : {true, false}) {
        Game game;
        game.other.gpu_ms = 4;
        game.add({"shadows", {{.name = "off"}, {.name = "on", .quality = 1, .cost = {0, 8}}}});
        game.play(2);
        EXPECT_EQ(game.level(0), 1);
        (whole_machine ? game.slowdown : game.knobs[0].levels[1].cost).gpu_ms *= 3;
        game.play(2);
        EXPECT_EQ(game.level(0), 0);
        (whole_machine ? game.slowdown : game.knobs[0].levels[1].cost).gpu_ms /= 3;
        game.play(whole_machine ? 2 : 60);
        EXPECT_EQ(game.level(0), 1) << whole_machine;
    }
}

TEST(Learning, ACostThatWasGuessedToBeZeroIsFound) {
    Game game;
    game.add(ladder("particles", 10, {0.1, 2}), ladder("particles", 10, {0.1, 0}));
    game.add(ladder("free", 3, {0, 0}), ladder("free", 3, {5, 5}));
    game.play(10);
    EXPECT_LE(game.play(5).late, 0);
    EXPECT_THAT(game.governor.levels(), ElementsAre(testing::AnyOf(5, 6), 2));
}

TEST(Learning, ResolutionChangesWhatPostCosts) {
    Game game;
    Knob post = ladder("post", 2, {0, 5}), render = ladder("render", 4, {0, 0.25});
    post.scaled_by.knob = "render";
    for (int i = 0; i < 4; ++i) render.levels[i].factor = 0.5 * (i + 1);
    game.add(post);
    game.add(render);
    game.play(3);
    EXPECT_THAT(game.governor.levels(), ElementsAre(0, 3));
    // Post alone becomes dear, and only a lower resolution can pay for it.
    game.governor.pin(0, 1);
    EXPECT_EQ(game.play(2).late, 0);
    EXPECT_THAT(game.governor.levels(), ElementsAre(1, 1));
}

TEST(Learning, ALaneThatFellBackIsLearntAsWhatRan) {
    Game game;
    game.add(ladder("post", 4, {0, 3}));
    game.tamper = [](std::vector<Sample>& samples, FrameReport&) { samples[0] = {0, {}, {0, 3}}; };
    game.play(3);
    EXPECT_EQ(game.level(0), 3);
    EXPECT_NEAR(game.governor.budget().predicted.gpu_ms, 13, 1.5);
}

TEST(Learning, AKnobThatSkipsFramesFitsWhenItRunsAndFreesItsTimeWhenItStops) {
    Game game;
    game.add(ladder("crowd", 10, {2, 0}));
    game.add(ladder("physics", 1, {6, 0}));
    game.script = [&] { game.workloads[1].runs = !game.workloads[1].runs; };
    game.play(3);
    const Game::Tally tally = game.play(5);
    EXPECT_EQ(tally.changes + tally.late, 0);
    EXPECT_EQ(game.level(0), 3);
    game.script = [&] { game.workloads[1].runs = false; };
    game.play(4);
    EXPECT_EQ(game.level(0), 6);
    game.script = [&] { game.workloads[1].runs = true; };
    EXPECT_EQ(game.play(1).late, 0);
}

}  // namespace
}  // namespace tactus::control
