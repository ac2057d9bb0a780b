#pragma once

#include <span>

#include <tactus/ui/detail/unicode.hpp>

namespace tactus::ui::detail {

/// Sets the embedding levels by Unicode's bidirectional algorithm, and returns whether the paragraph runs from right
/// to left.
bool resolve_levels(std::span<Letter> paragraph);

}  // namespace tactus::ui::detail
