#include <algorithm>
#include <cmath>

#include <tactus/control/detail/attribution.hpp>

namespace tactus::control::detail {
namespace {

/// Returns the predicted total.
double cap_other(std::span<Part> parts) {
    double knobs_ms = 0;
    for (const Part& part : parts.subspan(1)) knobs_ms += part.estimate.ms;
    Part& other = parts.front();
    const double most_ms = tuning::attribution::most_other_share * knobs_ms;
    if (parts.size() > 1 && other.estimate.ms > most_ms) {
        other.filter->shift(std::log(most_ms / other.estimate.ms));
        other.estimate.ms = most_ms;
    }
    return knobs_ms + other.estimate.ms;
}

}  // namespace

void attribute(std::span<Part> parts, double total_ms, double deviation) {
    using namespace tuning::attribution;
    const double predicted_ms = cap_other(parts), noise = square(deviation);
    const bool first = !parts.front().filter->has_learnt();
    const bool surprise = std::log(total_ms / predicted_ms) > surprise_score * deviation;
    const auto weight = [&](const Part& part) {
        if (first) return 1.0;
        if (surprise && part.filter->is_new(part.point.level)) return changed_weight;
        return 1 + std::min(part.estimate.ms / predicted_ms * part.estimate.variance / noise, most_uncertain_weight);
    };

    // Newton's method on the logarithm of the sum, which is convex. Steps are bounded, so that nothing overflows.
    constexpr int most_rounds = 24;
    constexpr double tolerance = 1e-6, longest_step = 10, least_ms = 1e-4;
    const double goal = std::log(std::max(total_ms, least_ms));
    double stretch = 0, mean_weight = 1, most_weight = 1;
    for (const Part& part : parts) most_weight = std::max(most_weight, weight(part));
    for (int round = 0; round < most_rounds; ++round) {
        double sum = 0, slope = 0;
        for (Part& part : parts) {
            part.ms = part.estimate.ms * std::exp(stretch * weight(part));
            sum += part.ms;
            slope += part.ms * weight(part);
        }
        mean_weight = slope / sum;
        const double step = (goal - std::log(sum)) / mean_weight;
        if (!(std::abs(step) > tolerance)) break;
        stretch += std::min(step, longest_step / most_weight);
    }
    for (Part& part : parts) {
        part.extra_variance = std::clamp(noise * (square(weight(part) / mean_weight) - 1), 0.0, most_extra_variance);
        if (std::isnan(total_ms)) part.ms = total_ms;
    }
}

double IntervalInference::correction(double predicted_ms, double cpu_ms, double interval_ms, double frame_ms) {
    using namespace tuning::attribution;
    if (cpu_ms > std::max(frame_ms, interval_ms - frame_ms)) return 0;
    if (interval_ms <= tuning::margin::missed_refresh * frame_ms) {
        on_time_run_ = std::min(on_time_run_ + 1, longest_gap_in_overload);
        if (on_time_run_ == longest_gap_in_overload) late_run_ = 0;
        if (predicted_ms < frame_ms / 1000) return 0;
        return std::min(std::log(frame_ms / predicted_ms), -speed_up_ * interval_ms / 1000);
    }
    on_time_run_ = 0;
    ++late_run_;
    if (late_run_ == 1) return 0;
    if (late_run_ == 2) speed_up_ = std::max(speed_up_ / speed_up_backoff, least_speed_up);
    // Under vsync the work may have ended up to a refresh before the interval did.
    return std::max(0.0, std::log(std::max(least_overrun * frame_ms, interval_ms - frame_ms) / predicted_ms));
}

}  // namespace tactus::control::detail
