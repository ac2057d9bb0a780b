#pragma once

#include <optional>

#include <tactus/core/clock.hpp>
#include <tactus/net/recent.hpp>

namespace tactus::online {

/// Decides for each frame of a match how far input is given, and which moment is shown. Both are in ticks.
class Cadence {
public:
    struct Reading {
        Duration now;
        /// As `Client::tick_on_arrival`, `received` and `round_trip`.
        double on_arrival;
        std::uint64_t received;
        Duration round_trip;
        /// The time that a frame has.
        Duration frame_interval;
    };

    explicit Cadence(double ticks_a_second) : rate_(ticks_a_second) {}

    void update(const Reading& reading);
    /// What one tick took, with the capture after it.
    void note_tick(Duration took) { tick_times_.add(took); }
    /// For when the ticks cannot follow.
    void hold_back_to(double tick) { shown_ = std::min(shown_, tick); }

    /// Input is due for the ticks before this one.
    double input_front() const { return front_; }
    double shown() const { return shown_; }
    int input_delay() const { return delay_; }
    int most_predicted() const { return most_predicted_; }
    /// The most new ticks that this frame may run.
    std::uint64_t most_new_ticks() const { return most_new_ticks_; }

private:
    void choose_delay(const Reading& reading);

    const double rate_;
    std::optional<Duration> last_frame_;
    Duration next_lowering_{};
    net::Recent<Duration, 32> frame_times_, tick_times_;
    /// How far the input has been ahead of the frames that have come.
    net::Recent<double, 128> unconfirmed_;
    double front_ = 0, shown_ = 0;
    int delay_ = 0, most_predicted_ = 1;
    std::uint64_t most_new_ticks_ = 0;
};

}  // namespace tactus::online
