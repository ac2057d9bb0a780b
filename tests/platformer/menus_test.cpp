#include <thread>

#include <dlfcn.h>

#include <tactus/audio/audio_device.hpp>

#include "session.hpp"
#include "support/x_server.hpp"

namespace platformer {
namespace {

using Page = Screens::Page;

/// SDL unloads Xlib with the last window, and the leak checker would then take Xlib's own tables for leaks.
[[maybe_unused]] const void* const xlib = dlopen("libX11.so.6", RTLD_NOW);

/// The game in a real window, worked by xdotool.
class Menus : public testing::Test {
protected:
    void SetUp() override {
        if (!tests::XServer::installed()) GTEST_SKIP() << "this test needs Xvfb and xdotool";
        server.emplace();
        settings.headless = false;
        settings.window = {.width = 400, .height = 225};
        game.emplace(settings, [](Services& services) { services.provide<AudioDevice, SilentAudioDevice>(); });
        // So that all of the settings are in sight in a window this small.
        world().resource<Ui>().least_text_size = 0;
        // Its menus are under test, and a software GPU draws them much sooner without the islands.
        world().each([&](Entity entity, With<Model>) { world().add(entity, Hidden{}); });
        window = std::get<X11Surface>(world().resource<Window>().surface()).window;
        xdotool(text("windowmove --sync {0} 0 0 windowfocus --sync {0}", window));
    }

    World& world() { return game->world(); }
    static void xdotool(const std::string& command) { ASSERT_EQ(std::system(("xdotool " + command).c_str()), 0); }

    /// Runs frames until `done`, or for far longer than any event takes.
    bool comes(FunctionRef<bool()> done) {
        for (int frame = 0; frame < 500; ++frame) {
            game->run();
            if (done()) return true;
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        return false;
    }
    bool shows(Page page) {
        return comes([&] { return game->page() == page; });
    }

    /// `across` is a share of the widget's width.
    template <class Widget>
    void click(std::string Widget::* field, std::string_view name, float across = 0.5F) {
        ui::Rect area;
        world().each([&](Entity entity, const Widget& widget) {
            if (widget.*field == name && area.empty()) area = world().resource<Ui>().rect(entity);
        });
        ASSERT_FALSE(area.empty()) << name;
        const glm::ivec2 pixel = area.min + area.size() * Vec2{across, 0.5F};
        xdotool(text("mousemove --window {} {} {} click 1", window, pixel.x, pixel.y));
        EXPECT_TRUE(comes([&] { return glm::ivec2(world().resource<Input>().mouse_position()) == pixel; })) << name;
        game->run(2);
    }

    tests::ScratchFolder folder;
    Settings settings = session_settings(folder);
    std::optional<tests::XServer> server;
    std::optional<Session> game;
    std::uint64_t window = 0;
};

TEST_F(Menus, RealKeysAndClicksStartPauseAndSetUpTheGameAndTheSettingsPersist) {
    ASSERT_TRUE(shows(Page::title));
    click(&ui::Button::text, "Play");
    ASSERT_TRUE(shows(Page::hud));
    xdotool("key Escape");
    ASSERT_TRUE(shows(Page::paused));
    const std::uint64_t paused_at = world().resource<Time>().tick;
    xdotool("key Down key Return");
    ASSERT_TRUE(shows(Page::settings));
    EXPECT_TRUE(comes([&] { return server->pixel(80, 38) == std::array{0xFF, 0xF3, 0xDC}; })) << "the panel's cream";

    const auto& chosen = world().resource<Preferences>();
    click(&ui::DropDown::caption, "Frame rate", 0.8F);
    xdotool("key Down key Return");
    EXPECT_TRUE(comes([&] { return world().resource<Quality>().settings().frame_rate == 30; }));
    click(&ui::DropDown::caption, "Quality", 0.8F);
    xdotool("key Up key Return");
    EXPECT_TRUE(comes([&] { return world().resource<Quality>().preset() == Quality::Preset::automatic; }));
    click(&ui::Slider::caption, "Volume", 0.7F);
    EXPECT_TRUE(comes([&] { return world().resource<Audio>().volume < 0.9F; }));
    click(&ui::KeyButton::action, "jump");
    xdotool("key j");
    EXPECT_TRUE(comes([&] { return world().resource<Input>().bindings().of("jump")[0] == Key::j; }));

    click(&ui::Button::text, "Done");
    ASSERT_TRUE(shows(Page::paused));
    EXPECT_EQ(world().resource<Time>().tick, paused_at);
    xdotool("key Escape");
    ASSERT_TRUE(shows(Page::hud));
    xdotool("key j");
    EXPECT_TRUE(comes([&] { return game->place().y > 0.3F; }));
    xdotool("key Escape");
    ASSERT_TRUE(shows(Page::paused));
    click(&ui::Button::text, "Quit");
    EXPECT_TRUE(comes([&] { return !game->engine().running(); }));

    const Preferences expected = chosen;
    game.emplace(session_settings(folder));
    EXPECT_EQ(world().resource<Preferences>(), expected);
    EXPECT_EQ(world().resource<Quality>().settings().frame_rate, 30);
    EXPECT_EQ(world().resource<Input>().bindings().of("jump")[0], Key::j);
}

}  // namespace
}  // namespace platformer
