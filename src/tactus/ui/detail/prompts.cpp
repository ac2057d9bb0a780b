#include <tactus/ui/detail/system.hpp>

namespace tactus::ui::detail {
namespace {

std::string name_of_control(const System& system, std::string_view action, std::string_view bound_action,
                            std::optional<int> player) {
    const Input& input = system.input;
    if (input.device_of(player) != InputDevice::touch) {
        const std::string us_label = input.prompt(action, player);
        for (const Binding& binding : input.bindings().of(bound_action)) {
            if (binding.control.label() == us_label) return label_of(system, binding.control);
        }
        return "";
    }
    std::string name(action);
    std::as_const(system.world).each([&](const TouchButton& button) {
        if (button.action == action) name = button.text;
    });
    return name;
}

}  // namespace

std::string label_of(const System& system, Control control) {
    if (control.kind == Control::Kind::key) control = system.host.by_letter(static_cast<Key>(control.code));
    return control.label();
}

void fill_prompt(const System& system, std::string_view text, std::optional<int> player, std::string& filled) {
    const auto& bindings = system.input.bindings();
    filled.clear();
    for (std::size_t close = 0; (close = text.find('}')) != std::string_view::npos; text.remove_prefix(close + 1)) {
        const std::size_t open = text.rfind('{', close);
        const std::string_view action = open < close ? text.substr(open + 1, close - open - 1) : "";
        const std::string_view bound_action = action.substr(action.starts_with('-') && !bindings.has(action) ? 1 : 0);
        if (bindings.has(bound_action)) {
            filled += text.substr(0, open);
            filled += name_of_control(system, action, bound_action, player);
        } else {
            filled += text.substr(0, close + 1);
        }
    }
    filled += text;
}

}  // namespace tactus::ui::detail
