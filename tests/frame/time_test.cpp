#include <tactus/frame/timer.hpp>

#include "support/misuse.hpp"
#include "support/scheduled_world.hpp"

namespace tactus::tests {
namespace {

using namespace std::chrono_literals;

TEST(Time, AfterEightHoursOfSleepThereIsNoBurstAndTheDroppedTimeIsReported) {
    ScheduledWorld game;
    game.frame(8h);
    EXPECT_EQ(game.time.tick, 7U);
    EXPECT_FLOAT_EQ(game.time.delta, 0.125F);
    EXPECT_EQ(game.time.dropped, 8h - 125ms);
    EXPECT_EQ(game.time.uptime, 8h);
    game.frame();
    EXPECT_EQ(game.time.tick, 8U);
}

TEST(Time, WhenATickCostsTwiceItsStepTheGameSlowsDownAndStaysResponsive) {
    ScheduledWorld game;
    game.schedule.add("heavy", [&] { game.clock.advance(33'333'334ns); }).in(phases::tick);
    game.frame();
    for (int i = 0; i < 100; ++i) {
        game.frame(0ns);
        ASSERT_LT(game.time.raw_delta, 0.04F);
    }
    EXPECT_NEAR(to_seconds(game.time.elapsed) / to_seconds(game.time.uptime), 0.5, 0.02);
    EXPECT_NEAR(to_seconds(game.time.elapsed + game.time.dropped), to_seconds(game.time.uptime), 1e-6);
}

TEST(Time, AfterAYearTimersAndTicksBehaveAsOnTheFirstDay) {
    const auto firings = [](Duration age) {
        Time time;
        time.begin_frame(0s);
        time.begin_frame(age);
        time.tick = static_cast<std::uint64_t>(age / 1s) * 60;
        time.drop_ticks();
        Timer in_ticks = Timer::every(250ms), in_frames = Timer::every(100ms);
        std::vector<int> fired;
        for (int frame = 1; frame <= 200; ++frame) {
            time.begin_frame(age + frame * 25ms);
            fired.push_back(in_frames.advance(time));
            EXPECT_EQ(time.delta, 0.025F);
            for (; time.ticks_due() != 0; time.end_tick()) {
                time.begin_tick();
                if (in_ticks.advance(time) != 0) fired.push_back(static_cast<int>(time.tick % 60));
            }
        }
        return fired;
    };
    const std::vector<int> first_day = firings(1s);
    EXPECT_EQ(firings(365 * 24h), first_day);
    EXPECT_EQ(std::ranges::count(first_day, 1), 50);
    EXPECT_EQ(std::ranges::count(first_day, 59), 5);
}

struct Walker {
    float distance = 0;
    Timer rest = Timer::every(130ms);
    TACTUS_REFLECT(Walker, distance, rest)
};

TEST(Time, TheStateAtATickIsTheSameAtAnySpeed) {
    const auto hash_at = [](double speed) {
        ScheduledWorld game;
        game.time.last_tick = 50;
        game.world.spawn(Simulated{}, Walker{});
        game.schedule
            .add("walk",
                 [](Query<Walker> walkers, const Time& time) {
                     walkers.each([&](Walker& walker) {
                         walker.distance += time.delta * static_cast<float>(1 + walker.rest.advance(time));
                     });
                 })
            .in(phases::tick);
        for (int frame = 0; game.time.tick < 50; ++frame) {
            game.time.set_speed(frame % 5 == 4 ? 0 : speed);
            game.frame(20ms);
            EXPECT_FLOAT_EQ(game.time.raw_delta, 0.02F);
            EXPECT_FLOAT_EQ(game.time.delta, static_cast<float>(0.02 * game.time.speed()));
        }
        EXPECT_NEAR(game.time.frames_per_second, 50, 0.01);
        return game.world.state_hash();
    };
    EXPECT_EQ(hash_at(0.1), hash_at(1));
    EXPECT_EQ(hash_at(4), hash_at(1));
}

TEST(Time, NegativeOrNaNSpeedIsRefused) {
    Time time;
    for (const double speed : {-1.0, std::nan(""), HUGE_VAL})
        EXPECT_THAT(refusal([&] { time.set_speed(speed); }), testing::HasSubstr("speed"));
    EXPECT_EQ(time.speed(), 1);
}

TEST(Timer, AOneShotFiresOnce) {
    Time time;
    time.step = 30ms;
    Timer timer = Timer::once(50ms);
    EXPECT_EQ(timer.advance(time), 0);
    EXPECT_FLOAT_EQ(timer.fraction(), 0.6F);
    EXPECT_EQ(timer.advance(time), 1);
    EXPECT_EQ(timer.advance(time), 0);
    EXPECT_TRUE(timer.finished());
    timer.restart();
    EXPECT_EQ(timer.remaining(), 50ms);
}

}  // namespace
}  // namespace tactus::tests
