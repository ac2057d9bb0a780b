#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <tactus/input/bindings.hpp>
#include <tactus/input/detail/player_table.hpp>
#include <tactus/input/event.hpp>
#include <tactus/input/touch.hpp>

namespace tactus {

/// The player's devices, as a resource. Edges, motion and text are those of this frame when read in `update`,
/// and those of this tick when read in `fixed_update`: each reaches one frame and one tick.
class Input {
public:
    using Player = detail::PlayerState;
    using Seat = detail::Seat;
    using Sample = detail::PlayerSample;
    using Tick = detail::TickInput;

    Input();

    /// The window follows it from the next frame on.
    InputMode mode;
    /// The UI sets these while a field is edited and while a menu is open. They override `mode`.
    bool ui_wants_text = false, ui_wants_pointer = false;
    InputMode window_mode() const {
        return {mode.relative_mouse && !ui_wants_pointer, mode.text_entry || ui_wants_text};
    }

    /// An axis counts as down beyond half of its travel, either way.
    bool down(Control control) const { return read(control).down; }
    bool pressed(Control control) const { return read(control).pressed; }
    bool released(Control control) const { return read(control).released; }
    /// Pressed, or repeated by the system while held: for menus and text fields.
    bool typed(Key key) const { return read(key).pressed || read(key).repeated; }
    /// 0 or 1 for a button. For an axis, its position after the dead zone.
    float value(Control control) const;

    /// UTF-8, in the player's layout. There is none unless `mode.text_entry` is set.
    std::string_view text() const { return state().text; }

    /// In pixels from the window's top left corner.
    Vec2 mouse_position() const { return state().mouse_position; }
    /// Right and down are positive. It is not scaled by the display's density, so one sensitivity suits all.
    Vec2 mouse_motion() const { return state().mouse_motion; }
    /// In notches. Right and away from the player are positive.
    Vec2 wheel() const { return state().wheel; }
    std::span<const Touch> touches() const { return state().touches; }

    bool gamepad_connected(int gamepad = any_gamepad) const;
    /// No longer than 1. Of several gamepads, the one that is pushed furthest counts.
    Vec2 stick(Stick stick, int gamepad = any_gamepad) const { return state().stick(stick, gamepad, bindings_); }

    /// Declares an action or replaces its bindings: `bind("jump", {Key::space, GamepadButton::south})`.
    void bind(std::string_view action, std::vector<Binding> bindings);
    const Bindings& bindings() const { return bindings_; }
    /// Takes the dead zones and the actions of `bindings`. Actions that it lacks stay as they are.
    void rebind(const Bindings& bindings);
    /// The first key, button or axis that went down, for a "press a key" prompt.
    std::optional<Binding> first_pressed() const { return state().first_pressed; }

    /// An action is down while its value is above one half.
    bool down(std::string_view action) const { return read(action).down; }
    bool pressed(std::string_view action) const { return read(action).pressed; }
    bool released(std::string_view action) const { return read(action).released; }
    /// From -1 to 1.
    float value(std::string_view action) const;
    /// Two actions as one vector no longer than 1, so that diagonals are not faster.
    Vec2 vector(std::string_view x_action, std::string_view y_action) const;

    /// Adds `value` to an action, as one more binding would, until it is called again or the focus is lost. It is
    /// input, so it is recorded. The UI's touch controls work by it. It reaches the player who has all of the keys.
    void drive(std::string_view action, float value);
    /// Drives every action as the sample has it, and gives its signals as player 0's: a bot that is written for
    /// `Simulation::step` then plays in frames too.
    void drive(const Sample& sample);

    /// What the player last pressed, pushed or touched, in a menu too. It is not recorded, so a tick may not ask.
    InputDevice last_device() const;
    /// What that player of this machine plays with: the device last used if their seat has it, or else their own.
    InputDevice device_of(std::optional<int> player) const;
    /// The label of the action's first control on the device last used, or else of its first control. It is empty
    /// with none. "-right" names a control that pushes the action "right" the other way. For one player of this
    /// machine, it is the first that their seat has.
    std::string prompt(std::string_view action, std::optional<int> player = {}) const;
    /// The window has just lost the focus, or been hidden: the moment to pause.
    bool lost_focus() const;

