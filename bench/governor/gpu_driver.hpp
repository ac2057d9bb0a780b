#pragma once

#include <algorithm>

namespace tactus::bench {

/// How a driver moves a GPU's clock. Clocks are shares of the highest, and loads are the busy share of the time.
struct ClockPolicy {
    double first_clock = 1, least_clock = 1;
    /// The clock rises by a step after a window above one load, and falls by one after a window below another.
    double raise_above = 0.95, lower_below = 0.85;
    double raise_window_ms = 16, lower_window_ms = 32;
    double step = 0.04;
    /// Each step in a row in one direction is twice the last.
    bool accelerates = false;
    /// Instead of rising by steps, it goes straight to the clock at which the load would be `raise_above`.
    bool proportional = false;
};

/// Intel's, as in Linux's i915 at low power, on a GPU that runs from 300 to 1,300 MHz.
inline constexpr ClockPolicy intel_policy{.least_clock = 0.23, .accelerates = true};
/// Fitted to traces of an NVIDIA H100, whose clock sinks to a fifth under a light load.
inline constexpr ClockPolicy nvidia_policy{.least_clock = 0.2,
                                           .raise_above = 0.42,
                                           .lower_below = 0.38,
                                           .raise_window_ms = 200,
                                           .lower_window_ms = 200,
                                           .proportional = true};

class GpuDriver {
public:
    explicit GpuDriver(const ClockPolicy& policy) : policy_(policy), clock_(policy.first_clock) {}

    double clock() const { return clock_; }

    /// A frame has kept the GPU busy for this much of its interval.
    void account(double busy_ms, double interval_ms) {
        const double high = raising_.load_after(busy_ms, interval_ms, policy_.raise_window_ms);
        const double low = lowering_.load_after(busy_ms, interval_ms, policy_.lower_window_ms);
        if (high > policy_.raise_above) {
            move(policy_.proportional ? clock_ * (high / policy_.raise_above - 1) : next_step(1));
        } else if (low >= 0 && low < policy_.lower_below) {
            move(next_step(-1));
        } else if (low >= 0) {
            last_step_ = 0;
        }
    }

private:
    struct Window {
        double busy_ms = 0, elapsed_ms = 0;

        /// Negative until the window is full.
        double load_after(double more_busy_ms, double more_ms, double length_ms) {
            busy_ms += more_busy_ms;
            elapsed_ms += more_ms;
            if (elapsed_ms < length_ms) return -1;
            const double load = busy_ms / elapsed_ms;
            *this = {};
            return load;
        }
    };

    double next_step(double direction) const {
        return policy_.accelerates && last_step_ * direction > 0 ? 2 * last_step_ : direction * policy_.step;
    }
    void move(double step) {
        const double wanted = clock_ + step;
        clock_ = std::clamp(wanted, policy_.least_clock, 1.0);
        last_step_ = clock_ == wanted ? step : 0;
    }

    ClockPolicy policy_;
    double clock_, last_step_ = 0;
    Window raising_, lowering_;
};

}  // namespace tactus::bench
