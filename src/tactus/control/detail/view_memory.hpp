#pragma once

#include <vector>

#include <tactus/control/detail/cost_filter.hpp>

namespace tactus::control::detail {

/// Remembers what a knob cost in the views that the camera has cut away from. A workload explains only part of a
/// view's cost, but it also identifies the view, so the rest need not be learnt again on coming back.
class ViewMemory {
public:
    /// Comes before the filter's `observe`. At a cut it stores the old view, and moves the filter to the new one.
    void follow(CostFilter& filter, const CostFilter::Point& point);
    /// Multiplies every remembered cost by `exp(log_factor)`.
    void shift(double log_factor);
    /// Comes after the filter's `publish`.
    void publish(const CostFilter& filter, Curve& curve) const;

private:
    struct View {
        CostFilter::Point point;
        double ms = 0;
    };

    /// The most recently left is last.
    std::vector<View> views_;
    CostFilter::Point last_;
    int frames_in_view_ = 0;
};

}  // namespace tactus::control::detail
