// Tweens and particles.
#include <tactus/animation/particles.hpp>
#include <tactus/animation/tweens.hpp>
#include <tactus/scene/particle_batches.hpp>

#include "animated_world.hpp"

namespace tactus::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Gauge {
    float level = 0;
    std::uint8_t count = 0;
    Duration wait{};
    Transform inner;
    bool on = false;
    TACTUS_REFLECT(Gauge, level, count, wait, inner, on)
};

struct TweenWorld : AnimatedWorld {
    const Gauge& gauge() const { return world.get<Gauge>(entity); }
    Tweens& tweens = world.resource<Tweens>();
    Entity entity = world.spawn(Gauge{}, Transform{});
};

TEST(Easing, EveryCurveIsUnbrokenFrom0To1AndTheKnownValuesHold) {
    for (int number = 0; number <= static_cast<int>(Ease::in_out_bounce); ++number) {
        const auto ease = static_cast<Ease>(number);
        EXPECT_EQ(eased(ease, 0), 0);
        EXPECT_EQ(eased(ease, 1), 1);
        for (int step = 0; step < 10'000; ++step) {
            ASSERT_NEAR(eased(ease, step / 1e4), eased(ease, (step + 1) / 1e4), 0.015) << number << " at " << step;
        }
    }
    EXPECT_DOUBLE_EQ(eased(Ease::in_quad, 0.5), 0.25);
    EXPECT_DOUBLE_EQ(eased(Ease::out_cubic, 0.5), 0.875);
    EXPECT_DOUBLE_EQ(eased(Ease::in_out_quart, 0.25), 0.03125);
    EXPECT_NEAR(eased(Ease::out_back, 0.58), 1.1, 1e-3);
    EXPECT_NEAR(eased(Ease::out_bounce, 1.5 / 2.75), 0.75, 1e-9);
}

TEST(Tweens, MoveAnyNumericFieldByPointerOrByName) {
    TweenWorld scene;
    Tween tween;
    tween.to(&Gauge::level, 8, 1, Ease::in_quad).also().to<Gauge>("count", 400, 1);
    tween.also().to(&Gauge::wait, std::chrono::seconds(4), 1).also().to<Gauge>("inner.scale.y", 5, 1);
    tween.also().to(&Transform::rotation, glm::angleAxis(2.0F, Vec3{0, 0, 1}), 1);
    scene.tweens.start(scene.entity, tween);
    scene.pass(0.25);
    EXPECT_EQ(scene.gauge().level, 0.5F);
    EXPECT_EQ(scene.gauge().count, 100);
    EXPECT_EQ(scene.gauge().wait, std::chrono::seconds(1));
    EXPECT_THAT(scene.gauge().inner.scale, is_at({1, 2, 1}));
    EXPECT_THAT(scene.world.get<Transform>(scene.entity).right(), is_at({std::cos(0.5F), std::sin(0.5F), 0}));
    scene.pass(5);
    EXPECT_EQ(scene.gauge().level, 8);
    EXPECT_EQ(scene.gauge().count, 255);
}

TEST(Tweens, ASequenceCarriesItsSpareTimeOnAndFinishesOnce) {
    for (const int frames : {1, 7, 70}) {
        TweenWorld scene;
        auto endings = scene.world.reader<TweenFinished>();
        const Tween tween = Tween{}.by(&Gauge::level, 4, 1).wait(0.5F).by(&Gauge::level, -1, 0.5F).repeat(3);
        const TweenId id = scene.tweens.start(scene.entity, tween);
        for (int frame = 0; frame < frames; ++frame) scene.pass(4.2 / frames);
        EXPECT_NEAR(scene.gauge().level, 6.8F, 1e-5F);
        EXPECT_TRUE(scene.tweens.running(id));
        scene.pass(1.8);
        scene.pass(1);
        EXPECT_EQ(scene.gauge().level, 9);
        std::vector<TweenId> ended;
        endings.each([&](const TweenFinished& ending) { ended.push_back(ending.tween); });
        EXPECT_THAT(ended, ElementsAre(id));
        EXPECT_FALSE(scene.tweens.running(id));
    }
}

TEST(Tweens, OnASimulatedEntityMoveOnlyInTicks) {
    TweenWorld scene;
    scene.entity = scene.world.spawn(Simulated{}, Gauge{});
    const TweenId id = scene.tweens.start(scene.entity, Tween{}.to(&Gauge::level, 48, 0.8F));
    scene.pass(0.01);
    EXPECT_EQ(scene.gauge().level, 0);
    scene.pass(0.01);
    EXPECT_NEAR(scene.gauge().level, 1, 1e-5);
    while (scene.tweens.running(id)) scene.frame();
    EXPECT_EQ(scene.time.tick, 48);
}

TEST(Tweens, EndQuietlyWhenStoppedOrDespawnedAndWithAMessageWithoutTheirComponent) {
    TweenWorld scene;
    auto endings = scene.world.reader<TweenFinished>();
    const Entity doomed = scene.world.spawn(Gauge{}), bare = scene.world.spawn(Transform{});
    const Tween tween = Tween{}.to(&Gauge::level, 1, 1);
    const TweenId stopped = scene.tweens.start(scene.entity, tween), orphan = scene.tweens.start(doomed, tween);
    scene.tweens.start(bare, tween);
    scene.pass(0.5);
    scene.tweens.stop(stopped);
    scene.world.despawn(doomed);
    scene.pass(1);
    EXPECT_EQ(scene.gauge().level, 0.5F);
    EXPECT_FALSE(scene.tweens.running(orphan));
    endings.each([](const TweenFinished&) { ADD_FAILURE(); });
    EXPECT_THAT(scene.log, ElementsAre(testing::AllOf(HasSubstr(to_string(bare)), HasSubstr("Gauge"))));
}

