// The promise about gameplay, recording and replay, and what a steady frame allocates: all on one small game.
#include <random>

#include <gmock/gmock.h>

#include <tactus/input/recording.hpp>

#include "support/allocations.hpp"
#include "support/scratch_folder.hpp"
#include "support/test_engine.hpp"

namespace tactus::tests {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

struct Mote {
    Vec3 velocity{0};
    Timer life = Timer::once(std::chrono::milliseconds(300));
    TACTUS_REFLECT(Mote, velocity, life)
};

struct Spark {
    int frames_left = 5;
};

/// Simulated motes that depend on ids, query order, random numbers and input, among sparks that come and go with
/// the frames and the quality.
TestEngine::Script motes() {
    const auto setup = [](World& world) {
        world.resource<Input>().bind("push", {Key::space});
        world.spawn(Camera{}, Transform::at({0, 0, 9}));
        world.spawn(Sun{});
        const auto sparking = [](int count) {
            return [count](const Query<Spark>& sparks, const Query<const Mote>& simulated, Commands& commands) {
                sparks.each([&](Entity spark, Spark& state) {
                    if (--state.frames_left == 0) commands.despawn(spark);
                });
                for (int i = 0; i < count; ++i) commands.spawn(Spark{}, Mote{}, Model{shapes::cube});
                simulated.each([&](Entity mote, With<Simulated>) {
                    if (mote.slot() % 8 == 0) commands.spawn(Spark{}, Parent{mote});
                });
            };
        };
        world.resource<Schedule>().add_adaptive("sparks", {{"few", 0, sparking(1)}, {"many", 0.1, sparking(9)}});
    };
    const auto fixed_update = [](World& world) {
        auto& random = world.resource<Random>();
        const Time& time = world.resource<Time>();
        const float push = world.resource<Input>().value("push");
        world.spawn(Simulated{}, Mote{random.direction()}, Model{shapes::sphere});
        world.each([&](Entity entity, Transform& transform, Mote& mote) {
            mote.velocity += random.direction() * 0.1F + Vec3{push, static_cast<float>(entity.slot()) / 100, 0};
            transform.position += mote.velocity * time.delta;
            if (mote.life.advance(time) != 0) world.commands().despawn(entity);
        });
    };
    return {.bootstrap = provide_dry_gpu, .setup = setup, .fixed_update = fixed_update};
}

Settings settings_at(double frames_a_second, Quality::Preset quality = Quality::Preset::automatic) {
    Settings settings = test_settings();
    settings.virtual_fps = frames_a_second;
    settings.quality = quality;
    settings.ticks = 90;
    return settings;
}

std::uint64_t run_to_the_end(TestEngine& game) {
    while (game.engine().running()) game.run();
    return game.world().state_hash();
}

TEST(Simulation, HasOneHashAtAnyFrameRateAndQualityWhileCosmeticEntitiesComeAndGo) {
    const auto hash = [](const Settings& settings) {
        TestEngine game(motes(), settings);
        const std::uint64_t result = run_to_the_end(game);
        EXPECT_EQ(game.world().resource<Time>().tick, 90U);
        EXPECT_GT(game.world().count<Spark>(), 0U);
        return result;
    };
    Settings settings = settings_at(60);
    const std::uint64_t expected = hash(settings);
    for (const double rate : {24.0, 61.0, 240.0}) {
        for (const auto quality : {Quality::Preset::min, Quality::Preset::max})
            EXPECT_EQ(hash(settings_at(rate, quality)), expected) << rate;
    }
    settings.seed = 1;
    EXPECT_NE(hash(settings), expected);
}

TEST(Simulation, GoesOnWithTheSameHashesAfterAQuickLoad) {
    TestEngine::Script script = motes();
    script.fixed_update = [play = script.fixed_update](World& world) {
        play(world);
        if (world.resource<Time>().tick % 10 != 0) return;
        const Entity gliding = world.spawn(Simulated{}, Transform{});
        world.resource<Tweens>().start(gliding, Tween().to(&Transform::position, {1, 2, 3}, 2));
    };
    TestEngine straight(script, settings_at(45));

    std::optional<Snapshot> saved;
    int loads = 0;
    script.update = [&](World& world) {
        const std::uint64_t tick = world.resource<Time>().tick;
        if (tick >= 25 && !saved) saved = Snapshot::take(world).value();
        if (tick >= 60 && loads < 2) {
            saved->restore(world);
            ++loads;
        }
    };
    TestEngine rewound(script, settings_at(45));
    EXPECT_EQ(run_to_the_end(rewound), run_to_the_end(straight));
    const Time &time = rewound.world().resource<Time>(), &straight_time = straight.world().resource<Time>();
    EXPECT_GT(time.frame, straight_time.frame + 40);
    EXPECT_NEAR(to_seconds(time.elapsed), to_seconds(straight_time.elapsed), 1e-6);
}

class Replay : public testing::Test {
protected:
    /// The player pushes now and then, and halfway binds another key to that.
    std::uint64_t record(const TestEngine::Script& script = motes()) {
        Settings settings = settings_at(45);
        settings.record = file;
        settings.seed = 7;
        TestEngine game(script, settings);
        for (int frame = 0; game.engine().running(); ++frame) {
            if (frame == 30) game.world().resource<Input>().bind("push", {Key::enter});
            const Key key = frame < 30 ? Key::space : Key::enter;
            if (frame % 10 == 3) game.window().inject(InputEvent::press(key));
            if (frame % 10 == 6) game.window().inject(InputEvent::release(key));
            game.run();
        }
        log = game.log;
        return game.world().state_hash();
    }

