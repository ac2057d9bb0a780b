// The keyboard and gamepads.
#include <algorithm>
#include <cmath>

#include <tactus/ui/detail/system.hpp>

namespace tactus::ui::detail {
namespace {

constexpr float first_repeat_seconds = 0.4F, repeat_seconds = 0.09F;

/// In the order of the tree. With `visible_only`, lists within `scope` offer just what they show.
void gather_widgets(Item& scope, std::vector<Item*>& found, bool visible_only) {
    for (Item* child : scope.children) {
        if (child->box.hidden || child->disabled) continue;
        if (child->interactive()) {
            found.push_back(child);
            continue;
        }
        const auto first = std::ssize(found);
        gather_widgets(*child, found, visible_only);
        if (!visible_only || child->scroll_range <= 0) continue;
        const Rect window = child->rect();
        found.erase(std::remove_if(found.begin() + first, found.end(),
                                   [&](const Item* item) { return item->rect().within(window).empty(); }),
                    found.end());
    }
}

/// The nearest that lies beyond `from`. Sideways it must be on the same row.
Item* nearest(const Item& from, std::span<Item* const> candidates, int axis, bool forward) {
    const Rect start = from.rect();
    const int across = 1 - axis;
    Item* best = nullptr;
    float least = 0;
    for (Item* candidate : candidates) {
        const Rect rect = candidate->rect();
        const float ahead = forward ? rect.min[axis] - start.max[axis] : start.min[axis] - rect.max[axis];
        const float aside = std::max(rect.min[across] - start.max[across], start.min[across] - rect.max[across]);
        if (candidate == &from || ahead < -1 || (axis == 0 && aside >= 0)) continue;
        const float distance =
            ahead + 2 * std::max(aside, 0.0F) + 0.01F * std::abs(rect.min[across] - start.min[across]);
        if (best && distance >= least) continue;
        best = candidate;
        least = distance;
    }
    return best;
}

Item* first_list(Item& item) {
    if (item.box.hidden) return nullptr;
    if (item.scroll_range > 0) return &item;
    for (Item* child : item.children) {
        if (Item* found = first_list(*child)) return found;
    }
    return nullptr;
}

}  // namespace

Item* Interaction::scope() const {
    Item *modal = item(menu), *focused = item(focus);
    if (modal && (!focused || modal->holds(focused))) return modal;
    return focused ? &focused->root() : nullptr;
}

Item* Interaction::list_in_scope() const {
    for (Item* list = item(focus); list; list = list->parent) {
        if (list->scroll_range > 0) return list;
    }
    return scope() ? first_list(*scope()) : nullptr;
}

bool Interaction::on_press(const InputEvent& event) {
    using enum Command;
    const Control control = event.control;
    const bool first = event.kind == InputEvent::Kind::press, on_key = control.kind == Control::Kind::key;
    const auto key = on_key ? static_cast<Key>(control.code) : Key{};
    const auto button = static_cast<GamepadButton>(control.code);
    if (key == system_.settings.overlay_key) {
        if (first) system_.overlay.toggle(system_.settings, shift_held());
        return true;
    }
    if (on_key ? key >= Key::f1 && key <= Key::f12 : button == GamepadButton::start) return false;
    on_gamepad_ = !on_key;
    if (!scope() && !item(open)) return false;

    Command command = none;
    if (on_key) {
        constexpr std::pair<Key, Command> meanings[] = {
            {Key::up, up},       {Key::down, down},       {Key::left, left},          {Key::right, right},
            {Key::tab, next},    {Key::enter, accept},    {Key::space, accept},       {Key::keypad_enter, accept},
            {Key::escape, back}, {Key::page_up, page_up}, {Key::page_down, page_down}};
        for (const auto& [known, meaning] : meanings) command = key == known ? meaning : command;
        if (command == next && shift_held()) command = previous;
    } else if (button >= GamepadButton::up) {
        held_ = command = static_cast<Command>(control.code - static_cast<int>(GamepadButton::up));
        held_by_ = control;
        until_repeat_ = first_repeat_seconds;
    } else {
        command = button == GamepadButton::south ? accept : button == GamepadButton::east ? back : none;
    }
    if (Item* field = edited_field(); field && type(*field, event, command)) return true;
    if (!first && command >= accept) return true;
    const Menu* modal = system_.world.find<const Menu>(menu);
    const bool exclusive = modal && modal->exclusive;
    if (first && ((modal && command <= right) || (exclusive && command == none))) withhold(event);
    return command == none ? exclusive : run_command(command);
}

void Interaction::withhold(const InputEvent& event) {
    std::erase_if(withheld_, [&](const InputEvent& earlier) { return earlier.control == event.control; });
    if (event.kind == InputEvent::Kind::press || event.value.x != 0) withheld_.push_back(event);
}

/// So that a direction that is held as the last menu closes moves the player at once.
void Interaction::hand_back_withheld() {
    for (const InputEvent& event : withheld_) {
        std::erase(consumed_, event.control);
        system_.input.deliver(event);
    }
    withheld_.clear();
}

bool Interaction::type(Item& field, const InputEvent& event, Command command) {
    using enum Command;
    const TextBlock& text = field.value;
    auto& component = system_.world.get<TextField>(field.entity);
    const bool on_key = event.control.kind == Control::Kind::key;
    const auto key = on_key ? static_cast<Key>(event.control.code) : Key{};
    // Control or Command, but not the Control and Alt that Windows makes of AltGr.
    const bool shortcut = (modifiers_ & 0x99) != 0 && (modifiers_ & 0x44) == 0;
    const Key letter = shortcut ? system_.host.by_letter(key) : Key{};
    const bool erases = key == Key::backspace || event.control == Control(GamepadButton::west, event.control.gamepad);
    const auto [first, end] = editor.selection();
    bool changed = false;
    if (on_key && (command == up || command == down || command == next || command == previous || command == back))
        return false;
    if ((command == accept && key != Key::space) || command == back) {
        if (event.kind != InputEvent::Kind::press) return true;
        if (command == accept) emit(Event::Kind::submitted, field.entity);
        editing_ = on_key;
        if (!menu) set_focus(nullptr);
    } else if (command == up || command == down) {
        changed = editor.cycle(component, text, command == up ? 1 : -1);
    } else if (command == right && !on_key && editor.caret == text.bytes) {
        changed = editor.replace(component, "A");
    } else if (command == left || command == right) {
        const bool forward = (command == right) != text.lines[0].right_to_left;
        const bool collapses = first != end && !shift_held();
        editor.move_to(collapses ? (forward ? end : first) : text.step(editor.caret, forward, shortcut), shift_held());
    } else if (key == Key::home || key == Key::end) {
        editor.move_to(key == Key::home ? 0 : text.bytes, shift_held());
    } else if (erases || key == Key::delete_forward) {
        if (first == end) editor.anchor = text.step(editor.caret, !erases, shortcut);
        changed = editor.replace(component, "");
    } else if (letter == Key::a) {
        editor = {.caret = text.bytes, .anchor = 0, .shift = editor.shift};
    } else if ((letter == Key::c || letter == Key::x) && first != end) {
        system_.host.write_clipboard(editor.selected(component));
        changed = letter == Key::x && editor.replace(component, "");
    } else if (letter == Key::v) {
        std::string pasted = system_.host.read_clipboard();
        std::erase(pasted, '\r');
        while (pasted.ends_with('\n')) pasted.pop_back();
        changed = !pasted.empty() && editor.replace(component, pasted);
    }
    if (changed) edited(field);
    repaint(field.entity);
    return true;
}

bool Interaction::run_command(Command command) {
    using enum Command;
    Item* focused = item(focus);
    if (!focus_shows_) {
        focus_shows_ = true;
        repaint(focus);
    }
    if (Item* list = item(open)) {
        if (command == accept) choose(*list, option);
        if (command == accept || command == back || command == next || command == previous) {
            close_popup();
        } else {
            constexpr int page = 8;
            light_option(option + (command == down) - (command == up) +
                         page * ((command == page_down) - (command == page_up)));
        }
    } else if (command == back) {
        const Menu* modal = system_.world.find<const Menu>(menu);
        if (scope() != item(menu)) {
            set_focus(nullptr);
        } else if (modal && modal->on_back) {
            emit(Event::Kind::back, menu);
        } else {
            return false;
        }
    } else if (command == accept) {
        if (!focused || accepting_) return true;
        accepting_ = true;
        hold(*focused, keys);
        activate(*focused);
    } else if (command == page_up || command == page_down || (!focused && command <= down)) {
        Item* list = list_in_scope();
        const float share = command >= page_up ? 0.9F : 0.2F;
        if (list) scroll(*list, list->size.y * (command == page_up || command == up ? -share : share));
    } else if (!focused || (command != left && command != right) || !adjust(*focused, command == right ? 1 : -1)) {
        move_focus(command);
    }
    return true;
}

bool Interaction::adjust(Item& target, int direction) {
    if (const auto* slider = system_.world.find<const Slider>(target.entity)) {
        const float range = slider->max - slider->min, step = slider->step > 0 ? slider->step : std::abs(range) / 20;
        const float steps =
            std::round((slider->value - slider->min) / step) + static_cast<float>(range < 0 ? -direction : direction);
        slide(target, slider->min + steps * step);
        return true;
    }
    const auto* list = system_.world.find<const DropDown>(target.entity);
    if (list) choose(target, list->selected + direction);
    return list != nullptr;
}

void Interaction::move_focus(Command command) {
    using enum Command;
    Item *top = scope(), *focused = item(focus);
    if (!top) return;
    const bool forward = command == down || command == right || command == next;
    // The focus leaves a list only at its end, although what is scrolled away may lie behind other widgets.
    for (Item* around = focused; around && around != top && command <= right;) {
        around = around->parent;
        if (around != top && around->scroll_range <= 0) continue;
        candidates_.clear();
        gather_widgets(*around, candidates_, true);
        if (Item* found = nearest(*focused, candidates_, command <= down ? 1 : 0, forward)) return set_focus(found);
    }
    if (command == left || command == right) return;
    candidates_.clear();
    gather_widgets(*top, candidates_, false);
    const auto count = std::ssize(candidates_);
    const auto place = command <= down ? count : std::ranges::find(candidates_, focused) - candidates_.begin();
    if (count == 0) return;
    set_focus(candidates_[place == count ? (forward ? 0 : count - 1) : (place + count + (forward ? 1 : -1)) % count]);
}

bool Interaction::on_stick(const InputEvent& event) {
    using enum Command;
    const auto axis = static_cast<GamepadAxis>(event.control.code);
    const Menu* modal = system_.world.find<const Menu>(menu);
    const bool taken = modal && (event.control.is_stick() || modal->exclusive);
    if (axis == GamepadAxis::right_y) scroll_stick_ = taken ? event.value.x : 0;
    if (axis <= GamepadAxis::left_y) {
        stick_[event.control.code] = event.value.x;
        const int along = std::abs(stick_.y) >= std::abs(stick_.x) ? 1 : 0;
        Command command = along == 1 ? (stick_.y > 0 ? up : down) : (stick_.x > 0 ? right : left);
        // Apart, so that a stick that rests near either does not step again and again.
        constexpr float press_threshold = 0.6F, release_threshold = 0.4F;
        if (std::abs(stick_[along]) < (stick_command_ == none ? press_threshold : release_threshold)) command = none;
        if (stick_command_ != command) {
            stick_command_ = command;
            held_ = taken ? command : none;
            held_by_ = event.control;
            until_repeat_ = first_repeat_seconds;
            if (held_ != none) step_held();
        }
    }
    if (!taken) return false;
    withhold(event);
    // For the game it is at rest, even if it was pushed as the menu opened.
    if (system_.input.value(event.control) != 0)
        system_.input.deliver(InputEvent::axis(axis, 0, event.control.gamepad));
    return true;
}

void Interaction::step_held() {
    on_gamepad_ = true;
    if (Item* field = edited_field()) {
        type(*field, InputEvent::press(GamepadButton::up), held_);
    } else {
        run_command(held_);
    }
}

void Interaction::repeat_held(float seconds) {
    if (held_ != Command::none && (until_repeat_ -= seconds) <= 0) {
        until_repeat_ = repeat_seconds;
        step_held();
    }
    constexpr float dead_zone = 0.2F, units_a_second = 900;
    Item* list = std::abs(scroll_stick_) > dead_zone ? list_in_scope() : nullptr;
    if (list) scroll(*list, -scroll_stick_ * units_a_second * list->unit * seconds);
}

}  // namespace tactus::ui::detail
