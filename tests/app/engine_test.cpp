#include <future>

#include "support/misuse.hpp"
#include "support/test_engine.hpp"

namespace tactus::tests {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

/// Writes down each step of its life.
class Diarist final : public App {
public:
    struct Service {
        std::string& diary;
        ~Service() { diary += "service-gone"; }
    };
    struct Extra final : Plugin {
        explicit Extra(std::string& record) : diary(record) {}
        void install(World&) override { diary += "install "; }
        void shutdown(World&) override { diary += "plugin-shutdown "; }
        std::string& diary;
    };
    struct Idler final : Agent, Lane {
        Offer offer() override { return {.name = "idler", .levels = {{this, {.name = "only"}}}}; }
        LaneResult initialize(const Services& services) override {
            services.get<Service>().diary += "initialize ";
            return {};
        }
        LaneResult execute(LaneContext&) override { return {}; }
    };

    explicit Diarist(std::string& diary) : diary_(diary += "construct ") {}
    ~Diarist() override { diary_ += "destroy "; }

    void setup(World& world) override {
        diary_ += "setup ";
        world.resource<Schedule>().add_plugin<Extra>(diary_);
        world.resource<Schedule>().add_agent<Idler>();
    }
    void update(World&) override { diary_ += "update "; }
    void fixed_update(World&) override { diary_ += "fixed "; }
    void shutdown(World&) override { diary_ += "shutdown "; }

private:
    std::string& diary_;
};

TEST(Engine, StartsAndShutsDownInOrder) {
    std::string diary;
    AppRecipe recipe = AppRecipe::of<Diarist>(diary);
    recipe.bootstrap = [&](Bootstrap& bootstrap) {
        EXPECT_NE(bootstrap.services.find<Window>(), nullptr);
        EXPECT_EQ(bootstrap.services.find<Assets>(), nullptr);
        bootstrap.services.provide<Diarist::Service>(diary += "bootstrap ");
    };
    Engine::start(test_settings(), recipe).value()->tick();
    EXPECT_EQ(
        diary,
        "bootstrap construct setup install initialize update fixed shutdown plugin-shutdown destroy service-gone");
}

/// Takes the place of the engine's shadows, and counts its frames.
struct BlobShadows final : Agent, Lane {
    Offer offer() override { return {.name = std::string(entries::shadows), .levels = {{this, {.name = "blobs"}}}}; }
    LaneResult initialize(const Services& services) override {
        frames = &services.get<Telemetry>().counter("blob frames");
        return {};
    }
    LaneResult execute(LaneContext&) override {
        frames->add();
        return {};
    }
    Counter* frames = nullptr;
};

template <class AgentType>
struct Replacing final : App {
    static void bootstrap(Bootstrap& bootstrap) {
        provide_dry_gpu(bootstrap.services);
        bootstrap.replace_agent<AgentType>();
    }
};

TEST(Engine, AnAgentFromTheBootstrapHookRunsInPlaceOfTheEnginesOwn) {
    const auto engine = Engine::start(test_settings(), AppRecipe::of<Replacing<BlobShadows>>()).value();
    World& world = engine->world();
    world.spawn(Camera{});
    world.spawn(Sun{});
    for (int frame = 0; frame < 3; ++frame) engine->tick();
    EXPECT_EQ(world.resource<Telemetry>().counter("blob frames").value(), 3U);
    EXPECT_EQ(world.resource<Quality>().level_count(entries::shadows), 1);
    EXPECT_EQ(world.resource<Schedule>().completion(entries::render), Completion::ran);
}

TEST(Engine, ReplacingAnAgentThatItLacksIsRefusedByName) {
    EXPECT_THAT(refusal([] { Engine::start(test_settings(), AppRecipe::of<Replacing<Diarist::Idler>>()).value(); }),
                HasSubstr("no agent called 'idler'"));
}

TEST(Engine, WithoutTimestampQueriesTheGovernorIsStillToldTheGpusTime) {
    const auto bootstrap = [](Services& services) {
        services.adopt(Gpu::create({.timestamps = false, .software = true}, services.get<Log>()).value());
    };
    TestEngine game({.bootstrap = bootstrap});
    game.run(4);
    ASSERT_TRUE(game.engine().finish());
    const Telemetry& telemetry = game.world().resource<Telemetry>();
    EXPECT_THAT(telemetry.pass_timings(), testing::IsEmpty());
    EXPECT_GT(telemetry.gpu_ms.percentile(0.5), 0);
}

TEST(Engine, AHostCanWorkBetweenTheStagesButNotSkipOne) {
    int updates = 0;
    TestEngine game({.bootstrap = provide_dry_gpu, .update = [&](World&) { ++updates; }});
    Engine& engine = game.engine();
    engine.drain_inputs();
    EXPECT_EQ(updates, 0);
    engine.run_app_update();
    EXPECT_EQ(updates, 1);
    const Entity added = game.world().spawn(Transform::at({1, 2, 3}));
    EXPECT_THAT(refusal([&] { engine.run_scheduler(); }), HasSubstr("begin_render_frame is next"));
    engine.begin_render_frame();
    engine.run_scheduler();
    EXPECT_EQ(game.world().get<const Pose>(added).position(), Vec3(1, 2, 3));
    engine.end_render_frame();
}

TEST(Engine, TheCommandsOfSetupApplyBeforeTheFirstTick) {
    std::size_t seen = 0;
    TestEngine game({.bootstrap = provide_dry_gpu,
                     .setup = [](World& world) { world.commands().spawn(Simulated{}); },
                     .fixed_update = [&](World& world) { seen += world.count<Simulated>(); }});
    game.run();
    EXPECT_EQ(seen, 1U);
}

TEST(Engine, TwoLiveInOneProcess) {
    TestEngine first, second;
    first.world().spawn(Simulated{});
    first.run(2);
    second.run(3);
    first.run(2);
    EXPECT_EQ(first.world().resource<Time>().tick, 4U);
    EXPECT_EQ(second.world().resource<Time>().tick, 3U);
    EXPECT_EQ(second.world().count<Simulated>(), 0U);
}

TEST(Engine, ExactlyOneTickSeesAPressWhateverTheFrameRate) {
    for (const double rate : {13.0, 60.0, 240.0}) {
        int presses = 0;
        Settings settings = test_settings();
        settings.virtual_fps = rate;
        TestEngine game({.bootstrap = provide_dry_gpu,
                         .fixed_update = [&](World& world) { presses += world.resource<Input>().pressed(Key::space); }},
                        settings);
        game.window().inject(InputEvent::press(Key::space));
        game.run(6);
        EXPECT_EQ(presses, 1) << rate;
    }
}

TEST(Engine, FramesKeepComingWhileTheGovernorsThreadIsStalled) {
    std::promise<void> stalled, released;
    Settings settings = test_settings();
    settings.before_thinking = [&, first = true]() mutable {
        if (!std::exchange(first, false)) return;
        stalled.set_value();
        released.get_future().wait();
    };
    TestEngine game({.bootstrap = [](Services& services) { provide_dry_gpu(services); }}, settings);
    stalled.get_future().wait();
    // Far more than any queue between the two threads holds.
    game.run(3000);
    EXPECT_EQ(game.world().resource<Time>().tick, 3000U);
    released.set_value();
}

/// An engine on a clock that only its systems and its pacer move.
class ClockedEngine : public testing::Test {
protected:
    void start(const std::function<void(World&)>& setup) {
        Settings settings = test_settings();
        settings.virtual_fps = 0;
        settings.inline_governor = true;
        const auto bootstrap = [this](Services& services) {
            clock = &services.provide<Clock, ManualClock>();
            provide_dry_gpu(services);
        };
        game.emplace(TestEngine::Script{.bootstrap = bootstrap, .setup = setup}, settings);
    }

