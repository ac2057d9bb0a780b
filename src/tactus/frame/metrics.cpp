#include <algorithm>
#include <cmath>

#include <tactus/frame/metrics.hpp>

namespace tactus {

void Histogram::add(double value) {
    if (std::isnan(value)) return;
    // Bucket 0 holds what is too small to tell from zero.
    const double place = value > 0 ? (std::log2(value) - lowest_exponent) * steps : 0;
    ++buckets_[static_cast<std::size_t>(std::clamp(place, 0.0, static_cast<double>(buckets_.size() - 1)))];
    ++count_;
    for (double highest = max_; value > highest && !max_.compare_exchange_weak(highest, value);) {
    }
}

double Histogram::percentile(double share) const {
    const double wanted = std::max(1.0, std::ceil(share * static_cast<double>(count_)));
    std::uint64_t seen = 0;
    for (std::size_t i = 0; i < buckets_.size(); ++i) {
        seen += buckets_[i];
        if (static_cast<double>(seen) < wanted) continue;
        return i == 0 ? 0 : std::min(max(), std::exp2((static_cast<double>(i) + 0.5) / steps + lowest_exponent));
    }
    return max();
}

}  // namespace tactus
