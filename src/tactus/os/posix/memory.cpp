#include <memory>

#include <sys/mman.h>
#include <unistd.h>

#include <tactus/os/memory.hpp>

namespace tactus::os {

#ifdef __linux__

namespace {

void advise(std::span<std::byte> memory, int advice) {
    const auto page = static_cast<std::size_t>(getpagesize());
    void* start = memory.data();
    std::size_t size = memory.size();
    if (std::align(page, page, start, size)) madvise(start, size - size % page, advice);
}

}  // namespace

void ask_for_huge_pages(std::span<std::byte> memory) { advise(memory, MADV_HUGEPAGE); }
void discard_pages(std::span<std::byte> memory) { advise(memory, MADV_DONTNEED); }

#else

void ask_for_huge_pages(std::span<std::byte> /*memory*/) {}
void discard_pages(std::span<std::byte> /*memory*/) {}

#endif

}  // namespace tactus::os
