// Edits that reach beyond the open scene's file, grips, the timeline, and files and code that change under the editor.
#include <thread>

#include <tactus/gpu/device.hpp>

#include "editor/asset_files.hpp"
#include "editor/grips.hpp"
#include "editor/prefabs.hpp"
#include "random_edits.hpp"

namespace tactus::tests {
namespace {

void set_range(const EditedGame& game, std::string_view id, float range) {
    PointLight light = game.world.get<const PointLight>(game[id]);
    light.range = range;
    editor::set_value(game.document, game[id], component_type<PointLight>(), &light).value();
    game.document.end_gesture();
}

float range_of(const EditedGame& game, std::string_view id) { return game.world.get<const PointLight>(game[id]).range; }

void replace_in(const std::filesystem::path& file, std::string_view old, std::string_view fresh) {
    std::string bytes = read_file(file);
    write_file(file, bytes.replace(bytes.find(old), old.size(), fresh));
}

TEST(Prefabs, TakeAnInstancesOverridesAndGiveThemBackOnUndo) {
    const Project project;
    const EditedGame game(project.settings());
    const std::string twin = game.paste(game.copy("lamp"));
    set_range(game, "lamp/2", 3);
    ASSERT_TRUE(editor::add_component(game.document, game["lamp"], component_type<Drift>()));
    const auto apply_with_target = [&](std::string_view id) {
        Drift drift{.towards = game[id]};
        editor::set_value(game.document, game["lamp"], component_type<Drift>(), &drift).value();
        return error_of(
            editor::apply_overrides(game.document, game["lamp"], editor::overrides_of(game.world, game["lamp"])));
    };
    EXPECT_THAT(apply_with_target("crate"), testing::HasSubstr("outside the instance"));
    EXPECT_EQ(read_file(project.assets / "lamp.scene"), sample_lamp);
    ASSERT_EQ(apply_with_target("lamp/2"), "");
    EXPECT_THAT(editor::overrides_of(game.world, game["lamp"]), testing::IsEmpty());
    EXPECT_EQ(range_of(game, twin + "/2"), 3);
    EXPECT_EQ(game.world.get<const Drift>(game[twin]).towards, game[twin + "/2"]);

    ASSERT_TRUE(game.document.undo());
    EXPECT_EQ(read_file(project.assets / "lamp.scene"), sample_lamp);
    EXPECT_EQ(std::pair(range_of(game, "lamp/2"), range_of(game, twin + "/2")), std::pair(3.0F, 10.0F));
    replace_in(project.assets / "lamp.scene", "Bulb", "Flame");
    EXPECT_THAT(error_of(game.document.redo()), testing::HasSubstr("lamp.scene has changed on disk"));
}

TEST(Prefabs, OpenInPlaceAndLeaveTheScenesUnsavedWorkAndHistory) {
    const Project project;
    EditedGame game(project.settings());
    game.place("crate", {0, 7, 0});
    const std::string edited = game.text();
    const auto pixel_of = [&](std::string_view id) { return game.pixel_of(game.position(id)); };
    const Vec2 bulb = pixel_of("lamp/2");
    game.document.selection.set({game["lamp/2"]});
    game.press({Key::p});
    ASSERT_EQ(game.document.title(), "lamp.scene");
    EXPECT_LT(glm::distance(pixel_of("2"), bulb), 0.1F);
    std::vector<Vec3> around;
    game.world.each(
        [&](const Transform& at, With<editor::Backdrop>, With<Material>) { around.push_back(at.position); });
    EXPECT_THAT(around, testing::ElementsAre(is_at(Vec3(-3, 7, 0))));

    set_range(game, "2", 4);
    game.press({Key::left_shift, Key::p});
    ASSERT_EQ(game.question(), "Save the changes to lamp.scene?");
    game.session.answer("Save");
    game.run();
    EXPECT_EQ(game.text(), edited);
    EXPECT_EQ(range_of(game, "lamp/2"), 4);
    EXPECT_LT(glm::distance(pixel_of("lamp/2"), bulb), 0.1F);
    EXPECT_EQ(game.world.count<editor::Backdrop>(), 0U);
    ASSERT_TRUE(game.document.undo() && game.document.undo());
    EXPECT_EQ(read_file(project.assets / "lamp.scene"), sample_lamp);
    EXPECT_FALSE(game.document.modified());

    game.erase("kite");
    ASSERT_TRUE(game.session.enter_prefab(game["lamp"]));
    game.session.close();
    EXPECT_EQ(game.question(), "Save the changes to level.scene?");
    EXPECT_THAT(game.errors, testing::IsEmpty());
}

TEST(Renaming, MendsEveryScenesMentionsAndNothingElse) {
    const Project project;
    const std::string other =
        "\xEF\xBB\xBF"
        R"({"format": "tactus scene", "version": 1, "entities": [)"
        "\r\n"
        R"({"id": 1, "name": "lamp.scene", "instance" : ".\\lamp.scene", "Portal": {"to": ["lamp.scene#A", "a/lamp.scene"]}}]})";
    write_file(project.assets / "other.scene", other);
    const EditedGame game(project.settings());
    ASSERT_EQ(error_of(editor::rename_asset(game.document, "lamp.scene", "light \"s\"/灯.scene")), "");
    EXPECT_THAT(read_file(project.assets / "other.scene"),
                testing::EndsWith("\r\n"
                                  R"({"id": 1, "name": "lamp.scene", "instance" : "light \"s\"/灯.scene", )"
                                  R"("Portal": {"to": ["light \"s\"/灯.scene#A", "a/lamp.scene"]}}]})"));
    EXPECT_EQ(game.scenes.instance_of(game["lamp"]), "light \"s\"/灯.scene");
    game.session.check_file();
    EXPECT_FALSE(game.document.modified() || game.document.would_overwrite(project.level));
    game.erase("kite");
    const std::filesystem::path left = journal_left(project);
    const std::string edited = game.text();
    ASSERT_TRUE(game.document.undo() && game.document.undo());
    EXPECT_EQ(read_file(project.level), sample_level);
    EXPECT_EQ(read_file(project.assets / "lamp.scene"), sample_lamp);
    ASSERT_TRUE(game.document.redo() && game.document.recover(left));
    EXPECT_EQ(game.text(), edited);
}

