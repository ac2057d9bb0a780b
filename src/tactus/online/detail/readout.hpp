#pragma once

#include <tactus/online/online.hpp>

namespace tactus::online {

/// Puts a match's figures in the Telemetry, and so in reports, and on the overlay.
class Readout {
public:
    /// Once a frame. `stats` is null without a match.
    void update(World& world, const Online::Stats* stats);

private:
    /// As at the last refresh, and at the first.
    Online::Stats last_, first_;
    std::optional<Duration> last_time_, first_time_;
};

}  // namespace tactus::online
