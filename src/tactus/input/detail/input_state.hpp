#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <vector>

#include <tactus/input/bindings.hpp>
#include <tactus/input/event.hpp>
#include <tactus/input/players.hpp>
#include <tactus/input/touch.hpp>

namespace tactus::detail {

/// FNV-1a, since recordings hold it.
std::uint32_t name_hash(std::string_view name);

/// What is held at the end of a tick, which the next one starts from.
struct HeldInput {
    struct Player {
        int number = 0;
        std::vector<std::uint32_t> actions;
        TACTUS_FIELDS(HeldByPlayer, number, actions)
    };

    std::vector<std::uint16_t> switches;
    /// By the hashes of their names.
    std::vector<std::uint32_t> actions;
    std::vector<std::pair<std::uint32_t, float>> driven;
    std::vector<std::pair<std::uint8_t, float>> axes;
    std::vector<std::pair<std::uint32_t, Vec2>> touches;
    Vec2 mouse_position{0};
    std::uint8_t gamepads = 0;
    std::vector<Player> players;

    TACTUS_FIELDS(Input, switches, actions, driven, axes, touches, mouse_position, gamepads, players)
};

/// The devices as one reader sees them. Frames and ticks each have their own, fed with the same events.
class InputState {
public:
    InputState();

    void apply(const InputEvent& event, const Bindings& bindings);
    /// Brings the actions up to date after rebinding. That is not the player's doing, so it makes no press.
    void rebind(const Bindings& bindings);
    void clear_edges();
    /// Adds the actions and the mouse's motion.
    void sample(const Bindings& bindings, PlayerSample& sample) const;

    // held_input.cpp
    HeldInput held(const Bindings& bindings) const;
    /// What it does not know is left out.
    void hold(const HeldInput& held, const Bindings& bindings);
    /// Appends the events that bring its buttons and axes to where those of `goal` are.
    void add_events_towards(const InputState& goal, std::vector<InputEvent>& list) const;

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
