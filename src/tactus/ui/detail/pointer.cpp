// The mouse and fingers.
#include <algorithm>
#include <cmath>
#include <ranges>

#include <tactus/ui/detail/parts.hpp>
#include <tactus/ui/detail/system.hpp>

namespace tactus::ui::detail {
namespace {

Item* pick_in(Item& item, Vec2 origin, Vec2 pixel, bool by_finger) {
    if (item.box.hidden || item.opacity <= 0 || (item.touch_control() && !by_finger)) return nullptr;
    const Rect rect = item.rect_from(origin);
    const bool inside = rect.contains(pixel);
    // What is in a widget, such as a button's icon, is part of it.
    if (inside && item.interactive()) return &item;
    if (item.clips && !inside) return nullptr;
    for (Item* child : item.children | std::views::reverse) {
        if (Item* found = pick_in(*child, item.origin_in(rect), pixel, by_finger)) return found;
    }
    return inside && item.solid ? &item : nullptr;
}

Item* list_around(Item* item) {
    while (item && item->scroll_range <= 0) item = item->parent;
    return item;
}

}  // namespace

bool Interaction::pointer_is_free() const { return !system_.input.mode.relative_mouse || menu; }

Item* Interaction::pick(Vec2 pixel) const {
    Item* modal = item(menu);
    // A click that hides the touch controls is not for them.
    const bool by_finger = system_.input.last_device() == InputDevice::touch;
    for (Item* root : system_.tree.roots | std::views::reverse) {
        Item* found = root->box.in_world ? nullptr : pick_in(*root, Vec2(0), pixel, by_finger);
        if (root->holds(modal)) return modal->holds(found) ? found : nullptr;
        if (found) return found;
    }
    return nullptr;
}

int Interaction::option_at(Vec2 at) const {
    const Item* list = item(open);
    if (!list) return -1;
    const Popup popup(*list, system_.safe_area);
    return popup.rows.contains(at) ? static_cast<int>((at.y - popup.rows.min.y + popup_scroll) / popup.row_height) : -1;
}

bool Interaction::pointer_down(std::uint64_t pointer, Vec2 at) {
    using enum Grab::Mode;
    pointer_up(pointer, Vec2(-1));
    Grab grab{.pointer = pointer, .start = at, .last = at};
    on_gamepad_ = false;
    if (focus_shows_) {
        focus_shows_ = false;
        repaint(focus);
    }
    // A touch that stops a moving list presses nothing.
    constexpr float moving_pixels_a_second = 200;
    const bool stopping = flung_ && std::abs(fling_speed_) > moving_pixels_a_second;
    fling_speed_ = 0;
    flung_ = {};
    if (const Item* list = item(open)) {
        if (Popup(*list, system_.safe_area).rect.contains(at)) {
            grab.mode = popup;
        } else {
            close_popup();
        }
        grabs_.push_back(grab);
        return true;
    }

    Item* hit = pick(at);
    const bool widget = hit && hit->interactive() && hit->usable() && !stopping;
    const Item* modal = item(menu);
    // Outside a menu only a field keeps the focus, or Space would press the last button instead of jumping.
    if (widget && (hit->kind == Kind::text_field || (modal && modal->holds(hit)))) {
        set_focus(hit);
    } else if (!modal) {
        set_focus(nullptr);
    }
    if (!hit && !modal) return false;
    if (widget && hit->touch_control()) {
        system_.thumbs.land(pointer, *hit, at);
        grabs_.push_back(grab);
        return true;
    }

    if (Item* list = list_around(hit); list && list->usable()) {
        grab.scroller = list->entity;
        const Rect bar = scroll_thumb(*list, list->rect());
        if (pointer == mouse && hit == list && at.x >= bar.min.x - list->pixels(6)) {
            grab.mode = thumb;
            if (at.y < bar.min.y || at.y > bar.max.y)
                this->scroll(*list, (at.y - bar.centre().y) * (list->size.y + list->scroll_range) / list->size.y);
        }
    }
    if (widget) {
        grab.target = hit->entity;
        grab.mode = press;
        hold(*hit, pointer);
        repaint(hit->entity);
        const bool drags = hit->kind == Kind::slider || hit->kind == Kind::text_field;
        // A finger in a list may be about to scroll it.
        if (drags && (pointer == mouse || !grab.scroller) && control_rect(*hit, hit->rect()).contains(at)) {
            grab.mode = Grab::Mode::drag;
            this->drag(*hit, at, true);
        }
    }
    grabs_.push_back(grab);
    return true;
}

void Interaction::drag(Item& target, Vec2 at, bool starting) {
    if (const auto* slider = system_.world.find<const Slider>(target.entity)) {
        const Rect track = slider_track(target, target.rect());
        slide(target, std::lerp(slider->min, slider->max, (at.x - track.min.x) / track.size().x));
    } else if (target.kind == Kind::text_field && focus == target.entity) {
        activate(target);
        const float left = control_rect(target, target.rect()).min.x + target.pixels(text_inset) - editor.shift;
        editor.move_to(target.value.byte_at(at.x - left), !starting || shift_held());
        repaint(focus);
    }
}

bool Interaction::pointer_move(std::uint64_t pointer, Vec2 at) {
    using enum Grab::Mode;
    if (const int index = option_at(at); index >= 0 && pointer == mouse) option = index;
    const auto grab = std::ranges::find(grabs_, pointer, &Grab::pointer);
    if (grab == grabs_.end()) return false;
    system_.thumbs.move(pointer, at, system_.host.display_scale());
    const float moved = at.y - std::exchange(grab->last, at).y;
    Item *target = item(grab->target), *list = item(grab->scroller);
    const Vec2 travel = glm::abs(at - grab->start);
    const float slop = 8 * system_.pixels_per_unit();
    if (pointer != mouse && grab->mode == popup && item(open)) {
        scroll_popup(-moved);
    } else if (pointer != mouse && list && grab->mode <= press && std::max(travel.x, travel.y) > slop) {
        const bool slides = target && target->kind == Kind::slider && travel.x > travel.y;
        grab->mode = slides ? Grab::Mode::drag : Grab::Mode::scroll;
        release_held(pointer);
        repaint(grab->target);
    }
    if (grab->mode == Grab::Mode::drag && target && target->usable()) this->drag(*target, at, false);
    if (grab->mode == Grab::Mode::scroll && list) {
        this->scroll(*list, -moved);
        swiped_ = std::exchange(flung_, list->entity) == list->entity ? swiped_ - moved : -moved;
    }
    if (grab->mode == thumb && list && list->size.y > 0)
        this->scroll(*list, moved * (list->size.y + list->scroll_range) / list->size.y);
    return true;
}

bool Interaction::pointer_up(std::uint64_t pointer, Vec2 at) {
    const auto found = std::ranges::find(grabs_, pointer, &Grab::pointer);
    if (found == grabs_.end()) return false;
    const Grab grab = *found;
    grabs_.erase(found);
    system_.thumbs.lift(pointer);
    release_held(pointer);
    repaint(grab.target);
    Item* target = item(grab.target);
    if (grab.mode == Grab::Mode::popup) {
        const bool swiped = pointer != mouse && std::abs(at.y - grab.start.y) > 8 * system_.pixels_per_unit();
        if (option_at(at) < 0 || swiped) return true;
        choose(*item(open), option_at(at));
        close_popup();
    } else if (grab.mode == Grab::Mode::press && target && target->usable() && pick(at) == target) {
        if (control_rect(*target, target->rect()).contains(at)) drag(*target, at, true);
        if (target->kind != Kind::text_field || focus == target->entity) activate(*target);
    }
    return true;
}

/// The game keeps track of the pointer, but must not turn its camera as that drags a slider or crosses a menu.
bool Interaction::keep_motion(InputEvent move, bool dragging) {
    if (!dragging && !(item(menu) && listening())) return false;
    move.value = Vec2(0);
    system_.input.deliver(move);
    return true;
}

/// The finger's own events work the widgets, so these only share their fate. They may come before those or after.
bool Interaction::on_emulated_mouse(const InputEvent& event) {
    if (event.kind == InputEvent::Kind::release) return std::exchange(emulated_press_taken_, false);
    if (event.kind == InputEvent::Kind::press) {
        emulated_press_taken_ = listening() && (!grabs_.empty() || open || item(menu) || pick(emulated_mouse_));
        return emulated_press_taken_;
    }
    emulated_mouse_ = event.position;
    return keep_motion(event, emulated_press_taken_ || (!system_.thumbs.empty() && pick(emulated_mouse_)));
}

bool Interaction::on_wheel(float notches) {
    constexpr float units_a_notch = 48;
    if (const Item* list = item(open)) {
        scroll_popup(-notches * list->pixels(units_a_notch));
        if (mouse_) pointer_move(mouse, *mouse_);
        return true;
    }
    Item* hit = mouse_ ? pick(*mouse_) : nullptr;
    Item* list = list_around(hit);
    while (list && !scroll(*list, -notches * list->pixels(units_a_notch))) list = list_around(list->parent);
    return hit || item(menu);
}

}  // namespace tactus::ui::detail
