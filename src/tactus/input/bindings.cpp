#include <algorithm>
#include <cmath>

#include <tactus/input/bindings.hpp>

namespace tactus {

void Bindings::bind(std::string_view action, std::vector<Binding> bindings) {
    for (const Binding& binding : bindings) {
        if (!binding.control.valid() || !std::isfinite(binding.scale)) {
            misuse("the action '{}' needs real controls, gamepads below {} and finite scales", action, max_gamepads);
        }
    }
    const auto found = std::ranges::find(actions_, action, &Action::name);
    if (found == actions_.end()) {
        actions_.push_back({std::string(action), std::move(bindings)});
    } else {
        found->bindings = std::move(bindings);
    }
}

bool Bindings::has(std::string_view action) const { return std::ranges::contains(actions_, action, &Action::name); }

std::size_t Bindings::index_of(std::string_view action) const {
    const auto found = std::ranges::find(actions_, action, &Action::name);
    if (found == actions_.end()) misuse("there is no action called '{}'; declare it with bind", action);
    return static_cast<std::size_t>(found - actions_.begin());
}

}  // namespace tactus
