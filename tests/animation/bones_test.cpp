// Props, moved nodes, goals and hidden nodes.
#include <numbers>

#include <tactus/assets/pose_layout.hpp>

#include "animated_world.hpp"

namespace tactus::tests {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr float quarter_turn = std::numbers::pi_v<float> / 2;

/// Hips 1.1 high, two straight legs of 0.5 and 0.5, and a head. An armature scales it from `unit`, and may mirror it.
ModelData biped(float unit, bool mirrored = false) {
    ModelData model = strip();
    const float side = mirrored ? -1 : 1;
    const auto add = [&](const std::string& name, std::uint32_t parent, Vec3 metres) {
        model.nodes.push_back({name, parent, metres * Vec3{side, 1, 1} / unit});
        return static_cast<std::uint32_t>(model.nodes.size() - 1);
    };
    const std::uint32_t armature = add("Armature", no_index, Vec3{0});
    model.nodes[armature].scale = Vec3{side, 1, 1} * unit;
    const std::uint32_t hips = add("Hips", armature, {0, 1.1F, 0});
    add("Head", hips, {0, 0.5F, 0});
    for (const auto& [name, x] : {std::pair{"Left", 0.2F}, {"Right", -0.2F}}) {
        const std::uint32_t knee =
            add(text("{}Knee", name), add(text("{}Thigh", name), hips, {x, 0, 0}), {0, -0.5F, 0});
        add(text("{}Foot", name), knee, {0, -0.5F, 0});
    }
    add_channel(model, "Grow", hips, Property::scale, {0}, {2, 2, 2});
    return model;
}

struct BipedWorld : AnimatedWorld {
    explicit BipedWorld(float unit = 1, bool mirrored = false) { assets.add("biped", biped(unit, mirrored)); }
    Animator& own() { return animator(hero); }
    Affine socket(std::string_view name) const { return bone_transform(world, hero, name).value(); }

