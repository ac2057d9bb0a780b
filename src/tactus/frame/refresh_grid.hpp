#pragma once

#include <optional>

#include <tactus/core/clock.hpp>

namespace tactus {

/// When a display refreshes, estimated from the few refreshes that have been seen. A display's true rate is up to a
/// thousandth off the one that it reports, which is a whole refresh in a few seconds.
class RefreshGrid {
public:
    RefreshGrid() = default;
    explicit RefreshGrid(double refresh_rate) : period_seconds_(1 / refresh_rate) {}

    /// Until one has been seen, the grid has the reported rate and any phase.
    bool locked() const { return first_.has_value(); }
    /// How long it has followed the display without losing it.
    Duration baseline() const { return first_ ? latest_ - *first_ : Duration{}; }

    /// The length of this many.
    Duration refreshes(double count) const { return from_seconds(count * period_seconds_); }
    double count_in(Duration span) const { return to_seconds(span) / period_seconds_; }
    Duration nearest(Duration instant) const;
    Duration at_or_after(Duration instant) const;

    /// Takes in an instant at which the display refreshed.
    void observe(Duration refresh);

private:
    double period_seconds_ = 1.0 / 60;
    std::optional<Duration> first_;
    Duration latest_{};
    /// From `first_` to `latest_`.
    double refreshes_between_ = 0;
};

}  // namespace tactus
