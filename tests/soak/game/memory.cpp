#include "memory.hpp"

#include <algorithm>
#include <cstdio>
#include <fstream>

#include <malloc.h>
#include <unistd.h>

#include <tactus/core/error.hpp>

// NOLINTNEXTLINE(readability-identifier-naming): the sanitizers' own, and null without them
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

namespace tactus::tests {
namespace {

std::int64_t heap_bytes() {
    if (__sanitizer_get_current_allocated_bytes) return __sanitizer_get_current_allocated_bytes();
#if __GLIBC_PREREQ(2, 33)
    const auto heap = mallinfo2();
#else
    const auto heap = mallinfo();
#endif
    return static_cast<std::int64_t>(heap.uordblks) + heap.hblkhd;
}

std::int64_t resident_bytes() {
    // A sanitizer holds on to what is freed.
    if (__sanitizer_get_current_allocated_bytes) return 0;
    std::int64_t all_pages = 0, resident_pages = 0;
    std::ifstream("/proc/self/statm") >> all_pages >> resident_pages;
    return resident_pages * sysconf(_SC_PAGESIZE);
}

}  // namespace

void MemoryWatch::sample(std::size_t quarter) {
    const std::array<std::int64_t, measures> now{heap_bytes(), resident_bytes(), driver_.memory_bytes, driver_.objects};
    for (std::size_t measure = 0; measure < measures; ++measure) {
        std::optional<std::int64_t>& floor = floors_[measure][quarter];
        floor = std::min(floor.value_or(now[measure]), now[measure]);
    }
}

bool MemoryWatch::judge() const {
    struct Limit {
        const char* name;
        std::int64_t growth;
    };
    // Over the half million frames that a full run compares, the heap's is half a byte a frame.
    constexpr std::array<Limit, measures> limits{
        {{"heap bytes", 256 << 10}, {"resident bytes", 16 << 20}, {"GPU bytes", 0}, {"GPU objects", 0}}};
    bool flat = true;
    for (std::size_t measure = 0; measure < measures; ++measure) {
        const auto& floors = floors_[measure];
        const std::int64_t growth = floors[3].value() - floors[1].value();
        flat = flat && growth <= limits[measure].growth;
        std::puts(text("{} {}: {:+} (least in each quarter: {}, {}, {}, {})", limits[measure].name,
                       growth <= limits[measure].growth ? "are flat" : "grow", growth, *floors[0], *floors[1],
                       *floors[2], *floors[3])
                      .c_str());
    }
    return flat;
}

}  // namespace tactus::tests
