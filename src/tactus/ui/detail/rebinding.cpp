// A KeyButton that waits for a key.
#include <algorithm>
#include <cmath>

#include <tactus/ui/detail/system.hpp>

namespace tactus::ui::detail {
namespace {

/// Whatever else had the control gets the one that it displaces, so that no key does two things.
void assign_control(Input& input, const KeyButton& button, Control control) {
    const Bindings before = input.bindings();
    const std::span<const Binding> own = before.of(button.action);
    for (const Bindings::Action& action : before.actions()) {
        std::vector<Binding> bindings = action.bindings;
        if (button.index >= own.size()) {
            std::erase_if(bindings, [&](const Binding& binding) { return binding.control == control; });
            if (action.name == button.action) bindings.emplace_back(control);
        } else {
            for (Binding& binding : bindings) {
                if (binding.control == control) binding.control = own[button.index].control;
            }
            if (action.name == button.action) bindings[button.index].control = control;
        }
        input.bind(action.name, std::move(bindings));
    }
}

/// With the game's other keys the modifiers would close the tab or leave the page, which a page cannot prevent.
bool is_for_browser(Control control) {
    constexpr Control kept[] = {Key::left_control, Key::right_control, Key::left_super,
                                Key::right_super,  Key::left_alt,      Key::right_alt,
                                Key::f5,           Key::f11,           Key::f12};
    return std::ranges::contains(kept, control);
}

}  // namespace

bool Interaction::cancels_binding(Control control) const {
    if (control == MouseButton::left) {
        constexpr float double_click_seconds = 0.5F;
        const Item* under = mouse_ ? pick(*mouse_) : nullptr;
        return binding_seconds_ < double_click_seconds || !under || under->entity != binding;
    }
    // The overlay's key would never reach the action.
    const std::optional<Key> reserved = system_.settings.overlay_key;
    return control == Key::escape || control == GamepadButton::start || (reserved && control == *reserved);
}

void Interaction::stop_binding() {
    if (Item* button = item(binding)) system_.tree.mark_stale(*button);
    binding = {};
}

bool Interaction::rebind(const InputEvent& event) {
    const auto* button = system_.world.find<const KeyButton>(binding);
    if (!button || event.kind == InputEvent::Kind::touch_begin) {
        stop_binding();
        return button != nullptr;
    }
    const std::span<const Binding> own = system_.input.bindings().of(button->action);
    const Control* old = button->index < own.size() ? &own[button->index].control : nullptr;
    Control control = event.control;
    control.gamepad = any_gamepad;
    const bool wants_stick = old && old->is_stick();
    const bool pushed = event.kind == InputEvent::Kind::axis && std::abs(event.value.x) > 0.6F;
    if (event.kind != InputEvent::Kind::press && !(pushed && control.is_stick() == wants_stick)) return false;

    consumed_.push_back(event.control);
    if (!cancels_binding(control) && control.is_stick() == wants_stick &&
        (!old || old->on_gamepad() == control.on_gamepad())) {
        if (is_for_browser(control) && system_.host.in_browser()) {
            binding_refused = true;
            binding_seconds_ = 0;
            if (Item* waiting = item(binding)) system_.tree.mark_stale(*waiting);
            return true;
        }
        if (old) control.gamepad = old->gamepad;
        assign_control(system_.input, *button, control);
        emit(Event::Kind::changed, binding);
    }
    stop_binding();
    return true;
}

}  // namespace tactus::ui::detail
