#include <algorithm>
#include <cmath>
#include <ranges>

#include <tactus/input/detail/input_state.hpp>

namespace tactus::detail {
namespace {

bool is_on_left_half(Key key) {
    using enum Key;
    constexpr std::array left_half{escape,     grave,      digit_1,
                                   digit_2,    digit_3,    digit_4,
                                   digit_5,    tab,        q,
                                   w,          e,          r,
                                   t,          caps_lock,  a,
                                   s,          d,          f,
                                   g,          left_shift, non_us_backslash,
                                   z,          x,          c,
                                   v,          b,          left_control,
                                   left_super, left_alt,   space};
    return std::ranges::contains(left_half, key);
}

}  // namespace

bool Seat::has_gamepad(int number) const {
    return gamepad && (*gamepad == number || *gamepad == any_gamepad || number == any_gamepad);
}

bool Seat::hears(const InputEvent& event) const {
    using Kind = InputEvent::Kind;
    if (event.kind == Kind::focus_lost) return true;
    if (event.kind == Kind::gamepad_disconnected) return has_gamepad(static_cast<int>(event.id));
    if (event.kind == Kind::mouse_move) return keys >= Keys::right;
    if (event.kind > Kind::axis) return keys == Keys::all;
    if (event.control.on_gamepad()) return has_gamepad(event.control.gamepad);
    const bool left = event.control.kind == Control::Kind::key && is_on_left_half(static_cast<Key>(event.control.code));
    return keys == Keys::all || keys == (left ? Keys::left : Keys::right);
}

PlayerSample& PlayerSample::set(std::string_view action, float value) {
    const std::uint32_t id = name_hash(action);
    std::erase_if(actions, [id](const Value& known) { return known.id == id; });
    actions.push_back({id, value});
    return *this;
}

PlayerSample& PlayerSample::signal(std::string_view name, float value) {
    signals.push_back({name_hash(name), value});
    return *this;
}

std::string_view PlayerSample::fault() const {
    if (player < 0 || player >= most_players) return "a player's number must be from 0 to 15";
    const auto is_finite = [](const Value& each) { return std::isfinite(each.value); };
    const bool finite = std::ranges::all_of(actions, is_finite) && std::ranges::all_of(signals, is_finite) &&
                        std::isfinite(mouse_motion.x + mouse_motion.y);
    return finite ? "" : "a player's values must be finite";
}

const PlayerState::Action& PlayerState::find(std::string_view action) const {
    const auto found = std::ranges::find(actions_, name_hash(action), &Action::id);
    if (found == actions_.end())
        misuse("player {} was asked for the action '{}', which was never bound", number_, action);
    return *found;
}

Vec2 PlayerState::vector(std::string_view x_action, std::string_view y_action) const {
    const Vec2 both{value(x_action), value(y_action)};
    return both / std::max(1.0F, glm::length(both));
}

std::optional<float> PlayerState::signalled(std::string_view name) const {
    for (const PlayerSample::Value& signal : signals_ | std::views::reverse) {
        if (signal.id == name_hash(name)) return signal.value;
    }
    return std::nullopt;
}

}  // namespace tactus::detail
