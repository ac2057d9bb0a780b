// Who plays at this machine, and with which devices.
#include <algorithm>

#include <tactus/input/input.hpp>

namespace tactus {

const Input::Player* Input::player(int number) const {
    const auto found = std::ranges::find(players(), number, &Player::number);
    return found == players().end() ? nullptr : &*found;
}

int Input::join(const Seat& seat) {
    if (in_tick_) misuse("a player joined in a tick; that is input, which frames give");
    if (seat.gamepad && (*seat.gamepad < any_gamepad || *seat.gamepad >= max_gamepads))
        misuse("there is no gamepad {}", *seat.gamepad);
    for (const Seated& seated : seated_) {
        if (seated.seat.keys == seat.keys && seated.seat.gamepad == seat.gamepad) return seated.player;
    }
    int number = 0;
    while (number < std::ssize(seated_) && seated_[number].player == number) ++number;
    if (number == Sample::most_players) misuse("a game has at most {} players", number);
    seated_.insert(seated_.begin() + number, {number, seat})->devices.rebind(bindings_);
    if (!taken_.players) taken_.players.emplace();
    return number;
}

void Input::leave(int player) {
    if (in_tick_) misuse("player {} left in a tick; that is input, which frames give", player);
    std::erase_if(seated_, [player](const Seated& seated) { return seated.player == player; });
}

Result<> Input::seat_players(int count) {
    if (count < 1 || count > Sample::most_players)
        misuse("a game has 1 to {} players, not {}", Sample::most_players, count);
    std::vector<int> gamepads;
    for (int gamepad = 0; gamepad < max_gamepads; ++gamepad) {
        if (gamepad_connected(gamepad)) gamepads.push_back(gamepad);
    }
    const int on_keys = std::max(0, count - static_cast<int>(gamepads.size()));
    if (on_keys > 2) return fail("{} players need {} more gamepad{}", count, on_keys - 2, on_keys > 3 ? "s" : "");

    std::vector<Seat> seats(count);
    for (int player = on_keys; player < count; ++player) seats[player].gamepad = gamepads[player - on_keys];
    seats[0].keys = on_keys == 2 ? Seat::Keys::left : Seat::Keys::all;
    if (on_keys == 2) seats[1].keys = Seat::Keys::right;
    if (count == 1) seats[0].gamepad = any_gamepad;
    while (!seated_.empty()) leave(seated_.back().player);
    for (const Seat& seat : seats) join(seat);
    return {};
}

Input::Seat Input::seat_of(std::optional<int> player) const {
    const auto found = player ? std::ranges::find(seated_, *player, &Seated::player) : seated_.end();
    return found == seated_.end() ? Seat{Seat::Keys::all, any_gamepad} : found->seat;
}

InputDevice Input::device_of(std::optional<int> player) const {
    const Seat seat = seat_of(player);
    const InputDevice last = last_device();
    if (seat.keys == Seat::Keys::none || (seat.gamepad && last == InputDevice::gamepad)) return InputDevice::gamepad;
    return seat.keys == Seat::Keys::all && last == InputDevice::touch ? last : InputDevice::keyboard;
}

std::string Input::prompt(std::string_view action, std::optional<int> player) const {
    const bool opposite = action.starts_with('-') && !bindings_.has(action);
    const Seat seat = seat_of(player);
    const bool on_gamepad = device_of(player) == InputDevice::gamepad;
    const Binding* best = nullptr;
    int best_fit = -1;
    for (const Binding& binding : bindings_.of(action.substr(opposite ? 1 : 0))) {
        const Control control = binding.control;
        const bool pushes_that_way = control.kind == Control::Kind::gamepad_axis || (binding.scale < 0) == opposite;
        const int fit = (seat.hears(InputEvent::press(control)) ? 4 : 0) +
                        (control.on_gamepad() == on_gamepad ? 2 : 0) + (pushes_that_way ? 1 : 0);
        if (fit <= best_fit) continue;
        best = &binding;
        best_fit = fit;
    }
    return best ? best->control.label() : "";
}

}  // namespace tactus
