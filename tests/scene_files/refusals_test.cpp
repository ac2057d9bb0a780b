#include "scene_world.hpp"

namespace tactus::tests {
namespace {

using testing::HasSubstr;

TEST(BrokenScenes, NameThePlaceAndTheCauseAndLeaveTheWorldAsItWas) {
    SceneWorld scene, untouched;
    scene.world.add_hooks<Heavy>({.check = [](const World&, Entity entity, const Heavy& heavy) {
        if (heavy.mass < 0) misuse("{} would float away", to_string(entity));
    }});
    scene.write("bad.scene", R"({"id": 1, "Door": {"width": true}})");
    scene.write("good.scene", R"({"id": 1})");
    for (SceneWorld* one : {&scene, &untouched}) one->open(R"({"id": 1, "Heavy": {}})");

    const std::pair<std::string, std::string> cases[]{
        {"", "x.scene:1:1: the file is empty"},
        {{"\xFF\xFE{\0", 4}, "1:1: it is binary or UTF-16"},
        {"[]", "1:1: this is no scene"},
        {R"({"format": "tactus scene", "version": 2, "things": 3})",
         "1:39: it has version 2 of the format, and this program reads up to version 1"},
        {R"({"format": "tactus scene", "entities": []})", "1:1: it has no \"version\""},
        {scene_of("") + "x", "2:3: expected the end of the file"},
        {scene_of(R"({"id": 1},)"), "2:10: JSON allows no comma before ]"},
        {scene_of(R"({"id": 1} {"id": 2})"), "2:11: expected a comma or ]"},
        {scene_of("// a note\n"), "2:1: JSON has no comments"},
        {scene_of("<<<<<<< HEAD\n"), "2:1: a merge has left its conflict here"},
        {scene_of("{“id”: 1}"), "2:2: expected a key in double quotes, but found \"“\", which is not ASCII"},
        {scene_of("{\"id\": \"caf\xE9\"}"), "2:12: this is not UTF-8"},
        {scene_of(R"({"id": "models\door"})"), "2:15: this is no escape of JSON"},
        {scene_of(R"({"id": "\ud800"})"), "half of a surrogate pair"},
        {scene_of(R"({"name": "дверь", "id": 1, "name": "b"})"), "2:28: the key \"name\" is at x.scene:2:2 too"},
        {scene_of("{\"id\": 1},\r\n{\"id\": \"1\"}"), "3:8: the id \"1\" is at x.scene:2:8 too"},
        {scene_of("{}"), "2:1: this entity has no \"id\""},
        {scene_of(R"({"id": 1.5})"), "2:8: an id must be a whole number or a word"},
        {scene_of(R"({"id": "a/b"})"), "2:8: an id cannot have a slash"},
        {scene_of(R"({"id": 1, "parent": 2})"), "2:21: no entity has the id 2"},
        {scene_of(R"({"id": 1, "parent": 2}, {"id": 2, "parent": 1})"), "2:21: entity 1 would be its own ancestor"},
        {scene_of(R"({"id": 1, "Parent": {}})"), "2:11: \"Parent\" is written in lower case"},
        {scene_of(R"({"id": 1, "Door": {"opener": "x"}})"), "2:30: no entity has the id \"x\""},
        {scene_of(R"({"id": 1, "Door": {"width": "2"}})"), "2:29: Door.width must be a number, not \"2\""},
        {scene_of(R"({"id": 1, "Door": {"width": 1e39}})"), "2:29: Door.width must be at most"},
        {scene_of(R"({"id": 1, "Door": {"state": "ajar"}})"),
         R"(Door.state must be one of "shut", "open", "jammed", not "ajar")"},
        {scene_of(R"({"id": 1, "Door": {"path": [[1, 2, 3], [1, 2]]}})"),
         "2:40: Door.path[1] must be a list of 3, not a list of 2"},
        {scene_of(R"({"id": 1, "Everything": {"tiny": 128}})"),
         "Everything.tiny must be a whole number from -128 to 127, not 128"},
        {scene_of(R"({"id": 1, "Everything": {"huge": -1}})"), "from 0 to 18446744073709551615, not -1"},
        {scene_of(R"({"id": 1, "Everything": {"vast": 1.5}})"), "Everything.vast must be a whole number"},
        {scene_of(R"({"id": 1, "Everything": {"choice": 3}})"),
         R"(one of the keys "none", "1", "2", "string", "Door")"},
        {scene_of(R"({"id": 1, "Everything": {"timer": {"length": 0}}})"), "2:35: Everything.timer: a timer's length"},
        {scene_of(R"({"id": 1, "Heavy": {}}, {"id": 7, "Heavy": {"mass": -1}})"), "2:35: entity 7 would float away"},
        {scene_of(R"({"id": 1, "overrides": {}})"), "2:24: only an entity with \"instance\""},
        {scene_of(R"({"id": 1, "instance": "good.scene", "overrides": {"1": null}})"),
         "2:51: this is the instance's root"},
        {scene_of(R"({"id": 1, "instance": "missing.scene"})"), "x.scene:2:23: missing.scene: no such file"},
        {scene_of(R"({"id": 1, "instance": "../outside.scene"})"), "outside the asset root"},
        {scene_of(R"({"id": 1, "instance": "bad.scene"})"), "bad.scene:2:29: Door.width must be a number"},
        {scene_of(std::string(1'000'000, '[')), "2:127: values are nested more than 128 deep"},
    };
    for (const auto& [file, message] : cases) {
        EXPECT_THAT(error_of(scene.scenes.open_text(file, "x.scene")), HasSubstr(message));
        EXPECT_EQ(scene.world.state_hash(), untouched.world.state_hash()) << message;
    }
    EXPECT_THAT(error_of(scene.scenes.open("missing.scene")), HasSubstr("missing.scene: no such file"));
    EXPECT_EQ(scene.scenes.path(), "level.scene");
    EXPECT_EQ(scene.saved(), untouched.saved());
    EXPECT_EQ(scene.world.spawn(Heavy{}), untouched.world.spawn(Heavy{}));
}

TEST(BrokenScenes, EveryTruncationIsRefusedAndNoDamageCrashes) {
    SceneWorld scene;
    scene.write("part.scene", R"({"id": 1}, {"id": 2, "parent": 1, "Door": {"opener": 1}})");
    const std::string file = scene_of(
        R"({"id": 1, "name": "\u00e9\ud83d\udeaa", "instance": "part.scene", "overrides": {"2": {"Door": null}}},
        {"id": 2, "parent": "1/2", "Everything": {"single": -1.5e+3, "rival": 1, "choice": {"Door": {}}, "contacts": [["a", 2]]}})");
    for (std::size_t size = 0; size < file.size(); ++size)
        ASSERT_FALSE(scene.scenes.open_text(file.substr(0, size), "x.scene")) << size;
    must(scene.scenes.open_text(file, "x.scene"));
    EXPECT_EQ(scene.get<Name>("1").text, "é🚪");
    int opened = 0;
    for (std::size_t at = 0; at < file.size(); ++at) {
        for (const char c : std::string_view("12\"\\{]/\xC3")) {
            std::string damaged = file;
            damaged[at] = c;
            if (!scene.scenes.open_text(damaged, "x.scene")) continue;
            ++opened;
            scene.reopen();
        }
    }
    EXPECT_GT(opened, 100);
}

TEST(HandEditedScenes, ReadTheSameWithABomAndCrlfAndInAnyScript) {
    SceneWorld scene;
    scene.write("ドア 1.scene", R"({"id": "根", "name": "дверь", "Everything": {"tiny": 3.0, "huge": 1e3}})");
    const std::string clean = scene_of("{\"id\": \"門\",\n \"instance\": \"ドア 1.scene\"}");
    std::string windows = "\xEF\xBB\xBF";
    for (const char c : clean) windows += c == '\n' ? "\r\n\t" : std::string(1, c);
    must(scene.scenes.open_text(clean, "a.scene"));
    const std::string expected = scene.saved();
    must(scene.scenes.open_text(windows, "a.scene"));
    EXPECT_EQ(scene.saved(), expected);
    EXPECT_EQ(find_named(scene.world, "дверь"), scene.scenes.find("門"));
    EXPECT_EQ(scene.get<Everything>("門").huge, 1000U);
}

TEST(HandEditedScenes, MayHaveIdsWithAPoint) {
    SceneWorld scene;
    scene.open(R"({"id": 10, "Door": {"opener": 20}}, {"id": 20, "parent": 10}, {"id": "1.0"})");
    const std::string expected = scene.saved();
    scene.open(R"({"id": 10.0, "Door": {"opener": 20.00}}, {"id": 20, "parent": 10.0}, {"id": "1.0"})");
    EXPECT_EQ(scene.saved(), expected);
    EXPECT_TRUE(scene.scenes.find("1.0"));
}

TEST(SceneLimits, ASceneCannotContainItself) {
    SceneWorld scene;
    scene.write("a.scene", R"({"id": 1, "instance": "b.scene"})");
    scene.write("b.scene", R"({"id": 1, "instance": "c.scene"})");
    scene.write("c.scene", R"({"id": 1, "instance": "./x/../b.scene"})");
    EXPECT_EQ(error_of(scene.scenes.open("a.scene")),
              "c.scene:2:23: a scene cannot contain itself: b.scene > c.scene > b.scene");
    EXPECT_THAT(error_of(scene.scenes.open("b.scene")), HasSubstr("cannot contain itself"));
    EXPECT_THAT(error_of(scene.scenes.spawn("b.scene")), HasSubstr("cannot contain itself"));

    scene.write("c.scene", R"({"id": 1})");
    must(scene.scenes.open("b.scene"));
    EXPECT_THAT(error_of(scene.scenes.add_instance("a.scene")), HasSubstr("cannot contain itself"));
    EXPECT_THAT(error_of(scene.scenes.save("c.scene")), HasSubstr("cannot contain itself"));
    EXPECT_EQ(read_file(scene.folder / "c.scene"), scene_of(R"({"id": 1})"));
}

TEST(SceneLimits, ScenesThatMultiplyOrNestTooDeepAreRefusedUnexpanded) {
    SceneWorld scene;
    scene.write("wide0.scene", "");
    scene.write("deep0.scene", R"({"id": 1})");
    for (int level = 1; level <= 17; ++level) {
        std::string many;
        for (int id = 1; id <= 20; ++id)
            many += text(R"({}{{"id": {}, "instance": "wide{}.scene"}})", id == 1 ? "" : ",", id, level - 1);
        scene.write(text("wide{}.scene", level), many);
        scene.write(text("deep{}.scene", level), text(R"({{"id": 1, "instance": "deep{}.scene"}})", level - 1));
    }
    EXPECT_THAT(error_of(scene.scenes.open("wide15.scene")), HasSubstr("over 1,000,000 entities"));
    EXPECT_THAT(error_of(scene.scenes.open("deep17.scene")), HasSubstr("nested more than 16 deep"));
    must(scene.scenes.open("deep16.scene"));
    scene.reopen();
}

TEST(SceneLimits, OfSizeAreRefused) {
    SceneWorld scene;
    const auto error = [&](const std::string& file) { return error_of(scene.scenes.open_text(file, "x.scene")); };
    std::string crowd;
    while (crowd.size() < 2'000'000) crowd += "0,";
    EXPECT_THAT(error(scene_of(crowd + '0')), HasSubstr("its 1000001 entities are over the limit"));
    EXPECT_THAT(error(scene_of(text(R"({{"id": "{}"}})", std::string(65, 'a')))), HasSubstr("at most 64 bytes"));

    scene.write("vast.scene", "");
    std::filesystem::resize_file(scene.folder / "vast.scene", (std::uintmax_t{256} << 20) + 1);
    EXPECT_THAT(error_of(scene.scenes.open("vast.scene")), HasSubstr("vast.scene: its 268435457 bytes are over"));
}

TEST(Saving, RefusesWhatCouldNotBeLoadedAgain) {
    SceneWorld scene;
    scene.open(R"({"id": 4, "Branch": {}})");
    must(scene.scenes.save("level.scene"));
    const std::string before = read_file(scene.folder / "level.scene");
    Branch* tip = &scene.get<Branch>("4");
    for (int depth = 0; depth < 60; ++depth) tip = &tip->branches.emplace_back();
    EXPECT_EQ(error_of(scene.scenes.save("level.scene")), "level.scene: entity 4: Branch is nested more than 100 deep");
    EXPECT_EQ(read_file(scene.folder / "level.scene"), before);
}

namespace one {
struct Twin {
    TACTUS_REFLECT(Twin)
};
}  // namespace one
struct Twin {
    TACTUS_REFLECT(Twin)
};
struct Forgotten {};

TEST(Saving, SaysWhichTypesItCannotName) {
    SceneWorld scene;
    EXPECT_THAT(error_of(scene.scenes.open_text(scene_of(R"({"id": 1, "Twin": {}})"), "x")),
                HasSubstr("two types of this program"));
    scene.scenes.adopt(scene.world.spawn(Heavy{}, Forgotten{}));
    scene.saved();
    EXPECT_THAT(scene.log, testing::ElementsAre("Forgotten is not saved, since it has no TACTUS_REFLECT"));
    scene.scenes.adopt(scene.world.spawn(one::Twin{}));
    EXPECT_THAT(error_of(scene.scenes.text()), HasSubstr("entity 2: Twin cannot be saved: two types"));
}

}  // namespace
}  // namespace tactus::tests
