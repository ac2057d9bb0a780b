#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>

#include <tactus/core/clock.hpp>

namespace tactus::gpu {

/// What one frame may still spend on uploads that can wait. Bytes stand for the GPU's time, and the time is the CPU's,
/// counted from the first piece. That piece always fits, so an upload ends however slow the machine is.
class UploadBudget {
public:
    /// Without a limit.
    UploadBudget() = default;
    UploadBudget(std::uint64_t bytes, Duration time) : bytes_(std::max<std::uint64_t>(bytes, 1)), time_(time) {}

    bool is_limited() const { return time_.has_value(); }
    /// How many bytes to send before asking again, or 0 if it is spent.
    std::uint64_t next_piece() {
        constexpr std::uint64_t piece_bytes = 256U << 10;
        if (!time_) return piece_bytes;
        const auto now = std::chrono::steady_clock::now();
        if (!start_) start_ = now;
        return has_sent_ && now - *start_ > *time_ ? 0 : std::min(bytes_, piece_bytes);
    }
    void spend(std::uint64_t bytes) {
        bytes_ -= std::min(bytes_, bytes);
        has_sent_ = true;
    }

private:
    std::uint64_t bytes_ = 0;
    bool has_sent_ = false;
    std::optional<Duration> time_;
    std::optional<std::chrono::steady_clock::time_point> start_;
};

}  // namespace tactus::gpu
