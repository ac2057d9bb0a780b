#include <tactus/animation/animator.hpp>
#include <tactus/gpu/device.hpp>

#include "animated_stage.hpp"
#include "animation/figures.hpp"

namespace tactus::tests {
namespace {

/// The strip, with a square on its Tip that only morphs and another that is repeated. `as_clip` puts the pose in a
/// clip. Otherwise it is the rest pose, which the assets apply to the vertices with no help from the GPU.
ModelData bent_strip(bool as_clip, Vec3 place = Vec3{0}, Vec3 scale = Vec3{1}) {
    ModelData model = strip();
    model.materials[0].double_sided = false;
    for (const bool morphs : {true, false}) {
        PrimitiveData square = Stage::card().primitives[0];
        if (morphs)
            square.morph_targets = {{std::vector<Vec3>(4)}, {{{0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0.6F, 0.4F, 0}}}};
        model.meshes.push_back({.primitives = {static_cast<std::uint32_t>(model.primitives.size())}});
        model.primitives.push_back(square);
    }
    model.nodes.push_back({.parent = tip_node, .translation = {0, 1.3F, 0}, .scale = Vec3{0.6F}, .mesh = 1});
    model.nodes.push_back({.parent = tip_node, .mesh = 2});
    for (const float x : {-1.0F, 1.5F}) {
        model.nodes.back().instances.push_back(Affine::from_parts({x, 0, 0.1F}, {1, 0, 0, 0}, Vec3{0.4F}));
    }

    const Quat turn = glm::angleAxis(0.9F, glm::normalize(Vec3{0.4F, 0.2F, 1}));
    if (as_clip) {
        model.nodes[root_node].translation = -place;
        model.nodes[root_node].scale = scale;
        add_channel(model, "Bend", root_node, Property::translation, {0}, {0, -1, 0});
        add_channel(model, "Bend", tip_node, Property::rotation, {0}, {turn.x, turn.y, turn.z, turn.w});
        add_channel(model, "Bend", skin_node, Property::morph_weights, {0}, {0.5F});
        add_channel(model, "Bend", 3, Property::morph_weights, {0}, {0, 1});
    } else {
        model.nodes[root_node].translation = {0, -1, 0};
        model.nodes[root_node].scale = scale;
        model.nodes[tip_node].rotation = turn;
        model.nodes[skin_node].morph_weights = {0.5F};
        model.nodes[3].morph_weights = {0, 1};
    }
    return model;
}

TEST(DrawnAnimation, MatchesTheSamePoseAppliedOnTheProcessorInLightShadowBlendingAndMirrors) {
    AnimatedStage stage;
    stage.world.spawn(Sun{.direction = {0.6F, -0.3F, -1}});
    stage.world.spawn(Model{shapes::cube}, Transform{.position = {0, 0, -2}, .scale = {9, 9, 1}});
    const Shot empty = stage.shoot();
    for (const float mirror : {1.0F, -1.0F}) {
        // At rest it lies far out of view, so only bounds that follow the pose get it drawn.
        stage.assets.add("moving", bent_strip(true, {500, 0, 0}, {mirror, 1, 1}));
        stage.assets.add("posed", bent_strip(false, {}, {mirror, 1, 1}));
        for (const float opacity : {1.0F, 0.6F}) {
            const Entity entity = stage.world.spawn(Model{"posed"}, Material{.opacity = opacity});
            const Shot expected = stage.shoot();
            ASSERT_GT(expected.mean_difference(empty), 1);
            stage.world.add(entity, Model{"moving"});
            stage.world.add(entity, Animator{"Bend"});
            for (const auto lighting :
                 {RenderSettings::Lighting::forward_plus, RenderSettings::Lighting::lit_forward}) {
                stage.world.resource<RenderSettings>().lighting = lighting;
                EXPECT_LT(stage.shoot().mean_difference(expected), 0.1) << mirror << " " << opacity;
            }
            stage.world.remove<Animator>(entity);
            EXPECT_EQ(stage.shoot().largest_difference(empty), 0);
            stage.world.despawn(entity);
        }
    }
}

TEST(DrawnAnimation, EachEntityKeepsItsOwnPoseAsOthersComeAndGoAndAStillOneUploadsNoPose) {
    AnimatedStage stage;
    ModelData model = Stage::card();
    model.meshes.push_back({.primitives = {0}});
    model.nodes.push_back({.mesh = 0});
    add_channel(model, "Left", 0, Property::translation, {0}, {-1.2F, 0, 0});
    add_channel(model, "Right", 0, Property::translation, {0}, {1.2F, 0, 0});
    stage.assets.add("card", model);
    const auto upload_of_a_frame = [&] {
        const std::uint64_t before = stage.gpu.device().totals().uploaded_bytes;
        stage.shoot();
        return stage.gpu.device().totals().uploaded_bytes - before;
    };
    stage.world.spawn(Model{"card"}, Material{{0, 0, 1}});
    stage.shoot();
    const std::uint64_t without_animation = upload_of_a_frame();

    std::vector<Entity> extras;
    extras.reserve(1100);
    for (int index = 0; index < 1100; ++index) {
        extras.push_back(stage.world.spawn(Model{"card"}, Material{}, Animator{"Left"}, Transform::at({0, 99, 0})));
    }
    stage.world.spawn(Model{"card"}, Material{{1, 0, 0}}, Animator{"Left"});
    stage.world.spawn(Model{"card"}, Material{{0, 1, 0}}, Animator{"Right"});
    for (int round = 0; round < 2; ++round) {
        const Shot shot = stage.shoot();
        EXPECT_THAT(shot.at(0.25F, 0.5F), is_colour(Vec3(255, 0, 0), 1));
        EXPECT_THAT(shot.centre(), is_colour(Vec3(0, 0, 255), 1));
        EXPECT_THAT(shot.at(0.75F, 0.5F), is_colour(Vec3(0, 255, 0), 1));
        // What is planned for it takes 16 bytes, and its pose would take 64.
        EXPECT_LE(upload_of_a_frame(), without_animation + 20 * stage.world.count<Animator>() + 64);
        for (const Entity extra : extras) stage.world.despawn(extra);
        stage.world.maintain();
    }
}

TEST(DrawnClips, ShowAndHideASkinnedMeshThatIsHiddenAtRest) {
    AnimatedStage stage;
    stage.world.resource<Sky>() = Sky::plain(Vec3(1));
    ModelData model = strip();
    model.nodes[skin_node].visible = false;
    add_channel(model, "Show", skin_node, Property::visible, {0}, {1}, Interpolation::step);
    stage.assets.add("strip", model);
    const Entity entity = stage.world.spawn(Model{"strip"}, Animator{}, Transform::at({0, -1, 0}));
    EXPECT_GT(stage.shoot().centre().b, 250);
    stage.world.get<Animator>(entity).play("Show", {.fade_seconds = 0});
    EXPECT_LT(stage.shoot().centre().b, 200);
    stage.world.get<Animator>(entity).stop(0, 0);
    EXPECT_GT(stage.shoot().centre().b, 250);
}

}  // namespace
}  // namespace tactus::tests