    /// Tells the next tick of something that the player chose outside the simulation, as in a menu. It is input, so
    /// it is recorded, and a replay has the recorded signals alone.
    void signal(std::string_view name, float value = 1, int player = 0);
    /// The value of the latest such signal, if there was one. In a tick, that is from any player.
    std::optional<float> signalled(std::string_view name) const;

    /// Everyone who is in the game in this tick, in the order of their numbers. A frame sees the latest tick's, without
    /// edges. Until `join` is first called, that is player 0 with all of the devices.
    std::span<const Player> players() const { return players_.all(); }
    /// Null if they are not in the game.
    const Player* player(int number) const;
    /// Seats a player at this machine from the next tick on, under the lowest free number, which it returns. A seat
    /// with the same devices gives the player who has it. It is input, so it is for frames and `setup`, and is
    /// recorded.
    int join(const Seat& seat);
    void leave(int player);
    /// Deals the keyboard and the connected gamepads out to players 0 to `count` - 1, in place of any other seats. The
    /// last players get a gamepad each, and the first two share the keyboard if there are too few. A single player has
    /// everything. If that cannot be done, the error says so to the player, and nothing changes.
    Result<> seat_players(int count);
    /// How many players this machine has.
    int seated() const { return taken_.players ? static_cast<int>(seated_.size()) : 1; }

    /// Everything that happened, in order. A tick's list is all that is needed to reproduce its input.
    std::span<const InputEvent> events() const { return state().events; }

    /// The frame sees the event at once, and the next tick will, unless the filter consumes it.
    void apply(InputEvent event);
    /// The UI's. An event for which it returns true reaches no frame, no tick and no recording.
    std::function<bool(const InputEvent&)> filter;
    /// As `apply`, past the filter.
    void deliver(InputEvent event);
    /// What this machine's players have done since the last call. It lasts until the next. When one button was pressed
    /// twice, the second press and all that follows it wait.
    const Tick& take_tick();
    /// The same for a match online, which has only players. Their numbers are those of this machine.
    std::span<const Sample> take_players();
    /// Makes it Misuse for a tick to read devices and actions other than through `players`.
    bool players_alone = false;
    /// Until `end_tick`, every reader sees this input.
    void begin_tick(const Tick& input);
    void begin_tick() { begin_tick(take_tick()); }
    /// A tick that sees these events, as `events` once gave them, instead of the player's.
    void begin_tick(std::span<const InputEvent> recorded);
    /// Forgets what no tick has taken, as in a replay.
    void drop_waiting() { waiting_.clear(); }
    void end_tick();
    /// Between ticks, for the simulation's state.
    detail::HeldInput held() const;
    void hold(const detail::HeldInput& held);
    void end_frame() { frame_.clear_edges(); }
    static constexpr bool in_snapshots = false;

private:
    const detail::InputState& state() const {
        if (in_tick_ && players_alone) refuse_devices();
        return in_tick_ ? tick_ : frame_;
    }
    [[noreturn]] static void refuse_devices();
    detail::Switch read(Control control) const;
    detail::Switch read(std::string_view action) const { return state().actions[bindings_.index_of(action)]; }
    /// Refuses what cannot be, and names the gamepad. False for an event that is to be dropped.
    static bool admit(InputEvent& event);
    void give_signal(std::uint32_t id, float value, int player);
    void keep_for_tick(const InputEvent& event);
    void note_device(const InputEvent& event);
    void follow_bindings();
    void take_waiting_events();

    struct Seated {
        int player;
        Seat seat;
        detail::InputState devices;
    };

    /// All of the devices, for a player who has no seat.
    Seat seat_of(std::optional<int> player) const;

    Bindings bindings_;
    detail::InputState frame_, tick_;
    std::vector<InputEvent> waiting_;
    std::vector<Seated> seated_;
    Tick taken_;
    /// Of the one player who has all of the devices.
    Sample sole_;
    /// That player's, once `take_players` has been called.
    std::optional<detail::InputState> all_devices_;
    detail::PlayerTable players_;
    /// Set by `hold`, after which the ticks may hold other buttons than the player does. Through a pointer, so that a
    /// game that never restores links none of that.
    void (detail::InputState::*catch_up_)(const detail::InputState&, std::vector<InputEvent>&) const = nullptr;
    InputDevice last_device_ = InputDevice::keyboard;
    bool in_tick_ = false;
};

}  // namespace tactus
