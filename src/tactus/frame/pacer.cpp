#include <algorithm>
#include <cmath>

#include <tactus/frame/pacer.hpp>

namespace tactus {
namespace {

/// How many refreshes each frame is shown for, or 0 if that is no whole number or nothing ties frames to refreshes.
int refreshes_per_frame(Pacing pacing, Duration interval, double refresh_rate) {
    if (pacing != Pacing::vsync || refresh_rate <= 0) return 0;
    const double refreshes = to_seconds(interval) * refresh_rate, whole = std::round(refreshes);
    if (refreshes < 1.01) return 1;
    return std::abs(refreshes - whole) < 0.01 * whole ? static_cast<int>(whole) : 0;
}

Duration frame_period(Pacing pacing, Duration interval, double refresh_rate) {
    if (pacing == Pacing::uncapped) return {};
    // Above the top of its range a variable display falls back to queueing frames.
    if (pacing == Pacing::variable_refresh && refresh_rate > 0)
        return std::max(interval, from_seconds(1.03 / refresh_rate));
    const int span = refreshes_per_frame(pacing, interval, refresh_rate);
    return span != 0 ? from_seconds(span / refresh_rate) : interval;
}

}  // namespace

double default_frame_rate(double refresh_rate) {
    return refresh_rate > 0 ? refresh_rate / std::max(1.0, std::floor(refresh_rate / 59)) : 60;
}

Duration Pacer::wait(Pacing pacing, Duration interval, double refresh_rate) {
    if (const int span = presents_ ? refreshes_per_frame(pacing, interval, refresh_rate) : 0; span != 0) {
        shown_ = std::max(shown_, lock_.wait(span, refresh_rate));
        due_ = clock_.now();
    } else {
        lock_.release();
        wait_for_period(pacing, interval, refresh_rate);
    }
    slot_ = {clock_.now(), lock_.deadline(), lock_.previous_span()};
    return shown_;
}

Duration Pacer::present(FunctionRef<void()> present) {
    presents_ = true;
    const Duration before = clock_.now();
    if (lock_.is_pacing()) {
        lock_.present(present);
    } else {
        present();
    }
    return clock_.now() - before;
}

bool Pacer::note_frame(const Slot& slot, Duration submitted, Duration gpu) {
    gpu_finished_ = std::max(gpu_finished_, submitted) + gpu;
    const bool missed = slot.deadline && gpu_finished_ > *slot.deadline;
    lock_.note_frame(submitted - slot.start + gpu, missed);
    return missed;
}

Duration Pacer::wait_for_period(Pacing pacing, Duration interval, double refresh_rate) {
    const Duration now = clock_.now();
    // A late frame moves the deadlines. Keeping the old ones would hurry the frames that follow.
    const bool first = !due_;
    due_ = first ? now : std::max(now, *due_ + frame_period(pacing, interval, refresh_rate));
    if (*due_ > now) clock_.wait_until(*due_);
    if (first || pacing != Pacing::vsync || refresh_rate <= 0) return shown_ = std::max(shown_, *due_);

    // Frames appear a whole number of refreshes apart. The small correction follows a display that is not quite
    // at the rate that it reports.
    const double refreshes = to_seconds(*due_ - shown_) * refresh_rate, whole = std::round(refreshes);
    if (whole < 1 || std::abs(refreshes - whole) > 0.25) return shown_ = std::max(shown_, *due_);
    return shown_ += from_seconds((whole + (refreshes - whole) / 16) / refresh_rate);
}

}  // namespace tactus
