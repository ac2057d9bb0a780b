#include <gmock/gmock.h>

#include "support/held_background.hpp"
#include "support/scratch_folder.hpp"
#include "support/test_engine.hpp"

namespace tactus::tests {
namespace {

class PlayersPreferences : public testing::Test {
protected:
    PlayersPreferences() { settings.user_folder = folder / "a player's földer"; }

    TestEngine start() const {
        const auto setup = [this](World& world) {
            world.resource<Input>().bind("run", {run_key});
            world.resource<Input>().bind("jump", {Key::space});
            world.resource<Schedule>().add_plugin<PreferencesPlugin>();
        };
        return TestEngine({.bootstrap = provide_dry_gpu, .setup = setup}, settings);
    }
    std::filesystem::path file() const { return UserFolder(settings.user_folder).file("settings.json"); }

    ScratchFolder folder;
    Settings settings = test_settings();
    Key run_key = Key::left_shift;
};

TEST_F(PlayersPreferences, TakeEffectAndAreThereInTheNextRunEvenIfThisOneNeverShutsDown) {
    TestEngine first = start();
    World& world = first.world();
    world.resource<Preferences>().frame_rate = 30;
    world.resource<Preferences>().quality = Quality::Preset::min;
    world.resource<Preferences>().bus_volume("music") = 0.15F;
    world.resource<Input>().bind("jump", {Key::j});
    first.run();
    EXPECT_EQ(world.resource<Quality>().settings().frame_rate, 30);
    EXPECT_FALSE(std::filesystem::exists(file()));
    first.run(31);
    finish_background(world.resource<Workers>());

    TestEngine second = start();
    EXPECT_EQ(second.world().resource<Preferences>(), world.resource<Preferences>());
    EXPECT_EQ(second.world().resource<Quality>().preset(), Quality::Preset::min);
    EXPECT_EQ(second.world().resource<Input>().bindings().of("jump")[0], Binding(Key::j));
#ifdef TACTUS_AUDIO
    EXPECT_EQ(second.world().resource<Audio>().bus("music").volume, 0.15F);
#endif
}

TEST_F(PlayersPreferences, AFlagWinsForOneRunAndIsNotSaved) {
    write_file(file(), "\xEF\xBB\xBF{\"version\": 1,\r\n\"quality\": \"max\"}\r\n");
    settings.quality = Quality::Preset::min;
    settings.given_flags = {"--quality"};
    {
        TestEngine game = start();
        game.world().resource<Preferences>().volume = 0.5F;
        game.run();
        EXPECT_EQ(game.world().resource<Quality>().preset(), Quality::Preset::min);
    }
    settings.given_flags.clear();
    TestEngine game = start();
    EXPECT_EQ(game.world().resource<Quality>().preset(), Quality::Preset::max);
    EXPECT_EQ(game.world().resource<Preferences>().volume, 0.5F);
}

TEST_F(PlayersPreferences, OnlyWhatThePlayerChangedIsWrittenSoTheGamesDefaultsCanChange) {
    write_file(file(), R"({"version": 1, "subtitles": true})");
    settings.frame_rate = 30;
    settings.given_flags = {"--target-fps"};
    {
        TestEngine game = start();
        game.run();
        game.world().resource<Preferences>().volume = 0.5F;
        game.world().resource<Input>().bind("duck", {Key::c});
    }
    settings.frame_rate = 90;
    settings.given_flags.clear();
    run_key = Key::r;
    TestEngine game = start();
    EXPECT_EQ(game.world().resource<Preferences>(), (Preferences{.frame_rate = 90, .volume = 0.5F}));
    EXPECT_THAT(game.world().resource<Input>().bindings().of("run"), testing::ElementsAre(Binding(Key::r)));
    EXPECT_THAT(game.world().resource<Input>().bindings().of("duck"), testing::ElementsAre(Binding(Key::c)));
    EXPECT_THAT(read_file(file()), testing::HasSubstr("subtitles"));
}

TEST_F(PlayersPreferences, AFileThatIsSpoiltDuringTheRunIsKeptToo) {
    const std::filesystem::path bindings = file().replace_filename("bindings.json");
    {
        TestEngine game = start();
        for (const std::filesystem::path& spoilt : {file(), bindings}) write_file(spoilt, "{half done");
        game.world().resource<Preferences>().fullscreen = true;
        game.world().resource<Input>().bind("jump", {Key::j});
    }
    for (const std::filesystem::path& spoilt : {file(), bindings})
        EXPECT_EQ(read_file(spoilt.string() + ".unread-1"), "{half done");
    EXPECT_TRUE(start().world().resource<Preferences>().fullscreen);
}

TEST_F(PlayersPreferences, TheFrameRateFollowsAnotherDisplayOnlyIfThePlayerSaysSo) {
    for (const auto& [games, players, expected] : {std::tuple{0, 60, 60}, {30, 0, 72}}) {
        settings.frame_rate = games;
        TestEngine game = start();
        game.window().set_display(60);
        game.world().resource<Preferences>().frame_rate = players;
        game.run();
        game.window().set_display(144);
        game.run();
        EXPECT_EQ(game.world().resource<Quality>().settings().frame_rate, expected);
    }
}

#ifdef TACTUS_AUDIO
TEST_F(PlayersPreferences, ResettingThemTurnsABusUpAgainAndOtherChangesLeaveTheGamesVolumes) {
    write_file(file(), R"({"version": 1, "bus_volumes": {"music": 0}})");
    TestEngine game = start();
    auto& audio = game.world().resource<Audio>();
    audio.volume = 0.25F;
    game.world().resource<Preferences>() = {};
    game.run();
    EXPECT_EQ(audio.bus("music").volume, 1);
    EXPECT_EQ(audio.volume, 0.25F);
}
#endif

#ifdef TACTUS_UI
TEST_F(PlayersPreferences, TheirWidgetsShowAnyRateFromTheFileAndWriteOnlyWhenUsed) {
    write_file(file(), R"({"version": 1, "frame_rate": 75})");
    TestEngine game = start();
    World& world = game.world();
    const Preferences before = world.resource<Preferences>();
    add_preference_widgets(world, ui::menu(world, "Settings"), {{"Music", "music"}});
    game.run(2);
    EXPECT_EQ(world.resource<Preferences>(), before);
    std::vector<std::string> shown;
    world.each([&](const ui::DropDown& list) { shown.push_back(list.options[list.selected]); });
    EXPECT_THAT(shown, testing::UnorderedElementsAre("75", "Automatic"));

    // The next rate, then down to full screen, and on to the music.
    for (const Key key :
         {Key::enter, Key::down, Key::enter, Key::down, Key::down, Key::enter, Key::down, Key::down, Key::left}) {
        game.window().inject(InputEvent::press(key));
        game.window().inject(InputEvent::release(key));
        game.run(2);
    }
    EXPECT_EQ(world.resource<Preferences>().frame_rate, 120);
    EXPECT_TRUE(world.resource<Preferences>().fullscreen);
    EXPECT_EQ(world.resource<Preferences>().volume, 1);
    EXPECT_FLOAT_EQ(world.resource<Preferences>().bus_volume("music"), 0.95F);
}
#endif

TEST_F(PlayersPreferences, AFileThatCannotBeReadIsNamedWithItsCauseAndKept) {
    const std::pair<std::string, std::string> cases[] = {
        {R"({"version": 1, "volume": 0.5, "frame_rate": -3})", "frame_rate"},
        {R"({"version": 1, "bus_volumes": {"music": "loud"}})", "music"},
        {R"({"version": 2})", "version 2"},
        {"{\"version\": 1,", "line 1"},
        {R"({"version": 1, "own": )" + std::string(30'000, '[') + std::string(30'000, ']') + '}',
         "nested more than 64 deep"},
        {"[[]]", "no version"}};
    int number = 0;
    for (const auto& [content, cause] : cases) {
        write_file(file(), content);
        TestEngine game = start();
        EXPECT_THAT(game.log, testing::Contains(testing::AllOf(testing::HasSubstr(file()), testing::HasSubstr(cause))));
        EXPECT_EQ(game.world().resource<Preferences>(), Preferences{});
        EXPECT_EQ(read_file(text("{}.unread-{}", file().string(), ++number)), content);
    }
}

}  // namespace
}  // namespace tactus::tests
