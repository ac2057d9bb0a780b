#include <algorithm>
#include <cmath>

#include <tactus/control/detail/checks.hpp>
#include <tactus/control/detail/report_screen.hpp>

namespace tactus::control::detail {
namespace {

constexpr int other_index = max_knobs;

/// At least 1.
Usage excess_ratio(const Usage& measured, const Usage& predicted) {
    Usage result{{1, 1}};
    for (int p = 0; p < processors; ++p)
        if (predicted[p] > 0) result[p] = std::max(measured[p] / predicted[p], 1.0);
    return result;
}

Usage at_present_clock(Usage usage, const Plan& plan) {
    usage[gpu] *= plan.gpu_slowdown;
    return usage;
}

/// For one run of the knob.
Usage predict(const Plan& plan, std::span<const KnobState> knobs, std::span<const Measurement> frame,
              const Measurement& measurement, const Workload& workload) {
    const Plan::Entry& entry = plan.knobs[measurement.knob];
    const auto scaler = std::ranges::find(frame, entry.scaler, &Measurement::knob);
    const double factor = scaler == frame.end() ? 1 : knobs[entry.scaler].knob->levels[scaler->sample.level].factor;
    const Prices prices(*knobs[measurement.knob].knob, entry.curves, workload);
    return at_present_clock(prices.expected(measurement.sample.level, factor), plan);
}

/// A workload that is counted on the GPU is a few frames old, so a cut shows in the cost first. Learning the new cost
/// with the old workload would count the cut twice.
void correct_late_workloads(const Plan& plan, std::span<const KnobState> knobs, std::span<Measurement> frame) {
    using namespace tuning::workload;
    for (Measurement& measurement : frame) {
        Sample& sample = measurement.sample;
        const Workload& newest = knobs[measurement.knob].given;
        if (measurement.knob >= std::ssize(plan.knobs) || !newest.runs) continue;
        if (difference(sample.workload, newest) < late_error) continue;
        const auto error = [&](const Workload& workload) {
            const Usage predicted = predict(plan, knobs, frame, measurement, workload);
            const double gpu_ms = sample.cost.gpu_ms > 0 ? predicted[gpu] : 0;
            return std::abs(std::log((sample.cost.cpu_ms + sample.cost.gpu_ms) / (predicted[cpu] + gpu_ms)));
        };
        const double stated_error = error(sample.workload);
        if (stated_error > late_error && error(newest) < late_error_share * stated_error) sample.workload = newest;
    }
}

}  // namespace

bool ReportScreen::admit(const Plan& plan, std::span<const KnobState> knobs, std::span<Measurement> measurements,
                         const FrameFinished& frame, double target_ms) noexcept {
    if (plan.measured) correct_late_workloads(plan, knobs, measurements);
    Usage total = Usage::from(frame.other);
    for (const auto& [knob, sample] : measurements)
        total += Usage::from(sample.cost) * (knob < std::ssize(plan.knobs) ? plan.knobs[knob].runs : 1);
    total = total.folded(plan.shared_cores);
    const double frame_ms = std::max(plan.frame_ms, target_ms);
    const bool late = total[cpu] > frame_ms || total[gpu] > frame_ms;
    // With nothing to compare it with, a late first frame may well be a hitch.
    const bool first = !any_admitted_;
    any_admitted_ = true;
    if (!plan.measured) return !(first && late);

    if (!late) {
        // A frame without a tick says nothing of those that have one.
        const bool light = std::ranges::any_of(knobs, [&](const KnobState& knob) {
            const int k = knob.rules.knob;
            return knob.runs_a_second > 0 && knob.given.runs && k < std::ssize(plan.knobs) && !plan.knobs[k].dormant &&
                   !std::ranges::contains(measurements, k, &Measurement::knob);
        });
        if (light) return true;
        last_stalled_ = suspecting_ = false;
        stalled_frames_ = 0;
        return true;
    }
    const Comparison comparison = compare(plan, knobs, measurements, frame);
    if (is_stall_of_fixed_work(plan, knobs, comparison)) return false;
    watch_for_surge(plan, comparison, measurements, frame.reports);
    // A stall in a knob is a hitch unless the next frame has one too.
    const bool stalled = (comparison.measured_total - comparison.predicted_total).longest_ms() > frame_ms;
    const bool lone = stalled && !last_stalled_;
    last_stalled_ = stalled;
    return !lone;
}

ReportScreen::Comparison ReportScreen::compare(const Plan& plan, std::span<const KnobState> knobs,
                                               std::span<const Measurement> measurements,
                                               const FrameFinished& frame) noexcept {
    Comparison result;
    result.predicted[other_index] = at_present_clock(plan.other, plan);
    result.measured[other_index] = Usage::from(frame.other);
    double predicted_gpu_ms = result.predicted[other_index][gpu];
    for (const Measurement& measurement : measurements) {
        const int k = measurement.knob;
        if (k >= std::ssize(plan.knobs)) continue;
        const double runs = plan.knobs[k].runs;
        result.predicted[k] = predict(plan, knobs, measurements, measurement, measurement.sample.workload) * runs;
        result.measured[k] = Usage::from(measurement.sample.cost) * runs;
        predicted_gpu_ms += result.predicted[k][gpu];
    }
    for (int k = 0; k <= other_index; ++k) {
        Usage &predicted = result.predicted[k], &measured = result.measured[k];
        if (frame.gpu_timing == GpuTiming::total)
            measured[gpu] = predicted[gpu] * frame.other.gpu_ms / predicted_gpu_ms;
        if (frame.gpu_timing == GpuTiming::none) measured[gpu] = predicted[gpu];
        for (int p = 0; p < processors; ++p)
            if (!is_time(measured[p])) measured[p] = predicted[p];
        predicted = predicted.folded(plan.shared_cores);
        measured = measured.folded(plan.shared_cores);
        result.predicted_total += predicted;
        result.measured_total += measured;
    }
    return result;
}

/// When work that has no levels takes the whole frame there is nothing to save, so it is believed only once it lasts.
bool ReportScreen::is_stall_of_fixed_work(const Plan& plan, std::span<const KnobState> knobs,
                                          const Comparison& frame) noexcept {
    using namespace tuning::hitch;
    Usage measured = frame.measured[other_index], predicted = frame.predicted[other_index];
    for (std::size_t k = 0; k < knobs.size(); ++k) {
        if (knobs[k].knob->levels.size() > 1) continue;
        measured += frame.measured[k];
        predicted += frame.predicted[k];
    }
    const auto stalled = [&](int p) { return measured[p] > std::max(plan.frame_ms, fixed_work_ratio * predicted[p]); };
    if (!stalled(cpu) && !stalled(gpu)) {
        stalled_frames_ = 0;
        return false;
    }
    if (stalled_frames_ == 0) stalled_ms_ = longest_stall_ms_ = 0;
    stalled_frames_ = std::min(stalled_frames_ + 1, most_frames + 1);
    stalled_ms_ += frame.measured_total.longest_ms();
    longest_stall_ms_ = std::max(longest_stall_ms_, frame.measured_total.longest_ms());
    return stalled_frames_ <= most_frames && stalled_ms_ - longest_stall_ms_ <= most_ms;
}

void ReportScreen::watch_for_surge(const Plan& plan, const Comparison& frame, std::span<const Measurement> measurements,
                                   std::uint64_t report) noexcept {
    // The margin allows for some late frames by chance, and those call for nothing.
    const Usage excess = excess_ratio(frame.measured_total, frame.predicted_total);
    const bool confirmed = suspecting_;
    suspecting_ = excess[cpu] >= plan.chance[cpu] || excess[gpu] >= plan.chance[gpu];
    if (!suspecting_) return;
    for (int k = 0; k <= other_index; ++k) {
        const Usage seen = excess_ratio(frame.measured[k], frame.predicted[k]);
        if (confirmed) {
            surge_[k] = smaller(seen, suspected_[k]);
            surge_times_[k] = frame.predicted[k].times(surge_[k]);
        }
        suspected_[k] = seen;
    }
    if (!confirmed) return;
    std::ranges::copy(measurements, surge_frame_.begin());
    surge_frame_size_ = measurements.size();
    // The filters need one more frame than this to be sure, or two if the first was taken for a hitch.
    if (!surge(plan)) surge_report_ = report + (last_stalled_ ? 1 : 0);
}

void ReportScreen::follow(const Plan& plan, std::span<const KnobState> knobs) noexcept {
    if (!surge(plan)) return;
    const Comparison now = compare(plan, knobs, std::span(surge_frame_).first(surge_frame_size_), {});
    for (int k = 0; k <= other_index; ++k) surge_[k] = excess_ratio(surge_times_[k], now.predicted[k]);
}

}  // namespace tactus::control::detail
