#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace tactus {

/// A total that only grows. Any thread may add to it.
class Counter {
public:
    void add(std::uint64_t amount = 1) { value_.fetch_add(amount, std::memory_order_relaxed); }
    std::uint64_t value() const { return value_.load(std::memory_order_relaxed); }

private:
    std::atomic<std::uint64_t> value_{0};
};

/// The latest value of something. Any thread may set it.
class Gauge {
public:
    void set(double value) { value_.store(value, std::memory_order_relaxed); }
    double value() const { return value_.load(std::memory_order_relaxed); }

private:
    std::atomic<double> value_{0};
};

/// The spread of any number of values, in fixed memory. Any thread may add to it.
class Histogram {
public:
    /// Negative values count as zero, and NaN is dropped.
    void add(double value);

    std::uint64_t count() const { return count_; }
    double max() const { return max_; }
    /// The value that `share` of them do not exceed: within 0.4% for those from a millionth to 10^12. Zero if empty.
    double percentile(double share) const;

private:
    static constexpr int lowest_exponent = -20, octaves = 60, steps = 128;

    std::array<std::atomic<std::uint32_t>, std::size_t{octaves} * steps> buckets_{};
    std::atomic<std::uint64_t> count_{0};
    std::atomic<double> max_{0};
};

}  // namespace tactus
