#include "autopilot.hpp"
#include "support/run_program.hpp"

namespace platformer {
namespace {

using testing::HasSubstr;

// Set PLATFORMER_RECORDING to keep the recording, and watch it with --replay.
TEST(PlayThrough, ReachesTheEndingAndReplaysExactlyAtTheLowestAndHighestQuality) {
    const tests::ScratchFolder folder;
    Settings settings = session_settings(folder);
    const char* kept = std::getenv("PLATFORMER_RECORDING");
    settings.record = kept ? kept : folder / "run.rec";
    std::uint64_t hash = 0;
    {
        Session game(settings);
        game.start();
        // A pause and a fresh start from its menu are part of what must replay.
        game.run(20);
        for (const GamepadButton button :
             {GamepadButton::start, GamepadButton::down, GamepadButton::down, GamepadButton::south})
            game.tap(button);
        ASSERT_LT(game.quest().seconds, 0.2F);

        Autopilot autopilot(game);
        for (int tick = 0; tick < 120 * 60 && game.page() != Screens::Page::ending; ++tick) {
            autopilot.steer();
            game.run();
        }
        ASSERT_EQ(game.page(), Screens::Page::ending) << "the autopilot is stuck at Step " << autopilot.step_number();
        EXPECT_GT(game.quest().stars, 10);
        game.world().each([](const Checkpoint& flag) { EXPECT_TRUE(flag.reached) << "the way leads past each flag"; });
        EXPECT_THAT(game.log, testing::Each(testing::Not(testing::ContainsRegex("replay|generated/|asked for"))));
        hash = game.world().state_hash();
    }

    // The hash covers the Quest, so the same hash is the same ending.
    for (const auto& [quality, frame_rate] : {std::pair{"min", "0.5"}, {"max", "0.13"}}) {
        const tests::Outcome outcome = tests::run_program(
            {"env", "XDG_DATA_HOME=" + folder / "data", "XDG_CACHE_HOME=" + folder / "cache",
             std::string(TACTUS_PROGRAMS) + "/platformer", "--headless", "--size", "96x54", "--quality", quality,
             "--virtual-fps", frame_rate, "--replay", settings.record, "--report", folder / "report.json"});
        ASSERT_EQ(outcome.exit_code, 0) << outcome.errors;
        EXPECT_THAT(tests::read_file(folder / "report.json"),
                    testing::AllOf(HasSubstr(text("{:016x}", hash)), HasSubstr("\"asset_errors\": 0")));
    }
}

TEST(Platformer, UsesThePublicApiAlone) {
    std::string code;
    for (const auto& file : std::filesystem::directory_iterator(PLATFORMER)) {
        if (file.path().extension() == ".cpp" || file.path().extension() == ".hpp") code += tests::read_file(file);
    }
    EXPECT_TRUE(code.contains("launch<"));
    EXPECT_FALSE(code.contains("detail") || code.contains("#if"));
}

}  // namespace
}  // namespace platformer
