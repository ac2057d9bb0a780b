#include <cmath>
#include <random>

#include <gmock/gmock.h>

#include <tactus/control/detail/attribution.hpp>
#include <tactus/control/detail/envelope.hpp>
#include <tactus/control/detail/margin.hpp>
#include <tactus/control/detail/trend.hpp>

namespace tactus::control::detail {
namespace {

constexpr double frame_seconds = 1.0 / 60, sixtieth_ms = 1000.0 / 60;

TEST(MissedRefreshes, CountOnlyFramesThatNearlyFitted) {
    MissedRefreshes missed;
    for (int i = 0; i < 100; ++i) missed.add(5, 2 * sixtieth_ms, sixtieth_ms, 0.003);
    EXPECT_EQ(missed.usable_share(), 1);
    for (int i = 0; i < 100; ++i) missed.add(15, i % 10 == 0 ? 2 * sixtieth_ms : sixtieth_ms, sixtieth_ms, 0.003);
    EXPECT_LT(missed.usable_share(), 0.9);
    for (int i = 0; i < 4000; ++i) missed.add(15, sixtieth_ms, sixtieth_ms, 0.003);
    EXPECT_EQ(missed.usable_share(), 1);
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
    for (int i = 0; i < 100; ++i) envelope.follow(1, 0.05, true);
    for (int i = 0; i < 100; ++i) EXPECT_EQ(envelope.follow(5 - 0.04 * i, 0.05, true), 5 - 0.04 * i);
    for (int i = 0; i < 100; ++i) envelope.follow(i % 5 == 0 ? 2 : 1, 0.05, true);
    EXPECT_NEAR(envelope.follow(1, 0.05, true), 2, 0.1);
}

TEST(IntervalInference, BlamesTheGpuOnlyForARunThatTheCpuDoesNotExplain) {
    IntervalInference inference;
    for (int i = 0; i < 5; ++i) EXPECT_EQ(inference.correction(10, 30, 2 * sixtieth_ms, sixtieth_ms), 0);
    EXPECT_LT(inference.correction(10, 5, sixtieth_ms, sixtieth_ms), 0);
    EXPECT_EQ(inference.correction(10, 5, 2 * sixtieth_ms, sixtieth_ms), 0);
    EXPECT_GT(10 * std::exp(inference.correction(10, 5, 2 * sixtieth_ms, sixtieth_ms)), sixtieth_ms);
}

TEST(Margin, FollowsTheMeasuredErrorsAndIgnoresFramesThatNothingCouldSave) {
    for (const double deviation : {0.03, 0.1}) {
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
