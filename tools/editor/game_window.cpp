#include "game_window.hpp"

namespace tactus::editor {

void GameWindow::set_area(ui::Rect area) {
    area_ = area;
    state_ = real_->state();
    state_.close_requested = false;
    state_.safe_area = {};
    if (!state_.drawable()) return;
    state_.width = static_cast<std::uint32_t>(std::max(1.0F, area.size().x));
    state_.height = static_cast<std::uint32_t>(std::max(1.0F, area.size().y));
}

void GameWindow::set_input_mode(InputMode mode) {
    captured_ = focus_wanted_ && mode.relative_mouse;
    real_->set_input_mode({captured_, focus_wanted_ ? mode.text_entry : editor_wants_text});
}

void GameWindow::poll(FunctionRef<void(const InputEvent&)> receive) {
    events_.clear();
    const bool was_focused = std::exchange(focused_, focus_wanted_);
    if (was_focused && !focused_) receive(InputEvent::focus_lost());
    real_->poll([&](const InputEvent& event) { route(event, receive); });
    set_area(area_);
}

void GameWindow::route(InputEvent event, FunctionRef<void(const InputEvent&)> receive) {
    using enum InputEvent::Kind;
    const InputEvent::Kind kind = event.kind;
    const bool is_switch = kind == press || kind == release || kind == repeat;
    const auto is = [&](auto... keys) {
        return is_switch && event.control.kind == Control::Kind::key &&
               ((by_letter(static_cast<Key>(event.control.code)) == keys) || ...);
    };
    const bool modifier = is(Key::left_control, Key::right_control, Key::left_super, Key::right_super);
    if (modifier || kind == focus_lost) control_down_ = kind == press || kind == repeat;
    if (kind == mouse_move) pointer_ = event.position;

    const bool of_mouse =
        kind == mouse_move || kind == wheel || (is_switch && event.control.kind == Control::Kind::mouse_button);
    const bool reserved = is(Key::f5, Key::f6, Key::f7) || (control_down_ && is(Key::s));
    // Neither may miss the end of something whose start it saw.
    const bool for_both =
        kind == release || kind == focus_lost || kind == gamepad_connected || kind == gamepad_disconnected;
    const bool for_game = focused_ && !reserved && (!of_mouse || captured_ || area_.contains(pointer_));
    if (for_both || modifier || !for_game || (of_mouse && !captured_)) events_.push_back(event);
    if (!for_both && !for_game) return;
    if (kind == mouse_move || kind == touch_begin || kind == touch_move || kind == touch_end)
        event.position -= area_.min;
    receive(event);
}

}  // namespace tactus::editor
