#include <algorithm>
#include <cmath>

#include <tactus/core/utf8.hpp>
#include <tactus/input/detail/input_state.hpp>

namespace tactus::detail {
namespace {

float past_dead_zone(float travel, DeadZone zone) {
    if (travel <= zone.inner) return 0;
    return travel >= zone.outer ? 1 : (travel - zone.inner) / (zone.outer - zone.inner);
}

bool spans_gamepads(Control control) {
    return control.kind >= Control::Kind::gamepad_button && control.gamepad == any_gamepad;
}

}  // namespace

std::uint32_t name_hash(std::string_view name) {
    std::uint32_t hash = 2166136261U;
    for (const char letter : name) hash = (hash ^ static_cast<std::uint8_t>(letter)) * 16777619U;
    return hash;
}

InputState::InputState() {
    events.reserve(256);
    touches.reserve(20);
    text.reserve(256);
}

std::size_t InputState::switch_index(Control control) {
    if (control.kind == Control::Kind::key) return control.code;
    if (control.kind == Control::Kind::mouse_button) return keys + control.code;
    const std::size_t first = keys + mouse_buttons + control.gamepad * (gamepad_buttons + gamepad_axes);
    return first + (control.kind == Control::Kind::gamepad_axis ? gamepad_buttons : 0) + control.code;
}

void InputState::apply(const InputEvent& event, const Bindings& bindings) {
    events.push_back(event);
    switch (event.kind) {
        using enum InputEvent::Kind;
        case repeat: switches_[switch_index(event.control)].repeated = true; return;
        case character: append_utf8(text, event.id); return;
        case mouse_move:
            mouse_position = event.position;
            mouse_motion += event.value;
            return;
        case InputEvent::Kind::wheel: this->wheel += event.value; return;
        case touch_begin:
        case touch_move:
        case touch_end: touch(event); return;
        case gamepad_connected: connected.set(event.id); return;
        case InputEvent::Kind::signal: return;

        case press: set(event.control, true); break;
        case release: set(event.control, false); break;
        case axis: move_axis(event.control, event.value.x, bindings); break;
        case drive: drive_action(event, bindings); break;
        case gamepad_disconnected:
            connected.reset(event.id);
            release_gamepad(static_cast<int>(event.id));
            break;
        case focus_lost: release_everything(); break;
    }
    // Following every event, and not only the last, is what lets an action see a press and release in one frame.
    for (std::size_t i = 0; i < actions.size(); ++i) actions[i].follow(action_value(i, bindings));
}

void InputState::rebind(const Bindings& bindings) {
    actions.resize(bindings.actions().size());
    driven.resize(actions.size());
    for (std::size_t i = 0; i < actions.size(); ++i) {
        const bool pressed = actions[i].pressed;
        actions[i].follow(action_value(i, bindings));
        actions[i].pressed = pressed;
    }
}

void InputState::clear_edges() {
    for (Switch& action : actions) action = {action.down};
    if (events.empty()) return;
    for (Switch& held : switches_) held = {held.down};
    std::erase_if(touches, [](const Touch& touch) { return touch.released; });
    for (Touch& touch : touches) touch = {touch.finger, touch.position};
    events.clear();
    text.clear();
    mouse_motion = wheel = Vec2{0};
    first_pressed.reset();
}

void InputState::sample(const Bindings& bindings, PlayerSample& sample) const {
    sample.mouse_motion = mouse_motion;
    for (std::size_t i = 0; i < actions.size(); ++i) {
        const float travel = action_value(i, bindings);
        const bool tapped = actions[i].pressed && actions[i].released;
        if (travel != 0 || tapped) sample.actions.push_back({name_hash(bindings.actions()[i].name), travel, tapped});
    }
}

Switch InputState::control(Control control) const {
    if (!spans_gamepads(control)) return switches_[switch_index(control)];
    Switch any;
    for (control.gamepad = 0; control.gamepad < max_gamepads; ++control.gamepad) {
        const Switch one = switches_[switch_index(control)];
        any = {any.down || one.down, any.pressed || one.pressed, any.released || one.released};
    }
    return any;
}

Vec2 InputState::stick(Stick stick, int gamepad, const Bindings& bindings) const {
    const std::size_t x = stick == Stick::left ? 0 : 2;
    Vec2 furthest{0};
    for (int pad = 0; pad < max_gamepads; ++pad) {
        const Vec2 raw{axes_[pad][x], axes_[pad][x + 1]};
        const bool wanted = gamepad == any_gamepad || gamepad == pad;
        if (wanted && glm::dot(raw, raw) > glm::dot(furthest, furthest)) furthest = raw;
    }
    const float travel = glm::length(furthest);
    return travel > 0 ? furthest * (past_dead_zone(travel, bindings.stick_dead_zone) / travel) : furthest;
}

float InputState::value(Control control, const Bindings& bindings) const {
    if (control.kind != Control::Kind::gamepad_axis) return this->control(control).down ? 1 : 0;
    if (control.code < static_cast<int>(GamepadAxis::left_trigger)) {
        return stick(control.code < 2 ? Stick::left : Stick::right, control.gamepad, bindings)[control.code % 2];
    }
    float travel = 0;
    for (int pad = 0; pad < max_gamepads; ++pad) {
        if (spans_gamepads(control) || control.gamepad == pad) travel = std::max(travel, axes_[pad][control.code]);
    }
    return past_dead_zone(travel, bindings.trigger_dead_zone);
}

float InputState::action_value(std::size_t action, const Bindings& bindings) const {
    float sum = driven[action];
    for (const Binding& binding : bindings.actions()[action].bindings)
        sum += binding.scale * value(binding.control, bindings);
    return std::clamp(sum, -1.0F, 1.0F);
}

void InputState::set(Control control, bool down) {
    Switch& held = switches_[switch_index(control)];
    control.gamepad = any_gamepad;
    if (down && !held.down && !first_pressed) first_pressed = control;
    held.set(down);
}

void InputState::move_axis(Control axis, float position, const Bindings& bindings) {
    axes_[axis.gamepad][axis.code] = std::clamp(position, -1.0F, 1.0F);
    Switch& pushed = switches_[switch_index(axis)];
    const bool was_down = pushed.down;
    pushed.follow(std::abs(value(axis, bindings)));
    axis.gamepad = any_gamepad;
    if (pushed.down && !was_down && !first_pressed) first_pressed = Binding{axis, std::copysign(1.0F, position)};
}

void InputState::drive_action(const InputEvent& event, const Bindings& bindings) {
    for (std::size_t i = 0; i < driven.size(); ++i) {
        if (name_hash(bindings.actions()[i].name) == event.id) driven[i] = event.value.x;
    }
}

void InputState::touch(const InputEvent& event) {
    const auto found =
        std::ranges::find_if(touches, [&](const Touch& touch) { return touch.finger == event.id && !touch.released; });
    if (found != touches.end()) {
        found->motion += event.position - found->position;
        found->position = event.position;
        found->released = event.kind == InputEvent::Kind::touch_end;
    } else if (event.kind == InputEvent::Kind::touch_begin) {
        touches.push_back({.finger = event.id, .position = event.position, .pressed = true});
    }
}

void InputState::release_gamepad(int gamepad) {
    const std::size_t first = switch_index({GamepadButton::south, gamepad});
    for (std::size_t i = 0; i < gamepad_buttons + gamepad_axes; ++i) switches_[first + i].set(false);
    axes_[gamepad] = {};
}

void InputState::release_everything() {
    for (Switch& held : switches_) held.set(false);
    for (Touch& touch : touches) touch.released = true;
    std::ranges::fill(driven, 0.0F);
    axes_ = {};
}

}  // namespace tactus::detail
