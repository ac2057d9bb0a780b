#include <cstdlib>
#include <optional>
#include <thread>

#include <SDL3/SDL_events.h>
#include <SDL3/SDL_gamepad.h>
#include <dlfcn.h>
#include <gmock/gmock.h>

#include <tactus/input/input.hpp>
#include <tactus/platform/headless_window.hpp>
#include <tactus/platform/platform.hpp>

#include "support/x_server.hpp"

namespace tactus {
namespace {

/// SDL unloads Xlib with the last window, and the leak checker would then take Xlib's own tables for leaks.
[[maybe_unused]] const void* const xlib = dlopen("libX11.so.6", RTLD_NOW);

void poll_into(Window& window, Input& input) {
    window.set_input_mode(input.mode);
    window.poll([&](const InputEvent& event) { input.apply(event); });
}

TEST(HeadlessWindow, ShowsWhatWasInjectedAfterTheNextPoll) {
    HeadlessWindow window({.width = 320, .height = 180});
    Input input;
    window.inject(InputEvent::press(Key::w));
    window.resize(320, 0);
    EXPECT_TRUE(window.state().drawable());
    poll_into(window, input);
    EXPECT_FALSE(window.state().drawable());
    EXPECT_TRUE(input.down(Key::w));

    window.resize(640, 360);
    window.set_minimised(true);
    poll_into(window, input);
    EXPECT_FALSE(window.state().drawable());
    EXPECT_FALSE(input.down(Key::w));

    window.set_minimised(false);
    window.request_close();
    poll_into(window, input);
    EXPECT_TRUE(window.state().drawable() && window.state().close_requested);
}

TEST(DesktopWindow, WithNoDisplayItSaysSoAndPointsToHeadless) {
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    for (const char* driver : {"x11", "offscreen", "dummy"}) {
        SDL_SetEnvironmentVariable(SDL_GetEnvironment(), "SDL_VIDEO_DRIVER", driver, true);
        const auto window = platform::open_window({});
        SDL_UnsetEnvironmentVariable(SDL_GetEnvironment(), "SDL_VIDEO_DRIVER");
        ASSERT_FALSE(window) << driver;
        EXPECT_THAT(window.error().message, testing::ContainsRegex("no display.*--headless"));
    }
    EXPECT_FALSE(platform::open_window({}));
}

/// A real window on an X server of the test's own.
class RealWindow : public testing::Test {
protected:
    void SetUp() override {
        if (!tests::XServer::installed()) GTEST_SKIP() << "this test needs Xvfb and xdotool";
        server.emplace();
        window = open();
        ASSERT_TRUE(window);
        xdotool(text("windowfocus --sync {}", id(*window)));
    }

    static std::unique_ptr<Window> open() {
        auto opened = platform::open_window({.width = 320, .height = 200});
        EXPECT_TRUE(opened) << opened.error().message;
        return opened ? std::move(*opened) : nullptr;
    }
    static std::uint64_t id(const Window& of) { return std::get<X11Surface>(of.surface()).window; }
    static void xdotool(const std::string& command) { ASSERT_EQ(std::system(("xdotool " + command).c_str()), 0); }

