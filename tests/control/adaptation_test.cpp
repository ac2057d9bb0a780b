#include <cmath>

#include <gmock/gmock.h>

#include "game.hpp"

// With the usual knobs at 60 Hz, level 6 of each takes 15 ms and level 7 would take 17.
namespace tactus::control {
namespace {

using testing::ElementsAre;

struct Adaptation : testing::Test, Game {
    Adaptation() { add_usual_knobs(); }
};

TEST_F(Adaptation, SteadyLoadWithNoiseDoesNotPump) {
    noise = 0.08;
    play(10);
    const Tally tally = play(60);
    EXPECT_LE(tally.changes, 4);
    EXPECT_LE(tally.late, tally.frames * 0.005);
    EXPECT_GE(level(resolution), 4);
}

TEST_F(Adaptation, TimeSpentWaitingForVsyncIsNotLoad) {
    play(2);
    tamper = [](auto&, FrameReport& report) { report.interval_ms = 100; };
    EXPECT_EQ(play(10).changes, 0);
    EXPECT_THAT(governor.levels(), ElementsAre(6, 6));
}

TEST_F(Adaptation, AGpuThatHalvesTheRateUnderVsyncIsLoad) {
    play(2);
    slowdown.gpu_ms = 20.0 / 15;
    EXPECT_LE(play(2).late, 4);
    EXPECT_THAT(governor.levels(), ElementsAre(4, 6));
    slowdown.gpu_ms = 1;
    EXPECT_EQ(play(1).late, 0);
    EXPECT_THAT(governor.levels(), ElementsAre(6, 6));
}

TEST_F(Adaptation, ResolutionIsLeftAloneWhenTheCpuIsTheLimit) {
    play(2);
    const std::uint64_t before = governor.decision_count();
    for (const double slower : {2.0, 8.0}) {
        slowdown.cpu_ms = slower;
        play(3);
    }
    EXPECT_EQ(governor.budget().rate_divisor, 2);
    EXPECT_THAT(governor.levels(), ElementsAre(9, 0)) << "the lower rate has room for more";
    for (const Decision& decision : governor.journal(before)) EXPECT_TRUE(decision.knob == crowd || decision.to > 6);
}

TEST_F(Adaptation, LoadingPausedAndHiddenFramesTeachNothing) {
    play(2);
    for (const double slower : {10.0, 0.01}) {
        teaches = false;
        slowdown = {slower, slower};
        EXPECT_EQ(play(20).changes, 0);
        teaches = true;
        slowdown = {1, 1};
        EXPECT_EQ(play(1).late, 0);
        EXPECT_THAT(governor.levels(), ElementsAre(6, 6));
    }
}

TEST_F(Adaptation, OneHitchChangesNothing) {
    play(2);
    for (const double slower : {1.3, 3.0, 100.0}) {
        slowdown = {slower, slower};
        int changes = play_frames(1).changes;
        slowdown = {1, 1};
        changes += play(20).changes;
        EXPECT_EQ(changes, 0) << slower;
    }
}

TEST_F(Adaptation, CompletionTimesAloneAreEnough) {
    add(ladder("shadows", 4, {0, 1}), ladder("shadows", 4, {0, 0.3}));
    gpu_timing = GpuTiming::total;
    for (const double slower : {1.0, 1.8, 0.8}) {
        slowdown.gpu_ms = slower;
        play(5);
        EXPECT_LE(play(5).late, 1) << slower;
        EXPECT_GT(last_cost.gpu_ms, 13.5) << slower;
    }
}

TEST_F(Adaptation, FrameIntervalsAloneAreEnough) {
    gpu_timing = GpuTiming::none;
    slowdown.gpu_ms = 2;
    play(20);
    const Tally tally = play(60);
    EXPECT_LE(tally.late, tally.frames * 0.005);
    EXPECT_THAT(governor.levels(), ElementsAre(testing::AnyOf(1, 2), 6));
}

TEST_F(Adaptation, AVisibleSurgeIsMetInTheSameFrame) {
    play(2);
    const std::uint64_t before = governor.decision_count();
    thinks = false;
    workloads[resolution].first = 3;
    EXPECT_EQ(play_frames(1).late, 0);
    const Decision decision = governor.journal(before).at(0);
    EXPECT_TRUE(decision.same_frame);
    EXPECT_THAT(governor.explain(decision),
                testing::MatchesRegex("resolution 6 → 1: GPU predicted 4.\\.. ms of 16.7, in the same frame"));
}

TEST_F(Adaptation, AHiddenSurgeIsMetWithoutTheThinkingSide) {
    play(2);
    thinks = false;
    slowdown = {2, 1};
    EXPECT_EQ(play(2).late, 4);
    EXPECT_THAT(governor.levels(), ElementsAre(6, 2));
}

TEST_F(Adaptation, AHiddenSurgeIsLearntOnceWhateverTheReportDelay) {
    for (report_delay = 0; report_delay < 5; ++report_delay) {
        slowdown = {1, 1};
        play(3);
        slowdown = {2, 2};
        EXPECT_EQ(play(3).late, report_delay + 2) << report_delay;
    }
}

TEST_F(Adaptation, AFlickeringWorkloadDoesNotPump) {
    script = [&] { workloads[crowd].first = random() % 8 == 0 ? 1.5 : 1; };
    play(10);
    const Tally tally = play(30);
    EXPECT_LE(tally.changes, 8);
    EXPECT_EQ(tally.late, 0);
}

TEST_F(Adaptation, ALargerLateShareBuysQuality) {
    noise = 0.1;
    double level_sum = 0;
    script = [&] { level_sum += level(resolution) + level(crowd); };
    const auto mean_level = [&](double late_share, double duration) {
        governor.set_settings({.late_share = late_share});
        level_sum = 0;
        const Tally tally = play(duration);
        EXPECT_LE(tally.late, 1.5 * late_share * tally.frames);
        return level_sum / tally.frames / 2;
    };
    const double careful = mean_level(0.001, 400);
    EXPECT_GT(mean_level(0.1, 30), careful + 0.5);
}

TEST_F(Adaptation, FrequentSpikesGetAMarginOfTheirOwn) {
    script = [&] { other.cpu_ms = random() % 50 == 0 ? 6 : 1; };
    play(20);
    const Tally tally = play(60);
    EXPECT_LE(tally.late, tally.frames * 0.003);
    EXPECT_THAT(governor.levels(), ElementsAre(6, testing::AnyOf(3, 4)));
}

TEST_F(Adaptation, FloorsThatDoNotFitHoldAFractionOfTheRefreshRate) {
    governor.set_settings({.refresh_rate = 144});
    governor.set_weight(resolution, 2);
    play(2);
    other.cpu_ms = 24;
    play(3);
    EXPECT_EQ(play(5).late, 0);
    EXPECT_EQ(governor.budget().rate_divisor, 4);
    EXPECT_DOUBLE_EQ(governor.budget().frame_ms, 4000.0 / 144);
    EXPECT_EQ(governor.importance_shift(crowd), -1);
    EXPECT_EQ(governor.importance_shift(resolution), 1);

    other.cpu_ms = 1;
    play(3);
    EXPECT_EQ(governor.budget().rate_divisor, 1);
    EXPECT_EQ(governor.importance_shift(crowd), 0);
    EXPECT_THAT(governor.levels(), ElementsAre(6, 6));
}

TEST_F(Adaptation, SharedCoresAddTheTimes) {
    governor.set_settings({.shared_cores = true});
    other = {0.6, 0.6};
    play(2);
    EXPECT_EQ(play(5).late, 0);
    EXPECT_EQ(level(resolution) + level(crowd), 5);
}

TEST_F(Adaptation, HeatLeavesTimeIdleOnTheHotProcessorAlone) {
    other = {0.5, 0.5};
    const auto levels_under = [&](const Conditions& conditions) {
        governor.set_conditions(conditions);
        play(2);
        return std::pair(level(resolution), level(crowd));
    };
    EXPECT_EQ(levels_under({.temperature_celsius = 95}), std::pair(6, 6));
    EXPECT_EQ(levels_under({.temperature_celsius = 95, .temperature_limit_celsius = 95}), std::pair(6, 6));
    EXPECT_EQ(levels_under({.temperature_celsius = 99}), std::pair(6, 4));
    EXPECT_EQ(levels_under({.temperature_celsius = 97}), std::pair(6, 4)) << "a wavering sensor moves nothing";
    EXPECT_EQ(levels_under({.gpu_temperature_celsius = 99, .gpu_temperature_limit_celsius = 100}), std::pair(4, 6));
    EXPECT_EQ(levels_under({.temperature_celsius = 1e6}), std::pair(6, 6));
}

TEST_F(Adaptation, ABatteryIsSparedOnlyWhenUnpluggedAndLow) {
    governor.sense({.on_battery = false, .battery_charge = 0.1});
    play(2);
    EXPECT_THAT(governor.levels(), ElementsAre(6, 6));
    governor.sense({.on_battery = true, .battery_charge = 0.1});
    play(2);
    EXPECT_THAT(governor.levels(), ElementsAre(4, 4));
    governor.sense({.on_battery = true, .battery_charge = 0.9});
    play(2);
    EXPECT_THAT(governor.levels(), ElementsAre(6, 6));
    EXPECT_DOUBLE_EQ(governor.think_interval_seconds(), 0.1);
}

TEST_F(Adaptation, TimingsThatCannotBeTrueNeverPoisonIt) {
    const double poisons[] = {NAN, INFINITY, -INFINITY, -1, 1e300, 1e9};
    tamper = [&](std::vector<Sample>& samples, FrameReport& report) {
        Sample& sample = samples[random() % 2];
        double* targets[] = {&sample.cost.cpu_ms,  &sample.cost.gpu_ms,  &sample.workload.second,
                             &report.other.cpu_ms, &report.other.gpu_ms, &report.interval_ms};
        *targets[random() % std::size(targets)] = poisons[random() % std::size(poisons)];
        if (random() % 10 == 0) sample.level = int(random());
        if (random() % 10 == 0) sample.workload.first = NAN;
        if (random() % 10 == 0) governor.think(poisons[random() % 3]);
    };
    play(3);
    EXPECT_EQ(play(10).late, 0);
    governor.choose(std::vector<Workload>{{NAN, -1}, {INFINITY}});
    EXPECT_THAT(governor.levels(), ElementsAre(6, 6));
    EXPECT_NEAR(governor.budget().predicted.gpu_ms, 15, 0.5);
}

TEST_F(Adaptation, RecoversFromAnyPossibleNonsense) {
    for (const GpuTiming timing : {GpuTiming::per_knob, GpuTiming::total}) {
        gpu_timing = timing;
        std::uniform_real_distribution<double> decades(-12, 4.7);
        const auto wild = [&] { return random() % 8 == 0 ? 0 : std::pow(10, decades(random)); };
        tamper = [&](std::vector<Sample>& samples, FrameReport& report) {
            for (Sample& sample : samples) sample = {int(random() % 10), {wild(), wild()}, {wild(), wild()}};
            report.other = {wild(), wild()};
        };
        play_frames(300);
        tamper = {};
        // A level that was said to take a minute is tried again only after several of its time constants.
        play(600);
        EXPECT_LE(play(5).late, 4);
        EXPECT_EQ(governor.budget().rate_divisor, 1);
        EXPECT_THAT(governor.levels(), testing::Each(testing::Ge(4)));
    }
}

}  // namespace
}  // namespace tactus::control
