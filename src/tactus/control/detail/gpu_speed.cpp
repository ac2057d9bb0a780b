#include <algorithm>
#include <cmath>

#include <tactus/control/detail/gpu_speed.hpp>

namespace tactus::control::detail {
namespace {

struct Vote {
    double speed = 0, weight = 0;
};

/// The weighted median, in which no vote outweighs all the others. A tie goes to the value nearest to `previous`.
double median_of(std::span<Vote> votes, double previous) {
    double total = 0;
    for (const Vote& vote : votes) total += vote.weight;
    Vote& heaviest = *std::ranges::max_element(votes, {}, &Vote::weight);
    const double others = total - heaviest.weight;
    heaviest.weight = std::min(heaviest.weight, others);
    const double half = (heaviest.weight + others) / 2, rounding = 1e-9 * total;

    std::ranges::sort(votes, {}, &Vote::speed);
    double below = 0;
    for (std::size_t i = 0; i + 1 < votes.size(); ++i) {
        below += votes[i].weight;
        if (below > half + rounding) return votes[i].speed;
        if (below > half - rounding) return std::clamp(previous, votes[i].speed, votes[i + 1].speed);
    }
    return votes.back().speed;
}

}  // namespace

double GpuSpeed::dead_band() const { return std::max(dead_band_noises_ * noise_, tuning::clock::least_dead_band); }

double GpuSpeed::noise_band() const { return tuning::clock::dead_band * noise_; }

double GpuSpeed::least_change() const {
    return std::max(tuning::clock::speed_up_score * noise_, tuning::clock::least_response);
}

double GpuSpeed::last_frame() const {
    // One frame is noisier than the median of three.
    const double band = 2 * dead_band();
    return std::abs(recent_.back() - steady_) > band ? recent_.back() : steady_;
}

void GpuSpeed::observe(std::span<const Sample> samples) {
    using namespace tuning::clock;
    double total_ms = 0;
    for (const Sample& sample : samples) total_ms += sample.ms;
    if (!(total_ms > 0)) return;
    const auto counts = [&](const Sample& sample) { return sample.ms > least_share * total_ms; };

    std::array<Vote, max_knobs + 1> votes{};
    int count = 0;
    bool reliable = false;
    growth_ *= 1 - growth_gain;
    for (const Sample& sample : samples) {
        Baseline& baseline = baselines_[sample.index];
        const double workload_change = sample.filter->workload_change(sample.point, baseline.point.workload);
        if (!counts(sample) || sample.point.level != baseline.point.level ||
            sample.point.factor != baseline.point.factor || workload_change > steady_workload) {
            baseline.frames = 0;
        }
        if (baseline.frames > 0 && workload_change > 0) {
            const double change =
                std::log(sample.filter->estimate(sample.point).ms / sample.filter->estimate(baseline.point).ms);
            baseline.log_ms += change;
            growth_ += growth_gain * change * sample.ms / total_ms;
        }
        baseline.point = sample.point;
        if (baseline.frames == 0) continue;
        // Short passes wait more for memory and for each other, which the clock hardly moves.
        votes[count] = {std::log(sample.ms) - baseline.log_ms, std::sqrt(sample.ms)};
        ++count;
        reliable = baseline.frames == baseline_frames && baseline.deviation < reliable_deviation;
    }

    double speed = count == 1 && reliable ? votes[0].speed : recent_.back();
    if (count > 1) speed = median_of(std::span(votes).first(count), speed);
    for (const Sample& sample : samples) {
        if (!counts(sample)) continue;
        Baseline& baseline = baselines_[sample.index];
        baseline.frames = std::min(baseline.frames + 1, baseline_frames);
        const double error = std::log(sample.ms) - speed - baseline.log_ms;
        baseline.log_ms += error / baseline.frames;
        // One that has nobody to agree with proves nothing.
        if (baseline.frames > 1)
            baseline.deviation +=
                ((count > 1 ? std::abs(error) : 2 * reliable_deviation) - baseline.deviation) / (baseline.frames - 1);
    }

    // Steps of the clock are few and large, so a clamped mean of the differences leaves the noise.
    noise_frames_ = std::min(noise_frames_ + 1, noise_frames);
    noise_ += (std::min(std::abs(speed - recent_.back()), 2 * noise_ + least_dead_band / 10) - noise_) / noise_frames_;
    std::shift_left(recent_.begin(), recent_.end(), 1);
    recent_.back() = speed;
    const auto [lower, upper] = std::minmax(recent_[0], recent_[1]);
    median_ = std::clamp(speed, lower, upper);
    mean_ += mean_gain * (median_ - mean_);
    steady_ = std::clamp(steady_, median_ - dead_band(), median_ + dead_band());
}

}  // namespace tactus::control::detail
