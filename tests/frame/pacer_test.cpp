#include <gmock/gmock.h>

#include "display_model.hpp"

namespace tactus::tests {
namespace {

using namespace std::chrono_literals;

Duration paced_interval(Pacing pacing, Duration interval, double refresh_rate) {
    ManualClock clock;
    Pacer pacer(clock);
    for (int frame = 0; frame <= 100; ++frame) {
        pacer.wait(pacing, interval, refresh_rate);
        if (frame < 100) clock.advance(1ms * (1 + frame % 2));
    }
    return clock.now() / 100;
}

TEST(Pacer, EachKindOfPacingKeepsItsBeat) {
    EXPECT_EQ(paced_interval(Pacing::capped, 10ms, 60), 10ms);
    EXPECT_EQ(paced_interval(Pacing::uncapped, 10ms, 60), 1500us);
    EXPECT_EQ(paced_interval(Pacing::vsync, from_seconds(1 / 30.0), 59.94), from_seconds(2 / 59.94));
    EXPECT_EQ(paced_interval(Pacing::vsync, from_seconds(1 / 60.0), 60), from_seconds(1 / 60.0));
    EXPECT_GT(paced_interval(Pacing::variable_refresh, from_seconds(1 / 144.0), 144), from_seconds(1 / 142.0));
    EXPECT_EQ(paced_interval(Pacing::variable_refresh, 10ms, 144), 10ms);
}

TEST(Pacer, ALateFrameDoesNotHurryTheNextOnes) {
    ManualClock clock;
    Pacer pacer(clock);
    pacer.wait(Pacing::capped, 10ms, 0);
    clock.advance(55ms);
    EXPECT_EQ(pacer.wait(Pacing::capped, 10ms, 0), 55ms);
    EXPECT_EQ(pacer.wait(Pacing::capped, 10ms, 0), 65ms);
}

TEST(Pacer, UnderVsyncTheJitterOfWakingDoesNotReachTheGame) {
    ManualClock clock;
    Pacer pacer(clock);
    const Duration refresh = from_seconds(1 / 59.94);
    Duration previous = pacer.wait(Pacing::vsync, refresh, 60);
    for (int frame = 1; frame < 2000; ++frame) {
        clock.wait_until(frame * refresh + frame * 7 % 5 * 500us);
        const Duration shown = pacer.wait(Pacing::vsync, refresh, 60);
        ASSERT_NEAR(to_milliseconds(shown - std::exchange(previous, shown)), to_milliseconds(refresh), 0.2);
        ASSERT_NEAR(to_milliseconds(shown), to_milliseconds(clock.now()), 3);
    }
}

TEST(Pacer, TheDefaultRateIsAWholeFractionOfTheDisplays) {
    EXPECT_EQ(default_frame_rate(0), 60);
    EXPECT_EQ(default_frame_rate(50), 50);
    EXPECT_EQ(default_frame_rate(59.94), 59.94);
    EXPECT_EQ(default_frame_rate(119.88), 59.94);
    EXPECT_EQ(default_frame_rate(144), 72);
}

/// The tally of a minute, after three seconds to find the display.
DisplayModel::Tally tally_of(const DisplayModel::Setup& setup) {
    DisplayModel display(setup);
    display.play(3);
    const std::size_t first = display.frames.size();
    display.play(60);
    return display.tally(first);
}

TEST(Displays, At60InputIsShownWithinTwoRefreshes) {
    for (std::uint64_t seed = 1; const double true_hz : {60.0, 59.94, 60.05}) {
        SCOPED_TRACE(true_hz);
        const DisplayModel::Tally tally = tally_of({.true_hz = true_hz, .seed = seed++});
        EXPECT_LT(tally.mean_latency, 1.85);
        EXPECT_LT(tally.share_over_two_refreshes, 0.01) << "only probes fill the queue";
        EXPECT_EQ(tally.wrong, 0);
        EXPECT_LT(tally.largest_time_error, 1);
    }
}

TEST(Displays, ShowEachFrameForTheSameNumberOfRefreshes) {
    std::uint64_t seed = 0;
    for (const auto& [hz, span] :
         {std::pair{60.0, 2}, {120.0, 1}, {120.0, 2}, {144.0, 2}, {165.0, 2}, {180.0, 3}, {240.0, 4}, {240.0, 8}}) {
        const double interval_ms = 1000 * span / hz;
        for (const auto& [cpu, gpu] : {std::pair{0.1, 0.1}, {0.36, 0.3}, {0.75, 0.1}, {0.2, 0.75}}) {
            // Work that ends after the next frame has begun cannot be held back, and here it varies by two refreshes.
            if (span == 8 && gpu > 0.5) continue;
            for (const double error : {0.999, 1.0, 1.0005}) {
                const DisplayModel::Tally tally =
                    tally_of({hz, hz * error, span, cpu * interval_ms, gpu * interval_ms, 0.2, 3, ++seed});
                EXPECT_LT(tally.wrong, 0.005)
                    << hz << " Hz, " << span << " each, work " << cpu << '+' << gpu << ", " << error;
            }
        }
    }
}

TEST(Displays, StaySmoothWhenBothProcessorsAreNearlyFull) {
    for (const int span : {1, 2, 4})
        EXPECT_LT(tally_of({60.0 * span, 59.97 * span, span, 13, 15, 0.04}).wrong, 0.005) << span;
}

TEST(Displays, CountAFrameThatMissesItsRefreshAndRecoverFromIt) {
    for (const int span : {1, 4}) {
        for (const bool on_gpu : {false, true}) {
            SCOPED_TRACE(testing::Message() << span << " each, on the GPU " << on_gpu);
            DisplayModel display({.reported_hz = 60.0 * span, .span = span});
            display.play(30);
            const std::size_t slow = display.frames.size();
            display.play_frame(on_gpu ? 0 : 25, on_gpu ? 25 : 0);
            display.play(1);
            EXPECT_GT(display.frames[slow].refresh - display.frames[slow - 1].refresh, span);
            EXPECT_TRUE(display.frames[slow].counted_late);
            const std::size_t later = display.frames.size();
            display.play(5);
            EXPECT_EQ(display.tally(later).wrong, 0);
            EXPECT_LT(display.tally(later).mean_latency, span + 0.85);
            EXPECT_LE(std::ranges::count(display.frames, true, &DisplayModel::Frame::counted_late), 3);
        }
    }
}

TEST(Displays, AreFoundAgainWhenTheWindowMovesOrTheRateIsLowered) {
    DisplayModel display({});
    display.play(10);
    for (const auto& [hz, span] : {std::pair{144.0, 2}, {144.0, 4}, {60.0, 1}}) {
        display.setup.reported_hz = display.setup.true_hz = hz;
        display.setup.span = span;
        display.play(1);
        const std::size_t first = display.frames.size();
        display.play(10);
        EXPECT_EQ(display.tally(first).wrong, 0) << hz;
    }
}

TEST(Displays, WithADeeperQueueStaySmooth) { EXPECT_LT(tally_of({.true_hz = 59.94, .images = 4}).wrong, 0.005); }

TEST(Displays, ThatNeverHoldAPresentUpAreSoonLeftAlone) {
    ManualClock clock;
    Pacer pacer(clock);
    Duration previous{};
    for (int frame = 0; frame < 3000; ++frame) {
        pacer.wait(Pacing::vsync, from_seconds(1 / 60.0), 60);
        const Duration gap = clock.now() - std::exchange(previous, clock.now());
        if (frame > 120) {
            ASSERT_NEAR(to_milliseconds(gap), 1000 / 60.0, 0.01) << frame;
        }
        clock.advance(5ms);
        pacer.present([] {});
    }
}

}  // namespace
}  // namespace tactus::tests
