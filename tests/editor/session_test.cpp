// No path loses the user's work.
#include <csignal>

#include "edited_game.hpp"

namespace tactus::tests {
namespace {

constexpr Vec3 elsewhere{7, 8, 9};

TEST(Unsaved, WorkIsAskedAboutBeforeClosingOrOpening) {
    const Project project;
    EditedGame game(project.settings());
    game.place("crate", elsewhere);
    game.window().request_close();
    game.run(3);
    EXPECT_EQ(game.question(), "Save the changes to level.scene?");
    EXPECT_EQ(game.window().title(), "level.scene* - game");
    game.press({Key::escape});
    EXPECT_TRUE(game.editor->running());

    write_file(project.assets / "broken.scene", "{");
    game.session.open(project.assets / "broken.scene");
    game.session.answer("Discard");
    EXPECT_EQ(game.question(), "The scene could not be opened");
    game.session.answer("OK");
    EXPECT_EQ(game.position("crate"), elsewhere);
    EXPECT_TRUE(game.document.modified());

    game.session.new_scene();
    game.session.answer("Save");
    EXPECT_FALSE(game["crate"]);
    EXPECT_THAT(read_file(project.level), testing::HasSubstr("[7, 8, 9]"));

    // A scene with no file asks for one, and for leave to replace another.
    game.place("3", elsewhere);
    game.session.close();
    game.session.answer("Save");
    game.session.choose_file(project.assets / "level");
    EXPECT_EQ(game.question(), "level.scene exists already");
    game.session.answer("Save as...");
    game.run(3);
    game.type("new one");
    EXPECT_TRUE(game.editor->running());
    game.press({Key::enter});
    EXPECT_FALSE(game.editor->running());
    EXPECT_THAT(read_file(project.assets / "new one.scene"), testing::HasSubstr("Floor"));
}

TEST(Unsaved, WorkOutlivesAFailedSaveAndAFileThatChanges) {
    const Project project;
    EditedGame game(project.settings());
    const auto edited_elsewhere = [&](std::string_view name) {
        std::string bytes(sample_level);
        write_file(project.level, bytes.replace(bytes.find("Crate"), 5, name));
        game.session.check_file();
    };
    edited_elsewhere("Box");
    EXPECT_EQ(game.world.get<Name>(game["crate"]).text, "Box");

    game.place("crate", elsewhere);
    edited_elsewhere("Barrel");
    EXPECT_EQ(game.question(), "level.scene has changed on disk");
    game.session.answer("Keep mine");
    game.session.save();
    EXPECT_EQ(game.question(), "level.scene has changed on disk");
    game.session.answer("Cancel");
    EXPECT_THAT(read_file(project.level), testing::HasSubstr("Barrel"));

    std::filesystem::remove(project.level);
    std::filesystem::create_directory(project.level);
    game.session.close();
    game.session.answer("Save");
    EXPECT_EQ(game.question(), "The scene could not be saved");
    game.session.answer("Cancel");
    EXPECT_TRUE(game.editor->running());
    EXPECT_TRUE(game.document.modified());

    std::filesystem::remove(project.level);
    game.session.save();
    EXPECT_FALSE(game.document.modified());
    // What is open is all that is left of a file that is deleted.
    std::filesystem::remove(project.level);
    game.session.check_file();
    EXPECT_TRUE(game.document.modified());
    EXPECT_EQ(game.position("crate"), elsewhere);
}

TEST(Unsaved, WorkIsRecoveredAfterAKill) {
    const Project project;
    const auto edit_and_die = [&] {
        const EditedGame game(project.settings());
        game.place("kite", {1, 1, 1});
        game.session.save();
        game.place("crate", elsewhere);
        game.document.selection.set({game["kite"]});
        game.press({Key::delete_forward});
        std::raise(SIGKILL);
    };
    EXPECT_EXIT(edit_and_die(), testing::KilledBySignal(SIGKILL), "");

    EditedGame game(project.settings());
    const std::filesystem::path journal = game.document.abandoned_journals().at(0);
    const std::string bytes = read_file(journal);
    for (std::size_t size = 0; size < bytes.size(); size += 7) {
        write_file(project / "torn", bytes.substr(0, size));
        EXPECT_LT(editor::Journal::read(project / "torn").value_or(editor::Journal::Contents{}).entries.size(), 2U);
    }

    EXPECT_EQ(game.question(), "Recover unsaved work?");
    game.press({Key::enter});
    EXPECT_EQ(game.position("crate"), elsewhere);
    EXPECT_FALSE(game["kite"]);
    EXPECT_TRUE(game.document.modified());
    // The running editor's own journal is nobody's to recover.
    EXPECT_THAT(game.document.abandoned_journals(), testing::IsEmpty());
    game.press({Key::left_control, Key::z});
    EXPECT_EQ(game.position("kite"), Vec3(1));
}

TEST(Opening, TakesAFileAsWindowsSavesItFramesItAndShowsItsChangesInInstances) {
    const Project project;
    std::string lamp = "\xEF\xBB\xBF" + std::string(sample_lamp) + "\r\n";
    lamp.insert(lamp.find('\n'), "\r");
    write_file(project.assets / "lamp.scene", lamp.replace(lamp.find("{}"), 2, R"({"scale": [1, 40, 1]})"));
    EditedGame game(project.settings(), AppRecipe::of<DriftGame>(), "lamp.scene");
    const editor::Projector projector = game.workspace.projector();
    EXPECT_TRUE(projector.area.contains(projector.pixel({0, -20, 0}).value()));

    ASSERT_TRUE(editor::rename(game.document, game["2"], "Flame"));
    game.session.save();
    game.session.open(project.level);
    EXPECT_EQ(game.world.get<Name>(game["lamp/2"]).text, "Flame");
    game.session.save_as(project.assets / "新しい 面.scene");
    EXPECT_EQ(read_file(project.assets / "新しい 面.scene"), game.text());
    EXPECT_THAT(game.errors, testing::IsEmpty());
}

TEST(Opening, AsksBeforeKeepingWhatTheGamesSetupHasDoneToTheScene) {
    struct Despawner : DriftGame {
        void setup(World& world) override {
            DriftGame::setup(world);
            world.despawn(world.resource<Scenes>().find("kite"));
        }
    };
    const Project project;
    EXPECT_EQ(EditedGame(project.settings()).question(), "");
    const EditedGame game(project.settings(), AppRecipe::of<Despawner>());
    EXPECT_EQ(game.question(), "The game's setup has changed level.scene");
    EXPECT_FALSE(game["kite"]);
    game.press({Key::enter});
    game.session.save();
    EXPECT_THAT(read_file(project.level), testing::HasSubstr("Kite"));
}

TEST(Opening, MakesANewSceneAmongTheAssets) {
    const Project project;
    const EditedGame game(project.settings(), AppRecipe::of<DriftGame>(), "caves/second.scene");
    ASSERT_EQ(game.document.file(), std::filesystem::canonical(project.assets) / "caves/second.scene");
    ASSERT_TRUE(game.session.play.play());
    game.session.save();
    EXPECT_EQ(read_file(project.assets / "caves/second.scene"), game.text());
}

TEST(Play, TouchesNeitherThePlayersSavedGamesNorASceneThatIsInstanced) {
    const Project project;
    const EditedGame game(project.settings());
    ASSERT_TRUE(game.session.play.play());
    ASSERT_TRUE(game.scenes.save_game("auto", Saving::blocking));
    EXPECT_FALSE(std::filesystem::exists(project.path / "user/saves"));
    game.session.save_as(project.assets / "lamp.scene");
    game.session.answer("Overwrite");
    EXPECT_EQ(game.question(), "The scene could not be saved");
    EXPECT_EQ(read_file(project.assets / "lamp.scene"), sample_lamp);
}

TEST(Play, RunsTheGameAndStopRestoresTheWorldExactly) {
    const Project project;
    EditedGame game(project.settings());
    const Time& time = game.world.resource<Time>();
    game.place("kite", elsewhere);
    const std::string edited = game.text();
    const std::uint64_t hash = game.world.state_hash();
    game.press({Key::j});
    game.run(10);
    EXPECT_EQ(game.text(), edited);
    EXPECT_FALSE(find_named(game.world, "Spark"));

    game.press({Key::f5});
    game.press({Key::j});
    EXPECT_TRUE(find_named(game.world, "Spark"));
    EXPECT_GT(game.position("kite").x, 7);
    EXPECT_LT(game.position("crate").y, 2);
    EXPECT_FALSE(editor::rename(game.document, game["kite"], "No"));
    game.press({Key::left_control, Key::s});
    EXPECT_EQ(read_file(project.level), edited);

    game.session.play.switch_entry("drift", false);
    const Vec3 kite = game.position("kite");
    game.press({Key::f6});
    const std::uint64_t tick = time.tick;
    game.run(5);
    game.press({Key::f7});
    game.press({Key::f7});
    EXPECT_EQ(time.tick, tick + 2);
    EXPECT_EQ(game.position("kite"), kite);
    Material material{.colour = {0, 0, 1}};
    ASSERT_TRUE(game.session.play.tweak(game["crate"], component_type<Material>(), &material));

    game.press({Key::f5});
    EXPECT_EQ(game.text(), edited);
    EXPECT_EQ(game.world.state_hash(), hash);
    EXPECT_EQ(time.tick, 0U);
    EXPECT_FALSE(find_named(game.world, "Spark"));
    ASSERT_TRUE(game.session.play.keep_tweaks());
    EXPECT_EQ(game.world.get<Material>(game["crate"]).colour, Vec3(0, 0, 1));
    ASSERT_TRUE(game.document.undo());
    ASSERT_TRUE(game.document.undo());
    EXPECT_EQ(game.position("kite"), Vec3(-3, 1, 0));
    EXPECT_THAT(game.errors, testing::IsEmpty());
}

TEST(Play, SurvivesAGameThatThrowsOrQuits) {
    const Project project;
    EditedGame game(project.settings());
    game.world.resource<Schedule>()
        .add("explode",
             [](Commands& commands, const Input& input) {
                 if (!input.pressed(Key::l)) return;
                 commands.spawn(Name{"Shrapnel"}, Simulated{});
                 throw std::runtime_error("bad tick");
             })
        .in(phases::tick);
    game.place("crate", elsewhere);
    const std::string edited = game.text();
    for (const Key key : {Key::k, Key::l, Key::escape}) {
        game.press({Key::f5});
        EXPECT_FALSE(find_named(game.world, "Shrapnel"));
        game.press({key});
        EXPECT_EQ(game.session.play.broken(), key != Key::escape);
        if (key != Key::escape) game.press({Key::f5});
        EXPECT_TRUE(game.workspace.editing());
        EXPECT_TRUE(game.editor->running());
        EXPECT_EQ(game.text(), edited);
    }
    EXPECT_THAT(game.errors, testing::ElementsAre("'update' threw: bad update", "'explode' threw: bad tick"));
}

}  // namespace
}  // namespace tactus::tests
