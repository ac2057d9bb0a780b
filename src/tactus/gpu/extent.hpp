#pragma once

#include <cstdint>

namespace tactus {

/// A size in pixels.
struct Extent {
    std::uint32_t width = 0, height = 0;

    bool empty() const { return width == 0 || height == 0; }
    /// Each side is rounded up.
    Extent divided_by(std::uint32_t by) const {
        return {width / by + (width % by != 0), height / by + (height % by != 0)};
    }
    Extent rounded_up_to(std::uint32_t step) const {
        return {(width + step - 1) / step * step, (height + step - 1) / step * step};
    }
    friend bool operator==(const Extent&, const Extent&) = default;
};

}  // namespace tactus
