// Which runs may write the player's files.
#include <cstdlib>

#include "saved_game.hpp"

namespace tactus::tests {
namespace {

class PlayersFiles : public testing::Test {
protected:
    PlayersFiles() {
        setenv("HOME", (folder / "home").c_str(), 1);
        unsetenv("XDG_DATA_HOME");
        unsetenv("XDG_CACHE_HOME");
        player.name = "keeper";
        player.virtual_fps = 0;
    }

    /// Runs a game that loads the slot, adds a gem, saves, and turns the volume down. It returns how many gems it had.
    static std::size_t play(const Settings& settings) {
        std::size_t gems = 0;
        const auto setup = [&](World& world) {
            world.resource<Schedule>().add_plugin<PreferencesPlugin>();
            world.resource<Preferences>().volume /= 2;
            auto& scenes = world.resource<Scenes>();
            if (!scenes.saved_games().empty()) or_throw(scenes.load_game("slot"));
            world.spawn(Name{"Gem"});
            gems = world.count<Name>();
            or_throw(scenes.save_game("slot"));
        };
        TestEngine({.bootstrap = provide_dry_gpu, .setup = setup}, settings).run();
        return gems;
    }

    std::map<std::filesystem::path, std::string> files() const {
        std::map<std::filesystem::path, std::string> all;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "home/.local"))
            all[entry] = entry.is_regular_file() ? read_file(entry) : "";
        return all;
    }

    ScratchFolder folder;
    Settings player = test_settings();
};

TEST_F(PlayersFiles, AreReadAndNeverWrittenByAReplayOrATestRun) {
    Settings recording = player, replay = player, virtual_time = player, bounded = player, nameless = player;
    recording.record = replay.replay = folder / "run.rec";
    virtual_time.virtual_fps = 60;
    bounded.frames = 1;
    nameless.name = "";
    ASSERT_EQ(play(recording), 1U);
    const auto before = files();
    ASSERT_GE(before.size(), 4U);

    EXPECT_EQ(play(replay), 2U);
    EXPECT_EQ(play(replay), 2U);
    EXPECT_EQ(play(virtual_time), 2U);
    EXPECT_EQ(play(bounded), 3U) << "test runs share a copy";
    EXPECT_EQ(play(nameless), 1U);
    EXPECT_EQ(files(), before);
    EXPECT_EQ(play(player), 2U);
    EXPECT_NE(files(), before);
}

TEST_F(PlayersFiles, AreNotWrittenByATestRunOnADesktopThatNamesTheirFolder) {
    setenv("XDG_DATA_HOME", (folder / "home/.local/share").c_str(), 1);
    ASSERT_EQ(play(player), 1U);
    const auto before = files();
    player.frames = 1;
    EXPECT_EQ(play(player), 2U);
    EXPECT_EQ(files(), before);

    setenv("XDG_DATA_HOME", (folder / "scratch").c_str(), 1);
    EXPECT_EQ(play(player), 1U);
    EXPECT_TRUE(std::filesystem::exists(folder / "scratch/tactus"));
}

TEST_F(PlayersFiles, InAFolderThatIsNamedAreWrittenByAllButAReplay) {
    Settings test = test_settings();
    test.user_folder = folder / "chosen";
    test.record = folder / "run.rec";
    ASSERT_EQ(play(test), 1U);
    const std::string before = read_file(folder / "chosen/saves/slot.scene");
    std::swap(test.record, test.replay);
    EXPECT_EQ(play(test), 2U);
    EXPECT_EQ(read_file(folder / "chosen/saves/slot.scene"), before);
}

TEST_F(PlayersFiles, HaveTheChangesOfTwoCopiesThatRanAtOnce) {
    player.user_folder = folder.path;
    write_file(folder / "bindings.json",
               R"({"version": 1, "actions": {}, "layout": {"name": "Dvorak", "gap": 0.123456789012}})");
    const auto setup = [](World& world) {
        world.resource<Input>().bind("run", {Key::r});
        world.resource<Input>().bind("jump", {Key::space});
        world.resource<Schedule>().add_plugin<PreferencesPlugin>();
    };
    {
        TestEngine one({.bootstrap = provide_dry_gpu, .setup = setup}, player),
            other({.bootstrap = provide_dry_gpu, .setup = setup}, player);
        one.world().resource<Preferences>().bus_volume("music") = 0.25F;
        other.world().resource<Preferences>().bus_volume("effects") = 0.5F;
        one.world().resource<Input>().bind("run", {Key::q});
        Bindings changed = other.world().resource<Input>().bindings();
        changed.stick_dead_zone.inner = 0.3F;
        changed.bind("jump", {Key::j});
        other.world().resource<Input>().rebind(changed);
    }
    TestEngine next({.bootstrap = provide_dry_gpu, .setup = setup}, player);
    EXPECT_THAT(next.world().resource<Preferences>().bus_volumes,
                testing::ElementsAre(testing::Pair("effects", 0.5F), testing::Pair("music", 0.25F)));
    const Bindings& bindings = next.world().resource<Input>().bindings();
    EXPECT_EQ(bindings.of("run")[0], Binding(Key::q));
    EXPECT_EQ(bindings.of("jump")[0], Binding(Key::j));
    EXPECT_EQ(bindings.stick_dead_zone.inner, 0.3F);
    EXPECT_THAT(read_file(folder / "bindings.json"), testing::HasSubstr("0.123456789012"));
}

}  // namespace
}  // namespace tactus::tests
