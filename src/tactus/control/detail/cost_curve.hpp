#pragma once

#include <array>

#include <tactus/control/detail/menu.hpp>
#include <tactus/control/detail/tuning.hpp>

namespace tactus::control::detail {

/// The parts of a level's cost on one processor: its overhead, and its cost for a unit of each workload.
enum Term { fixed_term, first_term, second_term };
inline constexpr int term_count = 3;
using Terms = std::array<double, term_count>;

/// What has been learnt of one knob on one processor: `fixed + first * w1^exponent + second * w2^exponent`.
struct Curve {
    /// A workload that was measured before a cut, and how many times the curve's value it cost.
    struct View {
        Workload workload;
        double ratio = 1;
    };

    std::array<Terms, max_levels> levels{};
    double exponent = 1;
    /// How much costlier, for each e-fold, work beyond `measured` may turn out than the curve says.
    double caution = 0;
    /// The workload of the last measurement.
    Workload measured;
    std::array<View, tuning::workload::remembered_views> views{};
    int view_count = 0;

    /// The remembered view that a cut to `workload` has returned to, or null.
    const View* view_of(const Workload& workload) const noexcept;
};

using Curves = std::array<Curve, processors>;

/// The largest relative difference between two workloads' parts. Differences far below `scale` are small.
double difference(const Workload& a, const Workload& b, const Workload& scale = {0, 0}) noexcept;
Workload larger(const Workload& a, const Workload& b) noexcept;

/// Prices all of a knob's levels at one workload. GPU times are at the highest clock.
class Prices {
public:
    /// Of a knob that does not run.
    Prices() = default;
    /// The knob and the curves must outlive it. `runs` multiplies every time.
    Prices(const Knob& knob, const Curves& curves, const Workload& workload, double runs = 1) noexcept;

    /// The expected time on each processor, where `factor` is the level's of the knob that scales this one.
    Usage expected(int level, double factor) const noexcept;
    /// The price to plan with, which is a little higher for work that is new.
    Option option(int level, bool shared_cores) const noexcept;

private:
    using Amounts = std::array<Terms, processors>;

    Option split(int level, const Amounts& amounts) const noexcept;

    const Knob* knob_ = nullptr;
    const Curves* curves_ = nullptr;
    Amounts expected_{}, cautious_{};
};

}  // namespace tactus::control::detail
