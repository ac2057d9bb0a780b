#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <vector>

#include <tactus/input/bindings.hpp>
#include <tactus/input/event.hpp>
#include <tactus/input/touch.hpp>

namespace tactus::detail {

/// FNV-1a, since recordings hold it.
std::uint32_t name_hash(std::string_view name);

/// Anything that is held or not, with its edges since they were last cleared.
struct Switch {
    bool down = false, pressed = false, released = false, repeated = false;

    void set(bool held) {
        if (held != down) (held ? pressed : released) = true;
        down = held;
    }
    /// The two thresholds keep a trembling finger from making edges.
    void follow(float value) { set(value > (down ? 0.4F : 0.5F)); }
};

/// The devices as one reader sees them. Frames and ticks each have their own, fed with the same events.
class InputState {
public:
    InputState();

    void apply(const InputEvent& event, const Bindings& bindings);
    /// Brings the actions up to date after rebinding. That is not the player's doing, so it makes no press.
    void rebind(const Bindings& bindings);
    void clear_edges();

    Switch control(Control control) const;
    float value(Control control, const Bindings& bindings) const;
    float action_value(std::size_t action, const Bindings& bindings) const;
    Vec2 stick(Stick stick, int gamepad, const Bindings& bindings) const;

    std::vector<Switch> actions;
    /// What `Input::drive` adds to each action.
    std::vector<float> driven;
    std::vector<InputEvent> events;
    std::vector<Touch> touches;
    std::string text;
    Vec2 mouse_position{0}, mouse_motion{0}, wheel{0};
    std::bitset<max_gamepads> connected;
    std::optional<Binding> first_pressed;

private:
    static constexpr std::size_t keys = 256, mouse_buttons = 5, gamepad_buttons = 15, gamepad_axes = 6;
    static std::size_t switch_index(Control control);

    void set(Control control, bool down);
    void move_axis(Control axis, float position, const Bindings& bindings);
    void drive_action(const InputEvent& event, const Bindings& bindings);
    void touch(const InputEvent& event);
    void release_gamepad(int gamepad);
    void release_everything();

    std::array<Switch, keys + mouse_buttons + max_gamepads*(gamepad_buttons + gamepad_axes)> switches_{};
    std::array<std::array<float, gamepad_axes>, max_gamepads> axes_{};
};

}  // namespace tactus::detail
