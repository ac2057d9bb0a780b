// Kits, prefabs, and the aids to seeing and selecting.
#include "edited_game.hpp"
#include "editor/arranging.hpp"
#include "editor/prefabs.hpp"
#include "support/scene_text.hpp"
#include "support/x_server.hpp"

namespace tactus::tests {
namespace {

using editor::Brush;

std::size_t copies_of(const EditedGame& game, std::string_view path) {
    return std::ranges::count(game.scenes.entities(), path,
                              [&](Entity entity) { return game.scenes.instance_of(entity); });
}

/// Pieces of 4 m, which are the first three tiles among the assets.
void write_kit(const Project& project) {
    std::filesystem::create_directory(project.assets / "kit");
    const auto slab = [](const char* middle, const char* size) {
        return scene_of(text(
            R"({{"id": 1, "Transform": {{}}}}, {{"id": 2, "parent": 1, "Collider": {{}}, "Model": {{"path": "shape:cube"}},
                                  "Transform": {{"position": {}, "scale": {}}}}})",
            middle, size));
    };
    write_file(project.assets / "kit/a_floor.scene", slab("[0, -0.1, 0]", "[4, 0.2, 4]"));
    write_file(project.assets / "kit/b_wall.scene", slab("[0, 1.5, 0]", "[4, 3, 0.4]"));
    write_file(project.assets / "kit/c_torch.scene", scene_of(R"({"id": 1, "Transform": {}},
        {"id": 2, "parent": 1, "Transform": {"position": [0, 0, 0.2], "scale": [0.2, 0.6, 0.2]}, "Model": {"path": "shape:cone"}, "PointLight": {}})"));
}

TEST(EditorWindow, BuildsTwoJoinedRoomsFromAKitSavesPlaysAndUndoesItAll) {
    if (!XServer::installed()) GTEST_SKIP() << "this test needs Xvfb and xdotool";
    const XServer server;
    const Project project;
    write_kit(project);
    write_file(project.level, scene_of(""));
    Settings settings = project.settings();
    settings.headless = false;
    settings.window = {.width = 800, .height = 600};
    settings.quality = Quality::Preset::min;
    EditedGame game(settings, AppRecipe::of<App>(), project.level);
    game.run(2);
    game.workspace.camera = {.target = {6, 0, 1}, .yaw = 0, .pitch = 1.0F, .distance = 26};

    const auto user = [&](
                          const std::string& command, const std::function<bool()>& done = [] { return true; }) {
        if (std::system(("xdotool " + command).c_str()) != 0) return false;
        game.run(3);
        for (int frame = 0; frame < 200 && !done(); ++frame) game.run();
        return done();
    };
    const auto mouse_to = [](Vec2 pixel) { return text("mousemove {:.0f} {:.0f} ", pixel.x, pixel.y); };
    const auto take = [&](float tile, std::string_view piece) {
        const Vec2 pixel = game.workspace.layout.drawer.min + Vec2{230 + 104 * tile, 70};
        return user(mouse_to(pixel)) && user("click 1", [&] { return game.workspace.brush.piece == piece; });
    };
    const auto drag = [&](Vec3 from, Vec3 to) {
        const std::size_t steps = game.document.steps_done();
        return user(mouse_to(game.pixel_of(from))) && user("mousedown 1") && user(mouse_to(game.pixel_of(to))) &&
               user("mouseup 1", [&] { return game.document.steps_done() > steps; });
    };
    ASSERT_TRUE(user(text("windowfocus --sync {}", std::get<X11Surface>(game.editor->window().surface()).window)));
    ASSERT_TRUE(user("key b", [&] { return game.workspace.painting; }));

    ASSERT_TRUE(take(0, "kit/a_floor.scene"));
    ASSERT_TRUE(drag({0, 0, 0}, {12, 0, 4}));
    ASSERT_TRUE(take(1, "kit/b_wall.scene"));
    for (const float z : {-2.0F, 6.0F}) ASSERT_TRUE(drag({-2, 0, z}, {14, 0, z}));
    for (const float x : {-2.0F, 6.0F, 14.0F}) ASSERT_TRUE(drag({x, 0, -2}, {x, 0, 6}));
    ASSERT_TRUE(user("keydown ctrl") && drag({6, 0, 4}, {6, 0, 4}) && user("keyup ctrl"));
    ASSERT_TRUE(take(2, "kit/c_torch.scene"));
    ASSERT_TRUE(drag({1, 2, -1.8F}, {1, 2, -1.8F}));
    EXPECT_NEAR(world_transform(game.world, game.document.selection.primary()).position().z, -1.8F, 0.001F);
    EXPECT_EQ(copies_of(game, "kit/a_floor.scene"), 8U);
    EXPECT_EQ(copies_of(game, "kit/b_wall.scene"), 13U);

    ASSERT_TRUE(user("key ctrl+s", [&] { return !game.document.modified(); }));
    EXPECT_EQ(read_file(project.level), game.text());
    ASSERT_TRUE(user("key F5", [&] { return game.world.resource<Time>().tick > 2; }));
    const auto& physics = game.world.resource<Physics>();
    EXPECT_NEAR(physics.cast_ray({0, 1, 4}, {1, 0, 0})->distance, 13.8F, 0.01F) << "through the door";
    EXPECT_NEAR(physics.cast_ray({0, 1, 0}, {1, 0, 0})->distance, 5.8F, 0.01F);
    ASSERT_TRUE(user("key F5", [&] { return game.workspace.editing(); }));
    for (std::size_t steps = game.document.steps_done(); steps > 0; --steps)
        ASSERT_TRUE(user("key ctrl+z", [&] { return game.document.steps_done() < steps; }));
    EXPECT_THAT(game.scenes.entities(), testing::IsEmpty());
    EXPECT_THAT(game.errors, testing::IsEmpty());
}

