#pragma once

#include <limits>

#include <tactus/control/settings.hpp>

namespace tactus::control::detail {

/// `Conditions`, checked and packed for the channel. A reading that is absent or impossible is NaN.
struct Readings {
    static constexpr float absent = std::numeric_limits<float>::quiet_NaN();
    float degrees_to_limit = absent, battery_charge = absent;
    float cpu_load = absent, gpu_load = absent, memory_load = absent;
    bool on_battery = false;

    static Readings from(const Conditions& conditions) noexcept;
};

/// A switch that turns on above one value and off below a lower one, so that a wavering sensor moves nothing.
/// NaN turns it off.
class Threshold {
public:
    Threshold(double off_below, double on_above) : off_below_(off_below), on_above_(on_above) {}
    bool operator()(double value) { return on_ = value > (on_ ? off_below_ : on_above_); }

private:
    double off_below_, on_above_;
    bool on_ = false;
};

/// Leaves part of the frame idle near the throttling temperature, so that the machine never has to slow itself.
class Heat {
public:
    double usable_share(const Readings& readings);

private:
    Threshold warm_{-13, -8}, hot_{-6, -2};
};

/// Thinks less often on battery, and works less when it is nearly empty.
class Battery {
public:
    double usable_share(const Readings& readings);
    static double think_rate(const Readings& readings, double wanted) {
        return readings.on_battery ? wanted / 2 : wanted;
    }

private:
    Threshold low_{-0.25, -0.2};
};

/// A processor that is all but saturated makes work wait its turn, so no new level may take the last of it.
class Contention {
public:
    double enterable_share(float load) { return saturated_(load) ? 0.93 : 1; }

private:
    Threshold saturated_{0.9, 0.97};
};

/// Frames that are shown late although their work nearly fitted reveal a cost that no timer sees, such as a compositor.
class Stutter {
public:
    void add(double work_ms, double interval_ms, double frame_ms, double late_share);
    double usable_share() const;

private:
    /// Stutters beyond the allowed share.
    double debt_ = 0;
};

/// Finds a load that moves steadily, as a machine's does while it heats up. Neither noise nor a step is a trend.
class Trend {
public:
    /// The load's logarithm has moved by `change` in `seconds`. Single frames are off by about `deviation`.
    void add(double change, double seconds, double deviation);
    /// The change in a second.
    double slope() const { return slope_; }

private:
    double mean_ = 0, slope_ = 0;
};

/// The workload to plan for: the present one while it moves smoothly or in rare jumps, and a typical peak while it
/// flickers, since levels that fit only between the peaks would pump.
class Envelope {
public:
    double follow(double amount, double elapsed_seconds);

private:
    double last_ = 0, older_ = 0, newer_ = 0;
    /// Running means of the amount, and of powers of its excess over that.
    double mean_ = 0, squares_ = 0, cubes_ = 0;
    /// The hold doubles whenever the amount leaps twice in quick succession, and fades otherwise.
    double hold_seconds_ = 0, bucket_seconds_ = 0, calm_seconds_ = 0;
};

/// Says when something has been true without a break for some time and for three looks.
class Dwell {
public:
    bool operator()(bool holds, double now_seconds, double seconds);

private:
    double since_seconds_ = 0;
    int looks_ = 0;
};

/// When even the floors do not fit, holds a steady fraction of the refresh rate, and returns when there is room.
class RateDivisor {
public:
    void update(double floor_ms, const Settings& settings, double now_seconds);
    int divisor() const { return refreshes_ == 0 ? 1 : refreshes_; }
    double frame_ms(const Settings& settings) const;

private:
    /// Zero while the target is held.
    int refreshes_ = 0;
    Dwell too_slow_, roomy_;
};

/// Stands in for GPU timings where there are none. A late frame that the CPU does not explain is the GPU's, and while
/// frames are on time the GPU is assumed ever quicker, more timidly after each time that this proved wrong.
class BlindGpu {
public:
    /// The logarithm of the factor by which to correct the GPU's predicted time.
    double correction(double predicted_ms, double cpu_ms, double interval_ms, double frame_ms);

private:
    double hope_per_second_ = 1;
    int late_run_ = 0;
};

/// Trips on a long run of late frames that the plan says should have fitted, and resets after a while.
class Overruns {
public:
    void add(bool late, double frame_ms) noexcept;
    bool tripped() const noexcept { return hold_frames_ > 0; }

private:
    int run_ = 0, hold_frames_ = 0;
};

}  // namespace tactus::control::detail
