#include <algorithm>
#include <vector>

#include <tactus/control/detail/recent_work.hpp>
#include <tactus/control/detail/tuning.hpp>

namespace tactus::control::detail {

void RecentWork::add(double work_ms, double seconds) {
    seconds_ += seconds;
    frames_.push_back({work_ms, seconds_});
    while (frames_.front().seconds < seconds_ - tuning::rate::evidence_seconds) frames_.pop_front();
}

double RecentWork::quantile_ms(double risk) const {
    const auto excused = std::max(std::size_t(risk * double(frames_.size())), tuning::rate::least_excused_frames);
    if (frames_.size() <= excused) return 0;
    std::vector<double> times(frames_.size());
    std::ranges::transform(frames_, times.begin(), &Frame::work_ms);
    std::ranges::nth_element(times, times.begin() + std::ptrdiff_t(excused), std::ranges::greater{});
    return times[excused];
}

}  // namespace tactus::control::detail
