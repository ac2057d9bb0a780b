#include <algorithm>
#include <thread>

#include <tactus/core/clock.hpp>

namespace tactus {

Duration SystemClock::now() const { return std::chrono::steady_clock::now().time_since_epoch(); }

void SystemClock::wait_until(Duration instant) {
    // The upper bound keeps an idle 60 Hz loop under a tenth of a core, however late the system wakes it.
    constexpr Duration shortest_spin = std::chrono::microseconds(150), longest_spin = std::chrono::microseconds(1200);
    const Duration wake = instant - std::clamp(overshoot_ * 2, shortest_spin, longest_spin);
    if (const Duration nap = wake - now(); nap > Duration::zero()) {
        std::this_thread::sleep_for(nap);
        overshoot_ = std::max(overshoot_ - overshoot_ / 64, std::min(now() - wake, longest_spin));
    }
    while (now() < instant) {
    }
}

}  // namespace tactus
