#include <numbers>
#include <random>

#include <tactus/assets/pose_layout.hpp>

#include "animated_world.hpp"

namespace tactus::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// The clip's value for Root at a time.
Affine root_at(AnimatedWorld& scene, const ModelData& model, float seconds) {
    scene.assets.add("sampled", model);
    const Entity entity = scene.world.spawn(Figure{"sampled"}, Animator{"0", {.loop = false}});
    scene.pass(seconds);
    return bone_transform(scene.world, entity, "Root").value();
}

TEST(Clips, StepAndLinearKeysHoldTheirEndsAndMeetEachKeyExactly) {
    AnimatedWorld scene;
    for (const Interpolation kind : {Interpolation::step, Interpolation::linear}) {
        ModelData model = strip();
        add_channel(model, "", root_node, Property::translation, {1, 2, 4}, {1, 0, 0, 3, 0, 0, -1, 0, 0}, kind);
        const bool steps = kind == Interpolation::step;
        for (const auto& [seconds, x] :
             {std::pair{0.5F, 1.0F}, {1.5F, steps ? 1 : 2}, {2, 3}, {3.5F, steps ? 3 : 0}, {9, -1}}) {
            EXPECT_EQ(root_at(scene, model, seconds).position().x, x) << seconds;
        }
    }
}

TEST(Clips, CubicKeysReproduceACubicWhoseSlopesAreTheirTangents) {
    const auto cubic = [](float t) { return t * t * t - 4 * t * t + t; };
    const auto slope = [](float t) { return 3 * t * t - 8 * t + 1; };
    ModelData model = strip();
    // In-tangent, value, out-tangent. The first in-tangent and the last out-tangent play no part.
    add_channel(model, "", root_node, Property::translation, {0.5F, 3},
                {99, 0, 0, cubic(0.5F), 0, 0, slope(0.5F), 0, 0, slope(3), 0, 0, cubic(3), 0, 0, 99, 0, 0},
                Interpolation::cubic);
    AnimatedWorld scene;
    for (const float seconds : {0.5F, 0.75F, 1.9F, 2.9F, 3.0F}) {
        EXPECT_NEAR(root_at(scene, model, seconds).position().x, cubic(seconds), 1e-4) << seconds;
    }
}

TEST(Clips, RotationsTurnAtASteadyRateTheShortWayRoundAndNeverScale) {
    AnimatedWorld scene;
    const float sine = std::sin(1.4F), cosine = std::cos(1.4F);
    for (const float sign : {1.0F, -1.0F}) {
        ModelData model = strip();
        add_channel(model, "", root_node, Property::rotation, {0, 1}, {0, 0, 0, 1, 0, 0, sign * sine, sign * cosine});
        EXPECT_THAT(root_at(scene, model, 0.25F).axis(0), is_at({std::cos(0.7F), std::sin(0.7F), 0}));
    }
    for (const float half : {0.01F, 0.1F, 0.19F, 0.21F}) {
        ModelData model = strip();
        add_channel(model, "", root_node, Property::rotation, {0, 1},
                    {0, 0, 0, 1, 0, 0, std::sin(half), std::cos(half)});
        EXPECT_NEAR(root_at(scene, model, 0.25F).axis(0).y, std::sin(half / 2), 2e-6) << half;
    }
    ModelData model = strip();
    add_channel(model, "", root_node, Property::rotation, {0, 1},
                {0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, sine, cosine, 0, 0, 0, 0}, Interpolation::cubic);
    EXPECT_THAT(root_at(scene, model, 0.5F).axis(0), is_at({std::cos(1.4F), std::sin(1.4F), 0}));
}

TEST(Clips, MorphWeightsStartFromTheNodesOwnAndFadeLikeBones) {
    ModelData model = strip();
    model.meshes[0].morph_weights = {0.9F};
    model.nodes[skin_node].morph_weights = {0.2F};
    add_channel(model, "Swell", skin_node, Property::morph_weights, {0, 2}, {0, 2});
    AnimatedWorld scene;
    const PoseLayout layout(*scene.assets.add("strip", model));
    const Entity entity = scene.world.spawn(Figure{}, Animator{});
    const auto weight = [&] { return scene.world.get<Deformation>(entity).rows.at(layout.first_weight_row()).x; };
    scene.pass(0.1);
    EXPECT_FLOAT_EQ(weight(), 0.2F);
    scene.animator(entity).play("Swell", {.fade_seconds = 1});
    scene.pass(0.5);
    EXPECT_FLOAT_EQ(weight(), 0.35F);
    scene.pass(1);
    EXPECT_FLOAT_EQ(weight(), 1.5F);
}

