#include "support/allocations.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace {
thread_local std::size_t count_here = 0;
std::atomic<std::size_t> count_anywhere = 0;
}  // namespace

std::size_t tactus::tests::allocations_here() { return count_here; }
std::size_t tactus::tests::allocations_anywhere() { return count_anywhere; }

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's names are reserved ones
void* operator new(std::size_t size, std::align_val_t alignment) {
    ++count_here;
    ++count_anywhere;
    void* memory = nullptr;
    if (posix_memalign(&memory, std::max(sizeof memory, static_cast<std::size_t>(alignment)), size) != 0)
        throw std::bad_alloc();
    return memory;
}
void* operator new(std::size_t size) { return operator new(size, std::align_val_t{alignof(std::max_align_t)}); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { std::free(memory); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#endif
