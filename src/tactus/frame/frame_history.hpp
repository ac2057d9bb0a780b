#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <tactus/control/governor.hpp>

namespace tactus {

/// The service that remembers the latest frames, for the overlay and for tools. A frame arrives once its GPU times
/// are in, which is a few frames late.
class FrameHistory {
public:
    static constexpr std::size_t capacity = 1024;

    struct Frame {
        std::uint64_t number = 0;
        /// Work alone; start to start; and the time that the rate which was held allows.
        float cpu_ms = 0, gpu_ms = 0, interval_ms = 0, budget_ms = 0;
        bool late = false;
        /// By the governor's knob index. `control::not_run` for one that did not.
        std::array<std::int8_t, control::max_knobs> levels{};
    };

    std::size_t size() const { return frames_.size(); }
    /// Oldest first.
    const Frame& operator[](std::size_t index) const { return frames_[(oldest_ + index) % frames_.size()]; }
    /// The changes of level since the oldest frame, oldest first. `Governor::explain` puts each in words.
    std::vector<control::Decision> decisions(const control::Governor& governor) const;

    FrameHistory() { frames_.reserve(capacity); }
    void add(const Frame& frame);

private:
    std::vector<Frame> frames_;
    std::size_t oldest_ = 0;
};

}  // namespace tactus