TEST(Clips, TheSphereHoldsEveryVertexOfAnyPose) {
    std::mt19937 random(7);
    const auto any = [&] { return std::uniform_real_distribution<float>(-2, 2)(random); };
    AnimatedWorld scene;
    const Entity entity = scene.world.spawn(Figure{}, Animator{"Any"});
    for (int trial = 0; trial < 40; ++trial) {
        // The same pose, once as a clip and once as the rest pose, which the assets apply to the vertices.
        ModelData moving = strip(), posed = strip();
        for (const std::uint32_t index : {tip_node, root_node}) {
            NodeData& node = posed.nodes[index];
            const Vec3 t = node.translation = {any(), any(), any()}, s = node.scale = {any(), any(), any()};
            const Quat r = node.rotation = glm::normalize(Quat(any(), any(), any(), any()));
            add_channel(moving, "Any", index, Property::translation, {0}, {t.x, t.y, t.z});
            add_channel(moving, "Any", index, Property::rotation, {0}, {r.x, r.y, r.z, r.w});
            add_channel(moving, "Any", index, Property::scale, {0}, {s.x, s.y, s.z});
        }
        posed.nodes[skin_node].morph_weights = {any()};
        add_channel(moving, "Any", skin_node, Property::morph_weights, {0}, posed.nodes[skin_node].morph_weights);
        scene.assets.add("strip", moving);
        ASSERT_TRUE(finish_model(posed));
        scene.frame();
        const Vec4 sphere = scene.world.get<Deformation>(entity).sphere;
        for (const Vertex& vertex : posed.primitives[posed.parts[0].primitive].vertices) {
            ASSERT_LE(glm::distance(vertex.position, Vec3(sphere)), sphere.w * 1.0001F) << trial;
        }
        EXPECT_LT(sphere.w, 40);
    }
}

TEST(Clips, ADetailLevelThatCannotBendOwnsUpToItsError) {
    ModelData moving = strip(101), still = strip(101);
    moving.primitives[0].morph_targets.clear();
    still.primitives[0] = {still.primitives[0].vertices, still.primitives[0].indices};
    ASSERT_TRUE(finish_model(moving) && finish_model(still));
    EXPECT_LT(still.primitives[0].levels.back().error, 1e-3F);
    // The strip bends between these heights, so a level that is true to it has vertices near both.
    const PrimitiveData& mesh = moving.primitives[0];
    for (std::size_t level = 0; level < mesh.levels.size(); ++level) {
        for (const float height : {0.5F, 1.5F}) {
            const auto near = [&](std::uint32_t i) { return std::abs(mesh.vertices[i].position.y - height) < 0.03F; };
            EXPECT_TRUE(std::ranges::any_of(mesh.level_indices(level), near) || mesh.levels[level].error > 0.005F);
        }
    }
}

TEST(Clips, MissingNamesAndBrokenCurvesAreLoggedOnceAndTheRestPlays) {
    ModelData model = strip_with_clips();
    add_channel(model, "Veer", tip_node, Property::scale, {0, 1}, {1, 2});
    AnimatedWorld scene;
    scene.assets.add("strip", model);
    const Entity lost = scene.world.spawn(Figure{}, Animator{"Wlak"}),
                 veering = scene.world.spawn(Figure{}, Animator{"Veer"});
    scene.world.spawn(Parent{veering}, OnBone{"Tail"});
    for (int frame = 0; frame < 5; ++frame) scene.pass(0.1);
    EXPECT_THAT(scene.log, ElementsAre(HasSubstr("strip: 1 of the channels of the clip 'Veer' are left out"),
                                       HasSubstr("strip: there is no clip called 'Wlak'. It has 'Walk', 'Run'"),
                                       HasSubstr("strip: there is no bone called 'Tail'. It has 'Tip', 'Root'")));
    EXPECT_THAT(scene.drawn_root(lost), is_at({0, 0, 0}));
    EXPECT_THAT(scene.drawn_root(veering), is_at({0.5F, 0.25F, 0}));
    EXPECT_FALSE(bone_transform(scene.world, veering, "Tail"));
}

