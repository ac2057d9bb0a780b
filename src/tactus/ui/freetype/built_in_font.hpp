#pragma once

#include <string_view>

namespace tactus::ui {

/// The bytes of the font's file, for a tool that draws its own text.
std::string_view built_in_font(bool bold);

}  // namespace tactus::ui
