#include <algorithm>

#include <tactus/input/input.hpp>
#include <tactus/ui/detail/prompts.hpp>
#include <tactus/ui/widgets.hpp>

namespace tactus::ui::detail {
namespace {

std::string name_of_control(const World& world, const Input& input, std::string_view action,
                            std::optional<int> player) {
    if ((player ? input.device_of(*player) : input.last_device()) != InputDevice::touch)
        return input.prompt(action, player);
    std::string name(action);
    world.each([&](const TouchButton& button) {
        if (button.action == action) name = button.text;
    });
    return name;
}

}  // namespace

void fill_prompt(const World& world, std::string_view text, std::optional<int> player, std::string& filled) {
    const Input& input = world.resource<Input>();
    filled.clear();
    for (std::size_t close = 0; (close = text.find('}')) != std::string_view::npos; text.remove_prefix(close + 1)) {
        const std::size_t open = text.rfind('{', close);
        const std::string_view action = open < close ? text.substr(open + 1, close - open - 1) : "";
        if (input.bindings().has(action) || (action.starts_with('-') && input.bindings().has(action.substr(1)))) {
            filled += text.substr(0, open);
            filled += name_of_control(world, input, action, player);
        } else {
            filled += text.substr(0, close + 1);
        }
    }
    filled += text;
}

}  // namespace tactus::ui::detail
