#include <random>

#include <gmock/gmock.h>

#include <tactus/input/input.hpp>

namespace tactus {
namespace {

/// Counts the edges of one control that ticks see.
struct TickEdges {
    Control control;
    int presses = 0, releases = 0;

    void frame(Input& input, int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            input.begin_tick();
            presses += input.pressed(control);
            releases += input.released(control);
            input.end_tick();
        }
        input.end_frame();
    }
};

TEST(Input, AFrameSeesItsOwnEdgesWhateverItsTicksDo) {
    Input input;
    input.apply(InputEvent::press(Key::w));
    input.begin_tick();
    input.end_tick();
    EXPECT_TRUE(input.pressed(Key::w));
    input.end_frame();
    EXPECT_FALSE(input.pressed(Key::w));
    EXPECT_TRUE(input.down(Key::w));
}

TEST(Input, ExactlyOneTickSeesEachPressAndEachRelease) {
    std::mt19937 random(7);
    Input input;
    TickEdges edges{Key::space};
    int changes = 0;
    for (int frame = 0; frame < 2000; ++frame) {
        for (auto events = random() % 4; events > 0; --events) {
            input.apply(changes++ % 2 == 0 ? InputEvent::press(Key::space) : InputEvent::release(Key::space));
        }
        edges.frame(input, static_cast<int>(random() % 4));
    }
    edges.frame(input, 20);
    EXPECT_EQ(edges.presses, (changes + 1) / 2);
    EXPECT_EQ(edges.releases, changes / 2);
}

TEST(Input, APressAndReleaseInOneFrameAreBothSeen) {
    Input input;
    input.bind("fire", {MouseButton::left});
    input.apply(InputEvent::press(MouseButton::left));
    input.apply(InputEvent::release(MouseButton::left));
    for (const bool in_tick : {false, true}) {
        if (in_tick) input.begin_tick();
        EXPECT_TRUE(input.pressed(MouseButton::left) && input.released(MouseButton::left));
        EXPECT_TRUE(input.pressed("fire") && input.released("fire"));
        EXPECT_FALSE(input.down(MouseButton::left) || input.down("fire"));
    }
}

TEST(Input, LostFocusReleasesOnce) {
    Input input;
    TickEdges edges{Key::w};
    input.apply(InputEvent::press(Key::w));
    input.apply(InputEvent::touch_begin(1, {5, 5}));
    edges.frame(input, 1);
    input.apply(InputEvent::focus_lost());
    EXPECT_TRUE(input.released(Key::w));
    EXPECT_TRUE(input.touches()[0].released);
    edges.frame(input, 2);
    input.apply(InputEvent::release(Key::w));
    EXPECT_FALSE(input.released(Key::w));
    edges.frame(input, 1);
    EXPECT_EQ(edges.releases, 1);
}

TEST(Input, AnUnpluggedGamepadReleasesOnceAndLeavesTheOthers) {
    Input input;
    TickEdges edges{{GamepadButton::south, 1}};
    for (const int pad : {0, 1}) {
        input.apply(InputEvent::gamepad_connected(pad));
        input.apply(InputEvent::press({GamepadButton::south, pad}));
    }
    input.apply(InputEvent::axis(GamepadAxis::left_x, 1, 1));
    edges.frame(input, 1);
    input.apply(InputEvent::gamepad_disconnected(1));
    edges.frame(input, 0);
    edges.frame(input, 3);
    EXPECT_EQ(edges.releases, 1);
    EXPECT_EQ(input.stick(Stick::left), Vec2(0));
    EXPECT_TRUE(input.down({GamepadButton::south, 0}));
    EXPECT_TRUE(input.gamepad_connected());
    EXPECT_FALSE(input.gamepad_connected(1));
}

TEST(Input, MotionAndTextReachOneTickInFull) {
    Input input;
    for (int frame = 1; frame <= 1000; ++frame) {
        input.apply(InputEvent::mouse_move({frame, 0}, {1, 2}));
        input.apply(InputEvent::wheel({0, 1}));
        EXPECT_EQ(input.mouse_motion(), Vec2(1, 2));
        input.end_frame();
    }
    for (const char32_t letter : std::u32string_view(U"aé日🎮")) input.apply(InputEvent::character(letter));
    input.begin_tick();
    EXPECT_EQ(input.mouse_motion(), Vec2(1000, 2000));
    EXPECT_EQ(input.mouse_position(), Vec2(1000, 0));
    EXPECT_EQ(input.wheel(), Vec2(0, 1000));
    EXPECT_EQ(input.text(), "aé日🎮");
    EXPECT_LT(input.events().size(), 100U);
    input.end_tick();
    input.begin_tick();
    EXPECT_EQ(input.mouse_motion(), Vec2(0));
    EXPECT_EQ(input.text(), "");
}

TEST(Input, ClicksMadeDuringAPauseDoNotDelayThoseAfterIt) {
    Input input;
    for (int click = 0; click < 100; ++click) {
        input.apply(InputEvent::press(MouseButton::left));
        input.apply(InputEvent::release(MouseButton::left));
        input.end_frame();
    }
    input.apply(InputEvent::press(Key::w));
    input.begin_tick();
    EXPECT_TRUE(input.down(Key::w));
}

TEST(Input, ARepeatedKeyIsTypedButNotPressed) {
    Input input;
    input.apply(InputEvent::press(Key::backspace));
    input.end_frame();
    input.apply(InputEvent::repeat(Key::backspace));
    EXPECT_TRUE(input.typed(Key::backspace));
    EXPECT_FALSE(input.pressed(Key::backspace));
}

TEST(Input, ATouchIsListedUntilItsReleaseHasBeenSeen) {
    Input input;
    input.apply(InputEvent::touch_begin(4, {10, 10}));
    input.apply(InputEvent::touch_begin(9, {50, 50}));
    input.end_frame();
    input.apply(InputEvent::touch_move(4, {12, 10}));
    input.apply(InputEvent::touch_end(4, {15, 10}));
    ASSERT_EQ(input.touches().size(), 2U);
    EXPECT_EQ(input.touches()[0].motion, Vec2(5, 0));
    EXPECT_TRUE(input.touches()[0].released && !input.touches()[0].pressed);
    input.end_frame();
    ASSERT_EQ(input.touches().size(), 1U);
    EXPECT_EQ(input.touches()[0].finger, 9U);
}

TEST(Input, TheDeadZoneIsRoundAndHasNoJump) {
    Input input;
    const auto push = [&](Vec2 raw) {
        input.apply(InputEvent::axis(GamepadAxis::right_x, raw.x));
        input.apply(InputEvent::axis(GamepadAxis::right_y, raw.y));
        return input.stick(Stick::right);
    };
    EXPECT_EQ(push({0.1F, 0.1F}), Vec2(0));
    EXPECT_NEAR(push({0.16F, 0}).x, 0.0125, 1e-5);
    const Vec2 shallow = push({0.8F, 0.1F});
    EXPECT_NEAR(shallow.y / shallow.x, 0.125, 1e-5);
    EXPECT_NEAR(glm::length(push({1, -1})), 1, 1e-6);
}

}  // namespace
}  // namespace tactus
