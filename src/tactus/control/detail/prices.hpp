#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include <tactus/control/detail/menu.hpp>

namespace tactus::control::detail {

/// The parts of a level's cost on one processor: its overhead, and its cost for a unit of each workload.
enum Term { fixed_term, first_term, second_term };
inline constexpr int term_count = 3;
using Terms = std::array<double, term_count>;

/// What has been learnt of one knob on one processor: `fixed + first * w1^exponent + second * w2^exponent`.
struct Curve {
    std::array<Terms, max_levels> levels{};
    double exponent = 1;
    /// How much dearer, for each e-fold, work beyond `seen` may turn out than the curve says.
    double caution = 0;
    /// The workload of the last measurement.
    Workload seen;
};

using Curves = std::array<Curve, processors>;

/// Prices all of a knob's levels at one workload.
class Quote {
public:
    Quote() = default;
    Quote(const Curves& curves, const Workload& workload) noexcept : runs_(workload.runs) {
        if (!runs_) return;
        add(curves, first_term, &Workload::first, workload);
        add(curves, second_term, &Workload::second, workload);
    }

    /// The expected time on each processor, where `factor` is the level's of the knob that drives this one.
    Use expected(const Knob& knob, const Curves& curves, int level, double factor) const noexcept {
        const Option parts = split(knob, curves, level, expected_);
        return parts.own + parts.coupled * factor;
    }

    /// The price to plan with.
    Option option(const Knob& knob, const Curves& curves, int level, bool shared_cores) const noexcept {
        const Option parts = split(knob, curves, level, cautious_);
        Use own = parts.own.folded(shared_cores);
        own[memory] = double(knob.levels[level].gpu_bytes);
        return {own, parts.coupled.folded(shared_cores), 0, knob.levels[level].factor};
    }

private:
    using Amounts = std::array<Terms, processors>;

    void add(const Curves& curves, Term term, double Workload::* member, const Workload& workload) noexcept {
        const double amount = workload.*member;
        if (amount <= 0) return;
        const double log_amount = std::log(amount);
        for (int p = 0; p < processors; ++p) {
            const Curve& curve = curves[p];
            const double seen = curve.seen.*member;
            // Close to the logarithm of the ratio for small steps, and never above 2.
            const double growth = amount > seen ? 2 * (amount - seen) / (amount + seen) : 0;
            expected_[p][term] = std::exp(curve.exponent * log_amount);
            cautious_[p][term] = expected_[p][term] * (1 + curve.caution * growth);
        }
    }

    Option split(const Knob& knob, const Curves& curves, int level, const Amounts& amounts) const noexcept {
        Option parts;
        if (!runs_) return parts;
        for (int p = 0; p < processors; ++p) {
            const Terms& terms = curves[p].levels[level];
            const double variable =
                terms[first_term] * amounts[p][first_term] + terms[second_term] * amounts[p][second_term];
            const bool coupled = p == cpu ? knob.scaled_by.cpu : knob.scaled_by.gpu;
            parts.own[p] = terms[fixed_term] + (coupled ? 0 : variable);
            parts.coupled[p] = coupled ? variable : 0;
        }
        return parts;
    }

    Amounts expected_{}, cautious_{};
    bool runs_ = false;
};

inline Workload larger(const Workload& a, const Workload& b) {
    if (!a.runs || !b.runs) return a.runs ? a : b;
    return {std::max(a.first, b.first), std::max(a.second, b.second), true};
}

}  // namespace tactus::control::detail