TEST(Brushes, LayPiecesOnTheGridWhereverTheirOriginsAre) {
    Brush brush;
    brush.take("corner.glb", {{0, 0, 0}, {2, 0.1F, 2}});
    ASSERT_EQ(brush.layout, Brush::Layout::floor);
    for (brush.turns = -1; brush.turns < 4; ++brush.turns) {
        const std::vector<Transform> places = brush.stroke({4.4F, 0, 0.3F}, {1.7F, 0, 0});
        ASSERT_EQ(places.size(), 2U);
        EXPECT_THAT(places[0].affine().point({1, 0, 1}), is_at(Vec3(2, 0, 0)));
    }
    EXPECT_THAT(brush.stroke({0, 0, 0}, {1e6F, 0, 1e6F}), testing::IsEmpty());

    brush.take("along_z.glb", {{-0.1F, 0, 0}, {0.1F, 3, 3}});
    ASSERT_EQ(brush.layout, Brush::Layout::wall);
    const std::vector<Transform> wall = brush.stroke({-1.4F, 0, 1.2F}, {4.6F, 0, 2});
    ASSERT_EQ(wall.size(), 2U);
    EXPECT_THAT(wall[0].position, is_at(Vec3(-1.5F, 0, 1.5F)));
    EXPECT_THAT(wall[1].affine().point({0, 0, 3}), is_at(Vec3(4.5F, 0, 1.5F)));
}

TEST(Brushes, PaintNoPlaceTwice) {
    const Project project;
    write_kit(project);
    EditedGame game(project.settings());
    ASSERT_TRUE(game.workspace.take_piece("kit/a_floor.scene"));
    const Brush& brush = game.workspace.brush;
    for (const float end : {4.0F, 8.0F, 8.0F})
        ASSERT_TRUE(editor::paint(game.document, brush, brush.stroke({0, 0, 0}, {end, 0, 0})));
    EXPECT_EQ(copies_of(game, "kit/a_floor.scene"), 3U);
    EXPECT_EQ(game.document.steps_done(), 2U);
    EXPECT_THAT(game.workspace.take_piece("level.scene").error().message, testing::HasSubstr("itself"));
}

