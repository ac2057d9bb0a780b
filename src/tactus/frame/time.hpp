#pragma once

#include <cstdint>
#include <optional>

#include <tactus/core/clock.hpp>

namespace tactus {

/// The resource that tells the time. In a tick, `delta`, `step` and `elapsed` are the tick's, and the same on
/// every run; the simulation should read nothing else here but `tick`.
class Time {
public:
    /// Seconds of game time that this frame or tick covers.
    float delta = 0;
    /// The same, exactly.
    Duration step{};
    /// Game time, up to the end of this frame or tick.
    Duration elapsed{};
    /// Real seconds since the previous frame, whatever the speed.
    float raw_delta = 0;
    /// Smoothed over about half a second.
    float frames_per_second = 0;

    /// How many frames and ticks came before this one. Loading a saved game brings back its `tick` and `elapsed`.
    std::uint64_t frame = 0, tick = 0;
    /// As `tick`, but loading a game does not change it.
    std::uint64_t ticks_run() const { return tick - ticks_jumped_; }
    /// How far the frame is past the latest tick, from 0 up to 1.
    float tick_fraction = 0;

    /// Real time from the first frame's start to this one's.
    Duration uptime{};
    /// Instants on the engine's Clock.
    Duration first_frame_start{}, previous_frame_start{}, frame_start{};
    /// Game time that was given up, in all, so as not to catch up in a burst.
    Duration dropped{};

    /// A frame covers at most this much real time, which caps its ticks. Below that rate the game slows down.
    Duration longest_frame = std::chrono::milliseconds(125);

    double speed() const { return speed_; }
    /// From 0, which pauses, to 1000. Anything else is Misuse.
    void set_speed(double speed);
    /// Makes the next frame cover exactly one tick, whatever the speed.
    void step_once() { stepping_ = true; }

    int tick_rate() const { return tick_rate_; }
    /// Ticks a second, from 1 to 10,000. Set it before the first tick.
    void set_tick_rate(int rate);

    // For whoever runs the frame

    /// Makes the first frame cover the time since this instant, and not none.
    void start_at(Duration instant);
    /// Starts a frame at this instant. `capped` is false for a clock that is not real. A frame that keeps to the
    /// `intended` interval is never too long.
    void begin_frame(Duration now, bool capped = true, Duration intended = {});
    /// The ticks that this frame has yet to run.
    std::uint64_t ticks_due() const;
    /// Makes one more due, beside those that the clock has brought.
    void add_tick();
    /// For a clock that others keep: this frame has `ticks`, none of which is dropped, and shows `fraction` of the
    /// next.
    void follow(std::uint64_t ticks, double fraction);
    /// Beside those that the clock brings, for the governor to keep room for.
    double repeated_ticks_a_second = 0;
    void begin_tick();
    void end_tick();
    /// Gives up the ticks that are still due.
    void drop_ticks();
    /// Takes game time and its speed from an earlier copy. Real time and the count of frames go on.
    void return_to(const Time& earlier);
    /// Goes on as if this many ticks had run. A tick that is running is cut short, and does not count.
    void jump_to(std::uint64_t ticks);
    /// For a rollback: goes back or forward to where `tick` and `ticks_run` were these. The ticks that are due stay.
    void roll_to(std::uint64_t ticks, std::uint64_t run);
    bool tick_cut_short() const { return cut_short_; }
    /// Whether it is between `begin_tick` and `end_tick`.
    bool ticking() const { return ticking_; }
    static constexpr bool in_snapshots = false;
    /// No tick is due once `ticks_run` is this.
    std::optional<std::uint64_t> last_tick;
    /// Whether the frame's clock is a real one, and whether its ticks may be dropped when they run too slowly.
    bool capped() const { return capped_; }
    bool may_drop_ticks() const { return capped_ && !following_; }

private:
    void show(Duration covered, Duration until);
    void show_tick();
    Duration end_of_ticks(std::uint64_t count) const;

    double speed_ = 1, fraction_of_nanosecond_ = 0;
    int tick_rate_ = 60;
    /// Game time not yet simulated, in nanoseconds times the tick rate, so that a tick is exactly a billion.
    std::int64_t accumulator_ = 0;
    /// It wraps for a jump back.
    std::uint64_t ticks_jumped_ = 0;
    Duration frame_step_{}, frame_elapsed_{};
    bool started_ = false, first_frame_ = true, capped_ = true, stepping_ = false, ticking_ = false, cut_short_ = false;
    bool following_ = false;
};

}  // namespace tactus
