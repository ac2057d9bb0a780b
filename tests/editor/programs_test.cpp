// The editor on a whole game, and as the programs offer it.
#include "edited_game.hpp"
#include "platformer/game.hpp"
#include "support/run_program.hpp"

namespace tactus::tests {
namespace {

TEST(EditedPlatformer, OpensChangesPlaysAndSavesItsLevel) {
    const Project project;
    using enum std::filesystem::copy_options;
    std::filesystem::copy(PLATFORMER "/assets", project.assets, recursive | overwrite_existing);
    const std::string original = read_file(project.level);
    EditedGame game(project.settings(), AppRecipe::of<platformer::Game>());
    const auto hero = [&] { return find_named(game.world, "Fennel"); };
    const std::string id(game.scenes.id_of(hero()));
    const auto saved = [&](const EditedGame& in) {
        std::filesystem::remove(project.level);
        in.session.save();
        return read_file(project.level);
    };
    game.run(5);
    EXPECT_EQ(saved(game), original);

    const Vec3 start = game.position(id) + Vec3{1, 0, 0};
    game.place(id, start);
    platformer::Hero faster = game.world.get<const platformer::Hero>(hero());
    faster.speed = 12.25F;
    ASSERT_TRUE(editor::set_value(game.document, hero(), component_type<platformer::Hero>(), &faster));
    ASSERT_TRUE(editor::add_asset(game.document, "prefabs/star.scene", start + Vec3{0, 0.5F, -2}));
    const std::string star(game.scenes.id_of(game.document.selection.primary()));
    game.run(2);
    const std::string edited = game.text();
    const std::uint64_t hash = game.world.state_hash();

    // Twice, since the second run starts from what Stop has left, menus included.
    for (int run = 0; run < 2; ++run) {
        const auto stars = [&] { return game.world.get<const platformer::Quest>(hero()).stars; };
        game.press({Key::f5});
        game.press({Key::enter});
        game.send(InputEvent::press(Key::w));
        for (int frame = 0; frame < 90 && stars() == 0; ++frame) game.run();
        game.send(InputEvent::release(Key::w));
        EXPECT_GT(stars(), 0);
        EXPECT_LT(game.position(id).z, start.z);
        EXPECT_EQ(saved(game), edited);
        game.press({Key::f5});
        EXPECT_EQ(game.text(), edited);
        EXPECT_EQ(game.world.state_hash(), hash);
    }
    EXPECT_THAT(edited, testing::HasSubstr("12.25"));
    while (game.document.steps_done() > 0) ASSERT_TRUE(game.document.undo());
    // The star's id has been in the file.
    const std::string next_id = text("  \"next_id\": {},\n", std::stoi(star) + 1);
    EXPECT_EQ(saved(game), std::string(original).insert(original.find("  \"entities\""), next_id));
    EXPECT_THAT(game.errors, testing::IsEmpty());
}

TEST(EditedPlatformer, SavesAndCopiesAPropOnABoneAsTheFileHadIt) {
    const Project project;
    std::filesystem::copy_file(PLATFORMER "/assets/generated/fox.glb", project.assets / "fox.glb");
    write_file(project.assets / "lamp.scene", R"({"format": "tactus scene", "version": 1, "entities": [
      {"id": 1, "Model": {"path": "fox.glb"}, "Animator": {}},
      {"id": 2, "parent": 1, "Model": {"path": "shape:cube"}, "OnBone": {"bone": "0", "offset": {"position": [0, 9, 0]}}}]})");
    const EditedGame game(project.settings());
    game.world.resource<Assets>().wait_all();
    game.run(5);
    ASSERT_GT(game.position("lamp/2").y, 5);
    game.paste(game.copy("lamp"));
    game.run(2);
    game.session.save();
    EXPECT_THAT(read_file(project.level), testing::Not(testing::HasSubstr("overrides")));
    EXPECT_GT(game.position("lamp/2").y, 5);
}

TEST(EditFlag, TakesTheSizeThatIsAskedForEvenIfItIsTheGamesOwn) {
    const Project project;
    const std::string program = TACTUS_PROGRAMS "/platformer";
    Settings games;
    platformer::Game::configure(games);
    const Outcome outcome =
        run_program({"env", "XDG_DATA_HOME=" + project / "user", program, "--edit", project.assets / "lamp.scene",
                     "--size", text("{}x{}", games.window.width, games.window.height), "--headless", "--frames", "1",
                     "--quality", "min", "--screenshot", project / "shot.png"});
    ASSERT_EQ(outcome.exit_code, 0) << outcome.errors;
    const std::string png = read_file(project.path / "shot.png");
    const auto number_at = [&](std::size_t at) {
        return static_cast<std::uint8_t>(png.at(at)) * 256U + static_cast<std::uint8_t>(png.at(at + 1));
    };
    EXPECT_EQ(number_at(18), games.window.width);
    EXPECT_EQ(number_at(22), games.window.height);
}

TEST(EditCommand, OpensASceneOrSaysWhyNotAndIsAFlagOfAGameThatLinksIt) {
    const Project project;
    const auto run = [&](std::vector<std::string> arguments) {
        arguments[0].insert(0, TACTUS_PROGRAMS "/");
        arguments.insert(arguments.begin(), {"env", "-C", project.path, "XDG_DATA_HOME=" + project / "user"});
        arguments.insert(arguments.end(), {"--headless", "--size", "320x240", "--frames", "2", "--quality", "min"});
        return run_program(arguments);
    };
    const Outcome opened = run({"tactus", "edit", project.level});
    EXPECT_EQ(opened.exit_code, 0) << opened.errors;
    EXPECT_THAT(opened.errors, testing::HasSubstr("\"Mystery\" is no component"));
    EXPECT_EQ(read_file(project.level), sample_level);

    for (const char* name : {"new.scene", "assets/new.scene"}) {
        const Outcome made = run({"tactus", "edit", name, "--no-draw"});
        EXPECT_THAT(made.errors, testing::HasSubstr((project.assets / "new.scene is a new scene").string()));
    }

    write_file(project.level, "{\n\"format\": ]");
    for (const Outcome& refused : {run({"tactus", "edit", project.level, "--no-draw"}),
                                   run({"platformer", "--edit", project.level, "--no-draw"})}) {
        EXPECT_EQ(refused.exit_code, 1);
        EXPECT_THAT(refused.errors, testing::HasSubstr("level.scene:2:"));
    }
}

}  // namespace
}  // namespace tactus::tests
