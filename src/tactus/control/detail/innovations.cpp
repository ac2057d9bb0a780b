#include <algorithm>
#include <cmath>
#include <numeric>

#include <tactus/control/detail/innovations.hpp>

namespace tactus::control::detail {
namespace {

/// An error of more standard deviations than this counts for less the larger it is.
constexpr double outlier_score = 4;
/// Page's test for a jump: each frame adds its score less the allowance, and two frames alone pass only
/// in a fresh level.
constexpr double allowance = 1.5;
constexpr double jump_threshold = 2.4 * (outlier_score - allowance);
/// The filter averages over this long at most, and speeds up while errors that are a reaction time apart agree more
/// than this. Following drift that is any shorter-lived would only make the levels pump.
constexpr double longest_average_seconds = 2;
constexpr double lasting_correlation = 0.35;
constexpr double most_gain = 0.6;
constexpr double first_hidden_change = 0.1;
constexpr double noise_window = 256, least_noise = 0.005;

}  // namespace

Innovations::Innovations() : hidden_change_variance_(square(first_hidden_change)) {}

Innovations::Verdict Innovations::judge(const Evidence& evidence) {
    const double change = square(evidence.workload_change), squared_error = square(evidence.error);
    gain_ = std::clamp(gain_, std::min(evidence.seconds / longest_average_seconds, 0.25), most_gain);
    // The first frames are unlike the rest, so they are not remembered for long.
    const double gain = std::max(gain_, 1.5 / double(count_ + 4));
    Verdict verdict{.drift_variance = noise_variance_ * square(gain) / (1 - gain) + hidden_change_variance_ * change,
                    .noise_variance = noise_variance_ + evidence.extra_variance};
    const double doubt = evidence.model_variance + verdict.drift_variance, variance = doubt + verdict.noise_variance;
    const double score = std::clamp(evidence.error / std::sqrt(variance), -outlier_score, outlier_score);

    double& run = score > 0 ? rise_ : fall_;
    const bool in_run = run > 1;
    if (!in_run) run_is_fresh_ = evidence.fresh;
    // The frame thread steps down after two late frames, so the third may come from a level that is in more doubt.
    const bool repeats = evidence.fresh && run > jump_threshold * 0.75 && squared_error > square(last_error_ / 2);
    last_error_ = evidence.error;
    run = std::max(0.0, run + std::abs(score) - allowance);
    // One quiet frame ends the case for a jump, so that hitches which happen to be close do not add up to one.
    (score > 0 ? fall_ : rise_) = 0;
    verdict.own = run_is_fresh_;
    // Code that runs for the first time is often slow, so a far quicker frame soon after is believed at once.
    const bool warmed_up = count_ < reaction_frames && score == -outlier_score && evidence.error < -0.7;
    const bool certain = repeats || warmed_up;
    const bool jumped = certain || run > (run_is_fresh_ ? 0.75 : 1) * jump_threshold;
    if (jumped) {
        // A jump that is small beside the noise is not taken from one measurement alone.
        verdict.jump_variance = squared_error * (certain ? 1 : std::min(squared_error / (64 * variance), 1.0));
        rise_ = fall_ = 0;
        scores_ = {};
    } else {
        verdict.noise_variance = std::max(verdict.noise_variance, squared_error / square(outlier_score) - doubt);
    }

    // Each variance learns from an error as far as it is the likely cause: online expectation maximisation.
    const double surprise = std::min(square(score), 9.0) - 1, noise_share = in_run ? 0 : noise_variance_ / variance;
    noise_samples_ = std::min(noise_samples_ + noise_share, noise_window);
    noise_variance_ = std::max(noise_variance_ * (1 + noise_share * surprise / noise_samples_), square(least_noise));
    const double hidden_share = hidden_change_variance_ * change / variance;
    hidden_change_variance_ = std::clamp(hidden_change_variance_ * (1 + 0.2 * hidden_share * surprise), 1e-3, 0.1);

    double& earlier = scores_[++count_ % reaction_frames];
    const double mild = std::clamp(score, -2.0, 2.0);
    gain_ *= 1 + 0.02 * (mild * earlier - lasting_correlation);
    earlier = mild;
    return verdict;
}

double Innovations::recent_correction() const { return std::accumulate(corrections_.begin(), corrections_.end(), 0.0); }

}  // namespace tactus::control::detail
