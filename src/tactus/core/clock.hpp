#pragma once

#include <atomic>
#include <chrono>

namespace tactus {

/// Time is kept in whole nanoseconds, which last 292 years without losing precision.
using Duration = std::chrono::nanoseconds;

constexpr double to_seconds(Duration duration) { return std::chrono::duration<double>(duration).count(); }
constexpr double to_milliseconds(Duration duration) { return to_seconds(duration) * 1000; }
constexpr Duration from_seconds(double seconds) {
    return std::chrono::round<Duration>(std::chrono::duration<double>(seconds));
}

/// The service that the engine measures and waits with. An instant is the time since some fixed moment.
class Clock {
public:
    virtual ~Clock() = default;
    /// Never goes back. Any thread may ask.
    virtual Duration now() const = 0;
    virtual void wait_until(Duration instant) = 0;
};

/// The machine's steady clock. It sleeps through most of a wait, and spins for as long as sleeps have lately overshot.
class SystemClock final : public Clock {
public:
    Duration now() const override;
    void wait_until(Duration instant) override;

private:
    Duration overshoot_ = std::chrono::microseconds(300);
};

/// A clock that moves only when it is told to or waited on, for tests.
class ManualClock final : public Clock {
public:
    Duration now() const override { return Duration(now_.load()); }
    void wait_until(Duration instant) override {
        if (instant > now()) now_ = instant.count();
    }
    void advance(Duration duration) { now_ += duration.count(); }

private:
    std::atomic<Duration::rep> now_{0};
};

}  // namespace tactus