TEST(Arranging, FacesOutOfWallsTurnsDropsAndMeetsCorners) {
    const Project project;
    EditedGame game(project.settings());
    ASSERT_TRUE(editor::add_asset(game.document, shapes::cube, {4, 2, 0}, {-1, 0, 0}));
    const Entity box = game.document.selection.primary();
    const Transform mounted = game.world.get<const Transform>(box);
    EXPECT_THAT(mounted.position, is_at(Vec3(3.5F, 2, 0)));
    EXPECT_THAT(-mounted.forward(), is_at(Vec3(-1, 0, 0)));

    game.run();
    for (int again = 0; again < 2; ++again) {
        ASSERT_TRUE(editor::drop_selection(game.document));
        game.run();
        EXPECT_EQ(game.world.get<const Transform>(box).position, Vec3(3.5F, 0.5F, 0));
    }
    game.document.selection.set({game["lamp"], box});
    const std::string before = game.text();
    ASSERT_TRUE(editor::turn_selection(game.document, 1));
    EXPECT_EQ(game.position("lamp"), Vec3(3.5F, 0, 0.5F));
    for (int turn = 1; turn < 4; ++turn) ASSERT_TRUE(editor::turn_selection(game.document, 1));
    EXPECT_EQ(game.text(), before);

    const editor::CornerSnap snap(game.world, {&box, 1});
    EXPECT_THAT(snap.adjusted({1.9F, 0, 5.4F}, 0.3F), is_at(Vec3(2, 0, 5.5F)));
    EXPECT_EQ(snap.adjusted({1, 0, 3}, 0.3F), Vec3(1, 0, 3));
}

TEST(Selecting, ByBoxLeavesOutWhatIsLockedOrHiddenAndNeitherIsSaved) {
    const Project project;
    EditedGame game(project.settings());
    game.workspace.camera = {.target = {0, 1, 0}, .yaw = 0, .pitch = 0.6F, .distance = 12};
    const std::string before = game.text();
    const auto box_all = [&] {
        game.document.selection.set({});
        game.send(InputEvent::press(Key::left_control));
        game.drag(game.pixel_of({-4.5F, 4.5F, 0}), game.pixel_of({4, -2, 0}));
        game.send(InputEvent::release(Key::left_control));
        return game.document.selected_ids();
    };
    using testing::UnorderedElementsAre;
    EXPECT_THAT(box_all(), UnorderedElementsAre("floor", "crate", "tail", "lamp"));
    game.document.selection.set({game["floor"]});
    game.press({Key::k});
    game.document.selection.set({game["crate"], game["kite"]});
    game.press({Key::h});
    EXPECT_THAT(box_all(), UnorderedElementsAre("lamp"));
    game.click(game.pixel_of({0, 2, 0}));
    EXPECT_THAT(game.document.selected_ids(), testing::IsEmpty());

    const auto drawn_width = [&](std::string_view id) {
        return glm::length(game.world.get<const Pose>(game[id]).axis(0));
    };
    EXPECT_LT(drawn_width("crate") + drawn_width("tail"), 1e-4F);
    game.press({Key::f5});
    EXPECT_NEAR(drawn_width("crate") + drawn_width("tail"), 3, 1e-4F);
    game.press({Key::f5});
    EXPECT_LT(drawn_width("crate") + drawn_width("tail"), 1e-4F);
    game.press({Key::l});
    game.press({Key::left_shift, Key::h});
    EXPECT_EQ(drawn_width("crate") + drawn_width("tail"), 3);
    EXPECT_EQ(game.text(), before);
    EXPECT_EQ(game.world.resource<Sky>(), Sky{});
}

