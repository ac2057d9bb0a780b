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

namespace {
#ifdef _WIN32
void* allocate_aligned(std::size_t size, std::size_t alignment) { return _aligned_malloc(size, alignment); }
void free_aligned(void* memory) { _aligned_free(memory); }
#else
void* allocate_aligned(std::size_t size, std::size_t alignment) {
    void* memory = nullptr;
    return posix_memalign(&memory, std::max(sizeof memory, alignment), size) == 0 ? memory : nullptr;
}
void free_aligned(void* memory) { std::free(memory); }
#endif

void* counted(void* memory) {
    ++count_here;
    ++count_anywhere;
    if (!memory) throw std::bad_alloc();
    return memory;
}
}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's names are reserved ones
void* operator new(std::size_t size, std::align_val_t alignment) {
    return counted(allocate_aligned(size, static_cast<std::size_t>(alignment)));
}
void* operator new(std::size_t size) { return counted(std::malloc(std::max<std::size_t>(size, 1))); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { free_aligned(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { free_aligned(memory); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#endif
