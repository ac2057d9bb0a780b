#pragma once

#include <array>

#include <tactus/control/detail/cost_filter.hpp>

namespace tactus::control::detail {

/// Finds a cost that alternates between heavy and light frames for no stated reason, as one with a fixed tick in it
/// does above the tick rate. Levels must fit the heavy frames, so the filter is given only those.
class Alternation {
public:
    enum class Frame { heavy, light, first_detected };

    /// Comes before the filter's `observe`. On detection it moves the filter to the heavy frames' cost.
    Frame classify(CostFilter& filter, const CostFilter::Point& point, double ms, double estimated_ms);

private:
    bool detect(CostFilter& filter, const CostFilter::Point& point);

    /// Logarithms of the latest times, all at about one operating point.
    std::array<double, tuning::alternation::window_frames> window_{};
    int count_ = 0;
    CostFilter::Point point_;
    /// The logarithm of heavy over light, or zero while frames do not alternate.
    double gap_ = 0;
    bool was_light_ = false;
    int run_ = 0;
};

}  // namespace tactus::control::detail
