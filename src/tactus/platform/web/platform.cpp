// The other end of frames.js.
#include <tactus/core/web/script.hpp>
#include <tactus/platform/platform.hpp>

using LoopFunction = double (*)(const tactus::platform::FrameLoop*);
TACTUS_SCRIPT(void, frames, start, LoopFunction frame, LoopFunction finish, LoopFunction is_loading, const void* loop,
              unsigned in_flight)
TACTUS_SCRIPT(double, frames, now)

namespace tactus::platform {
namespace {

class PageClock final : public Clock {
public:
    Duration now() const override { return from_seconds(tactus_frames_now() / 1000); }
    void wait_until(Duration /*instant*/) override {}
};

}  // namespace

bool has_threads() { return false; }

std::unique_ptr<Clock> make_clock() { return std::make_unique<PageClock>(); }

int run(const FrameLoop& loop) {
    tactus_frames_start([](const FrameLoop* own) { return own->frame() ? to_milliseconds(own->interval()) : -1; },
                        [](const FrameLoop* own) { return static_cast<double>(own->finish()); },
                        [](const FrameLoop* own) { return own->is_loading() ? 1.0 : 0.0; }, &loop,
                        loop.frames_in_flight);
    // A trap is the one way back to the browser that runs no destructor: even a script's exception would.
    __builtin_trap();
}

}  // namespace tactus::platform
