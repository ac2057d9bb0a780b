#include <map>
#include <random>
#include <thread>

#include <tactus/animation/particles.hpp>
#include <tactus/animation/tweens.hpp>
#include <tactus/ecs/state_hash.hpp>
#include <tactus/scene/camera.hpp>

#include "animated_world.hpp"
#include "support/allocations.hpp"
#include "support/held_background.hpp"
#include "support/scratch_folder.hpp"

namespace tactus::tests {
namespace {

struct Conditions {
    double frames_a_second = 60, speed = 1;
    unsigned threads = 1;
    bool jitter = false;
    std::uint64_t tick_of_wave = 100;
};

/// Covers the state after 300 ticks, and all that the ticks saw on the way.
std::uint64_t play_out(const Conditions& conditions) {
    AnimatedWorld scene(conditions.threads);
    World& world = scene.world;
    std::mt19937 random(conditions.threads);
    Animator animator{"Veer"};
    animator.root_motion = {"Root", true};
    animator.add_event("Walk", 0.3F, "step");
    const Entity hero = world.spawn(Simulated{}, Figure{}, animator);
    const Entity fist = world.spawn(Simulated{}, Parent{hero}, OnBone{"Tip"});
    const Entity lift = world.spawn(Simulated{}, Transform{});
    world.spawn(Camera{}, Transform::at({0, 0, 300}));
    world.resource<Tweens>().start(lift, Tween{}.by(&Transform::position, {0, 1, 0}, 0.37F, Ease::out_back).repeat());

    Hasher seen;
    auto events = world.reader<ClipEvent>();
    scene.each_tick = [&] {
        const std::uint64_t tick = scene.time.tick;
        Animator& own = scene.animator(hero);
        if (tick > 50) own.blend({{"Walk", 0}, {"Run", 1}}, static_cast<float>(tick % 90) / 120);
        if (tick == conditions.tick_of_wave) own.play("Reach", {.fade_seconds = 3, .layer = 1});
        own.move("Root", Transform::at({0, tick % 80 < 40 ? 0.0F : 1.0F, 0}), 0.3F);
        own.look_at("Tip", world.get<const Transform>(lift).position);
        events.each([&](const ClipEvent&) { seen.add(tick); });
        seen.add(scene.bone(hero, "Tip"));
        seen.add(world_transform(world, fist).position());
    };
    scene.time.set_speed(conditions.speed);
    scene.time.last_tick = 300;
    while (scene.time.tick < 300) {
        if (conditions.jitter) {
            scene.hold_quality(random() % 2 == 0 ? Quality::Preset::min : Quality::Preset::max);
            const Entity extra = world.spawn(Figure{}, animator, Emitter{});
            world.resource<Tweens>().start(extra, Tween{}.wait(0.1F));
        }
        scene.pass((conditions.jitter ? static_cast<double>(random() % 200) / 100 : 1) / conditions.frames_a_second);
    }
    EXPECT_THAT(scene.log, testing::IsEmpty());
    EXPECT_GT(world.get<Transform>(lift).position.y, 13);
    seen.add(world.state_hash());
    return seen.digest();
}

TEST(AnimatedSimulation, IsTheSameAtAnyFrameRateSpeedLevelAndThreadCount) {
    const std::uint64_t expected = play_out({});
    EXPECT_EQ(play_out({24}), expected);
    EXPECT_EQ(play_out({240}), expected);
    EXPECT_EQ(play_out({60, 4, 2}), expected);
    EXPECT_EQ(play_out({50, 0.7, 2, true}), expected);
    EXPECT_NE(play_out({.tick_of_wave = 101}), expected);
}

TEST(AnimatedSimulation, TheStateHashCoversClipTimesAndTweensUnderWay) {
    AnimatedWorld scene;
    const Entity entity = scene.world.spawn(Simulated{}, Figure{}, Animator{"Walk"});
    const std::uint64_t at_first = scene.world.state_hash();
    scene.frame();
    const std::uint64_t later = scene.world.state_hash();
    EXPECT_NE(later, at_first);
    scene.world.resource<Tweens>().start(scene.world.spawn(Transform{}), Tween{}.wait(1));
    EXPECT_EQ(scene.world.state_hash(), later);
    scene.world.resource<Tweens>().start(entity, Tween{}.wait(1));
    EXPECT_NE(scene.world.state_hash(), later);
}

TEST(AnimatedSimulation, TheFirstTickWaitsForTheModel) {
    const ScratchFolder folder;
    write_file(folder / "slow.glb", "any");
    Importers importers;
    importers.model = [](std::span<const std::uint8_t>, ImportSource&) -> Result<ModelData> {
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
        return strip_with_clips();
    };
    AnimatedWorld scene(2, {.root = folder.path, .importers = importers, .watch = false});
    const Entity entity = scene.world.spawn(Simulated{}, Figure{"slow.glb"}, Animator{"Walk"});
    std::vector<float> places;
    scene.each_tick = [&] { places.push_back(scene.bone(entity).x); };
    scene.frame();
    scene.frame();
    EXPECT_THAT(places, testing::ElementsAre(0, testing::FloatNear(1 / 60.0F, 1e-6F)));
}

TEST(AnimatedSimulation, ThePoseGlidesBetweenTicksAndAttachmentsStayOnIt) {
    AnimatedWorld scene;
    scene.time.set_tick_rate(10);
    const Entity hero = scene.world.spawn(Simulated{}, Figure{}, Animator{"Walk"}, Transform::at({0, 0, 3}));
    const Entity hat = scene.world.spawn(Parent{hero}, OnBone{"Tip", Transform::at({0, 0.5F, 0})});
    const Entity hit_box = scene.world.spawn(Simulated{}, Parent{hero}, OnBone{"Tip"});
    scene.pass(0.2);
    for (int frame = 1; frame < 30; ++frame) {
        scene.pass(0.025);
        const int ticks = 2 + frame / 4;
        const float shown = 0.1F + 0.025F * static_cast<float>(frame);
        ASSERT_THAT(scene.drawn_root(hero), is_at({shown, 0, 0}));
        ASSERT_THAT(scene.world.get<Pose>(hat).position(), is_at({shown, 1.5F, 3}));
        ASSERT_THAT(world_transform(scene.world, hit_box).position(), is_at({0.1F * static_cast<float>(ticks), 1, 3}));
    }
}

TEST(AnimationAgent, PosesDistantFiguresLessOftenButNeverOutOfTimeAndStillOnesNotAtAll) {
    AnimatedWorld scene;
    scene.world.spawn(Camera{}, Transform::at({0, 0, 4}));
    const Entity near = scene.world.spawn(Figure{}, Animator{"Walk"});
    const Entity far = scene.world.spawn(Figure{}, Animator{"Walk"}, Transform::at({0, 0, -200}));
    const Entity still = scene.world.spawn(Figure{}, Animator{"Float"});
    Watcher poses = scene.world.watch<Deformation>();
    for (const Quality::Preset preset : {Quality::Preset::min, Quality::Preset::max}) {
        scene.hold_quality(preset);
        scene.frame();
        poses.skip();
        std::map<Entity, int> times_posed;
        for (int frame = 0; frame < 16; ++frame) {
            scene.frame();
            poses.drain([&](const PageView& page, const RowMask& rows) {
                rows.each([&](std::uint32_t row) {
                    const Entity entity = page.entities()[row];
                    ++times_posed[entity];
                    EXPECT_THAT(scene.drawn_root(entity), is_at(scene.drawn_root(near)));
                });
            });
        }
        EXPECT_EQ(times_posed[near], 16);
        EXPECT_EQ(times_posed[far], preset == Quality::Preset::min ? 2 : 16);
        EXPECT_EQ(times_posed[still], 0);
    }
}

TEST(AnimationAgent, FollowsAChangeOfModelAndLetsGoWithTheAnimator) {
    AnimatedWorld scene;
    ModelData other = strip();
    add_channel(other, "Walk", root_node, Property::translation, {0, 1}, {0, 0, 0, 0, 0, 8});
    scene.assets.add("other", other);
    const Entity entity = scene.world.spawn(Figure{}, Animator{"Walk"});
    scene.pass(0.25);
    scene.world.add(entity, Figure{"other"});
    scene.pass(0.25);
    EXPECT_THAT(scene.drawn_root(entity), is_at({0, 0, 4}));
    scene.world.add(entity, Animator{"Walk"});
    scene.pass(0.25);
    EXPECT_THAT(scene.drawn_root(entity), is_at({0, 0, 2}));
    scene.world.remove<Animator>(entity);
    EXPECT_FALSE(scene.world.has<Deformation>(entity));
    scene.world.despawn(scene.world.spawn(Figure{}, Animator{"Walk"}));
    scene.frame();
    EXPECT_THAT(scene.log, testing::IsEmpty());
}

TEST(AnimationAgent, WaitsForALargeReplacementOnlyInATick) {
    for (const bool simulated : {false, true}) {
        AnimatedWorld scene;
        const HeldBackground held(scene.services.get<Workers>());
        const Entity entity = simulated ? scene.world.spawn(Simulated{}, Figure{}, Animator{"Walk"})
                                        : scene.world.spawn(Figure{}, Animator{"Walk"});
        scene.pass(0.25);
        ModelData other = strip();
        add_channel(other, "Walk", root_node, Property::translation, {0, 1}, {0, 0, 0, 0, 0, 8});
        other.images.push_back({1024, 1024, Bytes(4 << 20)});
        scene.assets.add("strip", std::move(other));
        scene.pass(0.25);
        EXPECT_EQ(scene.assets.pending(), simulated ? 0U : 1U);
        EXPECT_THAT(scene.bone(entity), is_at(simulated ? Vec3{0, 0, 4} : Vec3{0.5F, 0, 0}));
    }
}

TEST(AnimationAgent, FindsTheRigOfAModelWithClipsReadyMade) {
    AnimatedWorld scene;
    const std::shared_ptr<void> rig = scene.assets.model("strip").prepared();
    ASSERT_NE(rig, nullptr);
    const long holders = rig.use_count();
    scene.world.spawn(Figure{}, Animator{"Walk"});
    scene.frame();
    EXPECT_GT(rig.use_count(), holders);
    EXPECT_EQ(scene.assets.add("still", strip()).prepared(), nullptr);
}

TEST(AnimationAgent, ASteadyFrameAllocatesNothing) {
    if (!allocations_are_counted) GTEST_SKIP() << "a sanitizer has the allocator";
    AnimatedWorld scene(2);
    Animator animator;
    animator.root_motion = {"Root"};
    animator.clip_files = {"strip"};
    animator.look_at("Tip", Vec3{1});
    animator.add_event("Walk", 0.5F, "an event with a name too long for a short string");
    for (int index = 0; index < 100; ++index) {
        const Entity entity =
            index % 2 == 0 ? scene.world.spawn(Figure{}, animator) : scene.world.spawn(Simulated{}, Figure{}, animator);
        scene.world.spawn(Parent{entity}, OnBone{"Tip"}, Emitter{.per_second = 20});
        scene.world.resource<Tweens>().start(entity, Tween{}.by<Transform>("position.y", 1, 0.3F).repeat());
    }
    const auto run = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            scene.world.each([](Animator& each) { each.blend({{"Walk", 0}, {"Run", 1}}, 0.3F); });
            scene.frame();
            scene.world.dispatch_events();
        }
    };
    run(150);
    const std::size_t before = allocations_anywhere();
    run(100);
    EXPECT_EQ(allocations_anywhere(), before);
}

}  // namespace
}  // namespace tactus::tests