TEST(Renaming, RefusesWhatWouldLoseAFileOrBreakAModel) {
    const Project project;
    write_file(project.assets / "a.gltf", R"({"images": [{"uri": "old%20skin.png"}]})");
    write_file(project.assets / "old skin.png", "png");
    const EditedGame game(project.settings());
    for (const auto& [from, to, cause] :
         std::initializer_list<std::array<const char*, 3>>{{"lamp.scene", "level.scene", "exists already"},
                                                           {"lamp.scene", "a/../../b.scene", "not among the assets"},
                                                           {"lamp.scene", "lamp.png", "must end in .scene"},
                                                           {"level.scene", "new.scene", "is open"},
                                                           {"a.gltf", "props/a.gltf", "needs old skin.png"},
                                                           {"old skin.png", "new.png", "is a part of a.gltf"},
                                                           {"lamp.scene", "a.gltf/lamp.scene", "a.gltf/lamp.scene: "}})
        EXPECT_THAT(error_of(editor::rename_asset(game.document, from, to)), testing::HasSubstr(cause));
    EXPECT_EQ(read_file(project.level), sample_level);
    EXPECT_EQ(game.document.steps_done(), 0U);
}

TEST(Layers, GetNamesThatAreTheProjects) {
    const Project project;
    const EditedGame game(project.settings());
    using enum Hint::Meaning;
    ASSERT_TRUE(editor::name_layer(game.document, collision_layers, 1, "Hero"));
    game.run();
    editor::LayerNames& names = game.workspace.layer_names;
    EXPECT_EQ(names.summary(collision_layers, 3), "Layer 0, Hero");
    EXPECT_EQ(names.summary(collision_layers, ~2U), "All but Hero");
    EXPECT_EQ(names.summary(render_layers, 0xff), "All");
    EXPECT_FALSE(game.document.modified());
    ASSERT_TRUE(game.document.undo());
    EXPECT_FALSE(std::filesystem::exists(project.assets / "project.layers"));
    write_file(project.assets / "project.layers", "{");
    EXPECT_THAT(error_of(editor::name_layer(game.document, render_layers, 0, "World")),
                testing::StartsWith("project.layers: "));
    EXPECT_EQ(read_file(project.assets / "project.layers"), "{");
    write_file(project.assets / "project.layers", "\xFF\xFE{");
    EXPECT_THAT(error_of(editor::name_layer(game.document, render_layers, 0, "World")), testing::HasSubstr("UTF-16"));
    std::filesystem::remove(project.assets / "project.layers");
    std::filesystem::create_directory(project.assets / "project.layers");
    EXPECT_THAT(error_of(editor::name_layer(game.document, render_layers, 0, "World")),
                testing::HasSubstr("not a regular file"));
}

TEST(Layers, AreNamedAndTickedInTheInspector) {
    const Project project;
    const EditedGame game(project.settings());
    ASSERT_TRUE(editor::add_entity(game.document, "Layered", [](World& world) { return world.spawn(RenderLayers{}); }));
    game.run();
    const ui::Rect area = game.workspace.layout.inspector;
    game.click(area.min + Vec2{200, 113});
    game.click(area.min + Vec2{200, 202});
    game.type("Map");
    game.press({Key::enter});
    game.click(area.min + Vec2{112, 202});
    const std::uint32_t mask = game.world.get<const RenderLayers>(game.document.selection.primary()).mask;
    EXPECT_EQ(game.workspace.layer_names.summary(Hint::Meaning::render_layers, mask), "Layer 0, Map");
}

