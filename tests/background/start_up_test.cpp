#include <gmock/gmock.h>

#include <tactus/gpu/device.hpp>

#include "held_compiler.hpp"
#include "render/stage.hpp"
#include "support/held_background.hpp"
#include "support/test_engine.hpp"

namespace tactus::tests {
namespace {

/// A game in real time, whose scene is a red card that takes many frames to upload.
struct StartUp : OnTestDriver, testing::Test {
    void start(const std::function<void(World&)>& more = {}) {
        Settings settings = test_settings();
        settings.virtual_fps = 0;
        settings.frames = 3;
        settings.quality = Quality::Preset::min;
        const auto setup = [&](World& world) {
            picture_in_setup = {world.resource<Gpu>().screenshot().value()};
            compiling_in_setup = world.resource<Gpu>().device().totals().pipelines;
            const ModelData poster = Stage::card_of(even_image(256, 256, 255), {1, 0, 0, 1});
            world.spawn(Model{world.resource<Assets>().add("poster", poster)}, Transform{.scale = Vec3(3)});
            world.spawn(Camera{}, Transform::at({0, 0, 3}));
            world.spawn(Sun{});
            world.resource<Picture>().tone_mapping = false;
            world.resource<RenderSettings>().upload_bytes_per_frame = 1000;
            world.resource<RenderSettings>().longest_loading = std::chrono::hours(1);
            if (more) more(world);
        };
        game.emplace(TestEngine::Script{.setup = setup, .update = [this](World&) { ++updates; }}, settings);
    }
    /// So that the model is still on its way long after the pipelines are there.
    static void crawl(World& world) {
        world.resource<RenderSettings>().upload_bytes_per_frame = 1;
        const ModelData mural = Stage::card_of(even_image(8, 8192, 255));
        world.spawn(Model{world.resource<Assets>().add("mural", mural)});
    }
    Shot picture() { return {game->world().resource<Gpu>().screenshot().value()}; }
    const Telemetry& telemetry() { return game->world().resource<Telemetry>(); }

    Shot picture_in_setup;
    std::size_t compiling_in_setup = 0;
    int updates = 0;
    std::optional<TestEngine> game;
};

TEST_F(StartUp, ShowsAPictureBeforeSetupAndHoldsTheGameBackUntilItsSceneIsWhole) {
    std::optional<HeldCompiler> held(std::in_place);
    start();
    EXPECT_NE(picture_in_setup.centre(), picture_in_setup.at(0, 0)) << "there is a bar";
    EXPECT_GT(compiling_in_setup, 20);
    EXPECT_TRUE(telemetry().gauges().contains("loading_picture_seconds"));
    held.reset();

    game->window().inject(InputEvent::press(Key::w));
    while (game->engine().load()) ASSERT_EQ(updates, 0);
    EXPECT_FALSE(telemetry().gauges().contains("whole_scene_seconds"));
    const gpu::Device& device = game->world().resource<Gpu>().device();
    const gpu::Device::Totals before = device.totals();
    game->run();
    EXPECT_THAT(picture().centre(), is_colour(Vec3(255, 0, 0), 30));
    EXPECT_EQ(game->world().resource<Time>().elapsed, Duration{});
    EXPECT_TRUE(game->world().resource<Input>().down(Key::w));
    EXPECT_EQ(device.totals().pipelines, before.pipelines);
    EXPECT_EQ(device.totals().textures, before.textures);
    EXPECT_EQ(device.totals().buffers, before.buffers);
    EXPECT_GT(telemetry().gauges().at("whole_scene_seconds").value(),
              telemetry().gauges().at("loading_picture_seconds").value());

    while (game->engine().running()) game->run();
    ASSERT_TRUE(game->engine().finish());
    EXPECT_EQ(updates, 3);
    EXPECT_EQ(telemetry().frames, 3);
    EXPECT_EQ(telemetry().pass_timings().at("opaque").runs, 3);
    EXPECT_FALSE(telemetry().pass_timings().contains("sky light"));
    EXPECT_THAT(game->log, testing::Not(testing::Contains(testing::HasSubstr("WebGPU"))));
}

TEST_F(StartUp, EndsWhenTheWindowIsClosedInTheMiddleOfACompilation) {
    start([&](World& world) {
        world.resource<Gpu>().device().wait_for_pipelines();
        driver.holds_pipelines = true;
    });
    {
        const HeldCompiler held;
        while (driver.held_pipelines == 0) ASSERT_TRUE(game->engine().load());
        game->window().request_close();
        game->engine().wait();
        EXPECT_FALSE(game->engine().running());
        EXPECT_TRUE(game->engine().finish());
        EXPECT_EQ(held.compiled_on_this_thread(), 0);
    }
    game.reset();
    EXPECT_EQ(updates, 0);
}

TEST_F(StartUp, WaitsForAModelThatSetupHasAddedForLater) {
    std::optional<HeldBackground> held;
    start([&](World& world) {
        world.resource<Assets>().wait_all();
        held.emplace(world.resource<Workers>());
        world.resource<RenderSettings>().upload_bytes_per_frame = 4U << 20;
        ModelData hero = Stage::card();
        hero.images.push_back(even_image(2048, 2048, 255));
        world.resource<Assets>().add("hero", std::move(hero));
    });
    Gpu& gpu = game->world().resource<Gpu>();
    for (int idle = 0; idle < 20; idle += gpu.device().pipelines_pending() == 0 && !gpu.is_busy() ? 1 : 0)
        ASSERT_TRUE(game->engine().load());
    held.reset();
    game->engine().wait();
    game->world().spawn(Model{"hero"});
    game->run();
    EXPECT_EQ(game->world().resource<RenderStats>().models, 2);
}

TEST_F(StartUp, LeavesTheModelsToAGameThatHasItsOwnLoadingScreenOrHasWaitedLongEnough) {
    const std::array<std::function<void(World&)>, 3> reasons{
        [](World& world) { world.resource<Quality>().loading = true; },
        [](World& world) { world.resource<Time>().set_speed(0); },
        [](World& world) { world.resource<RenderSettings>().longest_loading = {}; }};
    for (const auto& reason : reasons) {
        start([&](World& world) {
            crawl(world);
            reason(world);
        });
        game->run();
        EXPECT_GT(game->world().resource<RenderStats>().models_pending, 0);
        EXPECT_FALSE(telemetry().gauges().contains("whole_scene_seconds"));
    }
}

}  // namespace
}  // namespace tactus::tests
