#pragma once

#include "controllers.hpp"

namespace tactus::bench {

/// What could have been done with a whole run known.
struct Hindsight {
    /// By frame: whether any levels would have been on time.
    std::vector<bool> possible;
    /// The sum of each frame's best quality, with noise foreseen and changes free.
    double quality = 0;
    /// The best fixed levels that stay within the late share.
    Levels preset{};
};

Hindsight look_back(const Plant& plant);

/// The ceiling for real controllers: it knows every true cost and every hidden change of load, though not the noise,
/// keeps a margin of so many standard deviations, and changes levels as often as it likes.
std::unique_ptr<Controller> make_oracle(const Plant& plant, double deviations);

struct Score {
    /// Shares of the possible frames, and of hindsight's quality.
    double late = 0, quality = 0;
    /// Changes of one knob's level a minute, after the first five seconds.
    double changes = 0;
    /// The mean time of a frame's `report` and `choose`.
    double frame_thread_us = 0;

    void add(const Score& other, double weight);
};

/// Frames that no levels could save do not count. A late frame earns no quality. Reports arrive three frames on.
Score play(const Plant& plant, const Hindsight& limit, Controller& controller);

}  // namespace tactus::bench