TEST(Grips, MoveOneFaceOfABoxALightsRangeAndAJointsAnchor) {
    const Project project;
    const EditedGame game(project.settings());
    game.workspace.camera = {.target = {0, 0, 0}, .yaw = 0, .pitch = 0.8F, .distance = 30};
    const auto drag = [&](std::string_view id, Vec3 from, Vec3 to) {
        game.document.selection.set({game[id]});
        const editor::Projector projector = game.workspace.projector();
        game.drag(projector.pixel(from).value(), projector.pixel(to).value());
    };
    drag("floor", {6, -0.5F, 0}, {9, -0.5F, 0});
    const Shape box = game.world.get<const Collider>(game["floor"]).shape;
    EXPECT_THAT(box.size, is_at(Vec3(1.25F, 1, 1)));
    EXPECT_THAT(box.position, is_at(Vec3(0.125F, 0, 0)));
    drag("lamp/2", {-7, 1, 0}, {-1, 1, 0});
    EXPECT_NEAR(range_of(game, "lamp/2"), 4, 0.1F);
    EXPECT_EQ(game.document.steps_done(), 2U);

    ASSERT_TRUE(editor::add_entity(game.document, "Hinge", [&](World& world) {
        return world.spawn(Joint::hinge(game["crate"], {}, {}, {0, 1, 0}));
    }));
    const Entity hinge = game.document.selection.primary();
    const std::vector<editor::Grip> grips = editor::grips_of(game.world, hinge);
    ASSERT_TRUE(grips.at(0).move_to(game.document, {1, 2, 0}));
    EXPECT_EQ(game.world.get<const Joint>(hinge).anchor, Vec3(1, 0, 0));
}

/// The crate is pushed while the space bar is down, and a tick throws while X is.
struct PushGame : DriftGame {
    void fixed_update(World& world) override {
        if (world.resource<Input>().down(Key::x)) throw std::runtime_error("bad tick");
        if (world.resource<Input>().down(Key::space)) world.each([](Body& body) { body.velocity.x += 1; });
    }
};

TEST(Timeline, ShowsAnyTickAsItWasAndGoesOnFromThere) {
    const Project project;
    EditedGame game(project.settings(), AppRecipe::of<PushGame>());
    const std::string before = game.text();
    editor::PlayMode& play = game.session.play;
    game.press({Key::f5});
    std::map<std::uint64_t, std::uint64_t> hashes;
    std::mt19937 random(1);
    for (int frame = 0; frame < 90; ++frame) {
        if (random() % 8 == 0)
            game.window().inject((random() % 2 ? InputEvent::press : InputEvent::release)(Key::space));
        game.run();
        hashes[play.timeline().position()] = game.world.state_hash();
    }
    const Vec3 kite = game.position("kite");
    for (int look = 0; look < 30; ++look) {
        const auto& [position, hash] = *std::next(hashes.begin(), static_cast<long>(random() % hashes.size()));
        ASSERT_TRUE(play.seek(position));
        game.run();
        ASSERT_EQ(game.world.state_hash(), hash) << position;
    }
    ASSERT_TRUE(play.seek(play.timeline().last()));
    EXPECT_EQ(game.position("kite"), kite);

    ASSERT_TRUE(play.seek(50));
    game.press({Key::f6});
    EXPECT_LT(play.timeline().last(), 56U);
    game.press({Key::x});
    ASSERT_TRUE(play.broken());
    ASSERT_TRUE(play.seek(30));
    EXPECT_EQ(game.world.state_hash(), hashes[30]);
    game.press({Key::f6});
    game.run(5);
    EXPECT_EQ(play.state(), editor::PlayMode::State::playing);
    game.press({Key::f5});
    EXPECT_EQ(game.text(), before);
}

TEST(Timeline, KeepsAMinute) {
    const Project project;
    Settings settings = project.settings();
    settings.virtual_fps = 1;
    const EditedGame game(settings);
    game.press({Key::f5});
    game.run(70);
    const editor::Timeline& timeline = game.session.play.timeline();
    EXPECT_THAT(timeline.last() - timeline.first(), testing::AllOf(testing::Ge(3600U), testing::Lt(3800U)));
}

