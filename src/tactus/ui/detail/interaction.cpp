// What every device does to widgets. pointer.cpp and navigation.cpp have the devices.
#include <algorithm>
#include <cmath>

#include <tactus/core/utf8.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/ui/detail/parts.hpp>
#include <tactus/ui/detail/system.hpp>

namespace tactus::ui::detail {
namespace {

/// A key button gives up after waiting this long for a key.
constexpr float binding_timeout_seconds = 5;
/// A flung list's speed decays at this rate a second, and it stops under this many units a second.
constexpr float fling_friction = 3, slowest_fling = 20;
/// An axis whose press was consumed is the game's again once it is back under this.
constexpr float released_axis = 0.3F;

/// The handler and the value are copies, since the handler may despawn its own node.
template <class... Values>
void call(World& world, Handler<Values...> handler, std::decay_t<Values>... values) {  // NOLINT(performance-*)
    if (handler) handler(world, values...);
}

/// Whether `one` is drawn after `other`.
bool drawn_later(Item& one, Item& other) {
    const auto rank = [](Item& item) { return std::tuple(item.root().layer, item.root().order, item.order); };
    return rank(one) > rank(other);
}

}  // namespace

Item* Interaction::item(Entity entity) const { return system_.tree.find(entity); }

bool Interaction::listening() const { return system_.telemetry.frame - listened_frame_ <= 1; }

Item* Interaction::edited_field() {
    Item* field = editing_ ? item(focus) : nullptr;
    if (!field) return nullptr;
    system_.refresh(*field);
    follow_caret(*field);
    editing_ = field->kind == Kind::text_field;
    return editing_ ? field : nullptr;
}

void Interaction::repaint(Entity entity) { system_.tree.mark_for_paint(item(entity)); }

bool Interaction::presses(const Item& target) const {
    if (accepting_ && focus == target.entity) return true;
    return std::ranges::any_of(
        grabs_, [&](const Grab& grab) { return grab.target == target.entity && grab.mode == Grab::Mode::press; });
}

bool Interaction::filter(const InputEvent& event) {
    using enum InputEvent::Kind;
    if (event.echoes_finger()) return on_emulated_mouse(event);
    const Control control = event.control;
    if ((event.kind == press || event.kind == release) && control.kind == Control::Kind::key) {
        const unsigned index = control.code - static_cast<unsigned>(Key::left_control),
                       bit = index < 8 ? 1U << index : 0;
        modifiers_ = event.kind == press ? modifiers_ | bit : modifiers_ & ~bit;
    }
    if (binding && listening() && rebind(event)) return true;
    switch (event.kind) {
        case press: {
            if (!listening()) return false;
            const bool taken = control.kind != Control::Kind::mouse_button ? on_press(event)
                               : !pointer_is_free()                        ? false
                               : control == MouseButton::left ? pointer_down(mouse, mouse_.value_or(Vec2(-1)))
                                                              : open || item(menu) || (mouse_ && pick(*mouse_));
            if (taken && !std::ranges::contains(consumed_, control)) consumed_.push_back(control);
            return taken;
        }
        case repeat:
            if (!std::ranges::contains(consumed_, control)) return false;
            if (listening()) on_press(event);
            return true;
        case release:
            if (std::erase(consumed_, control) == 0) return false;
            std::erase_if(withheld_, [&](const InputEvent& earlier) { return earlier.control == control; });
            if (control == MouseButton::left) pointer_up(mouse, mouse_.value_or(Vec2(-1)));
            if (control == held_by_) held_ = Command::none;
            if (control.kind != Control::Kind::mouse_button && accepting_) {
                accepting_ = false;
                release_held(keys);
                repaint(focus);
            }
            return true;
        case axis:
            if (!std::ranges::contains(consumed_, control)) return listening() && on_stick(event);
            if (std::abs(event.value.x) < released_axis) std::erase(consumed_, control);
            return true;
        case character: {
            Item* field = listening() ? edited_field() : nullptr;
            if (!field) return false;
            std::string letter;
            append_utf8(letter, event.id);
            if (event.id >= ' ' && editor.replace(system_.world.get<TextField>(focus), letter)) edited(*field);
            return true;
        }
        case mouse_move: mouse_ = event.position; return keep_motion(event, pointer_move(mouse, event.position));
        case InputEvent::Kind::wheel: return listening() && pointer_is_free() && on_wheel(event.value.y);
        case touch_begin: return listening() && pointer_down(event.id, event.position);
        case touch_move: return pointer_move(event.id, event.position);
        case touch_end: return pointer_up(event.id, event.position);
        case focus_lost: modifiers_ = 0; [[fallthrough]];
        case gamepad_disconnected: cancel_all(); return false;
        default: return false;
    }
}

void Interaction::cancel_all() {
    for (const Grab& grab : grabs_) repaint(grab.target);
    repaint(focus);
    while (!sent_.empty()) release_held(sent_.back().holder);
    system_.thumbs.release_orphaned(true);
    grabs_.clear();
    consumed_.clear();
    withheld_.clear();
    emulated_press_taken_ = false;
    stop_binding();
    close_popup();
    held_ = stick_command_ = Command::none;
    stick_ = Vec2(0);
    scroll_stick_ = 0;
    accepting_ = false;
}

void Interaction::emit(Event::Kind kind, Entity entity) {
    repaint(entity);
    const bool again = !events_.empty() && events_.back().kind == kind && events_.back().node == entity;
    if (!again || kind != Event::Kind::changed) events_.push_back({kind, entity});
}

void Interaction::call_handler(Event event) {
    World& world = system_.world;
    const Entity node = event.node;
    world.send(event);
    if (event.kind == Event::Kind::clicked) {
        if (const auto* button = world.find<const Button>(node)) call(world, button->on_click);
    } else if (event.kind == Event::Kind::back) {
        if (const auto* owner = world.find<const Menu>(node)) call(world, owner->on_back);
    } else if (event.kind == Event::Kind::focused) {
        return;
    } else if (const auto* field = world.find<const TextField>(node)) {
        call(world, event.kind == Event::Kind::submitted ? field->on_submit : field->on_change, field->text);
    } else if (const auto* check = world.find<const CheckBox>(node)) {
        call(world, check->on_change, check->checked);
    } else if (const auto* slider = world.find<const Slider>(node)) {
        call(world, slider->on_change, slider->value);
    } else if (const auto* list = world.find<const DropDown>(node)) {
        call(world, list->on_change, list->selected);
    } else if (const auto* button = world.find<const KeyButton>(node)) {
        call(world, button->on_change);
    }
}

void Interaction::dispatch() {
    listened_frame_ = system_.telemetry.frame;
    if (system_.tree.size() == 0) return events_.clear();
    const float seconds = std::min(system_.world.resource<const Time>().raw_delta, 0.1F);
    repeat_held(seconds);
    if (Item* list = item(flung_); list && seconds > 0) {
        const bool held = std::ranges::contains(grabs_, flung_, &Grab::scroller);
        fling_speed_ = held ? std::lerp(fling_speed_, std::exchange(swiped_, 0) / seconds, 0.5F)
                            : fling_speed_ * std::exp(-fling_friction * seconds);
        if (!held && (std::abs(fling_speed_) < slowest_fling * list->unit || !scroll(*list, fling_speed_ * seconds)))
            flung_ = {};
    }
    if (editing_) {
        const bool showed = editor.caret_shows();
        editor.still_seconds = std::fmod(editor.still_seconds + seconds, 1.0F);
        if (showed != editor.caret_shows()) repaint(focus);
    }
    if (binding) binding_seconds_ += seconds;
    if (binding && binding_seconds_ > binding_timeout_seconds) stop_binding();
    due_.clear();
    due_.swap(events_);
    for (const Event event : due_) call_handler(event);
}

void Interaction::follow_menus() {
    Item* top = nullptr;
    for (const Entity entity : system_.menus) {
        Item* candidate = item(entity);
        if (candidate && candidate->usable() && (!top || drawn_later(*candidate, *top))) top = candidate;
    }
    const Entity found = top ? top->entity : Entity{};
    if (menu != found) {
        menu = found;
        close_popup();
        held_ = Command::none;
        if (!top) set_focus(nullptr);
        if (!top) hand_back_withheld();
    }
    if (!top) return;
    const Item* focused = item(focus);
    if (focused && (top->holds(focused) || drawn_later(*item(focus), *top))) return;
    Item* last = item(top->last_focus);
    if (last && last->usable() && top->holds(last)) return set_focus(last);
    set_focus(nullptr);
    // A menu with nothing to focus is searched again only when it has changed.
    if (top->root().painted) {
        if (searched_ == found) return;
        searched_ = found;
    }
    move_focus(Command::next);
}

void Interaction::settle() {
    const std::size_t player_events = events_.size();
    if (wanted_focus) {
        Item* wanted = item(*std::exchange(wanted_focus, std::nullopt));
        set_focus(wanted && wanted->interactive() ? wanted : nullptr);
    }
    if (const Item* focused = item(focus); focus && !(focused && focused->usable() && focused->interactive()))
        set_focus(nullptr);
    follow_menus();
    system_.thumbs.release_orphaned(static_cast<bool>(menu));
    // Only what the player does is an event.
    events_.resize(player_events);
    if (const Item* list = item(open); open && !(list && list->usable() && list->kind == Kind::drop_down))
        close_popup();
    if (const Item* button = item(binding); binding && !(button && button->usable())) stop_binding();
    if (Item* field = item(focus); field && editing_) {
        follow_caret(*field);
        system_.host.set_text_area(control_rect(*field, field->rect()));
    }
    system_.input.ui_wants_text = editing_;
    system_.input.ui_wants_pointer = static_cast<bool>(menu);

    // What is under a pointer that has not moved changes only when something is painted.
    const bool changed = std::ranges::any_of(system_.tree.roots, [](const Item* root) {
        return !root->painted && !root->box.hidden && !root->box.in_world;
    });
    const bool points = mouse_ && !open && pointer_is_free() && listening();
    const std::optional<Vec2> at = points ? mouse_ : std::nullopt;
    if (picked_at_ == at && !changed && !(hovered && !item(hovered))) return;
    picked_at_ = at;
    const Item* under = at ? pick(*at) : nullptr;
    const Entity now = under && under->usable() ? under->entity : Entity{};
    if (now == hovered) return;
    for (const Entity entity : {std::exchange(hovered, now), now}) {
        if (const Item* lit = item(entity); lit && lit->interactive()) repaint(entity);
    }
}

void Interaction::set_focus(Item* target) {
    const Entity entity = target ? target->entity : Entity{};
    if (entity == focus) return;
    repaint(std::exchange(focus, entity));
    editing_ = target && target->kind == Kind::text_field && !on_gamepad_;
    if (accepting_) {
        accepting_ = false;
        release_held(keys);
    }
    if (!target) return;
    if (editing_) editor = {.caret = target->value.bytes, .anchor = target->value.bytes};
    for (Item* above = target; above; above = above->parent) above->last_focus = entity;
    reveal(*target);
    emit(Event::Kind::focused, entity);
}

void Interaction::activate(Item& target) {
    World& world = system_.world;
    const Entity entity = target.entity;
    if (world.has<Button>(entity)) {
        emit(Event::Kind::clicked, entity);
    } else if (auto* check = world.find<CheckBox>(entity)) {
        check->checked = !check->checked;
        emit(Event::Kind::changed, entity);
    } else if (const auto* list = world.find<const DropDown>(entity); list && !target.options.empty()) {
        open = entity;
        light_option(list->selected);
        repaint(entity);
    } else if (world.has<KeyButton>(entity)) {
        binding_seconds_ = 0;
        binding_refused = false;
        binding = entity;
        system_.tree.mark_stale(target);
    } else if (target.kind == Kind::text_field && !editing_) {
        editing_ = true;
        editor = {.caret = target.value.bytes, .anchor = target.value.bytes};
        repaint(entity);
    }
}

void Interaction::hold(const Item& target, std::uint64_t holder) {
    const auto* button = system_.world.find<const Button>(target.entity);
    if (!button || !button->sends) return;
    sent_.push_back({holder, *button->sends});
    system_.input.deliver(InputEvent::press(*button->sends));
}

void Interaction::release_held(std::uint64_t holder) {
    const auto sent = std::ranges::find(sent_, holder, &Sent::holder);
    if (sent == sent_.end()) return;
    const Control control = sent->control;
    sent_.erase(sent);
    if (!std::ranges::contains(sent_, control, &Sent::control)) system_.input.deliver(InputEvent::release(control));
}

void Interaction::slide(Item& target, float value) {
    const auto* slider = system_.world.find<const Slider>(target.entity);
    if (!slider) return;
    if (slider->step > 0) value = slider->min + std::round((value - slider->min) / slider->step) * slider->step;
    value = std::fmin(std::fmax(value, std::min(slider->min, slider->max)), std::max(slider->min, slider->max));
    if (value == slider->value) return;
    system_.world.get<Slider>(target.entity).value = value;
    emit(Event::Kind::changed, target.entity);
}

void Interaction::choose(Item& target, int index) {
    auto* list = system_.world.find<DropDown>(target.entity);
    if (!list || index < 0 || index >= std::ssize(list->options)) return;
    if (list->selected != index) {
        list->selected = index;
        emit(Event::Kind::changed, target.entity);
    }
}

void Interaction::close_popup() {
    repaint(std::exchange(open, {}));
    popup_scroll = 0;
}

void Interaction::light_option(int index) {
    const Item& list = *item(open);
    const Popup popup(list, system_.safe_area);
    option = std::max(0, std::min(index, static_cast<int>(list.options.size()) - 1));
    const float top = popup.row_height * static_cast<float>(option) - popup_scroll;
    scroll_popup(top < 0 ? top : std::max(0.0F, top + popup.row_height - popup.rows.size().y));
}

void Interaction::scroll_popup(float by) {
    const Item& list = *item(open);
    const Popup popup(list, system_.safe_area);
    const float range = popup.row_height * static_cast<float>(list.options.size()) - popup.rows.size().y;
    popup_scroll = std::max(0.0F, std::min(popup_scroll + by, range));
}

bool Interaction::scroll(Item& list, float by) {
    const float from = std::min(list.scroll, list.scroll_range), to = std::clamp(from + by, 0.0F, list.scroll_range);
    if (to == from || !system_.world.has<Scroll>(list.entity)) return false;
    list.scroll = to;
    system_.world.get<Scroll>(list.entity).offset = to / list.unit;
    repaint(list.entity);
    return true;
}

void Interaction::reveal(Item& target) {
    if (!focus_shows_) return;
    for (Item* list = target.parent; list; list = list->parent) {
        if (list->scroll_range <= 0) continue;
        // Some of the neighbour shows too, and at the ends a heading or a footnote.
        const Rect window = list->rect(), wanted = target.rect();
        const float spare = std::clamp((window.size().y - wanted.size().y) / 2, 0.0F, 2 * wanted.size().y);
        const float above = wanted.min.y - spare - window.min.y, below = wanted.max.y + spare - window.max.y;
        scroll(*list, above < 0 ? above : std::max(below, 0.0F));
    }
}

void Interaction::follow_caret(const Item& field) {
    editor.keep_in_view(field.value, control_rect(field, field.rect()).size().x - field.pixels(2 * text_inset));
}

void Interaction::edited(Item& field) {
    system_.refresh(field);
    emit(Event::Kind::changed, field.entity);
}

}  // namespace tactus::ui::detail
