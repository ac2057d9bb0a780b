#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <tactus/input/controls.hpp>

namespace tactus::ui::detail {

struct System;

/// With a letter key named as on the player's keyboard.
std::string label_of(const System& system, Control control);

/// Writes `text` to `filled`, with a control in place of each `{action}`, as for a Prompt.
void fill_prompt(const System& system, std::string_view text, std::optional<int> player, std::string& filled);

}  // namespace tactus::ui::detail
