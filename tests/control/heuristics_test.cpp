#include <cmath>
#include <random>

#include <gmock/gmock.h>

#include <tactus/control/detail/heuristics.hpp>
#include <tactus/control/detail/margin.hpp>

namespace tactus::control::detail {
namespace {

constexpr double frame_seconds = 1.0 / 60, sixtieth_ms = 1000.0 / 60;

TEST(Heat, BacksOffNearTheLimitAndDoesNotWaver) {
    Heat heat;
    const auto at = [&](double celsius) { return heat.usable_share(Readings::from({celsius, 100})); };
    EXPECT_THAT((std::vector{at(70), at(93), at(90), at(99), at(96), at(90), at(80), at(1e6)}),
                testing::ElementsAre(1, 0.85, 0.85, 0.7, 0.7, 0.85, 1, 1));
    EXPECT_EQ(heat.usable_share({}), 1);
}

TEST(Battery, SavesOnlyWhenUnpluggedAndLow) {
    Battery battery;
    EXPECT_EQ(battery.usable_share(Readings::from({.on_battery = false, .battery_charge = 0.1})), 1);
    EXPECT_EQ(battery.usable_share(Readings::from({.on_battery = true})), 1);
    EXPECT_LT(battery.usable_share(Readings::from({.on_battery = true, .battery_charge = 0.1})), 1);
    EXPECT_EQ(Battery::think_rate({.on_battery = true}, 20), 10);
}

TEST(Contention, HoldsBackOnlyNearSaturation) {
    Contention contention;
    EXPECT_EQ(contention.enterable_share(0.93F), 1);
    EXPECT_LT(contention.enterable_share(1), 1);
    EXPECT_LT(contention.enterable_share(0.93F), 1);
    EXPECT_EQ(contention.enterable_share(Readings::absent), 1);
}

TEST(Stutter, CountsMissedRefreshesOfFramesThatNearlyFitted) {
    Stutter stutter;
    for (int i = 0; i < 100; ++i) stutter.add(5, 2 * sixtieth_ms, sixtieth_ms, 0.003);
    EXPECT_EQ(stutter.usable_share(), 1);
    for (int i = 0; i < 100; ++i) stutter.add(15, i % 10 == 0 ? 2 * sixtieth_ms : sixtieth_ms, sixtieth_ms, 0.003);
    EXPECT_LT(stutter.usable_share(), 0.9);
    for (int i = 0; i < 4000; ++i) stutter.add(15, sixtieth_ms, sixtieth_ms, 0.003);
    EXPECT_EQ(stutter.usable_share(), 1);
}

TEST(Trend, FindsARampAndNotAStep) {
    Trend trend;
    trend.add(0.5, frame_seconds, 0.02);
    EXPECT_EQ(trend.slope(), 0);
    for (int i = 0; i < 1200; ++i) trend.add(0.01 * frame_seconds, frame_seconds, 0.02);
    EXPECT_NEAR(trend.slope(), 0.01, 0.002);
}

TEST(Envelope, FollowsADecayAndHoldsAFlicker) {
    Envelope envelope;
    for (int i = 0; i < 100; ++i) envelope.follow(1, 0.05);
    for (int i = 0; i < 100; ++i) EXPECT_EQ(envelope.follow(5 - 0.04 * i, 0.05), 5 - 0.04 * i);
    for (int i = 0; i < 100; ++i) envelope.follow(i % 5 == 0 ? 2 : 1, 0.05);
    EXPECT_NEAR(envelope.follow(1, 0.05), 2, 0.1);
}

TEST(RateDivisor, WaitsBeforeItMovesAndKeepsAGap) {
    RateDivisor divisor;
    double now = 0;
    const auto after = [&](double floor_ms, double seconds) {
        const double end = now + seconds;
        while (now < end) {
            divisor.update(floor_ms, {}, now);
            now += 0.05;
        }
        return divisor.divisor();
    };
    EXPECT_THAT((std::vector{after(20, 0.3), after(10, 1), after(20, 1), after(16, 5), after(40, 1), after(10, 2)}),
                testing::ElementsAre(1, 1, 2, 2, 3, 1));
}

TEST(Overruns, TripOnlyOnAnUnbrokenRunAndReset) {
    Overruns overruns;
    for (int i = 0; i < 100; ++i) overruns.add(i % 10 != 9, sixtieth_ms);
    EXPECT_FALSE(overruns.tripped());
    for (int i = 0; i < 20; ++i) overruns.add(true, sixtieth_ms);
    EXPECT_TRUE(overruns.tripped());
    for (int i = 0; i < 60; ++i) overruns.add(false, sixtieth_ms);
    EXPECT_FALSE(overruns.tripped());
}

TEST(BlindGpu, BlamesTheGpuOnlyForARunThatTheCpuDoesNotExplain) {
    BlindGpu blind;
    for (int i = 0; i < 5; ++i) EXPECT_EQ(blind.correction(10, 30, 2 * sixtieth_ms, sixtieth_ms), 0);
    EXPECT_LT(blind.correction(10, 5, sixtieth_ms, sixtieth_ms), 0);
    EXPECT_EQ(blind.correction(10, 5, 2 * sixtieth_ms, sixtieth_ms), 0);
    EXPECT_GT(10 * std::exp(blind.correction(10, 5, 2 * sixtieth_ms, sixtieth_ms)), sixtieth_ms);
}

TEST(Margin, FollowsTheMeasuredErrorsAndIgnoresFramesThatNothingCouldSave) {
    for (const double deviation : {0.02, 0.1}) {
        Margin margin;
        std::mt19937 random(1);
        std::normal_distribution<double> error(0, deviation);
        for (int i = 0; i < 5000; ++i) margin.add(i % 50 == 0 ? 3 : error(random), i % 50 != 0, frame_seconds);
        EXPECT_NEAR(std::log1p(margin.shares(0.003).aim), 2.8 * deviation, 0.25 * deviation);
        EXPECT_LT(margin.shares(0.03).aim, margin.shares(0.003).aim);
    }
    EXPECT_NEAR(normal_score(0.025), 1.96, 0.005);
}

TEST(LateAccount, TakesLessRiskWhileInDebt) {
    LateAccount account;
    for (int i = 0; i < 5000; ++i) account.add(i % 100 == 0, 0.003);
    EXPECT_LT(account.risk_factor(), 0.6);
    for (int i = 0; i < 20'000; ++i) account.add(false, 0.003);
    EXPECT_GE(account.risk_factor(), 1);
}

}  // namespace
}  // namespace tactus::control::detail
