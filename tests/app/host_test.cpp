// What a tool that hosts a game relies on.
#include <gmock/gmock.h>

#include <tactus/gpu/frame_graph.hpp>
#include <tactus/render/picking.hpp>

#include "support/test_engine.hpp"

namespace tactus::tests {
namespace {

TEST(Host, GetsItsFlagWithOrWithoutATextAndMayTakeOver) {
    struct Tool final : Host {
        explicit Tool(std::string& seen) : file(seen) {}
        void configure(Settings& settings) override {
            settings.flags.add_optional_text("--tool", "");
            settings.flags.add_switch("--loud", "");
        }
        std::optional<int> run(const Settings& settings, const AppRecipe&) override {
            file = settings.flags.text("--tool");
            if (settings.flags.is_given("--loud")) return 9;
            return settings.flags.is_given("--tool") ? 7 : 8;
        }
        std::string& file;
    };
    std::string file;
    const auto run = [&](std::vector<const char*> words) {
        return launch(static_cast<int>(words.size()), words.data(), App::configure, AppRecipe::of<App>(),
                      std::make_unique<Tool>(file));
    };
    EXPECT_EQ(run({"game", "--tool", "a b.scene", "--headless"}), 7);
    EXPECT_EQ(file, "a b.scene");
    EXPECT_EQ(run({"game", "--tool", "--headless"}), 7);
    EXPECT_EQ(file, "");
    EXPECT_EQ(run({"game", "--tool"}), 7);
    EXPECT_EQ(run({"game"}), 8);
    EXPECT_EQ(run({"game", "--loud"}), 9);
}

TEST(Host, SuspendsEntriesStepsTimeAndOverrulesAQuit) {
    TestEngine game({.bootstrap = provide_dry_gpu});
    int runs = 0;
    Entry& entry = game.world().resource<Schedule>().add("count", [&] { ++runs; });
    auto& time = game.world().resource<Time>();
    time.set_speed(0);
    entry.suspended(true);
    game.run(2);
    EXPECT_EQ(runs, 0);
    EXPECT_TRUE(entry.enabled());
    entry.suspended(false);
    for (std::uint64_t steps = 1; steps <= 50; ++steps) {
        time.step_once();
        game.run(2);
        ASSERT_EQ(time.tick, steps);
    }
    EXPECT_EQ(runs, 100);

    quit(game.world());
    EXPECT_TRUE(game.engine().cancel_quit());
    EXPECT_TRUE(game.engine().running());
    EXPECT_FALSE(game.engine().cancel_quit());
}

TEST(Host, LooksThroughItsOwnCameraAndPresentsALargerWindow) {
    TestEngine game;
    World& world = game.world();
    world.spawn(Camera{});
    const Entity far_away = world.spawn(Model{shapes::cube}, Transform::at({100, 0, -3}));
    game.run(2);
    EXPECT_FALSE(pick(world, Vec2(32, 18)));
    world.resource<CameraOverride>().view = {{}, Transform::at({100, 0, 0}).affine()};
    EXPECT_EQ(pick(world, Vec2(32, 18)).value().entity, far_away);

    auto& schedule = world.resource<Schedule>();
    schedule.add("surround", [&] {
        auto pass = schedule.deck().write<FrameGraph>().render("surround");
        pass.reads(gpu::Target::screen).colour(gpu::Target::window, WGPUColor{1, 0, 0, 1});
    });
    world.resource<Gpu>().set_window_size({100, 50});
    game.run();
    const Screenshot picture = world.resource<Gpu>().screenshot().value();
    EXPECT_EQ(picture.size, (Extent{100, 50}));
    EXPECT_EQ(picture.rgba[0] - picture.rgba[1], 255);
}

TEST(SimulatedMachine, ThatIsSlowOrHotGetsALowerLevel) {
    Settings settings = test_settings();
    settings.virtual_fps = 0;
    settings.inline_governor = true;
    ManualClock* clock = nullptr;
    TestEngine game({.bootstrap =
                         [&](Services& services) {
                             clock = &services.provide<Clock, ManualClock>();
                             provide_dry_gpu(services);
                         }},
                    settings);
    const auto costing = [&](int ms) { return [&, ms] { clock->advance(std::chrono::milliseconds(ms)); }; };
    game.world().resource<Schedule>().add_adaptive("work", {{.name = "light", .quality = 0, .system = costing(2)},
                                                            {.name = "heavy", .quality = 50, .system = costing(13)}});
    auto& quality = game.world().resource<Quality>();
    // The engine's own agents are only guessed at, as nothing is really drawn.
    for (const char* agent : {"render", "post"}) quality.pin(agent, 0);
    const auto level_on = [&](const SimulatedMachine& machine) {
        quality.simulate(machine);
        game.run(900);
        return quality.level("work");
    };
    EXPECT_EQ(level_on({}), 1);
    const control::Governor& governor = quality.governor();
    const int knob = governor.knob_count() - 1;
    EXPECT_NEAR(governor.expected_cost(knob, 1).cpu_ms, 13, 1);
    EXPECT_EQ(governor.pinned(knob), -1);

    EXPECT_EQ(level_on({.conditions = control::Conditions{.temperature_celsius = 99}}), 0);
    EXPECT_FALSE(quality.has_simulated_times());
    EXPECT_EQ(level_on({}), 1);
    EXPECT_EQ(level_on({.cpu_slowdown = 3}), 0);
    EXPECT_NEAR(governor.expected_cost(knob, 0).cpu_ms, 6, 1);
    EXPECT_TRUE(quality.has_simulated_times());
    EXPECT_THROW(quality.simulate({.gpu_slowdown = 0}), Misuse);
    quality.pin("work", 1);
    EXPECT_EQ(governor.pinned(knob), 1);
}

}  // namespace
}  // namespace tactus::tests
