// The editor as a user meets it, through the mouse and the keyboard.
#include "edited_game.hpp"
#include "editor/thumbnail.hpp"
#include "support/x_server.hpp"

namespace tactus::tests {
namespace {

TEST(EditorWindow, OpensSelectsMovesUndoesRedoesPlaysStopsSavesAndReopens) {
    if (!XServer::installed()) GTEST_SKIP() << "this test needs Xvfb and xdotool";
    const XServer server;
    const Project project;
    Settings settings = project.settings();
    settings.headless = false;
    settings.window = {.width = 800, .height = 600};
    settings.quality = Quality::Preset::min;

    // With no game of its own, as `tactus edit` has none.
    std::optional<EditedGame> game(std::in_place, settings, AppRecipe::of<App>());
    const auto user = [&](const std::string& command, FunctionRef<bool()> done) {
        if (std::system(("xdotool " + command).c_str()) != 0) return false;
        game->run(2);
        for (int frame = 0; frame < 200 && !done(); ++frame) game->run();
        return done();
    };
    const auto anything = [] { return true; };
    const auto mouse_to = [&](Vec3 point) {
        return text("mousemove {:.0f} {:.0f} ", game->pixel_of(point).x, game->pixel_of(point).y);
    };
    const auto crate_is_at = [&](Vec3 point) {
        return [&, point] { return glm::distance(game->position("crate"), point) < 1e-4F; };
    };
    const auto outlined = [&] {
        const Vec2 centre = game->pixel_of(game->position("crate"));
        for (int x = 0; x < 60; ++x) {
            if (server.pixel(static_cast<int>(centre.x) - x, static_cast<int>(centre.y)) == std::array{255, 168, 51})
                return true;
        }
        return false;
    };
    ASSERT_TRUE(
        user(text("windowfocus --sync {}", std::get<X11Surface>(game->editor->window().surface()).window), anything));

    ASSERT_TRUE(user("key ctrl+o", [&] { return game->session.file_request.has_value(); }));
    game->run(3);
    ASSERT_TRUE(user("type level.scene", anything));
    ASSERT_TRUE(user("key Return", [&] { return bool((*game)["crate"]); }));
    game->run(3);

    const Vec3 start{0, 2, 0}, end{2, 2, 0};
    EXPECT_FALSE(outlined());
    ASSERT_TRUE(
        user(mouse_to(start) + "click 1", [&] { return game->document.selection.primary() == (*game)["crate"]; }));
    EXPECT_TRUE(user("getmouselocation >/dev/null", outlined));

    const Vec3 arrow{game->workspace.gizmo().value().reach() * 0.85F, 0, 0};
    ASSERT_TRUE(user(mouse_to(start + arrow) + "mousedown 1 keydown ctrl", anything));
    ASSERT_TRUE(user(mouse_to(end + arrow), crate_is_at(end)));
    ASSERT_TRUE(user("mouseup 1 keyup ctrl", anything));
    // Shortcuts go by letter. On this layout Z is in the place of W, and Q in that of A.
    ASSERT_TRUE(user("key Shift_L; ! command -v setxkbmap >/dev/null || setxkbmap fr", anything));
    ASSERT_TRUE(user("key ctrl+z", crate_is_at(start)));
    ASSERT_TRUE(user("key ctrl+shift+z", crate_is_at(end)));
    ASSERT_TRUE(user("key F5", [&] { return game->position("crate").y < 1.95F; }));
    ASSERT_TRUE(user("key F5", crate_is_at(end)));
    ASSERT_TRUE(user("key ctrl+s", [&] { return !game->document.modified(); }));
    ASSERT_TRUE(user("key ctrl+q", [&] { return !game->editor->running(); }));
    EXPECT_THAT(game->errors, testing::IsEmpty());

    game.emplace(settings, AppRecipe::of<App>(), project.level);
    EXPECT_THAT(game->position("crate"), is_at(end));
    EXPECT_EQ(game->question(), "");
}

TEST(Panels, SearchRenameReparentDropAndInspect) {
    const Project project;
    EditedGame game(project.settings());
    const editor::Layout& layout = game.workspace.layout;
    const auto row = [&](float index) { return layout.hierarchy.min + Vec2{120, 75 + 23 * index}; };

    game.press({Key::left_control, Key::f});
    game.type("kit");
    game.press({Key::enter});
    EXPECT_EQ(game.document.selection.primary(), game["kite"]);
    game.press({Key::f2});
    game.type("Glider");
    game.press({Key::enter});
    EXPECT_EQ(game.world.get<Name>(game["kite"]).text, "Glider");
    game.press({Key::left_control, Key::f});
    game.press({Key::escape});
    game.press({Key::escape});
    EXPECT_EQ(game.document.steps_done(), 1U);

    game.drag(row(4), row(3));
    EXPECT_EQ(editor::parent_of(game.world, game["lamp"]), game["kite"]);
    game.click(row(2));
    ASSERT_EQ(game.document.selection.primary(), game["crate"]);

    // The first field is the position's X.
    game.click(layout.inspector.min + Vec2{150, 112});
    game.type("4.25");
    game.press({Key::enter});
    EXPECT_EQ(game.position("crate"), Vec3(4.25F, 2, 0));
    EXPECT_EQ(game.document.steps_done(), 3U);

    // The first tile is the lamp's.
    game.drag(layout.drawer.min + Vec2{230, 70}, game.pixel_of({-2, 0, 3}));
    const Entity dropped = game.document.selection.primary();
    EXPECT_EQ(game.scenes.instance_of(dropped), "lamp.scene");
    // The pointer is on whole pixels, and one is several centimetres there.
    EXPECT_LT(glm::distance(world_transform(game.world, dropped).position(), Vec3{-2, 0, 3}), 0.15F);

    const std::uint32_t width = game.world.resource<Viewport>().width;
    game.drag(layout.viewport.min + Vec2{-1, 100}, layout.viewport.min + Vec2{-51, 100});
    EXPECT_NEAR(game.world.resource<Viewport>().width, width + 50, 3);
    EXPECT_THAT(game.errors, testing::IsEmpty());
}

TEST(Panels, ShowEveryComponentAndTabWithoutChangingAnything) {
    const Project project;
    Settings settings = project.settings();
    settings.window.height = 6000;
    EditedGame game(settings);
    int shown = 0;
    for (const ComponentType* type : enrolled_components()) {
        game.document.selection.set({game["tail"]});
        if (game.world.find_component(game["tail"], *type) ||
            !editor::add_component(game.document, game["tail"], *type))
            continue;
        ++shown;
        if (auto* camera = game.world.find<FollowCamera>(game["tail"])) camera->target = game["crate"];
        const std::string before = game.text();
        game.run(2);
        EXPECT_EQ(game.text(), before) << type->description().name;
        ASSERT_TRUE(game.document.undo());
    }
    EXPECT_GT(shown, 10);
    for (const float tab : {1.0F, 2.0F, 3.0F}) game.click(game.workspace.layout.drawer.min + Vec2{46 + 92 * tab, 15});
    for (const std::uint32_t side : {1U, 0U, 90U, 700U}) {
        game.window().resize(side, side);
        game.run(2);
    }
    game.world.resource<Gpu>().lose_device();
    game.run(3);
    EXPECT_FALSE(game.document.modified());
}

TEST(Panels, SimulateAWeakLaptopPinALevelAndSwitchAnEntryOff) {
    const Project project;
    Settings settings = project.settings();
    std::tie(settings.window.width, settings.window.height) = editor::usual_window_size;
    const EditedGame game(settings);
    const Vec2 drawer = game.workspace.layout.drawer.min;
    auto& quality = game.world.resource<Quality>();

    game.click(drawer + Vec2{230, 15});
    game.click(drawer + Vec2{1010, 50});
    EXPECT_GT(quality.simulated().gpu_slowdown, 1);
    EXPECT_TRUE(quality.simulated().conditions.value().on_battery);
    const auto pins = [&] {
        int count = 0;
        for (int knob = 0; knob < quality.governor().knob_count(); ++knob)
            count += quality.governor().pinned(knob) >= 0;
        return count;
    };
    const int pinned = pins();
    game.click(drawer + Vec2{630, 70});
    game.press({Key::escape});
    game.click(drawer + Vec2{630, 128});
    game.press({Key::escape});
    EXPECT_EQ(pins(), pinned) << "Escape has left the list open";
    game.click(drawer + Vec2{630, 70});
    game.click(drawer + Vec2{630, 128});
    EXPECT_EQ(pins(), pinned + 1);

    game.click(drawer + Vec2{322, 15});
    game.click(drawer + Vec2{120, 50});
    game.type("drift");
    game.click(drawer + Vec2{24, 96});
    game.press({Key::f5});
    EXPECT_LT(game.position("crate").y, 2);
    EXPECT_EQ(game.position("kite").x, -3);
}

TEST(Thumbnail, ShowsTheModelLitFromAboveOnNothing) {
    TestEngine game({.bootstrap = provide_dry_gpu});
    auto& assets = game.world().resource<Assets>();
    ModelData ball = assets.wait(assets.model(shapes::sphere));
    for (Vertex& vertex : ball.primitives[0].vertices) vertex.colour = {0xFFFF, 0, 0, 0xFFFF};
    const ImageData image = editor::draw_thumbnail(ball, 32);
    const auto pixel = [&](std::size_t x, std::size_t y) {
        return std::span(image.pixels).subspan(4 * (32 * y + x), 4);
    };
    EXPECT_EQ(pixel(0, 0)[3], 0);
    EXPECT_THAT(pixel(16, 11), testing::ElementsAre(testing::Gt(pixel(16, 21)[0]), 0, 0, 255));
    EXPECT_THAT(editor::draw_thumbnail({}, 4).pixels, testing::Each(0));
}

}  // namespace
}  // namespace tactus::tests