    std::uint64_t replay(const TestEngine::Script& script = motes()) {
        Settings settings = settings_at(144, Quality::Preset::min);
        settings.ticks.reset();
        settings.replay = file;
        TestEngine game(script, settings);
        game.window().inject(InputEvent::press(Key::space));
        const std::uint64_t hash = run_to_the_end(game);
        log = game.log;
        return hash;
    }

    ScratchFolder folder;
    std::string file = folder / "запись one.rec";
    std::vector<std::string> log;
};

TEST_F(Replay, ReproducesTheRunAtAnotherRateWhateverThePlayerPresses) {
    const std::uint64_t recorded = record();
    EXPECT_THAT(log, IsEmpty());
    EXPECT_EQ(replay(), recorded);
    EXPECT_THAT(log, IsEmpty());
}

TEST_F(Replay, NamesTheFirstTickThatDiffers) {
    record();
    TestEngine::Script changed = motes();
    changed.fixed_update = [usual = changed.fixed_update](World& world) {
        usual(world);
        if (world.resource<Time>().tick == 41) world.resource<Random>().bits();
    };
    EXPECT_THAT([&] { replay(changed); },
                ThrowsMessage<std::runtime_error>(AllOf(HasSubstr(file), HasSubstr("at tick 41:"))));
    changed.setup = [](World& world) { world.spawn(Simulated{}); };
    EXPECT_THAT([&] { replay(changed); }, ThrowsMessage<std::runtime_error>(HasSubstr("before its first tick")));
}

TEST_F(Replay, OneOfVersion1PlaysAllItsTicksAndSaysOnceIfItsHashesNoLongerApply) {
    const std::uint64_t recorded = record();
    // Version 1 lacks the header's last field.
    write_file(file, read_file(file).replace(8, 1, "\1").erase(32, 4));
    EXPECT_EQ(replay(), recorded);
    EXPECT_THAT(log, IsEmpty());

    int ticks = 0;
    TestEngine::Script changed = motes();
    changed.fixed_update = [&, usual = changed.fixed_update](World& world) {
        usual(world);
        if (++ticks == 41) world.resource<Random>().bits();
    };
    EXPECT_NE(replay(changed), recorded);
    EXPECT_EQ(ticks, 90);
    EXPECT_THAT(log, ElementsAre(AllOf(HasSubstr(file), HasSubstr("no longer apply"))));
}

TEST_F(Replay, RecordingNamesTheSystemAndTheEntityThatAreWrittenOutsideATick) {
    Entity victim;
    const auto meddle = [&](World& world) {
        if (world.resource<Time>().frame != 20) return;
        world.each([&](Entity entity, const Mote&, With<Simulated>) { victim = entity; });
        world.get<Transform>(victim).position.x += 1;
    };
    TestEngine::Script script = motes();
    script.update = meddle;
    record(script);
    EXPECT_THAT(log, ElementsAre(HasSubstr("'update' changed " + to_string(victim))));

    script = motes();
    script.setup = [&, usual = script.setup](World& world) {
        usual(world);
        world.resource<Schedule>().add("meddler", meddle).in(phases::mutate);
    };
    record(script);
    EXPECT_THAT(log, ElementsAre(HasSubstr("'meddler' changed " + to_string(victim))));
}

TEST_F(Replay, ARecordingThatWasCutShortPlaysItsWholeTicks) {
    record();
    const std::string whole = read_file(file);
    write_file(file, std::string_view(whole).substr(0, whole.size() - 5));
    replay();
    EXPECT_THAT(log, ElementsAre(HasSubstr("after 89 whole ticks")));
}

TEST_F(Replay, ADamagedRecordingIsRefusedByNameOrStaysWithinBounds) {
    record();
    const std::string whole = read_file(file);
    const auto refusal_of = [&](std::string_view bytes) {
        write_file(file, bytes);
        Result<Recording> loaded = Recording::load(file);
        if (!loaded) return loaded.error().message;
        Input input;
        for (std::uint64_t i = 0; i < loaded->ticks(); ++i, input.end_tick()) {
            const Recording::Tick& tick = loaded->next();
            input.rebind(tick.bindings);
            input.begin_tick(tick.events);
        }
        return std::string();
    };
    EXPECT_THAT(refusal_of("{}"), AllOf(HasSubstr(file), HasSubstr("not a recording")));
    EXPECT_THAT(refusal_of(std::string(whole).replace(8, 1, "\4")), HasSubstr("version 4"));
    std::mt19937 random(1);
    int refused = 0;
    for (int trial = 0; trial < 300; ++trial) {
        std::string damaged = whole;
        damaged[random() % damaged.size()] = static_cast<char>(random());
        const std::string message = refusal_of(damaged);
        refused += message.empty() ? 0 : 1;
        EXPECT_TRUE(message.empty() || message.starts_with(file)) << message;
    }
    EXPECT_GT(refused, 20);
}

TEST(Random, IsTheSameEverywhereAndStaysInRange) {
    // The first output of SplitMix64 from 0, as published with it.
    EXPECT_EQ(Random(0).bits(), 0xE220A8397B1DCDAFU);
    Random random(5);
    std::array<int, 3> counts{};
    for (int i = 0; i < 3000; ++i) {
        ++counts.at(random.integer(-1, 1) + 1);
        ASSERT_NEAR(glm::length(random.direction()), 1, 1e-6);
        ASSERT_NEAR(random.between(2, 4), 3, 1);
    }
    EXPECT_THAT(counts, testing::Each(AllOf(testing::Gt(900), testing::Lt(1100))));
}

TEST(SteadyFrame, AllocatesNothing) {
    if (!allocations_are_counted) GTEST_SKIP() << "a sanitizer has replaced the allocator";
    Settings settings = settings_at(75, Quality::Preset::max);
    settings.ticks.reset();
    // What the governor's thread does is no part of a frame, so it is held still while the others are counted.
    std::atomic<bool> hold = false, held = false;
    settings.before_thinking = [&] {
        if (!hold) return;
        held = true;
        held.notify_one();
        hold.wait(true);
    };
    TestEngine game(motes(), settings);
    World& world = game.world();
    for (int i = 0; i < 20'000; ++i) world.spawn(Model{shapes::cube}, Material{}, CastsNoShadow{});
    world.spawn(PointLight{.shadows = true});
    world.subscribe<int>([](World&, int) {});
    auto& schedule = world.resource<Schedule>();
    schedule.parallel_threshold = Duration::min();
    schedule.add("turn", [](const Query<Transform, With<CastsNoShadow>>& cubes) {
        cubes.parallel_each([](Transform& cube) { cube.position.x += 0.001F; });
    });
    schedule.add("send", [](Events<int>& events) { events.send(1); });

    const std::size_t at_start = allocations_anywhere();
    game.run(300);
    hold = true;
    held.wait(false);
    const std::size_t warmed = allocations_anywhere();
    EXPECT_GT(warmed, at_start);
    game.run(300);
    EXPECT_EQ(allocations_anywhere() - warmed, 0U);
    hold = false;
    hold.notify_one();
}

}  // namespace
}  // namespace tactus::tests
