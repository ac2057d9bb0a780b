#include <algorithm>
#include <cmath>
#include <ranges>

#include <tactus/input/input.hpp>

namespace tactus {
namespace {

using EventKind = InputEvent::Kind;

/// Beyond this many waiting events, motion is merged, so that a paused game's queue grows only with its presses.
constexpr std::size_t merge_motion_from = 64;
/// More waiting presses than this come from a pause, not a slow frame. Spreading them would make the game lag.
constexpr std::ptrdiff_t most_spread_presses = 16;

bool is_motion(EventKind kind) {
    return kind == EventKind::mouse_move || kind == EventKind::wheel || kind == EventKind::axis ||
           kind == EventKind::touch_move;
}

void require_valid(Control control) {
    if (!control.valid()) misuse("there is no control {} on gamepad {}", int{control.code}, int{control.gamepad});
}

/// FNV-1a, since recordings hold it.
std::uint32_t signal_id(std::string_view name) {
    std::uint32_t hash = 2166136261U;
    for (const char letter : name) hash = (hash ^ static_cast<std::uint8_t>(letter)) * 16777619U;
    return hash;
}

}  // namespace

Input::Input() { waiting_.reserve(256); }

detail::Switch Input::read(Control control) const {
    require_valid(control);
    return state().control(control);
}

float Input::value(Control control) const {
    require_valid(control);
    return state().value(control, bindings_);
}

float Input::value(std::string_view action) const {
    return state().value(bindings_.actions()[bindings_.index_of(action)], bindings_);
}

Vec2 Input::vector(std::string_view x_action, std::string_view y_action) const {
    const Vec2 both{value(x_action), value(y_action)};
    return both / std::max(1.0F, glm::length(both));
}

bool Input::gamepad_connected(int gamepad) const {
    if (gamepad == any_gamepad) return state().connected.any();
    return gamepad >= 0 && gamepad < max_gamepads && state().connected[gamepad];
}

void Input::bind(std::string_view action, std::vector<Binding> bindings) {
    bindings_.bind(action, std::move(bindings));
    frame_.rebind(bindings_);
    tick_.rebind(bindings_);
}

void Input::rebind(const Bindings& bindings) {
    bindings_.stick_dead_zone = bindings.stick_dead_zone;
    bindings_.trigger_dead_zone = bindings.trigger_dead_zone;
    for (const Bindings::Action& action : bindings.actions()) bindings_.bind(action.name, action.bindings);
    frame_.rebind(bindings_);
    tick_.rebind(bindings_);
}

void Input::signal(std::string_view name, float value) {
    if (in_tick_) misuse("the signal '{}' was given in a tick; signals are for frames, and a tick sends events", name);
    if (!std::isfinite(value)) misuse("the signal '{}' needs a finite value", name);
    const InputEvent event{.kind = EventKind::signal, .id = signal_id(name), .value = {value, 0}};
    frame_.apply(event, bindings_);
    keep_for_tick(event);
}

std::optional<float> Input::signalled(std::string_view name) const {
    for (const InputEvent& event : events() | std::views::reverse) {
        if (event.kind == EventKind::signal && event.id == signal_id(name)) return event.value.x;
    }
    return std::nullopt;
}

bool Input::admit(InputEvent& event) {
    require_valid(event.control);
    const bool plugging = event.kind == EventKind::gamepad_connected || event.kind == EventKind::gamepad_disconnected;
    if (plugging && event.id >= max_gamepads) misuse("there is no gamepad {}", event.id);
    if (event.kind == EventKind::axis && event.control.kind != Control::Kind::gamepad_axis) {
        misuse("{} is not an axis", event.control.name());
    }
    if (!std::isfinite(event.position.x + event.position.y + event.value.x + event.value.y)) return false;
    if (event.control.kind >= Control::Kind::gamepad_button && event.control.gamepad == any_gamepad) {
        event.control.gamepad = 0;
    }
    return true;
}

void Input::apply(InputEvent event) {
    if (admit(event) && !(filter && filter(event))) deliver(event);
}

void Input::deliver(InputEvent event) {
    if (!admit(event)) return;
    frame_.apply(event, bindings_);
    keep_for_tick(event);
}

void Input::keep_for_tick(const InputEvent& event) {
    if (waiting_.size() >= merge_motion_from && is_motion(event.kind)) {
        for (InputEvent& earlier : waiting_ | std::views::reverse) {
            if (!is_motion(earlier.kind)) break;
            if (earlier.kind != event.kind || earlier.control != event.control || earlier.id != event.id) continue;
            earlier.position = event.position;
            earlier.value = event.kind == EventKind::axis ? event.value : earlier.value + event.value;
            return;
        }
    }
    waiting_.push_back(event);
}

void Input::begin_tick() {
    in_tick_ = true;
    const bool spread = std::ranges::count(waiting_, EventKind::press, &InputEvent::kind) <= most_spread_presses;
    auto event = waiting_.begin();
    for (; event != waiting_.end(); ++event) {
        // A press after a release waits too: the tick could not tell it from a release after a press.
        if (spread && event->kind == EventKind::press && tick_.control(event->control).released) break;
        tick_.apply(*event, bindings_);
    }
    waiting_.erase(waiting_.begin(), event);
}

void Input::begin_tick(std::span<const InputEvent> recorded) {
    in_tick_ = true;
    waiting_.clear();
    for (const InputEvent& event : recorded) tick_.apply(event, bindings_);
}

void Input::end_tick() {
    tick_.clear_edges();
    in_tick_ = false;
}

}  // namespace tactus
