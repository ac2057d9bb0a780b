#pragma once

#include <cstddef>
#include <span>

/// Advice about memory that the caller owns. It goes for the system's pages that lie wholly inside.
namespace tactus::os {

/// Huge pages are quicker both to touch for the first time and to reach at random.
void ask_for_huge_pages(std::span<std::byte> memory);

/// The system may take the pages back, and their content is lost. They can be written again at any time.
void discard_pages(std::span<std::byte> memory);

}  // namespace tactus::os