TEST(Player, LoopsOrHoldsAtAnySpeedInEitherDirection) {
    AnimatedWorld scene;
    auto endings = scene.world.reader<ClipFinished>();
    const auto walker = [&](Play how) { return scene.world.spawn(Figure{}, Animator{"Walk", how}); };
    const Entity fast = walker({.speed = 3}), back = walker({.speed = -1}), once = walker({.loop = false});
    for (int frame = 0; frame < 5; ++frame) {
        scene.animator(once).play("Walk", {.loop = false});
        scene.pass(0.25);
    }
    EXPECT_FLOAT_EQ(scene.bone(fast).x, 0.75F);
    EXPECT_FLOAT_EQ(scene.bone(back).x, 0.75F);
    EXPECT_FLOAT_EQ(scene.bone(once).x, 1);
    EXPECT_TRUE(scene.animator(once).finished() && !scene.animator(once).playing("Walk"));
    std::vector<Entity> ended;
    endings.each([&](const ClipFinished& ending) { ended.push_back(ending.entity); });
    EXPECT_THAT(ended, ElementsAre(once));

    scene.animator(once).play("Walk", {.fade_seconds = 0, .restart = true});
    scene.animator(fast).speed = 0;
    scene.pass(0.125);
    EXPECT_FLOAT_EQ(scene.bone(once).x, 0.125F);
    EXPECT_FLOAT_EQ(scene.bone(fast).x, 0.75F);
}

TEST(Player, AFadeThatIsInterruptedGoesOnWithoutAJump) {
    AnimatedWorld scene;
    const Entity entity = scene.world.spawn(Figure{}, Animator{"Float"});
    scene.animator(entity).play("Reach", {.fade_seconds = 1});
    scene.pass(0.25);
    EXPECT_THAT(scene.bone(entity), is_at({0, 3, 1.25F}));
    scene.animator(entity).stop(0, 0.5F);
    scene.pass(0);
    EXPECT_THAT(scene.bone(entity), is_at({0, 3, 1.25F}));
    scene.pass(0.25);
    EXPECT_THAT(scene.bone(entity), is_at({0, 1, 1.25F}));
    scene.pass(0.25);
    EXPECT_THAT(scene.bone(entity, "Tip"), is_at({0, 1, 0}));
}

TEST(Player, ABlendKeepsItsClipsInStepAtAPaceBetweenTheirs) {
    AnimatedWorld scene;
    const Entity entity = scene.world.spawn(Figure{}, Animator{});
    const auto go = [&](float speed, double seconds) {
        scene.animator(entity).blend({{"Float", 0}, {"Walk", 1}, {"Run", 3}}, speed, {.fade_seconds = 0});
        scene.pass(seconds);
        return scene.bone(entity);
    };
    EXPECT_THAT(go(2, 0.375), is_at({0.75F, 0, 0}));
    EXPECT_THAT(go(9, 0.125), is_at({1.5F, 0, 0}));
    EXPECT_THAT(go(0.5F, 0.125), is_at({0.4375F, 2, 0}));
}

TEST(Player, AMaskedLayerMovesOnlyItsBonesByItsWeight) {
    AnimatedWorld scene;
    const Entity entity = scene.world.spawn(Figure{}, Animator{"Walk"});
    scene.animator(entity).play("Reach", {.fade_seconds = 0, .layer = 2});
    scene.animator(entity).set_mask(2, {"Tip"});
    scene.animator(entity).set_weight(2, 0.25F);
    scene.pass(0.5);
    EXPECT_THAT(scene.bone(entity), is_at({0.5F, 0, 0}));
    EXPECT_THAT(scene.bone(entity, "Tip"), is_at({0.5F, 1, 0.5F}));
    scene.animator(entity).set_mask(2, {"Root"});
    scene.pass(0);
    EXPECT_THAT(scene.bone(entity, "Tip"), is_at({0.375F, 1, 1.75F}));
}

