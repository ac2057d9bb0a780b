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

void fill_sample(Input::Sample& sample, int player, const detail::InputState& devices, const Bindings& bindings,
                 std::span<const InputEvent> events) {
    sample.player = player;
    sample.actions.clear();
    sample.signals.clear();
    devices.sample(bindings, sample);
    for (const InputEvent& event : events) {
        if (event.kind == EventKind::signal && event.value.y == static_cast<float>(player))
            sample.signals.push_back({event.id, event.value.x});
    }
    // Motions that are finite may add up to one that is not.
    if (!sample.fault().empty()) sample.mouse_motion = Vec2{0};
}

}  // namespace

Input::Input() {
    waiting_.reserve(256);
    taken_.events.reserve(256);
    sole_.actions.reserve(32);
}

void Input::refuse_devices() {
    misuse("a tick of a match has read this machine's input; read each player's, from Input::players");
}

detail::Switch Input::read(Control control) const {
    require_valid(control);
    return state().control(control);
}

float Input::value(Control control) const {
    require_valid(control);
    return state().value(control, bindings_);
}

float Input::value(std::string_view action) const {
    return state().action_value(bindings_.index_of(action), bindings_);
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
    follow_bindings();
}

void Input::rebind(const Bindings& bindings) {
    bindings_.stick_dead_zone = bindings.stick_dead_zone;
    bindings_.trigger_dead_zone = bindings.trigger_dead_zone;
    for (const Bindings::Action& action : bindings.actions()) bindings_.bind(action.name, action.bindings);
    follow_bindings();
}

void Input::follow_bindings() {
    frame_.rebind(bindings_);
    tick_.rebind(bindings_);
    players_.rebind(bindings_);
    if (all_devices_) all_devices_->rebind(bindings_);
    for (Seated& seated : seated_) seated.devices.rebind(bindings_);
}

void Input::drive(std::string_view action, float value) {
    if (in_tick_) misuse("the action '{}' was driven in a tick; that is input, which frames give", action);
    if (!std::isfinite(value)) misuse("the action '{}' must be driven with a finite value", action);
    if (frame_.driven[bindings_.index_of(action)] == value) return;
    deliver({.kind = EventKind::drive, .id = detail::name_hash(action), .value = {value, 0}});
}

void Input::drive(const Sample& sample) {
    if (const std::string_view fault = sample.fault(); !fault.empty()) misuse("{}", fault);
    for (const Bindings::Action& action : bindings_.actions()) {
        const auto given = std::ranges::find(sample.actions, detail::name_hash(action.name), &Sample::Value::id);
        drive(action.name, given == sample.actions.end() ? 0 : given->value);
    }
    for (const Sample::Value& given : sample.signals) give_signal(given.id, given.value, 0);
}

InputDevice Input::last_device() const {
    if (in_tick_) misuse("a tick asked for the device last used, which a replay could not tell it");
    return last_device_;
}

bool Input::lost_focus() const { return std::ranges::count(events(), EventKind::focus_lost, &InputEvent::kind) != 0; }

void Input::note_device(const InputEvent& event) {
    // A stick that drifts and a mouse that is nudged do not count, and neither does a keyboard on the screen.
    const bool pushed = event.kind == EventKind::axis && std::abs(event.value.x) > 0.5F;
    const bool on_screen =
        last_device_ == InputDevice::touch && window_mode().text_entry && event.control.kind == Control::Kind::key;
    if (event.kind == EventKind::touch_begin || event.echoes_finger()) {
        last_device_ = InputDevice::touch;
    } else if ((event.kind == EventKind::press && !on_screen) || event.kind == EventKind::wheel || pushed) {
        last_device_ = event.control.on_gamepad() ? InputDevice::gamepad : InputDevice::keyboard;
    }
}

void Input::signal(std::string_view name, float value, int player) {
    if (in_tick_) misuse("the signal '{}' was given in a tick; signals are for frames, and a tick sends events", name);
    if (!std::isfinite(value)) misuse("the signal '{}' needs a finite value", name);
    give_signal(detail::name_hash(name), value, player);
}

void Input::give_signal(std::uint32_t id, float value, int player) {
    const InputEvent event{.kind = EventKind::signal, .id = id, .value = {value, player}};
    frame_.apply(event, bindings_);
    keep_for_tick(event);
}

std::optional<float> Input::signalled(std::string_view name) const {
    for (const InputEvent& event : (in_tick_ ? tick_ : frame_).events | std::views::reverse) {
        if (event.kind == EventKind::signal && event.id == detail::name_hash(name)) return event.value.x;
    }
    for (const Player& one : players() | std::views::reverse) {
        if (const std::optional<float> value = one.signalled(name)) return value;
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
    if (!admit(event)) return;
    note_device(event);
    if (!(filter && filter(event))) deliver(event);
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

void Input::take_waiting_events() {
    std::vector<InputEvent>& taken = taken_.events;
    taken.clear();
    if (catch_up_ && waiting_.empty()) {
        (tick_.*catch_up_)(frame_, taken);
        catch_up_ = nullptr;
    }
    const bool spread = std::ranges::count(waiting_, EventKind::press, &InputEvent::kind) <= most_spread_presses;
    auto event = waiting_.begin();
    for (; event != waiting_.end(); ++event) {
        const auto released_it = [&](const InputEvent& earlier) {
            if (earlier.kind == EventKind::release) return earlier.control == event->control;
            const bool releases_all =
                earlier.kind == EventKind::focus_lost || earlier.kind == EventKind::gamepad_disconnected;
            return releases_all && tick_.control(event->control).down;
        };
        // A press after a release waits too: the tick could not tell it from a release after a press.
        if (spread && event->kind == EventKind::press && std::ranges::any_of(taken, released_it)) break;
        taken.push_back(*event);
    }
    waiting_.erase(waiting_.begin(), event);
}

const Input::Tick& Input::take_tick() {
    take_waiting_events();
    if (!taken_.players) return taken_;
    taken_.players->resize(seated_.size());
    for (std::size_t i = 0; i < seated_.size(); ++i) {
        auto& [player, seat, devices] = seated_[i];
        for (const InputEvent& event : taken_.events) {
            if (seat.hears(event)) devices.apply(event, bindings_);
        }
        fill_sample((*taken_.players)[i], player, devices, bindings_, taken_.events);
        devices.clear_edges();
    }
    return taken_;
}

std::span<const Input::Sample> Input::take_players() {
    // A rollback does not take this machine's devices back.
    catch_up_ = nullptr;
    if (taken_.players) return *take_tick().players;
    if (!all_devices_) all_devices_ = tick_;
    take_waiting_events();
    for (const InputEvent& event : taken_.events) all_devices_->apply(event, bindings_);
    fill_sample(sole_, 0, *all_devices_, bindings_, taken_.events);
    all_devices_->clear_edges();
    return {&sole_, 1};
}

void Input::begin_tick(const Tick& input) {
    in_tick_ = true;
    for (InputEvent event : input.events) {
        if (admit(event)) tick_.apply(event, bindings_);
    }
    if (input.players) return players_.begin_tick(*input.players, bindings_);
    all_devices_.reset();
    fill_sample(sole_, 0, tick_, bindings_, input.events);
    players_.begin_tick({&sole_, 1}, bindings_);
}

void Input::begin_tick(std::span<const InputEvent> recorded) {
    drop_waiting();
    begin_tick(Tick{{recorded.begin(), recorded.end()}});
}

void Input::end_tick() {
    tick_.clear_edges();
    players_.end_tick();
    in_tick_ = false;
}

}  // namespace tactus
