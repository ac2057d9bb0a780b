#pragma once

#include <cstddef>

namespace tactus::tests {

/// How often `operator new` has been called, by this thread and by all. A test links `allocation_counter` for these.
std::size_t allocations_here();
std::size_t allocations_anywhere();

/// The sanitizers bring allocators of their own, and nothing is counted.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool allocations_are_counted = false;
#else
inline constexpr bool allocations_are_counted = true;
#endif

}  // namespace tactus::tests
