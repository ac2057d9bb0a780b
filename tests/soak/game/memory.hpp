#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "support/test_driver.hpp"

namespace tactus::tests {

/// Keeps the least memory in use in each quarter of a run. Caches rise and fall, but only a leak lifts their floor.
class MemoryWatch {
public:
    explicit MemoryWatch(const TestDriver& driver) : driver_(driver) {}

    void sample(std::size_t quarter);
    /// Prints the floors, and whether the last quarter's are those of the second. The first is for warming up.
    bool judge() const;

private:
    static constexpr std::size_t measures = 4;

    const TestDriver& driver_;
    std::array<std::array<std::optional<std::int64_t>, 4>, measures> floors_;
};

}  // namespace tactus::tests
