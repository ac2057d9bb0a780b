// What is held from one tick to the next, as part of the simulation's state.
#include <algorithm>
#include <cmath>

#include <tactus/input/input.hpp>

namespace tactus {

detail::HeldInput detail::InputState::held(const Bindings& bindings) const {
    HeldInput held{.mouse_position = mouse_position, .gamepads = static_cast<std::uint8_t>(connected.to_ulong())};
    for (std::size_t i = 0; i < switches_.size(); ++i) {
        if (switches_[i].down) held.switches.push_back(static_cast<std::uint16_t>(i));
    }
    for (std::size_t i = 0; i < actions.size(); ++i) {
        const std::uint32_t id = name_hash(bindings.actions()[i].name);
        if (actions[i].down) held.actions.push_back(id);
        if (driven[i] != 0) held.driven.emplace_back(id, driven[i]);
    }
    for (std::size_t i = 0; i < max_gamepads * gamepad_axes; ++i) {
        const float position = axes_[i / gamepad_axes][i % gamepad_axes];
        if (position != 0) held.axes.emplace_back(static_cast<std::uint8_t>(i), position);
    }
    for (const Touch& finger : touches) held.touches.emplace_back(finger.finger, finger.position);
    return held;
}

void detail::InputState::hold(const HeldInput& held, const Bindings& bindings) {
    clear_edges();
    mouse_position = held.mouse_position;
    connected = held.gamepads;
    switches_ = {};
    for (const std::uint16_t i : held.switches) {
        if (i < switches_.size()) switches_[i].down = true;
    }
    for (std::size_t i = 0; i < actions.size(); ++i) {
        const std::uint32_t id = name_hash(bindings.actions()[i].name);
        actions[i] = {std::ranges::contains(held.actions, id)};
        const auto drive = std::ranges::find(held.driven, id, &std::pair<std::uint32_t, float>::first);
        driven[i] = drive != held.driven.end() && std::isfinite(drive->second) ? drive->second : 0;
    }
    axes_ = {};
    for (const auto& [i, position] : held.axes) {
        if (i < max_gamepads * gamepad_axes && std::abs(position) <= 1)
            axes_[i / gamepad_axes][i % gamepad_axes] = position;
    }
    touches.clear();
    for (const auto& [finger, position] : held.touches) touches.push_back({finger, position});
}

void detail::InputState::add_events_towards(const InputState& goal, std::vector<InputEvent>& list) const {
    const auto follow = [&](Control button) {
        const bool wanted = goal.control(button).down;
        if (control(button).down != wanted)
            list.push_back(wanted ? InputEvent::press(button) : InputEvent::release(button));
    };
    for (std::size_t key = 0; key < keys; ++key) follow(static_cast<Key>(key));
    for (std::size_t button = 0; button < mouse_buttons; ++button) follow(static_cast<MouseButton>(button));
    for (int pad = 0; pad < max_gamepads; ++pad) {
        for (std::size_t button = 0; button < gamepad_buttons; ++button)
            follow({static_cast<GamepadButton>(button), pad});
        for (std::size_t axis = 0; axis < gamepad_axes; ++axis) {
            if (axes_[pad][axis] != goal.axes_[pad][axis])
                list.push_back(InputEvent::axis(static_cast<GamepadAxis>(axis), goal.axes_[pad][axis], pad));
        }
    }
}

detail::HeldInput Input::held() const {
    detail::HeldInput held = tick_.held(bindings_);
    held.players = players_.held();
    return held;
}

void Input::hold(const detail::HeldInput& held) {
    in_tick_ = false;
    tick_.hold(held, bindings_);
    players_.hold(held.players, bindings_);
    catch_up_ = &detail::InputState::add_events_towards;
}

}  // namespace tactus