TEST(Player, EachEventComesOnceALapAndInOrderHoweverTimeIsCut) {
    for (const float speed : {1.0F, -1.0F}) {
        for (const int frames : {1, 3, 12, 250}) {
            AnimatedWorld scene;
            Animator animator{"Walk", {.speed = speed}};
            animator.add_event("Walk", 0.75F, "c");
            animator.add_event("Walk", 0, "a");
            animator.add_event("Walk", 0.25F, "b");
            animator.add_event("Run", 0.1F, "x");
            scene.world.spawn(Figure{}, animator);
            auto events = scene.world.reader<ClipEvent>();
            for (int frame = 0; frame < frames; ++frame) scene.pass(3.0 / frames);
            std::string heard;
            events.each([&](const ClipEvent& event) { heard += event.name; });
            EXPECT_EQ(heard, speed > 0 ? "abcabcabca" : "cbacbacba") << frames;
        }
    }
}

TEST(Player, RootMotionCarriesTheEntityOverLapsAndLeavesTheBoneItsHeight) {
    for (const int frames : {1, 10}) {
        AnimatedWorld scene;
        Animator straight{"Walk"}, turning{"Veer"};
        straight.root_motion = {"Root"};
        turning.root_motion = {"Root", true};
        const Transform start{{0, 0, 7}, glm::angleAxis(std::numbers::pi_v<float> / 2, Vec3{0, 1, 0}), Vec3{2}};
        const Entity walker = scene.world.spawn(Figure{}, straight, start),
                     veerer = scene.world.spawn(Figure{}, turning);
        straight.root_motion.moves_entity = false;
        const Entity held = scene.world.spawn(Figure{}, straight);
        for (int frame = 0; frame < frames; ++frame) scene.pass(2.5 / frames);

        EXPECT_THAT(scene.world.get<Transform>(walker).position, is_at({0, 0, 2}));
        EXPECT_THAT(scene.drawn_root(walker), is_at({0, 0, 0}));
        EXPECT_THAT(scene.world.get<Transform>(held).position, is_at({0, 0, 0}));
        EXPECT_THAT(scene.animator(held).root_velocity(), is_at({1, 0, 0}));
        // Two and a half sides of a square.
        const Affine root = bone_transform(scene.world, veerer, "Root").value();
        EXPECT_THAT(root.position(), is_at({0.5F, 0.25F, -1}));
        EXPECT_THAT(root.axis(0), is_at(Vec3{-1, 0, 1} * std::sqrt(0.5F)));
        EXPECT_THAT(scene.world.get<Transform>(veerer).right(), is_at(root.axis(0)));
    }
}

TEST(Player, RefusesWhatCannotPlayAndPausesOnASpeedThatIsNoNumber) {
    Animator animator{"Walk"};
    EXPECT_THAT(refusal([&] { animator.blend({{"Walk", 1}, {"Run", 1}}, 0); }), HasSubstr("'Run' at 1 follows 'Walk'"));
    EXPECT_THAT(refusal([&] { animator.play("Run", {.layer = 16}); }), HasSubstr("no layer 16"));
    EXPECT_THAT(refusal([&] { animator.play("Run", {.speed = NAN}); }), HasSubstr("'Run' cannot play"));
    AnimatedWorld scene;
    animator.speed = NAN;
    const Entity entity = scene.world.spawn(Figure{}, animator);
    scene.pass(0.5);
    EXPECT_THAT(scene.drawn_root(entity), is_at({0, 0, 0}));
    EXPECT_THAT(scene.log, ElementsAre(HasSubstr(to_string(entity))));
}

TEST(Player, AfterAYearALoopIsExactlyWhereItShouldBe) {
    AnimatedWorld scene;
    scene.schedule.entry(entries::run_ticks).enabled(false);
    scene.time.set_tick_rate(1);
    scene.time.longest_frame = std::chrono::hours(1);
    const Entity entity = scene.world.spawn(Figure{}, Animator{"Walk"});
    for (int hour = 0; hour < 365 * 24; ++hour) scene.frame(std::chrono::hours(1));
    ASSERT_EQ(scene.time.elapsed, std::chrono::days(365));
    scene.pass(0.001);
    EXPECT_EQ(scene.drawn_root(entity).x, 0.001F);
}

}  // namespace
}  // namespace tactus::tests
