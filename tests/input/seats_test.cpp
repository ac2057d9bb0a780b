#include <gmock/gmock.h>

#include <tactus/input/input.hpp>

namespace tactus {
namespace {

using testing::ElementsAre;

struct Seats : testing::Test {
    Seats() {
        input.bind("right", {Key::d, {Key::a, -1}, Key::right, {Key::left, -1}, GamepadAxis::left_x});
        input.bind("jump", {Key::space, Key::k, GamepadButton::south});
    }

    /// The players who jump when that control is tapped.
    std::vector<int> jumpers(Control control) {
        input.apply(InputEvent::press(control));
        input.apply(InputEvent::release(control));
        input.begin_tick();
        std::vector<int> numbers;
        for (const Input::Player& player : input.players()) {
            if (player.pressed("jump")) numbers.push_back(player.number());
        }
        input.end_tick();
        return numbers;
    }

    Input input;
};

TEST_F(Seats, GoToTheGamepadsFirstAndThenToTheHalvesOfTheKeyboard) {
    for (const int gamepad : {1, 5}) input.apply(InputEvent::gamepad_connected(gamepad));
    struct Case {
        int count, space, k, first_pad, second_pad;
    };
    for (const Case one : {Case{4, 0, 1, 2, 3}, {3, 0, 0, 1, 2}, {2, 0, 0, 0, 1}, {1, 0, 0, 0, 0}}) {
        SCOPED_TRACE(one.count);
        ASSERT_TRUE(input.seat_players(one.count));
        EXPECT_EQ(input.seated(), one.count);
        EXPECT_THAT(jumpers(Key::space), ElementsAre(one.space));
        EXPECT_THAT(jumpers(Key::k), ElementsAre(one.k));
        EXPECT_THAT(jumpers({GamepadButton::south, 1}), ElementsAre(one.first_pad));
        EXPECT_THAT(jumpers({GamepadButton::south, 5}), ElementsAre(one.second_pad));
    }
}

TEST_F(Seats, StayAsTheyAreWhenThereAreTooFewDevices) {
    ASSERT_TRUE(input.seat_players(2));
    EXPECT_EQ(input.seat_players(3).error().message, "3 players need 1 more gamepad");
    EXPECT_EQ(input.seat_players(4).error().message, "4 players need 2 more gamepads");
    EXPECT_THAT(jumpers(Key::k), ElementsAre(1));
    EXPECT_THROW(input.seat_players(0).value(), Misuse);
}

TEST_F(Seats, KeepThePlayersWhoWereThere) {
    jumpers(Key::space);
    ASSERT_TRUE(input.seat_players(2));
    input.begin_tick();
    EXPECT_FALSE(input.player(0)->joined() || input.player(0)->left());
    EXPECT_TRUE(input.player(1)->joined());
}

TEST_F(Seats, HavePromptsOfTheirOwnForBothWays) {
    EXPECT_EQ(input.prompt("-right"), "A");
    input.apply(InputEvent::gamepad_connected(0));
    ASSERT_TRUE(input.seat_players(3));
    input.apply(InputEvent::press({GamepadButton::south, 0}));
    const auto prompts = [&](int player) {
        return std::array{input.prompt("right", player), input.prompt("-right", player), input.prompt("jump", player)};
    };
    EXPECT_THAT(prompts(0), ElementsAre("D", "A", "Space"));
    EXPECT_THAT(prompts(1), ElementsAre("Right", "Left", "K"));
    EXPECT_THAT(prompts(2), ElementsAre("Pad Left X", "Pad Left X", "Pad South"));
    EXPECT_EQ(input.device_of(1), InputDevice::keyboard);
    EXPECT_EQ(input.device_of(2), InputDevice::gamepad);
}

TEST_F(Seats, TheFirstIsDrivenByABotsSample) {
    input.drive(Input::Sample().set("right", -0.5F).set("jump", 1).signal("buy", 3));
    input.begin_tick();
    EXPECT_EQ(input.player(0)->value("right"), -0.5F);
    EXPECT_TRUE(input.player(0)->pressed("jump"));
    EXPECT_EQ(input.player(0)->signalled("buy"), 3);
    input.end_tick();

    input.drive(Input::Sample().set("right", 1));
    input.begin_tick();
    EXPECT_TRUE(input.player(0)->released("jump"));
    EXPECT_FALSE(input.player(0)->signalled("buy"));
}

}  // namespace
}  // namespace tactus
