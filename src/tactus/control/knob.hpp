#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tactus::control {

inline constexpr int max_knobs = 64;
inline constexpr int max_levels = 32;

/// Time on each processor.
struct Cost {
    double cpu_ms = 0, gpu_ms = 0;
};

/// How much work a knob has in one frame, in the units that its guesses are for.
struct Workload {
    /// Such as millions of triangles.
    double first = 1;
    /// Such as megapixels times lights.
    double second = 0;
    /// False when the knob will not run in this frame. It then costs nothing and keeps its level.
    bool runs = true;
};

/// One way to run a knob. The times are guesses, which the governor corrects:
/// `fixed + cost * workload.first + second_cost * workload.second`.
struct Level {
    std::string name;
    /// Adds up across knobs, in any unit.
    double quality = 0;
    Cost cost, second_cost, fixed;
    std::uint64_t gpu_bytes = 0;
    /// What this level multiplies the costs of coupled knobs by, such as its share of the pixels.
    double factor = 1;
    /// Used only while the other levels cannot hold the frame rate, or when the game pins it.
    bool last_resort = false;
};

/// Makes a knob's costs, apart from the fixed ones, scale with the `factor` of another knob's level.
struct Coupling {
    /// The other knob's name; empty for none. It may be added later.
    std::string knob;
    bool cpu = false, gpu = true;
};

/// Something that can be done in several ways. Levels come roughly cheapest first, and need not be in strict order.
struct Knob {
    /// Unique in its governor.
    std::string name;
    std::vector<Level> levels;
    Coupling scaled_by;
};

}  // namespace tactus::control
