#pragma once

#include <optional>

#include <tactus/frame/refresh_lock.hpp>

namespace tactus {

/// What decides when a frame starts.
enum class Pacing {
    /// The display does. A slower target takes every second or third refresh.
    vsync,
    /// The engine does, a little below the display's top rate, and the display follows. Frames never queue.
    variable_refresh,
    /// The engine does, at the target rate, without regard to the display.
    capped,
    /// Nothing does. The governor still aims at the target rate.
    uncapped,
};

/// The rate to aim at when a game names none: the smallest whole fraction of the refresh rate that is about 60
/// or more, such as 72 on a display of 144. A `refresh_rate` of 0 is unknown.
double default_frame_rate(double refresh_rate);

/// Holds each frame's start to a steady beat. It waits before the frame, so that input is fresh.
class Pacer {
public:
    explicit Pacer(Clock& clock) : clock_(clock), lock_(clock) {}

    /// Waits until the next frame is due, and returns the instant to show it for. That is free of the jitter of
    /// waking up, and under vsync of being released by the display, which would otherwise show in all that moves.
    Duration wait(Pacing pacing, Duration interval, double refresh_rate);
    /// Has `present` show the frame in a window. Once frames come through here, vsync is locked to the display's
    /// refreshes, for which this may wait, and may call `present` again. It returns how long it all took.
    Duration present(FunctionRef<void()> present);

    /// What a frame was given when it began.
    struct Slot {
        Duration start{};
        /// The refresh that it is for, if the display's are known.
        std::optional<Duration> deadline;
        /// How long the frame before it is shown, if that is known better than from when the two began.
        std::optional<Duration> previous_span;
    };
    const Slot& slot() const { return slot_; }
    /// Takes each frame's times once the GPU's is known, and returns whether it missed its refresh.
    bool note_frame(const Slot& slot, Duration submitted, Duration gpu);

private:
    Duration wait_for_period(Pacing pacing, Duration interval, double refresh_rate);

    Clock& clock_;
    RefreshLock lock_;
    bool presents_ = false;
    Slot slot_;
    Duration gpu_finished_{};
    /// When the previous frame was due, and what was returned for it.
    std::optional<Duration> due_;
    Duration shown_{};
};

}  // namespace tactus
