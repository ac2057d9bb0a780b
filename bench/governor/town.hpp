#pragma once

#include <string>
#include <vector>

// A town whose camera cuts every three seconds between a crowded street, an empty one, a view from above and the sky.
// The knobs and guesses are the renderer's, and the costs and the clock are fitted to traces from an NVIDIA H100.
namespace tactus::bench::town {

struct Setup {
    double frame_rate = 60, seconds = 48;
    unsigned seed = 1;
    /// How many times longer than the H100 the GPU takes.
    double slowdown = 1;
    /// The clock falls by a third while the camera looks at the sky.
    bool clock_sinks = true;
};

struct Cut {
    /// In the second that follows.
    int late_frames = 0;
    /// The most steps by which a knob was lowered below where it is at the end of that second.
    int dip = 0;
};

struct Run {
    /// Shares of the frames, against the rate that was held, and of the top levels' quality.
    double late = 0, quality = 0;
    int changes = 0;
    std::vector<Cut> cuts;
    std::vector<std::string> journal;
};

Run play(const Setup& setup);

}  // namespace tactus::bench::town
