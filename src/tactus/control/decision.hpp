#pragma once

#include <cstdint>

namespace tactus::control {

/// Why a level changed.
enum class Cause : std::uint8_t {
    start,        ///< the knob's first level
    room,         ///< something better fits
    trade,        ///< the time buys more quality elsewhere
    cpu,          ///< the CPU would be late
    gpu,          ///< the GPU would be late
    cpu_and_gpu,  ///< their sum would be late, on shared cores
    memory,       ///< the GPU memory limit
    overruns,     ///< late frames that the learnt costs do not explain
    game,         ///< a pin, a floor, a ceiling or a preset
};

/// One change of one knob's level. `Governor::explain` puts it in words.
struct Decision {
    /// How many calls of `choose` came before this frame's.
    std::uint64_t frame = 0;
    int knob = 0;
    /// For `Cause::start`, `from` equals `to`.
    int from = 0, to = 0;
    Cause cause = Cause::start;
    /// The frame thread stepped down by itself, in the frame that would have been late.
    bool same_frame = false;
    /// How many calls of `revise` the frame had seen.
    std::uint8_t revision = 0;
    /// What the cause's resource was predicted to need, margin included, and what it had: milliseconds or mebibytes.
    float predicted = 0, available = 0;

    bool operator==(const Decision&) const = default;
};

}  // namespace tactus::control
