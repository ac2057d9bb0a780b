#pragma once

#include <cstdint>

#include <tactus/core/math.hpp>
#include <tactus/input/controls.hpp>

namespace tactus {

/// One thing that the player did, as a plain value with no padding and no pointers.
struct InputEvent {
    enum class Kind : std::uint8_t {
        press,
        release,
        /// The system repeats a held key.
        repeat,
        /// `control` is a gamepad's axis, and `value.x` its position before the dead zone.
        axis,
        /// `id` is one Unicode code point.
        character,
        /// `value` is the motion.
        mouse_move,
        wheel,
        /// `id` tells fingers apart.
        touch_begin,
        touch_move,
        touch_end,
        /// `id` is the gamepad's number.
        gamepad_connected,
        gamepad_disconnected,
        focus_lost,
        /// From `Input::signal`: `id` is a hash of its name, `value.x` its value, and `value.y` the player.
        signal,
        /// From `Input::drive`: `id` is a hash of the action's name, and `value.x` what is added to the action.
        drive,
    };

    Kind kind = Kind::focus_lost;
    Control control;
    std::uint32_t id = 0;
    /// In pixels from the window's top left corner.
    Vec2 position{0};
    Vec2 value{0};

    /// The `id` of the mouse's events where the first finger acts as the mouse, beside its own touch events.
    static constexpr std::uint32_t by_finger = 1;
    bool echoes_finger() const {
        const bool button = kind <= Kind::release && control.kind == Control::Kind::mouse_button;
        return id == by_finger && (button || kind == Kind::mouse_move);
    }

    static InputEvent press(Control control) { return {Kind::press, control}; }
    static InputEvent release(Control control) { return {Kind::release, control}; }
    static InputEvent repeat(Key key) { return {Kind::repeat, key}; }
    static InputEvent axis(GamepadAxis axis, float value, int gamepad = 0) {
        return {.kind = Kind::axis, .control = {axis, gamepad}, .value = {value, 0}};
    }
    static InputEvent character(char32_t code_point) { return {.kind = Kind::character, .id = code_point}; }
    static InputEvent mouse_move(Vec2 position, Vec2 motion) {
        return {.kind = Kind::mouse_move, .position = position, .value = motion};
    }
    static InputEvent wheel(Vec2 notches) { return {.kind = Kind::wheel, .value = notches}; }
    static InputEvent touch_begin(std::uint32_t finger, Vec2 at) { return {Kind::touch_begin, {}, finger, at}; }
    static InputEvent touch_move(std::uint32_t finger, Vec2 at) { return {Kind::touch_move, {}, finger, at}; }
    static InputEvent touch_end(std::uint32_t finger, Vec2 at) { return {Kind::touch_end, {}, finger, at}; }
    static InputEvent gamepad_connected(int gamepad) {
        return {.kind = Kind::gamepad_connected, .id = static_cast<std::uint32_t>(gamepad)};
    }
    static InputEvent gamepad_disconnected(int gamepad) {
        return {.kind = Kind::gamepad_disconnected, .id = static_cast<std::uint32_t>(gamepad)};
    }
    static InputEvent focus_lost() { return {}; }

    friend bool operator==(const InputEvent&, const InputEvent&) = default;
};

/// What a game asks of the window's input.
struct InputMode {
    /// Hides the pointer and holds it in the window, so that `mouse_motion` never meets an edge.
    bool relative_mouse = false;
    /// Delivers text. It is off until a field needs it, since input methods and on-screen keyboards swallow keys.
    bool text_entry = false;

    friend bool operator==(const InputMode&, const InputMode&) = default;
};

}  // namespace tactus
