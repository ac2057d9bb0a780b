#pragma once

#include <array>
#include <limits>

#include <tactus/control/detail/menu.hpp>
#include <tactus/control/detail/tuning.hpp>
#include <tactus/control/settings.hpp>

namespace tactus::control::detail {

/// `Conditions`, checked and packed for the channel. A reading that is absent or impossible is NaN.
struct Readings {
    static constexpr float absent = std::numeric_limits<float>::quiet_NaN();
    /// By processor. They are negative below the limit.
    std::array<float, processors> degrees_over_limit{absent, absent};
    float battery_charge = absent, memory_load = absent;
    bool on_battery = false;

    static Readings from(const Conditions& conditions) noexcept;
};

/// What heat, the battery and memory allow.
class SensorLimits {
public:
    void update(const Readings& readings) noexcept;

    /// The share of the frame that the processor may work for.
    double usable_share(int processor) const;
    bool memory_is_full() const { return full_memory_.on; }
    double think_rate(double wanted) const { return on_battery_ ? wanted / 2 : wanted; }

private:
    /// A Schmitt trigger, so that a wavering sensor moves nothing. NaN turns it off.
    struct Trigger {
        tuning::sensors::Band band;
        bool on = false;

        void update(double value) { on = value > band[on ? 0 : 1]; }
    };

    std::array<Trigger, processors> warm_{{{tuning::sensors::warm_cpu}, {tuning::sensors::warm_gpu}}};
    std::array<Trigger, processors> hot_{{{tuning::sensors::hot_cpu}, {tuning::sensors::hot_gpu}}};
    Trigger low_battery_{tuning::sensors::low_battery}, full_memory_{tuning::sensors::full_memory};
    bool on_battery_ = false;
};

}  // namespace tactus::control::detail
