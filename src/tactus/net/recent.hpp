#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace tactus::net {

/// The last few values of a measurement.
template <class Value, std::size_t Size>
class Recent {
public:
    void add(Value value) { values_[count_++ % Size] = value; }
    std::size_t count() const { return count_; }

    /// The value that `share` of them do not exceed. It is zero while there are none.
    Value percentile(double share) const {
        if (count_ == 0) return {};
        std::array<Value, Size> copy = values_;
        const std::span held = std::span(copy).first(std::min(count_, Size));
        const auto place = held.begin() + std::lround(share * static_cast<double>(held.size() - 1));
        std::ranges::nth_element(held, place);
        return *place;
    }

private:
    std::array<Value, Size> values_{};
    std::size_t count_ = 0;
};

}  // namespace tactus::net