TEST(ChangedFiles, ReachTheEditedSceneAndThePlayedOne) {
    const Project project;
    const EditedGame game(project.settings());
    game.place("crate", {0, 9, 0});
    replace_in(project.assets / "lamp.scene", R"("PointLight": {})", R"("PointLight": {"range": 2})");
    game.session.check_file();
    EXPECT_EQ(range_of(game, "lamp/2"), 2);
    ASSERT_TRUE(game.document.undo());

    game.press({Key::f5});
    game.run(10);
    const Vec3 fallen = game.position("crate");
    replace_in(project.assets / "lamp.scene", R"("range": 2)", R"("range": 33)");
    replace_in(project.level, "[3, 0, 0]", "[44, 0, 0]");
    game.session.check_file();
    EXPECT_EQ(game.position("crate"), fallen);
    for (const bool playing : {true, false}) {
        EXPECT_EQ(game.workspace.editing(), !playing);
        EXPECT_EQ(std::pair(range_of(game, "lamp/2"), game.position("lamp").x), std::pair(33.0F, 44.0F));
        game.session.play.stop();
        game.session.check_file();
    }
    EXPECT_THAT(game.errors, testing::IsEmpty());
}

TEST(ChangedFiles, ReachWhatThePlayedGameHasSpawned) {
    const Project project;
    const EditedGame game(project.settings());
    const std::string edited = game.text();
    const auto lights_of_range = [&](float range) {
        int count = 0;
        game.world.each([&](const PointLight& light) { count += light.range == range; });
        return count;
    };
    const std::filesystem::path torch = project.assets / "torch.scene";
    for (const int range : {33, 44}) {
        write_file(torch, read_file(project.assets / "lamp.scene"));
        game.press({Key::f5});
        ASSERT_TRUE(game.world.resource<Scenes>().spawn("torch.scene"));
        game.session.check_file();
        replace_in(torch, R"("PointLight": {})", text(R"("PointLight": {{"range": {}}})", range));
        game.session.check_file();
        EXPECT_EQ(lights_of_range(static_cast<float>(range)), 1);
        game.session.play.stop();
        game.session.check_file();
        EXPECT_EQ(lights_of_range(static_cast<float>(range)), 0);
        EXPECT_EQ(game.text(), edited);
    }
    EXPECT_THAT(game.errors, testing::IsEmpty());
}

TEST(ANewBuild, GoesOnInPlayWithTheUnsavedSceneBehindIt) {
    const Project project;
    Settings settings = project.settings();
    settings.watch_folder = project.path;
    std::string edited;
    Vec3 kite{0};
    {
        const EditedGame game(settings);
        game.erase("tail");
        edited = game.text();
        game.press({Key::f5});
        game.run(10);
        write_file(project / "restart", "");
        for (; game.editor->running(); game.run()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
        kite = game.position("kite");
    }
    std::filesystem::remove(project / "restart");
    const EditedGame game(settings);
    EXPECT_EQ(game.session.play.state(), editor::PlayMode::State::playing);
    EXPECT_NEAR(game.position("kite").x, kite.x + 2 / 60.0F, 1e-4F);
    game.press({Key::f5});
    EXPECT_EQ(game.text(), edited);
    ASSERT_TRUE(game.document.undo());
    EXPECT_TRUE(game["tail"]);
    EXPECT_EQ(game.question(), "");
}

TEST(Inspections, ColourSurfacesByTheirLights) {
    const Project project;
    Settings settings = project.settings();
    settings.window = {.width = 400, .height = 300};
    settings.quality = Quality::Preset::min;
    AppRecipe app = AppRecipe::of<DriftGame>();
    const auto editor = editor::Editor::start(settings, app).value();
    World& world = editor->engine().world();
    editor::Workspace& space = editor->workspace();
    for (int frame = 0; frame < 2; ++frame) editor->frame();
    space.camera = {.target = {-4, 0, 4}, .pitch = 1.4F, .distance = 2};
    space.grid = false;
    space.layout.bottom_height = 0;
    const auto colour_in = [&](editor::ViewAids::Inspection inspection) {
        space.aids.inspection = inspection;
        editor->frame();
        world.resource<Gpu>().device().wait_for_pipelines();
        editor->frame();
        const Screenshot picture = world.resource<Gpu>().screenshot().value();
        const glm::uvec2 at(space.layout.viewport.max - 4.0F);
        const std::uint8_t* pixel = &picture.rgba[(std::size_t{at.y} * picture.size.width + at.x) * 4];
        return glm::ivec3(pixel[0], pixel[1], pixel[2]);
    };
    using enum editor::ViewAids::Inspection;
    const glm::ivec3 cheap = colour_in(cost);
    EXPECT_GT(cheap.b, 2 * cheap.r);
    const glm::ivec3 indirect = colour_in(probes);
    EXPECT_NE(indirect, colour_in(none));
    for (int lamp = 0; lamp < 24; ++lamp) world.spawn(PointLight{}, Transform::at({-4, 2, 4}));
    for (const auto inspection : {cost, shadows}) {
        const glm::ivec3 crowded = colour_in(inspection);
        EXPECT_GT(crowded.r, crowded.b + 20);
    }
}

}  // namespace
}  // namespace tactus::tests
