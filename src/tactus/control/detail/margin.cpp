#include <algorithm>
#include <cmath>
#include <vector>

#include <tactus/control/detail/margin.hpp>

namespace tactus::control::detail {

double normal_score(double probability) {
    if (probability > 0.5) return -normal_score(1 - probability);
    // Abramowitz and Stegun, 26.2.22.
    const double t = std::sqrt(-2 * std::log(std::max(probability, 1e-12)));
    return t - (2.30753 + 0.27061 * t) / (1 + 0.99229 * t + 0.04481 * t * t);
}

void LateAccount::add(bool late, double late_share) {
    using namespace tuning::margin;
    debt_ = std::clamp(debt_ + (late ? 1 : 0) - spent_share * late_share, -most_credit, most_debt);
}

double LateAccount::risk_factor() const {
    using namespace tuning::margin;
    return std::exp(-debt_ / debt_scale - square(std::max(debt_, 0.0) / deep_debt));
}

void MissedRefreshes::add(double work_ms, double interval_ms, double frame_ms, double late_share) {
    using namespace tuning::margin;
    const bool missed = interval_ms > missed_refresh * frame_ms && interval_ms < missed_refreshes * frame_ms &&
                        work_ms <= frame_ms && work_ms > nearly_full * frame_ms;
    debt_ = std::clamp(debt_ + (missed ? 1 : 0) - late_share, 0.0, most_misses);
}

double MissedRefreshes::usable_share() const {
    return 1 - tuning::margin::share_per_miss * std::max(0.0, debt_ - tuning::margin::free_misses);
}

void Margin::add(double error, bool avoidable, double seconds) {
    using namespace tuning::margin;
    seconds_ += seconds;
    ++frames_;
    frame_seconds_ += (seconds - frame_seconds_) / std::min(frames_, 2 * least_body_samples);
    while (!spikes_.empty() && (spikes_.front().seconds < seconds_ - tail_seconds || spikes_.size() > most_spikes))
        spikes_.pop_front();
    const double score = error / deviation();
    const int side = int(score > spike_score) - int(score < -spike_score);
    run_ = side * run_ > 0 ? run_ + side : side;
    if (run_ == 1) spikes_.push_back({error, seconds_, avoidable});
    // A long run on one side is a change of load, which is the filters' business.
    if (std::abs(score) > jump_score && (std::abs(run_) > 2 || !avoidable)) return;
    samples_ = std::min(samples_ + 1, std::max(body_seconds / frame_seconds_, least_body_samples));
    variance_ *= 1 + (square(std::min(std::abs(score), most_score)) - 1) / samples_;
    variance_ = std::max(variance_, square(least_deviation / 3));
}

double Margin::normal_quantile(double risk) const {
    const double score = normal_score(std::min(risk, 0.5));
    // Student's correction, for a deviation that is itself an estimate.
    const double corrected = score * (1 + (square(score) + 1) / (4 * samples_));
    return std::expm1(std::max(deviation(), tuning::margin::least_deviation) * corrected);
}

/// The normal quantile, or a higher one if more recent spikes have passed that than chance explains.
double Margin::tail_quantile(double risk, bool only_avoidable) const {
    const double normal = normal_quantile(risk);
    if (spikes_.empty()) return normal;
    const double allowed = risk * std::min(frames_, tuning::margin::tail_seconds / frame_seconds_);
    std::vector<double> errors;
    for (const Spike& spike : spikes_)
        if (spike.error > normal && (spike.avoidable || !only_avoidable)) errors.push_back(spike.error);
    // Two deviations above the mean of a Poisson count, and two more for small ones.
    const double count = double(errors.size()), by_chance = allowed + 2 * std::sqrt(allowed) + 2;
    if (count <= by_chance) return normal;
    // The margin grows with the evidence, since a sudden one would make the levels pump.
    const auto limit = errors.begin() + std::ptrdiff_t(std::max({allowed, 2.0, 3 * by_chance - 2 * count}));
    std::ranges::nth_element(errors, limit, std::ranges::greater{});
    return *limit;
}

Margin::Shares Margin::shares(double late_share) const {
    using namespace tuning::margin;
    const double risk = std::clamp(late_share, 1e-6, 0.5 / stay_risk);
    const double lift = std::min(tail_quantile(risk, true), most_margin) - normal_quantile(risk);
    return {normal_quantile(safe_risk * risk) + lift, normal_quantile(aim_risk * risk) + lift,
            normal_quantile(enter_risk * risk) + lift, normal_quantile(stay_risk * risk) + lift};
}

double Margin::quantile(double risk) const { return std::min(tail_quantile(risk, false), tuning::margin::most_margin); }

double Margin::deviation() const { return std::sqrt(variance_); }

void Margin::restore(double deviation) {
    variance_ = square(std::clamp(deviation, tuning::margin::least_deviation, 1.0));
    samples_ = tuning::prior::profile_samples;
}

}  // namespace tactus::control::detail
