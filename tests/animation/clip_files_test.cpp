// Clips as exporters deliver them: starting late, and in files of their own.
#include <numbers>

#include "animated_world.hpp"
#include "support/held_background.hpp"

namespace tactus::tests {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

Animator walking(std::string_view clip, std::vector<std::string> files = {}, const Play& how = {}) {
    Animator animator{clip, how};
    animator.clip_files = std::move(files);
    animator.root_motion.bone = "Root";
    return animator;
}

/// The strip's bones in another order, with a clip that takes Root 1.5 along X in a second.
ModelData bare_clips(const std::string& clip = "Stroll") {
    ModelData model;
    model.nodes = {{"Camera"}, {"Root"}, {"Tip", 1, {0, 1, 0}}};
    add_channel(model, clip, 0, Property::translation, {0}, {9, 9, 9});
    add_channel(model, clip, 1, Property::translation, {0, 1}, {0, 0, 0, 1.5F, 0, 0});
    add_channel(model, clip, 2, Property::translation, {0}, {0, 1, 0.5F});
    return model;
}

TEST(LateClips, LoopBetweenTheirFirstAndLastKeysAndKeepTheFilesTimes) {
    ModelData model = strip();
    add_channel(model, "Late", root_node, Property::translation, {0.25F, 1.25F}, {0, 0, 0, 1.5F, 0, 0});
    add_channel(model, "Late", tip_node, Property::translation, {0}, {0, 1, 0});
    add_channel(model, "Prompt", root_node, Property::translation, {0, 1}, {0, 0, 0, 1.5F, 0, 0});
    AnimatedWorld scene;
    scene.assets.add("late", model);
    Animator marked = walking("Late"), mixed = walking("Late");
    marked.add_event("Late", 0.75F, "middle");
    mixed.blend({{"Prompt", 0}, {"Late", 1}}, 0.5F, {.fade_seconds = 0});
    const auto spawn = [&](const Animator& animator) { return scene.world.spawn(Figure{"late"}, animator); };
    const Entity forwards = spawn(marked), backwards = spawn(walking("Late", {}, {.speed = -1})), both = spawn(mixed);
    auto events = scene.world.reader<ClipEvent>();
    std::vector<int> heard;
    for (int frame = 1; frame <= 40; ++frame) {
        scene.pass(0.125);
        const float x = 1.5F * static_cast<float>(frame) / 8;
        ASSERT_NEAR(scene.world.get<Transform>(forwards).position.x, x, 1e-4F) << frame;
        ASSERT_NEAR(scene.world.get<Transform>(backwards).position.x, -x, 1e-4F) << frame;
        ASSERT_NEAR(scene.world.get<Transform>(both).position.x, x, 1e-4F) << frame;
        events.each([&](const ClipEvent&) { heard.push_back(frame); });
    }
    EXPECT_THAT(heard, ElementsAre(4, 12, 20, 28, 36));
}

TEST(ClipFiles, PlayOnTheBonesOfTheSameNamesWithRootMotion) {
    AnimatedWorld scene;
    scene.assets.add("moves", bare_clips());
    const Entity entity = scene.world.spawn(Simulated{}, Figure{}, walking("Stroll", {"moves"}));
    for (int tick = 0; tick < 300; ++tick) scene.frame();
    EXPECT_THAT(scene.bone(entity, "Tip"), is_at({7.5F, 1, 0.5F}, 1e-3F));
    EXPECT_THAT(scene.log, testing::IsEmpty());

    scene.animator(entity).clip_files.clear();
    scene.frame();
    EXPECT_NEAR(scene.bone(entity, "Tip").z, 0, 1e-6F);
}

TEST(ClipFiles, TheModelsOwnClipWinsUnlessAFileIsNamed) {
    AnimatedWorld scene;
    ModelData sideways = bare_clips("Walk");
    sideways.animations[0].curves[1].values = {0, 0, 0, 0, 0, 3};
    scene.assets.add("one", bare_clips("Walk"));
    scene.assets.add("one more", sideways);
    for (const auto& [clip, place] :
         {std::pair{"Walk", Vec3{1, 0, 0}}, {"one#Walk", {1.5F, 0, 0}}, {"one more", {0, 0, 3}}}) {
        const Entity entity = scene.world.spawn(Figure{}, walking(clip, {"one", "one more"}));
        scene.pass(1);
        EXPECT_THAT(scene.bone(entity), is_at(place)) << clip;
    }
}

TEST(ClipFiles, FitASkeletonOfAnotherSizeInOtherUnitsUnderATurnedArmature) {
    // Twice the strip's size, in centimetres, with Z down.
    const Quat turn = glm::angleAxis(std::numbers::pi_v<float> / 2, Vec3{1, 0, 0}), back = glm::conjugate(turn);
    ModelData clips;
    clips.nodes = {{.name = "Armature", .rotation = turn, .scale = Vec3{0.01F}},
                   {.name = "rig:Root", .parent = 0, .rotation = back},
                   {"rig:Tip", 1, {0, 200, 0}}};
    add_channel(clips, "Stroll", 1, Property::translation, {0, 1}, {0, 0, 0, 0, 300, -100});
    add_channel(clips, "Stroll", 1, Property::rotation, {0}, {back.x, back.y, back.z, back.w});
    add_channel(clips, "Stroll", 2, Property::translation, {0}, {0, 200, 0});
    AnimatedWorld scene;
    scene.assets.add("moves", clips);
    const Entity entity = scene.world.spawn(Figure{}, walking("Stroll", {"moves"}));
    scene.pass(0.5);
    EXPECT_THAT(scene.world.get<Transform>(entity).position, is_at({0, 0, 0.75F}));
    EXPECT_THAT(scene.bone(entity, "Tip"), is_at({0, 1.25F, 0.75F}));
}

TEST(ClipFiles, FitASkeletonWhoseBonesRunAlongAnotherAxis) {
    // The strip's rest pose, with each bone's X where the strip has Y.
    const float quarter = std::numbers::pi_v<float> / 2;
    const Quat upright = glm::angleAxis(quarter, Vec3{0, 0, 1}), bow = glm::angleAxis(quarter, Vec3{1, 0, 0});
    const Quat root = bow * upright, tip = glm::conjugate(upright) * bow * upright;
    ModelData clips;
    clips.nodes = {{.name = "Root", .rotation = upright}, {"Tip", 0, {1, 0, 0}}};
    add_channel(clips, "Bow", 0, Property::rotation, {0}, {root.x, root.y, root.z, root.w});
    add_channel(clips, "Bow", 1, Property::rotation, {0}, {tip.x, tip.y, tip.z, tip.w});
    add_channel(clips, "Bow", 1, Property::translation, {0}, {2, 0, 0});
    AnimatedWorld scene;
    scene.assets.add("moves", clips);
    Animator animator{"Bow"};
    animator.clip_files = {"moves"};
    const Entity entity = scene.world.spawn(Figure{}, animator);
    scene.frame();
    const Affine bent = bone_transform(scene.world, entity, "Tip").value();
    EXPECT_THAT(bent.position(), is_at({0, 0, 2}));
    EXPECT_THAT(bent.axis(0), is_at({1, 0, 0}));
    EXPECT_THAT(bent.axis(1), is_at({0, -1, 0}));
}

TEST(ClipFiles, RotationsAreCopiedFromASkeletonWithTheSameAxesInAnotherRestPose) {
    const Quat lying = glm::angleAxis(std::numbers::pi_v<float> / 2, Vec3{0, 0, 1});
    ModelData clips;
    clips.nodes = {{.name = "Root", .rotation = lying}, {"Tip", 0, {0, 1, 0}}};
    add_channel(clips, "Lie", 0, Property::rotation, {0}, {lying.x, lying.y, lying.z, lying.w});
    AnimatedWorld scene;
    scene.assets.add("moves", clips);
    const Entity entity = scene.world.spawn(Figure{}, walking("Lie", {"moves"}));
    scene.frame();
    EXPECT_THAT(scene.bone(entity, "Tip"), is_at({-1, 0, 0}));
}

TEST(ClipFiles, ATickThatAsksWhetherOneIsStillLoadingIsNamed) {
    AnimatedWorld scene;
    const HeldBackground held(scene.services.get<Workers>());
    ModelData large = bare_clips();
    large.images.push_back({1024, 1024, Bytes(4 << 20)});
    const Asset<ModelData> moves = scene.assets.add("moves", std::move(large));
    EXPECT_EQ(moves.state(), AssetState::loading);
    EXPECT_THAT(scene.log, testing::IsEmpty());
    const auto ask = [&](World&) { EXPECT_EQ(moves.state(), AssetState::loading); };
    scene.schedule.add(std::string(entries::fixed_update), ask).in(phases::tick);
    scene.frame();
    EXPECT_THAT(scene.log, ElementsAre(HasSubstr("'fixed_update' reads a loading asset's state in a tick")));
}

TEST(ClipFiles, OnlyATickWaitsForThem) {
    for (const bool simulated : {false, true}) {
        AnimatedWorld scene;
        const HeldBackground held(scene.services.get<Workers>());
        ModelData large = bare_clips();
        large.images.push_back({1024, 1024, Bytes(4 << 20)});
        scene.assets.add("moves", std::move(large));
        const Animator animator = walking("Stroll", {"moves"});
        const Entity entity =
            simulated ? scene.world.spawn(Simulated{}, Figure{}, animator) : scene.world.spawn(Figure{}, animator);
        scene.pass(0.5);
        EXPECT_NEAR(scene.world.get<Transform>(entity).position.x, simulated ? 0.75F : 0, 1e-4F);
        EXPECT_THAT(scene.log, testing::IsEmpty());
    }
}

TEST(ClipFiles, OneForAnotherSkeletonAndAMissingClipAreNamedOnce) {
    AnimatedWorld scene;
    ModelData other = bare_clips();
    other.nodes[1].name = "Pelvis";
    other.nodes[2].name = "Spine";
    scene.assets.add("moves", other);
    for (int frame = 0; frame < 3; ++frame) {
        scene.world.spawn(Figure{}, walking("Dance", {"moves"}));
        scene.frame();
    }
    EXPECT_THAT(scene.log,
                ElementsAre(AllOf(HasSubstr("moves: its clips move no bone of strip"), HasSubstr("'Pelvis'")),
                            AllOf(HasSubstr("no clip called 'Dance'"), HasSubstr("moves has 'Stroll'"))));
}

}  // namespace
}  // namespace tactus::tests
