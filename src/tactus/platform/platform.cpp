#include <tactus/platform/desktop_window.hpp>
#include <tactus/platform/platform.hpp>

namespace tactus::platform {

bool has_threads() { return true; }

Result<std::unique_ptr<Window>> open_window(const WindowSettings& settings) { return open_desktop_window(settings); }

std::unique_ptr<Clock> make_clock() { return std::make_unique<SystemClock>(); }

int run(const FrameLoop& loop) {
    while (loop.frame()) {
    }
    return loop.finish();
}

}  // namespace tactus::platform
