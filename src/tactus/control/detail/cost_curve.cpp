#include <algorithm>
#include <cmath>

#include <tactus/control/detail/cost_curve.hpp>

namespace tactus::control::detail {

double difference(const Workload& a, const Workload& b, const Workload& scale) noexcept {
    const auto of = [](double x, double y, double largest) {
        return x == y ? 0 : std::abs(x - y) / std::max((x + y) / 2, tuning::workload::least_share * largest);
    };
    return std::max(of(a.first, b.first, scale.first), of(a.second, b.second, scale.second));
}

Workload larger(const Workload& a, const Workload& b) noexcept {
    if (!a.runs || !b.runs) return a.runs ? a : b;
    return {std::max(a.first, b.first), std::max(a.second, b.second), true};
}

const Curve::View* Curve::view_of(const Workload& workload) const noexcept {
    if (view_count == 0 || difference(workload, measured) < tuning::workload::same_view) return nullptr;
    const std::span remembered = std::span(views).first(view_count);
    Workload scale = measured;
    for (const View& view : remembered) scale = larger(scale, view.workload);
    const auto distance = [&](const View& view) { return difference(workload, view.workload, scale); };
    const View& nearest = *std::ranges::min_element(remembered, {}, distance);
    const double farthest = std::min(tuning::workload::same_view, difference(workload, measured, scale));
    return distance(nearest) < farthest ? &nearest : nullptr;
}

Prices::Prices(const Knob& knob, const Curves& curves, const Workload& workload, double runs) noexcept
    : knob_(&knob), curves_(&curves) {
    if (!workload.runs) return;
    const Terms amounts{1, workload.first, workload.second};
    Terms log_amounts{};
    for (const int term : {first_term, second_term})
        log_amounts[term] = amounts[term] > 0 ? std::log(amounts[term]) : 0;
    for (int p = 0; p < processors; ++p) {
        const Curve& curve = curves[p];
        const Curve::View* view = curve.view_of(workload);
        const Workload& nearest = view ? view->workload : curve.measured;
        const Terms known{1, nearest.first, nearest.second};
        const double scale = runs * (view ? view->ratio : 1);
        expected_[p][fixed_term] = cautious_[p][fixed_term] = scale;
        for (const int term : {first_term, second_term}) {
            if (amounts[term] <= 0) continue;
            // Close to the logarithm of the ratio for small steps, and never above 2.
            const double growth = 2 * std::max(amounts[term] - known[term], 0.0) / (amounts[term] + known[term]);
            expected_[p][term] = scale * std::exp(curve.exponent * log_amounts[term]);
            cautious_[p][term] = expected_[p][term] * (1 + curve.caution * growth);
        }
    }
}

Usage Prices::expected(int level, double factor) const noexcept {
    const Option parts = split(level, expected_);
    return parts.own + parts.coupled * factor;
}

Option Prices::option(int level, bool shared_cores) const noexcept {
    if (!knob_) return {};
    const Option parts = split(level, cautious_);
    Usage own = parts.own.folded(shared_cores);
    own[memory] = double(knob_->levels[level].gpu_bytes);
    return {own, parts.coupled.folded(shared_cores), 0, knob_->levels[level].factor};
}

Option Prices::split(int level, const Amounts& amounts) const noexcept {
    Option parts;
    if (!knob_) return parts;
    for (int p = 0; p < processors; ++p) {
        const Terms& terms = (*curves_)[p].levels[level];
        const double variable =
            terms[first_term] * amounts[p][first_term] + terms[second_term] * amounts[p][second_term];
        const bool coupled = p == cpu ? knob_->scaled_by.cpu : knob_->scaled_by.gpu;
        parts.own[p] = terms[fixed_term] * amounts[p][fixed_term] + (coupled ? 0 : variable);
        parts.coupled[p] = coupled ? variable : 0;
    }
    return parts;
}

}  // namespace tactus::control::detail
