#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <tactus/ecs/world.hpp>

namespace tactus::ui::detail {

/// Writes `text` to `filled`, with a control in place of each `{action}`, as for a Prompt.
void fill_prompt(const World& world, std::string_view text, std::optional<int> player, std::string& filled);

}  // namespace tactus::ui::detail
