#include <algorithm>
#include <cmath>
#include <numeric>

#include <tactus/control/detail/noise_model.hpp>

namespace tactus::control::detail {

NoiseModel::Variances NoiseModel::observe(const Innovation& innovation) {
    using namespace tuning::noise;
    gain_ = std::clamp(gain_, std::min(innovation.seconds / longest_average_seconds, most_least_gain), most_gain);
    const double gain = std::max(gain_, early_gain / double(count_ + tuning::reaction_frames));
    const double unexplained = unexplained_variance_ * square(innovation.workload_change);
    // The process noise at which a Kalman filter settles on this gain.
    Variances result{.process = measurement_variance_ * square(gain) / (1 - gain) + unexplained,
                     .measurement = measurement_variance_ + innovation.extra_variance};
    const double predicted_variance = innovation.prediction_variance + result.process;
    const double variance = predicted_variance + result.measurement;
    const double score = std::clamp(innovation.error / std::sqrt(variance), -outlier_score, outlier_score);

    const bool in_run = (score > 0 ? rise_ : fall_) > 1;
    if (!in_run) run_began_in_new_level_ = innovation.new_level;
    result.jump = detect_jump(innovation, score, variance);
    result.jump_in_new_level = run_began_in_new_level_;
    if (result.jump == 0) {
        result.measurement =
            std::max(result.measurement, square(innovation.error / outlier_score) - predicted_variance);
    }

    // Each variance learns from an innovation as far as it is the likely cause: online expectation maximisation.
    const double surprise = square(std::min(std::abs(score), outlier_score - 1)) - 1;
    const double noise_share = in_run ? 0 : measurement_variance_ / variance;
    samples_ = std::min(samples_ + noise_share, window_samples);
    measurement_variance_ = std::max(measurement_variance_ * (1 + noise_share * surprise / samples_), square(least));
    unexplained_variance_ *= 1 + unexplained_adaptation * unexplained / variance * surprise;
    unexplained_variance_ = std::clamp(unexplained_variance_, least_unexplained, most_unexplained);
    adapt_gain(score);
    return result;
}

double NoiseModel::detect_jump(const Innovation& innovation, double score, double variance) {
    using namespace tuning::noise;
    double& run = score > 0 ? rise_ : fall_;
    double& opposite_run = score > 0 ? fall_ : rise_;
    // The frame thread steps down after two late frames, so the third may come from a level that is less well known.
    const bool repeats = innovation.new_level && run > threshold * new_level_threshold &&
                         std::abs(innovation.error) > std::abs(last_error_) / 2;
    const bool warmed_up =
        count_ < tuning::reaction_frames && score == -outlier_score && innovation.error < -warm_up_drop;
    last_error_ = innovation.error;
    run = std::max(0.0, run + std::abs(score) - allowance);
    // One quiet frame ends the case for a jump, so that outliers which happen to be close do not add up to one.
    opposite_run = 0;

    const bool certain = repeats || warmed_up;
    if (!certain && run <= (run_began_in_new_level_ ? new_level_threshold : 1) * threshold) return 0;
    rise_ = fall_ = 0;
    scores_ = {};
    // A jump that is small beside the noise is not taken from one measurement alone.
    const double size = square(innovation.error);
    return certain ? size : size * std::min(size / (certain_jump * variance), 1.0);
}

void NoiseModel::adapt_gain(double score) {
    using namespace tuning::noise;
    ++count_;
    double& earlier = scores_[count_ % tuning::reaction_frames];
    const double mild = std::clamp(score, -outlier_score / 2, outlier_score / 2);
    gain_ *= 1 + gain_adaptation * (mild * earlier - lasting_correlation);
    earlier = mild;
}

double NoiseModel::recent_correction() const { return std::accumulate(corrections_.begin(), corrections_.end(), 0.0); }

}  // namespace tactus::control::detail
