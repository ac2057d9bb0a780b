#pragma once

#include <string>
#include <vector>

#include <tactus/control/decision.hpp>

// The showcase at twenty times its load, at 1080p and 60 Hz, with costs fitted to a trace from an NVIDIA H200. The
// knobs and guesses are the engine's, and the costs do not have the form that the governor assumes.
namespace tactus::bench::showcase {

struct Setup {
    double seconds = 48;
    unsigned seed = 1;
    /// How many times longer than the H200 the GPU takes.
    double slowdown = 1;
    /// The triangle count leaves out what is too small to draw, so it follows the resolution, two frames late.
    bool workload_follows_level = true;
};

struct Run {
    struct Entry {
        control::Decision decision;
        bool raises = false;
        std::string reason;
    };

    /// Shares of the frames, and of the quality of perfect foresight.
    double late = 0, quality = 0;
    /// These leave out the first second. An upgrade counts as undone if its knob falls again within half a second.
    int changes = 0, undone_upgrades = 0;
    std::vector<Entry> journal;
};

Run play(const Setup& setup);

}  // namespace tactus::bench::showcase
