// Games know these types through Input, as Input::Player and so on, which leaves those common names free.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <tactus/ecs/reflection.hpp>
#include <tactus/input/event.hpp>

namespace tactus::detail {

/// The devices of one player at this machine. The game's bindings apply to what lies among them.
struct Seat {
    /// The left half ends at 5, T, G, B and the space bar. The mouse goes with the right half, and touch with `all`.
    enum class Keys : std::uint8_t { none, left, right, all };

    Keys keys = Keys::none;
    /// Its number, or `any_gamepad`.
    std::optional<int> gamepad;

    /// Whether it has the gamepad of that number. Of `any_gamepad`, whether it has one at all.
    bool has_gamepad(int number) const;
    bool hears(const InputEvent& event) const;
};

/// What one player does in one tick, free of devices and bindings: what a bot makes, and what travels. It has no edges,
/// so the last one without its taps, signals and motion is a fair guess at the next.
struct PlayerSample {
    static constexpr int most_players = 16;

    struct Value {
        /// The FNV-1a hash of the name.
        std::uint32_t id = 0;
        float value = 0;
        /// Of an action: it went both down and up within the tick.
        bool tapped = false;
        TACTUS_FIELDS(InputValue, id, value, tapped)
        friend bool operator==(const Value&, const Value&) = default;
    };

    /// From 0 to 15.
    int player = 0;
    /// An action that is not here is at 0.
    std::vector<Value> actions, signals;
    Vec2 mouse_motion{0};

    PlayerSample& set(std::string_view action, float value);
    PlayerSample& signal(std::string_view name, float value = 1);
    /// What is wrong with one that came from outside, or nothing.
    std::string_view fault() const;

    TACTUS_FIELDS(InputSample, player, actions, signals, mouse_motion)
    friend bool operator==(const PlayerSample&, const PlayerSample&) = default;
};

/// All the input of one tick.
struct TickInput {
    /// Of this machine's devices.
    std::vector<InputEvent> events;
    /// Whoever is here is in the game. Without the list, player 0 is, with all of those devices.
    std::optional<std::vector<PlayerSample>> players;

    friend bool operator==(const TickInput&, const TickInput&) = default;
};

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

class PlayerTable;

/// One player's actions in this tick. Its members do what those of Input do.
class PlayerState {
public:
    int number() const { return number_; }
    /// This is their first tick.
    bool joined() const { return joined_; }
    /// This is their last, in which all that they held is released.
    bool left() const { return left_; }

    bool down(std::string_view action) const { return find(action).held.down; }
    bool pressed(std::string_view action) const { return find(action).held.pressed; }
    bool released(std::string_view action) const { return find(action).held.released; }
    float value(std::string_view action) const { return find(action).value; }
    Vec2 vector(std::string_view x_action, std::string_view y_action) const;
    Vec2 mouse_motion() const { return mouse_motion_; }
    std::optional<float> signalled(std::string_view name) const;

private:
    friend PlayerTable;

    struct Action {
        std::uint32_t id = 0;
        float value = 0;
        Switch held;
    };
    const Action& find(std::string_view action) const;

    int number_ = 0;
    bool joined_ = false, left_ = false;
    std::vector<Action> actions_;
    std::vector<PlayerSample::Value> signals_;
    Vec2 mouse_motion_{0};
};

}  // namespace tactus::detail
