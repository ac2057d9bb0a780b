#include <memory>

#include <windows.h>

#include <tactus/os/memory.hpp>

namespace tactus::os {

// Large pages need a privilege that players do not have.
void ask_for_huge_pages(std::span<std::byte> /*memory*/) {}

void discard_pages(std::span<std::byte> memory) {
    constexpr std::size_t page = 4096;
    void* start = memory.data();
    std::size_t size = memory.size();
    if (std::align(page, page, start, size)) VirtualAlloc(start, size - size % page, MEM_RESET, PAGE_READWRITE);
}

}  // namespace tactus::os
