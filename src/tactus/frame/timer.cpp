#include <algorithm>
#include <limits>

#include <tactus/core/error.hpp>
#include <tactus/frame/timer.hpp>

namespace tactus {

Timer::Timer(Duration length, bool repeats) : length_(length), repeats_(repeats), finished_(false) {
    if (length.count() < (repeats ? 1 : 0)) misuse("a timer cannot last {} seconds", to_seconds(length));
}

int Timer::advance(const Time& time) {
    if (finished_) return 0;
    passed_ += time.step;
    if (passed_ < length_) return 0;
    if (!repeats_) {
        passed_ = length_;
        finished_ = true;
        return 1;
    }
    const auto times = passed_ / length_;
    passed_ %= length_;
    return static_cast<int>(std::min<Duration::rep>(times, std::numeric_limits<int>::max()));
}

std::string_view Timer::fault() const {
    if (length_.count() < (repeats_ ? 1 : 0)) return "a timer's length cannot be negative, nor 0 if it repeats";
    return passed_.count() >= 0 && passed_ <= length_ && passed_ <= Duration::max() / 2
               ? ""
               : "what has passed of a timer must be within its length";
}

float Timer::fraction() const {
    return length_ == Duration::zero() ? 1 : static_cast<float>(to_seconds(passed_) / to_seconds(length_));
}

}  // namespace tactus
