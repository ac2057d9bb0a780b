// What Play leaves behind: the user's tweaks, and nothing else.
#include "edited_game.hpp"

namespace tactus::tests {
namespace {

template <class T, class Edit>
void tweak(const EditedGame& game, std::string_view id, Edit edit) {
    T value = game.world.get<const T>(game[id]);
    edit(value);
    game.session.play.tweak(game[id], component_type<T>(), &value).value();
}

TEST(Tweaks, WriteWhatTheUserChangedAndNothingThatTheSimulationDid) {
    const Project project;
    const EditedGame game(project.settings());
    ASSERT_TRUE(game.session.play.play());
    for (int frame = 0; frame < 600 && !game.world.get<const Body>(game["crate"]).asleep; ++frame) game.run();
    ASSERT_TRUE(game.world.get<const Body>(game["crate"]).asleep);
    tweak<Body>(game, "crate", [](Body& body) { body.mass = 50; });
    tweak<Transform>(game, "crate", [](Transform& transform) { transform.position.x = 4; });
    game.run(2);
    tweak<Transform>(game, "crate", [](Transform& transform) { transform.scale.z = 2; });
    game.session.play.stop();
    ASSERT_TRUE(game.session.play.keep_tweaks());
    EXPECT_EQ(game.scenes.component_text(game["crate"], "Body"), R"({"mass": 50})");
    EXPECT_EQ(game.world.get<Transform>(game["crate"]), (Transform{.position = {4, 2, 0}, .scale = {1, 1, 2}}));
    EXPECT_EQ(game.document.steps_done(), 1U);
}

TEST(Tweaks, ToAListLeaveItsOtherElementsAsTheSceneHasThem) {
    const Project project;
    const EditedGame game(project.settings());
    const auto kept = [&](auto edit) {
        game.world.get<Drift>(game["kite"]).stops = {1, 2, 3};
        game.session.play.play().value();
        game.world.add(game["kite"], Drift{.towards = game["floor"], .stops = {10, 20, 30}});
        tweak<Drift>(game, "kite", [&](Drift& drift) { edit(drift.stops); });
        game.session.play.stop();
        game.session.play.keep_tweaks().value();
        EXPECT_EQ(game.world.get<Drift>(game["kite"]).towards, game["crate"]);
        return game.world.get<Drift>(game["kite"]).stops;
    };
    using Stops = std::vector<float>;
    EXPECT_EQ(kept([](Stops& stops) { stops[1] = 7; }), (Stops{1, 7, 3}));
    EXPECT_EQ(kept([](Stops& stops) { stops.push_back(7); }), (Stops{1, 2, 3, 7}));
    EXPECT_EQ(kept([](Stops& stops) { stops.insert(stops.begin(), 7); }), (Stops{7, 1, 2, 3}));
    EXPECT_EQ(kept([](Stops& stops) { stops.erase(stops.begin()); }), (Stops{2, 3}));
    EXPECT_THAT(game.text(), testing::HasSubstr(R"("colour": "red")"));
}

TEST(Stop, UndoesWhatTheGameRegisteredAndDidToTheSchedule) {
    struct Bell {};
    struct Rope {
        std::unique_ptr<int> length;
    };
    const Project project;
    const EditedGame game(project.settings());
    World& world = game.world;
    auto& schedule = world.resource<Schedule>();
    const std::vector<std::string> entries = schedule.names();
    const std::uint64_t hash = world.state_hash();
    for (int run = 0; run < 3; ++run) {
        int rung = 0, hooked = 0;
        ASSERT_TRUE(game.session.play.play());
        game.run(2);
        EXPECT_GT(game.position("kite").x, -3);
        world.subscribe<Bell>([&](World&, const Bell&) { ++rung; });
        world.add_hooks<Drift>({.added = [&](World&, Entity) { ++hooked; }});
        world.add_to_state_hash([](const World&, Hasher& hasher) { hasher.add(1); });
        world.add_resource<Rope>();
        schedule.add_phase("late", phases::mutate);
        schedule.add("toll", [] {}).in("late");
        if (run == 0) schedule.remove("drift");
        if (run == 1) schedule.replace("drift", [] {});
        world.send(Bell{});
        world.spawn(Drift{});
        game.run(2);
        game.session.play.stop();

        world.send(Bell{});
        world.despawn(world.spawn(Drift{}));
        game.run(2);
        EXPECT_EQ(rung, 1);
        EXPECT_EQ(hooked, 1);
        EXPECT_EQ(schedule.names(), entries);
        EXPECT_EQ(world.state_hash(), hash);
    }
    EXPECT_THAT(game.errors, testing::IsEmpty());
}

TEST(Play, KeepsOutOfAUserFolderThatTheGameProvides) {
    const Project project;
    AppRecipe app = AppRecipe::of<DriftGame>();
    app.bootstrap = [&](Bootstrap& boot) { boot.services.provide<UserFolder>(project.path / "mine"); };
    const EditedGame game(project.settings(), app);
    ASSERT_TRUE(game.session.play.play());
    ASSERT_TRUE(game.scenes.save_game("auto", Saving::blocking));
    EXPECT_THAT(game.scenes.saved_games(), testing::ElementsAre("auto"));
    EXPECT_FALSE(std::filesystem::exists(project.path / "mine/saves"));
}

TEST(Outlines, OfCollidersFollowAnEntityThatIsMoved) {
    const Project project;
    const EditedGame game(project.settings());
    float highest = 0;
    game.world.resource<Schedule>()
        .add("look",
             [&](const DebugLines& debug) {
                 highest = 0;
                 for (const auto& line : debug.lines) highest = std::max(highest, line.from.y);
             })
        .in(phases::output);
    game.workspace.colliders = true;
    game.run(2);
    EXPECT_NEAR(highest, 2.5F, 0.01F);
    game.place("crate", {0, 9, 0});
    game.run();
    EXPECT_NEAR(highest, 9.5F, 0.01F);
}

TEST(GameWindow, HasNoneOfTheRealWindowsNotch) {
    const Project project;
    const EditedGame game(project.settings());
    game.window().set_safe_area({40, 10, 30, 20});
    game.run(2);
    EXPECT_EQ(game.window().state().safe_area.left, 40U);
    EXPECT_EQ(game.world.resource<Window>().state().safe_area.left, 0U);
}

}  // namespace
}  // namespace tactus::tests