TEST(Tweens, StopAllOfOneEntityAndNoOthers) {
    TweenWorld scene;
    const Tween tween = Tween{}.to(&Gauge::level, 1, 1);
    const TweenId first = scene.tweens.start(scene.entity, tween), second = scene.tweens.start(scene.entity, tween);
    const TweenId other = scene.tweens.start(scene.world.spawn(Gauge{}), tween);
    scene.tweens.stop_all(scene.entity);
    scene.pass(0.5);
    EXPECT_FALSE(scene.tweens.running(first) || scene.tweens.running(second));
    EXPECT_TRUE(scene.tweens.running(other));
    EXPECT_EQ(scene.gauge().level, 0);
}

TEST(Tweens, RefuseFieldsThatAreMissingOrNotNumbers) {
    EXPECT_THAT(refusal([] { Tween{}.to<Gauge>("inner.size", 1, 1); }), HasSubstr("no field 'size' among (position,"));
    EXPECT_THAT(refusal([] { Tween{}.to<Gauge>("on", 1, 1); }), HasSubstr("'on' of Gauge: it is not a number"));
    EXPECT_THAT(refusal([] { Tween{}.to<Gauge>("inner.scale", 1, 1); }), HasSubstr("gives 1 numbers"));
    EXPECT_THAT(refusal([] { Tween{}.to(&Gauge::level, NAN, 1); }), HasSubstr("not finite"));
    EXPECT_THAT(refusal([] { Tween{}.wait(-1); }), HasSubstr("-1 seconds"));
    TweenWorld scene;
    EXPECT_THAT(refusal([&] { scene.tweens.start(scene.entity, Tween{}.repeat()); }), HasSubstr("a millisecond"));
}

TEST(Tweens, AfterAYearALoopIsExactlyWhereItShouldBe) {
    TweenWorld scene;
    scene.schedule.entry(entries::run_ticks).enabled(false);
    scene.time.set_tick_rate(1);
    scene.time.longest_frame = std::chrono::hours(1);
    scene.tweens.start(scene.entity, Tween{}.to(&Gauge::level, 300, 300).to(&Gauge::level, 0, 300).repeat());
    for (int hour = 0; hour < 365 * 24; ++hour) scene.frame(std::chrono::hours(1));
    scene.pass(0.001);
    EXPECT_FLOAT_EQ(scene.gauge().level, 0.001F);
}

struct ParticleWorld : AnimatedWorld {
    ParticleWorld() {
        schedule
            .add("look",
                 [this](World&) {
                     const auto* batches = schedule.bus().find<ParticleBatches>();
                     shown = batches ? *batches : ParticleBatches();
                 })
            .in(phases::output);
    }
    double alive() const { return static_cast<double>(particles.alive()); }

    Particles& particles = world.resource<Particles>();
    ParticleBatches shown;
};

TEST(Particles, DieEvenlyOverTheRangeOfTheirLifetimes) {
    ParticleWorld scene;
    scene.particles.burst({}, 1000, {.lifetime_seconds = 2, .variety = 0.5F});
    scene.frame();
    for (const double left : {1000, 1000, 750, 500, 250, 0}) {
        scene.pass(0.5);
        EXPECT_NEAR(scene.alive(), left, 1);
    }
}

TEST(Particles, ComeAtTheirRateOrALevelsShareOfItAndOutliveTheEmitter) {
    for (const auto& [preset, expected] : {std::pair{Quality::Preset::max, 4000}, {Quality::Preset::min, 500}}) {
        for (const int rate : {5, 60}) {
            ParticleWorld scene;
            scene.hold_quality(preset);
            const Entity emitter = scene.world.spawn(Emitter{4000, {.trail_seconds = 1}});
            for (int frame = 0; frame < 2 * rate; ++frame) scene.pass(1.0 / rate);
            EXPECT_NEAR(scene.alive(), expected, expected * 0.05);
            EXPECT_EQ(scene.shown.particles(), scene.particles.alive());
            EXPECT_EQ(scene.shown.trail_segments, preset == Quality::Preset::max ? 8 : 3);
            scene.world.despawn(emitter);
            scene.frame();
            EXPECT_GT(scene.alive(), expected * 0.9);
        }
    }
}

TEST(Particles, GiveUpTheirImagesNumberAndTheirSortingAsTheyDie) {
    ParticleWorld scene;
    scene.particles.burst({}, 1, {.lifetime_seconds = 1, .image = "smoke"});
    scene.particles.burst({}, 1, {.lifetime_seconds = 9, .glow = 1, .image = "fire"});
    scene.frame();
    EXPECT_TRUE(scene.shown.needs_sorting);
    scene.particles.burst({}, 1, {.glow = 1, .image = "spark"});
    scene.pass(2);
    EXPECT_FALSE(scene.shown.needs_sorting);
    EXPECT_THAT(std::vector(scene.shown.images.begin(), scene.shown.images.end()), ElementsAre("spark", "fire"));
}

TEST(Particles, StopAtTheLimitWhateverIsAskedFor) {
    ParticleWorld scene;
    scene.particles.limit = 100;
    for (const float rate : {NAN, -1.0F, INFINITY}) scene.world.spawn(Emitter{rate});
    scene.frame();
    scene.particles.burst({}, ~0U, {});
    scene.frame();
    EXPECT_EQ(scene.particles.alive(), 100);
}

}  // namespace
}  // namespace tactus::tests
