#pragma once

#include <tactus/frame/quality.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/frame/time.hpp>

#include "support/logged_world.hpp"

namespace tactus::tests {

/// A world with a schedule, on a clock that moves only when it is told to.
struct ScheduledWorld : LoggedWorld {
    explicit ScheduledWorld(unsigned threads = 1) : LoggedWorld(threads) { time.begin_frame(clock.now()); }

    /// Lets `gap` pass, then runs a frame.
    void frame(Duration gap = std::chrono::nanoseconds(16'666'667)) {
        clock.advance(gap);
        time.begin_frame(clock.now());
        schedule.run();
        schedule.end_frame();
    }

    ManualClock& clock = services.provide<Clock, ManualClock>();
    Schedule& schedule = world.add_resource<Schedule>(world);
    Time& time = world.resource<Time>();
    Quality& quality = world.resource<Quality>();
};

}  // namespace tactus::tests
