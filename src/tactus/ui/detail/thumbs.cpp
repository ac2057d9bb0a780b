#include <algorithm>

#include <tactus/ui/detail/thumbs.hpp>
#include <tactus/ui/widgets.hpp>

namespace tactus::ui::detail {

const Thumbs::Thumb* Thumbs::on(Entity control) const {
    const auto found = std::ranges::find(thumbs_, control, &Thumb::control);
    return found == thumbs_.end() ? nullptr : &*found;
}

void Thumbs::land(std::uint64_t finger, Item& control, Vec2 at) {
    // A second finger on a stick or a drag is more likely the palm.
    if (control.kind != Kind::touch_button && on(control.entity)) return;
    const auto index = [&](const std::string& action) {
        return action.empty() ? std::nullopt : std::optional(input_.bindings().index_of(action));
    };
    Thumb thumb{finger, control.entity, at, at};
    if (const auto* stick = world_.find<TouchStick>(control.entity)) {
        thumb.actions = {index(stick->x_action), index(stick->y_action)};
        thumb.value = Vec2(0);
    } else if (const auto* button = world_.find<TouchButton>(control.entity)) {
        thumb.actions[0] = index(button->action);
    } else if (const auto* drag = world_.find<TouchDrag>(control.entity)) {
        thumb.actions[0] = index(drag->action);
    }
    drive_actions_of(thumbs_.emplace_back(thumb));
    tree_.mark_for_paint(&control);
}

void Thumbs::move(std::uint64_t finger, Vec2 at, float display_scale) {
    const auto thumb = std::ranges::find(thumbs_, finger, &Thumb::finger);
    Item* control = thumb == thumbs_.end() ? nullptr : tree_.find(thumb->control);
    if (!control) return;
    const Vec2 moved = at - thumb->at;
    thumb->at = at;
    if (const auto* drag = world_.find<TouchDrag>(thumb->control))
        input_.deliver(InputEvent::mouse_move(input_.mouse_position(), moved * drag->sensitivity / display_scale));
    const auto* stick = world_.find<TouchStick>(thumb->control);
    if (!stick) return;
    const float radius = std::max(1.0F, control->pixels(stick->radius)), travel = glm::distance(at, thumb->centre);
    const Vec2 direction = travel > 0 ? (at - thumb->centre) / travel : Vec2(0);
    // The stick trails a finger that overshoots, so that turning back takes effect at once.
    if (travel > radius) thumb->centre = at - direction * radius;
    constexpr float dead_zone = 0.1F;
    thumb->value = direction * Vec2(1, -1) * std::clamp((travel / radius - dead_zone) / (1 - dead_zone), 0.0F, 1.0F);
    drive_actions_of(*thumb);
    tree_.mark_for_paint(control);
}

void Thumbs::lift(std::uint64_t finger) {
    const auto found = std::ranges::find(thumbs_, finger, &Thumb::finger);
    if (found == thumbs_.end()) return;
    const Thumb lifted = *found;
    thumbs_.erase(found);
    drive_actions_of(lifted);
    tree_.mark_for_paint(tree_.find(lifted.control));
}

void Thumbs::release_orphaned(bool all) {
    for (std::size_t i = thumbs_.size(); i-- > 0;) {
        const Item* control = tree_.find(thumbs_[i].control);
        if (all || !control || !control->usable()) lift(thumbs_[i].finger);
    }
}

void Thumbs::drive_actions_of(const Thumb& thumb) {
    for (const std::optional<std::size_t> action : thumb.actions) {
        if (!action) continue;
        float sum = 0;
        for (const Thumb& other : thumbs_)
            sum += (other.actions[0] == action ? other.value.x : 0) + (other.actions[1] == action ? other.value.y : 0);
        input_.drive(input_.bindings().actions()[*action].name, sum);
    }
}

}  // namespace tactus::ui::detail