    Entity hero = world.spawn(Figure{"biped"}, Animator{});
};

TEST(Bones, PropsAreInMetresAndTakeTheScaleOfTheClipAndOfTheEntity) {
    BipedWorld scene(0.01F);
    const Entity hat = scene.world.spawn(Parent{scene.hero}, OnBone{"Head", Transform::at({0, 0.5F, 0})});
    scene.frame();
    EXPECT_THAT(world_transform(scene.world, hat).position(), is_at({0, 2.1F, 0}));
    EXPECT_THAT(world_transform(scene.world, hat).axis(0), is_at({1, 0, 0}));
    EXPECT_THAT(scene.socket("Head").axis(0), is_at({1, 0, 0}));

    scene.own().play("Grow", {.fade_seconds = 0});
    scene.world.get<Transform>(scene.hero).scale = Vec3{3};
    scene.frame();
    EXPECT_THAT(world_transform(scene.world, hat).axis(0), is_at({6, 0, 0}));
}

TEST(Bones, AMovedNodeTakesItsTimeAndMovesForOneEntityAlone) {
    BipedWorld scene(0.01F);
    const Entity other = scene.world.spawn(Figure{"biped"}, Animator{});
    const Transform open{{0, 0, 0.25F}, glm::angleAxis(quarter_turn, Vec3{0, 0, 1})};
    for (int frame = 0; frame < 5; ++frame) {
        scene.own().move("Hips", open, 1);
        scene.pass(0.1);
    }
    EXPECT_THAT(scene.bone(scene.hero, "Head"), is_at({-std::sqrt(0.125F), 1.1F + std::sqrt(0.125F), 0.125F}));
    scene.pass(0.5);
    EXPECT_THAT(scene.bone(scene.hero, "Head"), is_at({-0.5F, 1.1F, 0.25F}));
    EXPECT_THAT(scene.bone(other, "Head"), is_at({0, 1.6F, 0}));
    scene.own().move("Hips", {});
    scene.frame();
    EXPECT_THAT(scene.bone(scene.hero, "Head"), is_at({0, 1.6F, 0}));
}

TEST(Bones, AMoveAddsToTheClipAndIsDrawnBetweenTicks) {
    AnimatedWorld scene;
    const Entity entity = scene.world.spawn(Simulated{}, Figure{}, Animator{"Float"});
    scene.animator(entity).move("Root", Transform::at({1, 0, 0}));
    scene.frame();
    const std::uint64_t before = scene.world.state_hash();
    scene.animator(entity).move("Root", Transform::at({2, 0, 0}));
    EXPECT_NE(scene.world.state_hash(), before);
    scene.pass(1.5 / 60);
    EXPECT_THAT(scene.bone(entity), is_at({2, 4, 0}));
    EXPECT_THAT(scene.drawn_root(entity), is_at({1.5F, 4, 0}, 1e-3F));
}

TEST(Goals, ALimbReachesItsTargetOrPointsAtItInAnyUnitsAndMirrored) {
    for (const auto& [unit, mirrored] : {std::pair{1.0F, false}, {0.01F, false}, {1.0F, true}}) {
        BipedWorld scene(unit, mirrored);
        scene.world.get<Transform>(scene.hero).position = {10, 0, 0};
        const auto reach = [&](Vec3 target, LimbReach how = {}) {
            how.fade_seconds = 0;
            scene.own().reach("LeftFoot", target, how);
            scene.frame();
            return scene.bone(scene.hero, "LeftFoot");
        };
        EXPECT_THAT(reach({10.2F, 0.5F, 0}), is_at({10.2F, 0.5F, 0}));
        EXPECT_THAT(scene.bone(scene.hero, "LeftKnee"), is_at({10.2F, 0.8F, 0.4F}));
        EXPECT_THAT(reach({10.2F, 0.5F, 0}, {.bend_towards = {0, 0, -1}}), is_at({10.2F, 0.5F, 0}));
        EXPECT_THAT(scene.bone(scene.hero, "LeftKnee"), is_at({10.2F, 0.8F, -0.4F}));
        EXPECT_THAT(reach({10.6F, 1.4F, -0.3F}), is_at({10.6F, 1.4F, -0.3F}));
        EXPECT_THAT(reach({20, 1.1F, 0}), is_at({11.2F, 1.1F, 0}, 1e-3F));
        EXPECT_THAT(reach({10.2F, 9, 0}), is_at({10.2F, 2.1F, 0}, 1e-3F));
        EXPECT_THAT(reach({10.2F, 1.1F, 0}), is_at({10.2F, 1.1F, 0}, 1e-2F));
        EXPECT_THAT(reach({10.2F, 0.5F, 0}, {.weight = 0.5F}), is_at({10.2F, 0.3F, 0}));
        EXPECT_THAT(scene.bone(scene.hero, "RightFoot"), is_at({9.8F, 0.1F, 0}));
    }
}

TEST(Goals, FeetStandOnTwoStairsWithTheHipsLoweredAndTiltWithTheGround) {
    BipedWorld scene(0.01F);
    scene.world.get<Transform>(scene.hero).position.y = 5;
    const Vec3 slope = glm::normalize(Vec3{0, 3, 1});
    const Entity boot = scene.world.spawn(Parent{scene.hero}, OnBone{"LeftFoot"});
    scene.own().plant("LeftFoot", {0, 5.18F, 0});
    scene.own().plant("RightFoot", {0, 4.82F, 0}, {.normal = slope});
    scene.pass(0.1);
    EXPECT_THAT(scene.bone(scene.hero, "LeftFoot"), is_at({0.2F, 5.19F, 0}));
    scene.pass(0.1);
    EXPECT_THAT(world_transform(scene.world, boot).position(), is_at({0.2F, 5.28F, 0}));
    EXPECT_THAT(scene.bone(scene.hero, "RightFoot"), is_at({-0.2F, 4.92F, 0}));
    EXPECT_THAT(scene.bone(scene.hero, "Hips"), is_at({0, 5.92F, 0}));
    EXPECT_THAT(scene.socket("LeftFoot").axis(1), is_at({0, 1, 0}));
    EXPECT_THAT(scene.socket("RightFoot").axis(1), is_at(slope));

    // The feet stay where they are as physics lifts the character, and do not follow the ground over a cliff.
    scene.world.get<Transform>(scene.hero).position.y = 5.18F;
    EXPECT_THAT(scene.bone(scene.hero, "RightFoot"), is_at({-0.2F, 4.92F, 0}));
    scene.own().plant("RightFoot", {0, -50, 0});
    scene.pass(1);
    EXPECT_NEAR(scene.bone(scene.hero, "RightFoot").y, 4.68F, 1e-3F);

    scene.own().release("LeftFoot");
    scene.own().release("RightFoot");
    scene.pass(0.2);
    EXPECT_THAT(scene.bone(scene.hero, "RightFoot"), is_at({-0.2F, 5.28F, 0}));
}

TEST(Goals, AHeadTurnsNoFurtherThanItsLimitAndLetsGoOfWhatIsBehind) {
    BipedWorld scene;
    const auto facing = [&](float angle, float most = 1) {
        scene.own().look_at("Head", {std::sin(angle), 1.6F, std::cos(angle)}, {.fade_seconds = 0, .most_angle = most});
        scene.frame();
        const Vec3 forward = scene.socket("Head").axis(2);
        return std::atan2(forward.x, forward.z);
    };
    EXPECT_NEAR(facing(0.7F), 0.7F, 1e-4F);
    EXPECT_NEAR(facing(-2), -1, 1e-4F);
    EXPECT_NEAR(facing(3.14F), 0, 0.01F);
    EXPECT_NEAR(facing(3, 4), 3, 1e-3F);
}

TEST(Goals, MistakesAreNamed) {
    BipedWorld scene;
    EXPECT_THAT(refusal([&] { scene.own().reach("LeftFoot", Vec3{NAN}); }), HasSubstr("'LeftFoot' needs a finite"));
    EXPECT_THAT(refusal([&] { scene.own().move("Head", Transform::at(Vec3{INFINITY})); }), HasSubstr("'Head' needs"));
    scene.own().reach("Hips", Vec3{1});
    scene.own().move("Lid", Transform::at(Vec3{1}));
    scene.pass(1);
    scene.pass(1);
    EXPECT_THAT(scene.log, ElementsAre(AllOf(HasSubstr("no bone called 'Lid'"), HasSubstr("'Head'")),
                                       HasSubstr("biped: the bone 'Hips' cannot reach")));
    for (int bone = 1; bone < 8; ++bone) scene.own().look_at(std::to_string(bone), Vec3{1});
    EXPECT_THAT(refusal([&] { scene.own().look_at("Head", Vec3{1}); }), HasSubstr("at most 8"));
}

TEST(Clips, HideANodeWithWhatHangsFromItAndNoOtherMeshOfItsSkin) {
    ModelData model = strip();
    model.nodes.push_back({"Switch"});
    model.nodes.push_back({.name = "Cloak", .parent = 3, .mesh = 0, .skin = 0});
    model.nodes.push_back({.name = "Badge", .parent = 3, .mesh = 0});
    add_channel(model, "Blink", 3, Property::visible, {0, 0.5F, 1}, {1, 0, 1}, Interpolation::step);
    AnimatedWorld scene;
    const Asset<ModelData> asset = scene.assets.add("cloaked", model);
    const Entity entity = scene.world.spawn(Figure{"cloaked"}, Animator{"Blink"});
    const auto shown_after = [&](double seconds) {
        scene.pass(seconds);
        const PoseLayout layout(*asset);
        std::vector<std::string> shown;
        for (std::size_t part = 0; part < layout.parts.size(); ++part) {
            const Vec4 row = scene.world.get<Deformation>(entity).rows.at(std::size_t{layout.parts[part].matrix} * 3);
            if (row != Vec4{0}) shown.push_back(asset->nodes[asset->parts[part].node].name);
        }
        return shown;
    };
    EXPECT_THAT(shown_after(0.25), testing::SizeIs(3));
    EXPECT_THAT(shown_after(0.5), ElementsAre("Skin"));
    EXPECT_THAT(shown_after(0.5), testing::SizeIs(3));
}

}  // namespace
}  // namespace tactus::tests
