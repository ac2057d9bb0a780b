#include "scene_world.hpp"

namespace tactus::tests {
namespace {

using testing::HasSubstr;

constexpr std::string_view gate = R"(
    {"id": 1, "name": "Gate", "Transform": {"scale": [2, 2, 2]}, "Door": {"width": 3, "opener": 2}},
    {"id": 2, "parent": 1, "Door": {"state": "open", "opener": 1}, "Shiny": {}, "Rust": {"depth": 1}},
    {"id": 3, "parent": 1}, {"id": 4, "parent": 3})";

TEST(Instances, TakeTheirScenesValuesUnderTheirOverrides) {
    SceneWorld scene;
    scene.write("gate.scene", gate);
    const std::string level = R"(
        {"id": 1, "instance": "gate.scene"},
        {"id": 2, "instance": "gate.scene", "Transform": {"position": [5, 0, 0]},
         "overrides": {"2": {"Door": {"opener": "1/2"}, "Shiny": null}, "3": null}})";
    scene.open(level);
    EXPECT_EQ(scene.get<Door>("1").opener, scene.scenes.find("1/2"));
    EXPECT_EQ(scene.get<Door>("1/2").opener, scene.scenes.find("1"));
    EXPECT_EQ(scene.get<Transform>("2"), (Transform{{5, 0, 0}, {1, 0, 0, 0}, Vec3{2}}));
    EXPECT_EQ(scene.get<Door>("2/2").opener, scene.scenes.find("1/2"));
    EXPECT_EQ(scene.get<Door>("2/2").state, Door::State::open);
    EXPECT_EQ(scene.world.count<Shiny>(), 1U);
    EXPECT_FALSE(scene.scenes.find("2/4"));
    EXPECT_EQ(scene.scenes.instance_of(scene.scenes.find("2")), "gate.scene");
    EXPECT_EQ(squeezed(scene.reopen()), squeezed(scene_of(level)));
}

TEST(Instances, FollowLaterChangesToTheirSceneAndKeepOverridesThatItHasLost) {
    SceneWorld scene;
    scene.write("gate.scene", gate);
    scene.open(R"({"id": 1, "instance": "gate.scene"})");
    scene.get<Door>("1").state = Door::State::jammed;
    scene.get<Door>("1/2").width = 7;
    scene.write("gate.scene", R"({"id": 1, "Door": {"width": 4}})");
    const std::string file = scene.reopen();
    EXPECT_EQ(scene.get<Door>("1").width, 4);
    EXPECT_EQ(scene.get<Door>("1").state, Door::State::jammed);
    EXPECT_THAT(file, HasSubstr(R"("overrides": {"2": {"Door": {"width": 7}}})"));
    EXPECT_THAT(scene.log.back(), HasSubstr(R"("2" names no entity that the instance has)"));
}

TEST(Instances, OfASceneWithSeveralRootsHangFromOneEntity) {
    SceneWorld scene;
    scene.write("gate.scene", gate);
    scene.write("yard.scene", R"({"id": "gate", "instance": "gate.scene"}, {"id": "rock", "Heavy": {}})");
    scene.open(R"({"id": 1, "instance": "yard.scene", "overrides": {"gate/2": {"Door": {"width": 9}}}})");
    EXPECT_TRUE(scene.scenes.find("1").simulated());
    EXPECT_FALSE(scene.scenes.find("1/gate").simulated());
    EXPECT_EQ(scene.get<const Parent>("1/rock").entity, scene.scenes.find("1"));
    EXPECT_EQ(scene.get<Door>("1/gate/2").width, 9);
}

TEST(Instances, AreSpawnedByCodeEvenDuringAQuery) {
    SceneWorld scene;
    scene.write("gate.scene", gate);
    scene.open(R"({"id": 1, "Heavy": {}})");
    const std::string before = scene.saved();
    Entity root;
    scene.world.each([&](const Heavy&) { root = must(scene.scenes.spawn("gate.scene", Transform::at({1, 2, 3}))); });
    EXPECT_EQ(scene.world.get<Transform>(root).position, Vec3(1, 2, 3));
    EXPECT_EQ(scene.world.get<const Parent>(scene.world.get<Door>(root).opener).entity, root);
    EXPECT_EQ(scene.scenes.id_of(root), "");
    EXPECT_EQ(scene.saved(), before);
}

TEST(Ids, ThatAFileHasHadAreNeverUsedAgain) {
    SceneWorld scene;
    scene.open(R"({"id": 1}, {"id": 8})");
    scene.world.despawn(scene.scenes.find("8"));
    EXPECT_THAT(scene.reopen(), HasSubstr(R"("next_id": 9)"));
    const Entity added = scene.world.spawn(Door{});
    scene.scenes.adopt(added);
    EXPECT_EQ(scene.scenes.id_of(added), "9");
}

TEST(Editing, ADuplicateRefersWithinItselfAndStaysAnInstance) {
    SceneWorld scene;
    scene.write("gate.scene", gate);
    scene.open(
        R"({"id": 1, "Door": {"opener": "2/2"}, "Moss": 1}, {"id": 2, "parent": 1, "instance": "gate.scene", "Door": {"opener": 3}}, {"id": 3})");
    const Entity original = scene.scenes.find("1"), part = scene.scenes.find("2/2");
    EXPECT_THAT(must(scene.scenes.duplicate(scene.scenes.capture({&original, 1}))), testing::SizeIs(1));
    must(scene.scenes.duplicate(scene.scenes.capture({&part, 1})));
    EXPECT_THAT(squeezed(scene.reopen()), HasSubstr(squeezed(R"(
        {"id": 4, "Transform": {}, "Door": {"opener": "5/2"}, "Moss": 1},
        {"id": 5, "parent": 4, "instance": "gate.scene", "Door": {"opener": 3}},
        {"id": 6, "parent": 2, "Transform": {}, "Door": {"state": "open", "opener": 2}, "Rust": {"depth": 1}, "Shiny": {}})")));
}

TEST(Editing, ComponentsGoToTextAndBack) {
    SceneWorld scene;
    scene.open(R"({"id": 1, "Door": {"opener": 2, "hinges": 3}, "Moss": [1]}, {"id": 2, "Transform": {}})");
    const Entity entity = scene.scenes.find("1");
    const std::string before = scene.saved();
    for (const char* name : {"Door", "Moss"}) {
        const std::string json = scene.scenes.component_text(entity, name);
        must(scene.scenes.set_component(entity, name, ""));
        EXPECT_THAT(scene.saved(), testing::Not(HasSubstr(name)));
        must(scene.scenes.set_component(entity, name, json));
    }
    EXPECT_THAT(error_of(scene.scenes.set_component(entity, "Door", R"({"width": []})")),
                HasSubstr("Door.width must be a number"));
    EXPECT_THAT(error_of(scene.scenes.set_component(entity, "Heavy", "{}")), HasSubstr("is for simulated entities"));
    EXPECT_EQ(scene.saved(), before);

    const Entity simulated = must(scene.scenes.make_simulated(scene.scenes.find("2")));
    must(scene.scenes.set_component(simulated, "Heavy", "{}"));
    EXPECT_EQ(scene.get<Door>("1").opener, simulated);
}

}  // namespace
}  // namespace tactus::tests
