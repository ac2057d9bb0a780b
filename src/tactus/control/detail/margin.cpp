#include <algorithm>
#include <cmath>
#include <vector>

#include <tactus/control/detail/innovations.hpp>
#include <tactus/control/detail/margin.hpp>

namespace tactus::control::detail {
namespace {

/// How far back the errors' spread, and their spikes, are remembered.
constexpr double body_seconds = 15, tail_seconds = 60;
/// The risk that goes with each margin, as a multiple of the late share.
constexpr double safe_risk = 0.1, aim_risk = 0.8, enter_risk = 2.2, stay_risk = 13;
constexpr double least_deviation = 0.01, most_margin = 1.5;
/// The account aims a little under the allowance. A few late frames of debt are chance and change little; many cut the
/// risk fast.
constexpr double spent_share = 0.8, debt_scale = 50, deep_debt = 30;
constexpr std::size_t most_spikes = 1024;

}  // namespace

double normal_score(double probability) {
    if (probability > 0.5) return -normal_score(1 - probability);
    // Abramowitz and Stegun, 26.2.22.
    const double t = std::sqrt(-2 * std::log(std::max(probability, 1e-12)));
    return t - (2.30753 + 0.27061 * t) / (1 + 0.99229 * t + 0.04481 * t * t);
}

void LateAccount::add(bool late, double late_share) {
    debt_ = std::clamp(debt_ + (late ? 1 : 0) - spent_share * late_share, -0.3 * debt_scale, 1.6 * deep_debt);
}

double LateAccount::risk_factor() const {
    return std::exp(-debt_ / debt_scale - square(std::max(debt_, 0.0) / deep_debt));
}

void Margin::add(double error, bool savable, double seconds) {
    seconds_ += seconds;
    frame_seconds_ += (seconds - frame_seconds_) / std::min(++frames_, 64.0);
    while (!spikes_.empty() && (spikes_.front().seconds < seconds_ - tail_seconds || spikes_.size() > most_spikes))
        spikes_.pop_front();
    const double score = error / deviation();
    const int side = score > 2.5 ? 1 : score < -2.5 ? -1 : 0;
    run_ = side * run_ > 0 ? run_ + side : side;
    if (!savable && side > 0) return;
    if (run_ == 1) spikes_.push_back({error, seconds_});
    // A long run on one side is a change of load, which is the filters' business.
    if (std::abs(run_) > 2 && std::abs(score) > 4) return;
    samples_ = std::min(samples_ + 1, std::max(body_seconds / frame_seconds_, 32.0));
    variance_ = std::max(variance_ * (1 + (std::min(square(score), 12.0) - 1) / samples_), square(0.003));
}

/// The margin that the spikes of the last while need, if more of them passed `body` than chance explains.
double Margin::tail(double late_share, double body) const {
    const double allowed = late_share * std::min(frames_, tail_seconds / std::max(frame_seconds_, 1e-6));
    std::vector<double> errors;
    for (const Spike& spike : spikes_)
        if (spike.error > body) errors.push_back(spike.error);
    const double count = double(errors.size()), by_chance = allowed + 2 * std::sqrt(allowed) + 2;
    if (count <= by_chance) return body;
    // The margin grows with the evidence, since a sudden one would make the levels pump.
    const auto limit = errors.begin() + std::ptrdiff_t(std::max({allowed, 2.0, 3 * by_chance - 2 * count}));
    std::ranges::nth_element(errors, limit, std::ranges::greater{});
    return *limit;
}

Margin::Shares Margin::shares(double late_share) const {
    const auto body = [&](double risk) {
        const double score = normal_score(risk * std::clamp(late_share, 1e-6, 0.5 / stay_risk));
        // Student's correction, for a deviation that is itself an estimate.
        return std::expm1(std::max(deviation(), least_deviation) * score * (1 + (square(score) + 1) / (4 * samples_)));
    };
    const double usual = body(1), lift = std::min(tail(late_share, usual), most_margin) - usual;
    return {body(safe_risk) + lift, body(aim_risk) + lift, body(enter_risk) + lift, body(stay_risk) + lift};
}

double Margin::deviation() const { return std::sqrt(variance_); }

void Margin::recall(double deviation) {
    variance_ = square(std::clamp(deviation, 0.003, 1.0));
    samples_ = 128;
}

}  // namespace tactus::control::detail
