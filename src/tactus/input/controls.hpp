#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tactus {

// clang-format off
/// A place on the keyboard, named for what a US layout prints there: `Key::w` is the Z of an AZERTY keyboard.
/// The values are USB HID usages.
enum class Key : std::uint8_t {
    a = 4, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0,
    enter, escape, backspace, tab, space, minus, equals, left_bracket, right_bracket, backslash, non_us_hash,
    semicolon, apostrophe, grave, comma, period, slash, caps_lock,
    f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    print_screen, scroll_lock, pause, insert, home, page_up, delete_forward, end, page_down, right, left, down, up,
    num_lock, keypad_divide, keypad_multiply, keypad_minus, keypad_plus, keypad_enter,
    keypad_1, keypad_2, keypad_3, keypad_4, keypad_5, keypad_6, keypad_7, keypad_8, keypad_9, keypad_0,
    keypad_period, non_us_backslash, menu,
    left_control = 224, left_shift, left_alt, left_super, right_control, right_shift, right_alt, right_super,
};

enum class MouseButton : std::uint8_t { left, middle, right, back, forward };

/// Face buttons go by place too: `south` is an Xbox pad's A and a PlayStation pad's cross.
enum class GamepadButton : std::uint8_t {
    south, east, west, north, back, guide, start, left_stick, right_stick, left_shoulder, right_shoulder,
    up, down, left, right,
};
// clang-format on

/// Sticks run from -1 to 1, with right and up positive. Triggers run from 0 to 1.
enum class GamepadAxis : std::uint8_t { left_x, left_y, right_x, right_y, left_trigger, right_trigger };

enum class Stick : std::uint8_t { left, right };

/// What a player plays with. The mouse goes with the keyboard.
enum class InputDevice : std::uint8_t { keyboard, gamepad, touch };

/// Gamepads are numbered from 0, and one that is plugged in takes the lowest free number.
inline constexpr int max_gamepads = 8;
inline constexpr int any_gamepad = -1;

/// Any one key, button or axis.
struct Control {
    enum class Kind : std::uint8_t { key, mouse_button, gamepad_button, gamepad_axis };

    Kind kind = Kind::key;
    std::uint8_t code = 0;
    std::int8_t gamepad = any_gamepad;

    constexpr Control() = default;
    constexpr Control(Key key) : code(static_cast<std::uint8_t>(key)) {}
    constexpr Control(MouseButton button) : kind(Kind::mouse_button), code(static_cast<std::uint8_t>(button)) {}
    constexpr Control(GamepadButton button, int gamepad = any_gamepad)
        : kind(Kind::gamepad_button),
          code(static_cast<std::uint8_t>(button)),
          gamepad(static_cast<std::int8_t>(gamepad)) {}
    constexpr Control(GamepadAxis axis, int gamepad = any_gamepad)
        : kind(Kind::gamepad_axis), code(static_cast<std::uint8_t>(axis)), gamepad(static_cast<std::int8_t>(gamepad)) {}

    /// "left_shift", "mouse_left" or "gamepad_south". A key that `Key` does not list is "key_135".
    std::string name() const;
    static std::optional<Control> from_name(std::string_view name);
    /// Whether the code and the gamepad's number are in range.
    bool valid() const;
    /// For the player to read: "Left Shift", "Mouse Left" or "Pad South".
    std::string label() const;
    constexpr bool on_gamepad() const { return kind >= Kind::gamepad_button; }
    constexpr bool is_stick() const {
        return kind == Kind::gamepad_axis && code < static_cast<std::uint8_t>(GamepadAxis::left_trigger);
    }

    friend bool operator==(const Control&, const Control&) = default;
};

}  // namespace tactus
