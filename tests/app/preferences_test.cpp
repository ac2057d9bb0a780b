#include <gmock/gmock.h>

#include "support/scratch_folder.hpp"
#include "support/test_engine.hpp"

namespace tactus::tests {
namespace {

class PlayersPreferences : public testing::Test {
protected:
    PlayersPreferences() { settings.user_folder = folder / "a player's földer"; }

    TestEngine start() const {
        const auto setup = [](World& world) {
            world.resource<Input>().bind("jump", {Key::space});
            world.resource<Schedule>().add_plugin<PreferencesPlugin>();
        };
        return TestEngine({.bootstrap = provide_dry_gpu, .setup = setup}, settings);
    }
    std::filesystem::path file() const { return UserFolder(settings.user_folder).file("settings.json"); }

    ScratchFolder folder;
    Settings settings = test_settings();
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
        {std::string(30'000, '[') + std::string(30'000, ']'), "no version"}};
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
