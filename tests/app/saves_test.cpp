// What the engine does with the files that are being written in the background.
#include <gmock/gmock.h>

#include "support/held_background.hpp"
#include "support/scratch_folder.hpp"
#include "support/test_engine.hpp"

namespace tactus::tests {
namespace {

class BackgroundWrites : public testing::Test {
protected:
    TestEngine start() const {
        Settings settings = test_settings();
        settings.user_folder = folder.path;
        const auto setup = [](World& world) {
            world.resource<Schedule>().add_plugin<PreferencesPlugin>();
            EXPECT_TRUE(world.resource<Scenes>().save_game("setup"));
        };
        return TestEngine({.bootstrap = provide_dry_gpu, .setup = setup}, settings);
    }

    ScratchFolder folder;
};

TEST_F(BackgroundWrites, AreOnlyForPlayAndAreOnDiskAfterTheEnd) {
    TestEngine game = start();
    EXPECT_TRUE(std::filesystem::exists(folder / "saves/setup.scene"));
    const HeldBackground held(game.world().resource<Workers>());
    game.world().resource<Preferences>().volume = 0.5F;
    EXPECT_TRUE(game.world().resource<Scenes>().save_game("play"));
    game.run(40);
    EXPECT_FALSE(std::filesystem::exists(folder / "saves/play.scene") ||
                 std::filesystem::exists(folder / "settings.json"));
    EXPECT_TRUE(game.engine().finish());
    EXPECT_TRUE(std::filesystem::exists(folder / "saves/play.scene") &&
                std::filesystem::exists(folder / "settings.json"));
}

TEST_F(BackgroundWrites, ThatFailAtTheEndFailTheRun) {
    TestEngine game = start();
    const HeldBackground held(game.world().resource<Workers>());
    EXPECT_TRUE(game.world().resource<Scenes>().save_game("play"));
    std::filesystem::create_directory(folder / "saves/play.scene");
    EXPECT_THAT(game.engine().finish().error_or(Error{}).message, testing::HasSubstr("play.scene"));
}

}  // namespace
}  // namespace tactus::tests
