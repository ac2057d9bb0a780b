#pragma once

#include <cstdint>

namespace tactus {

/// A size in pixels.
struct Extent {
    std::uint32_t width = 0, height = 0;

    bool empty() const { return width == 0 || height == 0; }
    friend bool operator==(const Extent&, const Extent&) = default;
};

}  // namespace tactus