    /// Polls, within one frame, until `done` or for far longer than any event takes.
    bool comes(FunctionRef<bool()> done) {
        for (int attempt = 0; attempt < 4000; ++attempt) {
            poll_into(*window, input);
            if (done()) return true;
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
        return false;
    }

    std::optional<tests::XServer> server;
    std::unique_ptr<Window> window;
    Input input;
};

TEST_F(RealWindow, TakesKeysMouseAndResizes) {
    EXPECT_EQ(window->state().width, 320U);
    xdotool(text("mousemove --window {} 40 30 click 3 click 4 key space keydown Shift_L", id(*window)));
    ASSERT_TRUE(comes([&] { return input.down(Key::left_shift); }));
    EXPECT_TRUE(input.pressed(Key::space) && input.released(Key::space));
    EXPECT_TRUE(input.pressed(MouseButton::right));
    EXPECT_EQ(input.mouse_position(), Vec2(40, 30));
    EXPECT_EQ(input.wheel(), Vec2(0, 1));

    xdotool(text("windowsize {} 400 300", id(*window)));
    EXPECT_TRUE(comes([&] { return window->state().width == 400 && window->state().height == 300; }));
    const auto [left, top, right, bottom] = window->state().safe_area;
    EXPECT_EQ(left + top + right + bottom, 0U) << "all of the new size is safe";
    xdotool(text("windowunmap {}", id(*window)));
    EXPECT_TRUE(comes([&] { return !window->state().drawable() && !input.down(Key::left_shift); }));
    xdotool(text("windowmap {}", id(*window)));
    EXPECT_TRUE(comes([&] { return window->state().drawable(); }));
}

TEST_F(RealWindow, AClickThatAFingerMakesIsMarked) {
    SDL_Event made{
        .button = {
            .type = SDL_EVENT_MOUSE_BUTTON_DOWN, .which = SDL_TOUCH_MOUSEID, .button = SDL_BUTTON_LEFT, .down = true}};
    ASSERT_TRUE(SDL_PushEvent(&made));
    xdotool(text("mousemove --window {} 40 30 click 3", id(*window)));
    ASSERT_TRUE(comes([&] { return input.down(MouseButton::left) && input.released(MouseButton::right); }));
    for (const InputEvent& event : input.events()) EXPECT_EQ(event.echoes_finger(), event.control == MouseButton::left);
}

TEST_F(RealWindow, ARelativeMouseMovesPastTheScreensEdge) {
    input.mode.relative_mouse = true;
    xdotool("key a");
    ASSERT_TRUE(comes([&] { return input.released(Key::a); }));
    input.end_frame();
    for (int push = 0; push < 4; ++push) xdotool("mousemove_relative 300 0");
    EXPECT_TRUE(comes([&] { return input.mouse_motion().x >= 1200; })) << input.mouse_motion().x;
}

TEST_F(RealWindow, OnAzertyKeysKeepTheirPlacesAndTextFollowsTheLayout) {
    input.mode.text_entry = true;
    xdotool("key Shift_L");  // the server gives xdotool's keyboard a layout of its own on first use
    if (std::system("setxkbmap fr") != 0) GTEST_SKIP() << "this test needs setxkbmap";
    poll_into(*window, input);
    xdotool("key z eacute");
    ASSERT_TRUE(comes([&] { return input.released(Key::digit_2); }));
    EXPECT_TRUE(input.pressed(Key::w));
    EXPECT_FALSE(input.pressed(Key::z));
    EXPECT_EQ(input.text(), "zé");
}

TEST_F(RealWindow, TwoInOneProcessKeepTheirOwnInput) {
    const std::unique_ptr<Window> other = open();
    Input other_input;
    xdotool(text("windowfocus --sync {} key o", id(*other)));
    xdotool(text("windowfocus --sync {} key w", id(*window)));
    ASSERT_TRUE(comes([&] { return input.released(Key::w); }));
    poll_into(*other, other_input);
    EXPECT_TRUE(other_input.pressed(Key::o));
    EXPECT_FALSE(input.pressed(Key::o) || other_input.pressed(Key::w));
}

TEST_F(RealWindow, TellsInputMethodsWhereTheTextIs) {
    window->set_text_area({30, 40}, {200, 20});
    SDL_Window** windows = SDL_GetWindows(nullptr);
    SDL_Rect area{};
    SDL_GetTextInputArea(windows[0], &area, nullptr);
    SDL_free(static_cast<void*>(windows));
    EXPECT_EQ(std::tuple(area.x, area.y, area.w, area.h), std::tuple(30, 40, 200, 20));
}

TEST_F(RealWindow, AGamepadIsPluggedInUsedAndUnplugged) {
    SDL_VirtualJoystickDesc description;
    SDL_INIT_INTERFACE(&description);
    description.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    description.naxes = SDL_GAMEPAD_AXIS_COUNT;
    description.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
    std::pair<Uint16, Uint16> motors;
    description.userdata = &motors;
    description.Rumble = [](void* felt, Uint16 low, Uint16 high) {
        *static_cast<std::pair<Uint16, Uint16>*>(felt) = {low, high};
        return true;
    };
    const SDL_JoystickID pad = SDL_AttachVirtualJoystick(&description);
    ASSERT_TRUE(comes([&] { return input.gamepad_connected() && SDL_GetJoystickFromID(pad); }));
    poll_into(*window, input);
    SDL_SetJoystickVirtualButton(SDL_GetJoystickFromID(pad), SDL_GAMEPAD_BUTTON_NORTH, true);
    SDL_SetJoystickVirtualAxis(SDL_GetJoystickFromID(pad), SDL_GAMEPAD_AXIS_LEFTY, -32768);
    ASSERT_TRUE(comes([&] { return input.down(GamepadButton::north); }));
    window->rumble(1, 1, 1, std::chrono::seconds(9));
    EXPECT_EQ(motors.first, 0);
    window->rumble(0, 2, 0.5F, std::chrono::milliseconds(20));
    EXPECT_THAT(motors, testing::Pair(0xFFFF, 0x7FFF));
    EXPECT_TRUE(comes([&] { return motors.first == 0; }));
    EXPECT_EQ(input.stick(Stick::left), Vec2(0, 1));
    SDL_DetachVirtualJoystick(pad);
    EXPECT_TRUE(comes([&] { return input.released(GamepadButton::north); }));
}

}  // namespace
}  // namespace tactus
