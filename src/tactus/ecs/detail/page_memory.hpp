#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

namespace tactus::detail {

/// Memory that the system may back with huge pages, if it is large enough for one. That makes it quicker both to
/// touch for the first time and to reach at random.
void* allocate_large(std::size_t bytes);
void free_large(void* memory, std::size_t bytes);

template <class T>
struct LargeAllocator {
    using value_type = T;
    static T* allocate(std::size_t count) { return static_cast<T*>(allocate_large(count * sizeof(T))); }
    static void deallocate(T* memory, std::size_t count) { free_large(memory, count * sizeof(T)); }
    friend bool operator==(LargeAllocator, LargeAllocator) = default;
};

/// The memory of pages. It is cut from large blocks, which lets the system back them with huge pages, and
/// a released page goes back to the system at once, which `free` does not promise.
class PageMemory {
public:
    static constexpr std::size_t alignment = 4096;

    PageMemory() = default;
    PageMemory(const PageMemory&) = delete;
    PageMemory& operator=(const PageMemory&) = delete;
    ~PageMemory();

    /// `bytes` is a multiple of `alignment`.
    std::byte* allocate(std::size_t bytes);
    void release(std::byte* page, std::size_t bytes);
    std::size_t bytes_in_use() const { return bytes_in_use_; }

private:
    std::vector<std::span<std::byte>> blocks_;
    /// By their size in bytes.
    std::map<std::size_t, std::vector<std::byte*>> released_;
    std::byte* next_ = nullptr;
    std::size_t left_ = 0, bytes_in_use_ = 0;
};

}  // namespace tactus::detail