TEST(Inspector, ChangesOneAxisOfAllThatAreSelectedAndFitsNewColliders) {
    const Project project;
    EditedGame game(project.settings());
    game.document.selection.set({game["lamp"], game["kite"], game["crate"]});
    Transform moved = game.world.get<const Transform>(game["crate"]);
    moved.position.z = 5;
    ASSERT_TRUE(editor::set_value(game.document, game["crate"], component_type<Transform>(), &moved,
                                  game.document.selection.all()));
    EXPECT_EQ(game.position("lamp"), Vec3(3, 0, 5));
    EXPECT_EQ(game.position("kite"), Vec3(-3, 1, 5));
    ASSERT_TRUE(game.document.undo());
    EXPECT_FALSE(game.document.modified());

    ASSERT_TRUE(editor::add_asset(game.document, shapes::torus, {}));
    ASSERT_TRUE(editor::add_component(game.document, std::array{game["tail"], game.document.selection.primary()},
                                      component_type<Collider>()));
    auto& assets = game.world.resource<Assets>();
    EXPECT_THAT(game.world.get<Collider>(game.document.selection.primary()).shape.size,
                is_at(assets.wait(assets.model(shapes::torus)).bounds.size()));
    EXPECT_TRUE(game.world.has<Collider>(game["tail"]));
}

TEST(Prefabs, TakeTheSelectionsPlaceAndKeepReferencesBothWays) {
    for (const std::vector<std::string>& chosen :
         {std::vector<std::string>{"kite"}, {"crate"}, {"lamp", "crate", "kite"}}) {
        const Project project;
        EditedGame game(project.settings());
        const std::string before = game.text();
        game.document.select_ids(chosen);
        ASSERT_EQ(editor::make_prefab(game.document, project.assets / "made/新 thing.scene").error_or(Error{}).message,
                  "");
        const auto check = [&] {
            EXPECT_EQ(copies_of(game, "made/新 thing.scene"), 1U);
            const Entity kite = find_named(game.world, "Kite"), crate = find_named(game.world, "Crate");
            EXPECT_EQ(game.world.get<const Drift>(kite).towards, crate);
            EXPECT_EQ(world_transform(game.world, kite).position(), Vec3(-3, 1, 0));
            EXPECT_EQ(world_transform(game.world, crate).position(), Vec3(0, 2, 0));
            EXPECT_THAT(game.scenes.unknown_components(kite), testing::ElementsAre("Mystery"));
        };
        check();
        EXPECT_THAT(editor::make_prefab(game.document, project.assets / "lamp.scene").error().message,
                    testing::HasSubstr("exists already"));
        ASSERT_TRUE(game.document.undo());
        EXPECT_EQ(game.text(), before);
        ASSERT_TRUE(game.document.redo());
        ASSERT_TRUE(game.document.save(project.level));
        ASSERT_TRUE(game.document.open(project.level));
        check();
    }
}

TEST(Prefabs, ShowTheirOverridesAndRevertThem) {
    const Project project;
    EditedGame game(project.settings());
    const std::string before = game.text();
    const auto overrides = [&] { return editor::overrides_of(game.world, game["lamp"]); };
    EXPECT_THAT(overrides(), testing::IsEmpty());
    PointLight light{.range = 3};
    ASSERT_TRUE(editor::set_value(game.document, game["lamp/2"], component_type<PointLight>(), &light));
    ASSERT_TRUE(editor::remove_component(game.document, game["lamp"], "Model"));
    using editor::Override;
    ASSERT_THAT(overrides(),
                testing::ElementsAre(Override{"", "Model", "null"}, Override{"2", "PointLight", R"({"range":3})"}));
    ASSERT_TRUE(editor::revert(game.document, game["lamp"], std::array{overrides()[1]}));
    EXPECT_EQ(game.world.get<const PointLight>(game["lamp/2"]).range, 10);
    game.erase("lamp/2");
    ASSERT_TRUE(editor::revert(game.document, game["lamp"], overrides()));
    EXPECT_EQ(game.text(), before);
}

}  // namespace
}  // namespace tactus::tests
