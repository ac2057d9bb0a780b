#include <tactus/platform/platform.hpp>

namespace tactus::platform {

bool has_threads() { return true; }

std::unique_ptr<Clock> make_clock() { return std::make_unique<SystemClock>(); }

int run(const FrameLoop& loop) {
    while (loop.frame()) {
    }
    return loop.finish();
}

}  // namespace tactus::platform
