#pragma once

#include <cstdint>
#include <optional>

namespace tactus::control {

/// What the game asks for, and what kind of machine this is.
struct Settings {
    /// Frames a second.
    double frame_rate = 60;
    /// The share of frames that may be late. The safety margin follows from it.
    double late_share = 0.003;
    /// The display's rate, of which a steady fraction is held when nothing fits. Zero stands for `frame_rate`.
    double refresh_rate = 0;
    /// For the `gpu_bytes` of all chosen levels together. Zero is no limit.
    std::uint64_t gpu_bytes_limit = 0;
    /// For a software adapter: the CPU's and the GPU's times add up instead of overlapping.
    bool shared_cores = false;
    /// Thoughts a second. It is halved on battery.
    double think_rate = 20;
    /// False for a caller that does not pace its frames by `Budget::frame_ms`. Levels are then chosen for the target,
    /// whatever it costs.
    bool paced = true;
    /// False where the driver is known to raise the GPU's clock long before it is saturated. Frames are then never
    /// filled to find out, which risks a few late ones.
    bool probes_clock = true;

    bool operator==(const Settings&) const = default;
};

/// A player's choice of quality. Either end is within each knob's floor and ceiling, and leaves its pin alone.
enum class Preset { automatic, min, max };

/// What the machine's sensors say. Any of them may be absent.
struct Conditions {
    /// The CPU's, and the most that it is built to run at (95 if absent).
    std::optional<double> temperature_celsius, temperature_limit_celsius;
    std::optional<bool> on_battery;
    /// From 0 to 1.
    std::optional<double> battery_charge;
    /// The busy share of all cores, and of the GPU, from 0 to 1. They are for tools: frame times show the same.
    std::optional<double> cpu_load, gpu_load;
    /// The share of the machine's memory that is in use, from 0 to 1.
    std::optional<double> memory_load;
    /// The GPU's, and where it starts to throttle (95 if absent).
    std::optional<double> gpu_temperature_celsius, gpu_temperature_limit_celsius;
};

}  // namespace tactus::control
