#pragma once

#include <deque>

namespace tactus::control::detail {

/// How long the work of the last few seconds' frames took. The floors would have taken no longer.
class RecentWork {
public:
    /// `work_ms` is infinite for a frame of which a part was not timed.
    void add(double work_ms, double seconds);
    /// The time that this share of those frames exceeded. The few longest never count, so it is 0 at first.
    double quantile_ms(double risk) const;

private:
    struct Frame {
        double work_ms, seconds;
    };

    double seconds_ = 0;
    std::deque<Frame> frames_;
};

}  // namespace tactus::control::detail