    /// A crowd whose three levels take 2, 5 and 10 ms, times `slowness`.
    void start_with_crowd() {
        start([this](World& world) {
            const auto taking = [this](double milliseconds) {
                return [this, milliseconds] { clock->advance(from_seconds(milliseconds * slowness / 1000)); };
            };
            world.resource<Schedule>().add_adaptive(
                "crowd", {{"far", 0, taking(2)}, {"near", 0.6, taking(5)}, {"full", 1, taking(10)}});
        });
    }
    int level() { return game->world().resource<Quality>().level("crowd"); }
    Telemetry& telemetry() { return game->world().resource<Telemetry>(); }

    double slowness = 1;
    ManualClock* clock = nullptr;
    std::optional<TestEngine> game;
};

TEST_F(ClockedEngine, QualityFallsUnderLoadAndComesBack) {
    start_with_crowd();
    game->run(300);
    EXPECT_EQ(level(), 2) << "time that goes to the frame limiter is not load";
    EXPECT_EQ(telemetry().late_frames, 0U);
    slowness = 2.4;
    game->run(300);
    EXPECT_EQ(level(), 1);
    EXPECT_LT(telemetry().late_frames, 12U);
    slowness = 1;
    game->run(600);
    EXPECT_EQ(level(), 2);
}

TEST_F(ClockedEngine, NothingIsLearntFromLoadingAPauseOrAHiddenWindow) {
    start_with_crowd();
    game->run(200);
    World& world = game->world();
    const std::function<void(bool)> interruptions[] = {
        [&](bool on) { world.resource<Quality>().loading = on; },
        [&](bool on) { world.resource<Time>().set_speed(on ? 0 : 1); },
        [&](bool on) { game->window().set_minimised(on); },
    };
    for (const auto& interrupt : interruptions) {
        interrupt(true);
        slowness = 6;
        game->run(60);
        interrupt(false);
        slowness = 1;
        game->run(2);
        EXPECT_EQ(level(), 2);
    }
}

TEST_F(ClockedEngine, WhenNothingFitsASteadyFractionOfTheRateIsHeldUntilThereIsRoom) {
    start_with_crowd();
    slowness = 11;
    game->run(300);
    const Time& time = game->world().resource<Time>();
    for (int i = 0; i < 30; ++i) {
        game->run();
        ASSERT_NEAR(time.raw_delta, 1 / 30.0, 1e-5);
    }
    slowness = 1;
    game->run(600);
    EXPECT_NEAR(time.raw_delta, 1 / 60.0, 1e-5);
}

TEST_F(ClockedEngine, TicksThatRuleOutTheTargetCostRateAndNotQualityAndThatIsSaidOnce) {
    start_with_crowd();
    slowness = 0.5;
    World& world = game->world();
    world.resource<Quality>().set_frame_rate(120);
    world.resource<Schedule>().add("rules", [this] { clock->advance(std::chrono::milliseconds(9)); }).in(phases::tick);
    game->run(600);
    EXPECT_NEAR(world.resource<Time>().raw_delta, 1 / 60.0, 1e-5);
    EXPECT_EQ(level(), 2);
    EXPECT_LT(telemetry().late_frames, 30U) << "at first the long ticks are taken for a hitch";
    EXPECT_GT(telemetry().late_frames_at_target, 560U);
    EXPECT_THAT(game->speed_log,
                testing::ElementsAre(testing::HasSubstr("beside the 9.0 ms of a tick, so a steady 60")));
}

TEST_F(ClockedEngine, AHitchAndTheTicksThatCatchUpChangeNeitherLevelNorRate) {
    start_with_crowd();
    World& world = game->world();
    std::chrono::milliseconds tick_time{5};
    world.resource<Schedule>().add("rules", [&] { clock->advance(tick_time); }).in(phases::tick);
    game->run(200);
    const std::uint64_t decisions = world.resource<Quality>().governor().decision_count();
    tick_time = std::chrono::milliseconds(200);
    game->run();
    tick_time = std::chrono::milliseconds(5);
    for (int frame = 0; frame < 120; ++frame) {
        game->run();
        ASSERT_EQ(world.resource<Quality>().governor().budget().rate_divisor, 1);
    }
    EXPECT_EQ(world.resource<Quality>().governor().decision_count(), decisions);
    EXPECT_EQ(level(), 2);
}

TEST_F(ClockedEngine, APlayersPresetKeepsTheGamesLimits) {
    start_with_crowd();
    auto& quality = game->world().resource<Quality>();
    quality.set_floor("crowd", 1);
    quality.set_preset(Quality::Preset::min);
    game->run(2);
    EXPECT_EQ(level(), 1);
    quality.set_preset(Quality::Preset::automatic);
    slowness = 4;
    game->run(100);
    EXPECT_EQ(level(), 1);
    quality.set_preset(Quality::Preset::min);
    quality.clear_limits();
    game->run(2);
    EXPECT_EQ(level(), 0);
}

TEST_F(ClockedEngine, AWindowThatIsMinimisedOrHasNoHeightIdlesAndRestoringResumes) {
    start([](World& world) { world.spawn(Camera{}); });
    const Time& time = game->world().resource<Time>();
    const Gpu& gpu = game->world().resource<Gpu>();
    const std::function<void(bool)> hidings[] = {[&](bool on) { game->window().set_minimised(on); },
                                                 [&](bool on) { game->window().resize(64, on ? 0 : 36); }};
    for (const auto& hide : hidings) {
        hide(true);
        game->run(5);
        EXPECT_FLOAT_EQ(time.raw_delta, 0.05F);
        EXPECT_EQ(gpu.commands_recorded(), 0U);
        hide(false);
        game->run(3);
        EXPECT_FLOAT_EQ(time.raw_delta, 1 / 60.0F);
        EXPECT_GT(gpu.commands_recorded(), 0U);
        EXPECT_EQ(game->world().resource<Viewport>().height, 36U);
    }
    EXPECT_EQ(telemetry().late_frames, 0U);
    EXPECT_THAT(game->log, testing::IsEmpty());
}

TEST_F(ClockedEngine, TheTargetFollowsTheDisplayUntilTheGameNamesOne) {
    start({});
    Quality& quality = game->world().resource<Quality>();
    game->window().set_display(144);
    game->run();
    EXPECT_EQ(quality.settings().frame_rate, 72);
    quality.set_frame_rate(48);
    game->window().set_display(120);
    game->run();
    EXPECT_EQ(quality.settings().frame_rate, 48);
}

TEST_F(ClockedEngine, ALongFrameIsLoggedWithTheEntryThatCausedIt) {
    start([this](World& world) {
        world.resource<Schedule>()
            .add("pathfinding", [this](const Time& time) { clock->advance(time.tick == 10 ? 90ms : 1ms); })
            .in(phases::tick);
    });
    game->run(20);
    EXPECT_THAT(game->speed_log, ElementsAre(AllOf(HasSubstr("took 90.0 ms"), HasSubstr("'pathfinding'"))));
}

TEST_F(ClockedEngine, AVeryLowTargetRateIsNotSlowMotion) {
    start({});
    game->world().resource<Quality>().set_frame_rate(4);
    game->run(5);
    EXPECT_EQ(game->world().resource<Time>().tick, 60U);
}

TEST_F(ClockedEngine, DroppedTimeIsLogged) {
    start({});
    game->run(2);
    clock->advance(8h);
    game->run(2);
    EXPECT_THAT(game->speed_log, Contains(HasSubstr("28799.8")));
}

}  // namespace
}  // namespace tactus::tests
