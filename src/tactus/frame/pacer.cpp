#include <algorithm>
#include <cmath>

#include <tactus/frame/pacer.hpp>

namespace tactus {
namespace {

Duration beat(Pacing pacing, Duration interval, double refresh_rate) {
    if (pacing == Pacing::uncapped) return {};
    if (pacing == Pacing::capped || refresh_rate <= 0) return interval;
    const double refreshes = to_seconds(interval) * refresh_rate;
    // Above the top of its range a variable display falls back to queueing frames.
    if (pacing == Pacing::variable_refresh) return from_seconds(std::max(refreshes, 1.03) / refresh_rate);
    // Presenting keeps the beat, and this only stops a runaway where it does not block.
    if (refreshes < 1.01) return from_seconds(0.995 / refresh_rate);
    const double whole = std::round(refreshes);
    return std::abs(refreshes - whole) < 0.01 * whole ? from_seconds(whole / refresh_rate) : interval;
}

}  // namespace

double default_frame_rate(double refresh_rate) {
    return refresh_rate > 0 ? refresh_rate / std::max(1.0, std::floor(refresh_rate / 59)) : 60;
}

Duration Pacer::wait(Pacing pacing, Duration interval, double refresh_rate) {
    const Duration now = clock_.now();
    // A late frame moves the beat. Keeping the old one would hurry the frames that follow.
    const bool first = !due_;
    due_ = first ? now : std::max(now, *due_ + beat(pacing, interval, refresh_rate));
    if (*due_ > now) clock_.wait_until(*due_);
    if (first || pacing != Pacing::vsync || refresh_rate <= 0) return shown_ = std::max(shown_, *due_);

    // Frames appear a whole number of refreshes apart. The small correction follows a display that is not quite
    // at the rate that it reports.
    const double refreshes = to_seconds(*due_ - shown_) * refresh_rate, whole = std::round(refreshes);
    if (whole < 1 || std::abs(refreshes - whole) > 0.25) return shown_ = std::max(shown_, *due_);
    return shown_ += from_seconds((whole + (refreshes - whole) / 16) / refresh_rate);
}

}  // namespace tactus
