#include <algorithm>
#include <cmath>
#include <utility>

#include <tactus/frame/refresh_lock.hpp>

namespace tactus {
namespace {

using namespace std::chrono_literals;

/// wgpu asks for three images. One is on the screen, so a present that is released has one more waiting before it.
constexpr int queue_depth = 2;
/// In refreshes: how far into the refresh before its own a frame is presented. It covers the error of the grid.
constexpr double present_margin = 0.25;
/// In refreshes: two releases that are this close to a whole number apart were the display's.
constexpr double release_tolerance = 0.2;
/// A present that takes longer has waited for something.
constexpr Duration longest_free_present = 1ms;
/// The pause between probes grows with the baseline, which keeps the drift within an observation's jitter.
constexpr Duration shortest_pause = 500ms, longest_pause = 20s, longest_probe = 1s;
/// After this many probes that nothing held up, presenting is taken never to block.
constexpr int most_unblocked_probes = 2;

}  // namespace

// The latest start that lets the present wait for its margin without holding the next frame up.
Duration RefreshLock::least_lead() const { return grid_.refreshes(span_ + 1 - present_margin); }

Duration RefreshLock::lead() const {
    // Longer work ends on the GPU, where it cannot be held back, so aim that at the middle of a refresh.
    return std::clamp(mean_work_ + grid_.refreshes(0.5), least_lead(), grid_.refreshes(2 * span_ + 0.5));
}

void RefreshLock::release() {
    target_.reset();
    previous_span_.reset();
    probe_.reset();
}

Duration RefreshLock::wait(int span, double refresh_rate) {
    const Duration now = clock_.now();
    if (reported_rate_ != refresh_rate) {
        reported_rate_ = refresh_rate;
        release();
        grid_ = RefreshGrid(refresh_rate);
        next_probe_ = now;
        failed_probes_ = unblocked_probes_ = 0;
    }
    // The frame that is on its way is shown for as long as was planned with it.
    const Duration step = grid_.refreshes(std::exchange(span_, span));
    const bool first = !target_;
    const Duration on_beat = first ? grid_.at_or_after(now + lead()) : grid_.nearest(*target_ + step);
    const Duration reachable = grid_.at_or_after(now + std::min(mean_work_, lead()));
    target_ = std::max(on_beat, reachable);
    const bool knows_display = grid_.locked() || std::exchange(probed_, false);
    previous_span_ = !first && knows_display ? std::optional(*target_ - planned_) : std::nullopt;
    planned_ = *target_;

    // A probe's first frame is an ordinary one, from which the others follow without a gap.
    if (!probe_ && on_beat >= reachable) clock_.wait_until(*target_ - lead());
    if (!probe_ && now >= next_probe_ && unblocked_probes_ < most_unblocked_probes) probe_ = {now};
    return *target_ - least_lead();
}

std::optional<Duration> RefreshLock::present_once(FunctionRef<void()> present) {
    const Duration before = clock_.now();
    present();
    const Duration after = clock_.now();
    return after - before > longest_free_present ? std::optional(after) : std::nullopt;
}

void RefreshLock::present(FunctionRef<void()> present) {
    if (grid_.locked() && (!probe_ || probe_->frames == 0)) {
        const Duration next_start = *target_ + grid_.refreshes(span_) - lead();
        clock_.wait_until(std::min(*target_ - grid_.refreshes(1 - present_margin), next_start));
    }
    target_ = std::max(*target_, grid_.at_or_after(clock_.now()));
    if (probe_) return present_in_probe(present);
    if (present_once(present)) probe_soon();
}

void RefreshLock::present_in_probe(FunctionRef<void()> present) {
    probed_ = true;
    ++probe_->frames;
    const int copies = std::min(span_, queue_depth + 2);
    for (int copy = 0; copy < copies; ++copy) {
        const std::optional<Duration> released = present_once(present);
        if (!released) continue;
        const std::optional<Duration> earlier = std::exchange(probe_->released, released);
        const double apart = earlier ? grid_.count_in(*released - *earlier) : 0, whole = std::round(apart);
        if (whole < 1 || std::abs(apart - whole) > release_tolerance) continue;
        // Waking up only ever comes late.
        const Duration refresh = std::min(*released, *earlier + grid_.refreshes(whole));
        grid_.observe(refresh);
        target_ = std::max(grid_.nearest(*target_), refresh + grid_.refreshes(queue_depth - copy));
        failed_probes_ = unblocked_probes_ = 0;
        return end_probe(std::clamp(grid_.baseline(), shortest_pause, longest_pause));
    }
    const Duration now = clock_.now();
    const bool far_ahead = *target_ - now > grid_.refreshes(queue_depth + 2) + least_lead();
    // Past that many copies the next frame would not follow without a gap.
    if (!far_ahead && copies == span_ && now - probe_->started < longest_probe) return;
    if (!probe_->released && (far_ahead || copies != span_) && ++unblocked_probes_ == most_unblocked_probes)
        grid_ = RefreshGrid(reported_rate_);
    end_probe(std::min(shortest_pause * (1 << std::min(++failed_probes_, 8)), longest_pause));
}

void RefreshLock::end_probe(Duration pause) {
    probe_.reset();
    last_probe_ = clock_.now();
    next_probe_ = last_probe_ + pause;
}

void RefreshLock::probe_soon() {
    unblocked_probes_ = 0;
    if (failed_probes_ == 0) next_probe_ = std::min(next_probe_, last_probe_ + shortest_pause);
}

void RefreshLock::note_frame(Duration work, bool missed_deadline) {
    mean_work_ += (std::min(work, grid_.refreshes(2 * span_)) - mean_work_) / 16;
    // With a frame for each refresh, those after it now wait in the queue, which only a probe can see.
    if (missed_deadline && span_ == 1) probe_soon();
}

}  // namespace tactus
