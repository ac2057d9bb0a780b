#include <future>
#include <thread>

#include <gmock/gmock.h>

#include <tactus/control/thinking_thread.hpp>

#include "game.hpp"
#include "support/allocations.hpp"

namespace tactus::control {
namespace {

/// Plays until the thinking thread has brought this about. The test runner's time limit catches a failure.
void play_until(Game& game, const std::function<bool()>& done) {
    while (!done()) {
        game.play_frames(3);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

TEST(Threads, KnobsJoinAndAdaptWhileTheThinkingThreadRuns) {
    Game game({.think_rate = 1000});
    game.thinks = false;
    const ThinkingThread thread(game.governor, [&] { game.governor.sense({.cpu_load = 0.5}); });
    game.add(ladder("resolution", 10, {0, 2}));
    play_until(game, [&] { return game.level(resolution) == 6; });
    game.add(ladder("crowd", 10, {2, 0}));
    game.governor.set_ceiling(resolution, 3);
    play_until(game, [&] { return game.level(crowd) == 6; });
    EXPECT_EQ(game.level(resolution), 3);
}

TEST(Threads, FramesKeepComingWhileTheThinkingThreadIsStalledAndNothingSaidMeanwhileIsLost) {
    Game game({.think_rate = 1000});
    game.add(ladder("resolution", 10, {0, 2}));
    game.play(1);
    game.thinks = false;
    std::promise<void> release;
    const ThinkingThread thread(game.governor, [gate = release.get_future().share()] { gate.wait(); });

    EXPECT_EQ(game.play_frames(5000).late, 0);
    game.workloads[resolution].first = 2;
    game.add(ladder("crowd", 10, {2, 0}));
    game.governor.set_settings({.frame_rate = 30, .think_rate = 1000});
    EXPECT_EQ(game.play_frames(100).late, 0);
    EXPECT_THAT(game.governor.levels(), testing::ElementsAre(2, 0));

    release.set_value();
    play_until(game, [&] { return game.level(crowd) == 9 && game.level(resolution) >= 6; });
}

TEST(Threads, TheFrameSideNeverAllocates) {
    Game game;
    game.add_usual_knobs();
    game.play(1);
    if (!tests::allocations_are_counted) GTEST_SKIP() << "allocations are not counted under a sanitizer";
    Governor& governor = game.governor;
    const std::uint64_t decisions = governor.decision_count();
    for (int frame = 0; frame < 6000; ++frame) {
        if (frame < 1000) governor.think(1 + frame / 60.0);
        const std::size_t before = tests::allocations_here();
        const Workload workloads[] = {{1.0 + frame % 200 / 50.0}, {}};
        governor.set_ceiling(crowd, 5 + frame / 100 % 5);
        governor.set_conditions({.temperature_celsius = frame % 100});
        governor.announce(crowd, {1.1});
        governor.choose(workloads);
        governor.settle(crowd);
        const std::span<const int> levels = governor.revise(workloads);
        const double slower = frame % 300 < 30 ? 3 : 1;
        const Sample samples[] = {{levels[0], workloads[0], {0, 2 * (levels[0] + 1) * workloads[0].first}},
                                  {levels[1], workloads[1], {2 * (levels[1] + 1) * slower, 0}}};
        governor.report({samples, {1, 1}});
        governor.budget();
        ASSERT_EQ(tests::allocations_here(), before) << frame;
    }
    EXPECT_GT(governor.decision_count(), decisions + 20);
}

}  // namespace
}  // namespace tactus::control
