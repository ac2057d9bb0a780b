#pragma once

#include <tactus/ecs/world.hpp>
#include <tactus/frame/time.hpp>

namespace tactus::detail {

/// Keeps each Interpolated in step with its Transform.
class Interpolator {
public:
    explicit Interpolator(World& world);

    /// Takes in the changes since the last call. Those are a tick's if one has run since, so call it before each
    /// tick and after the frame's last.
    void collect();
    Restorer save() { return remember(ticks_seen_); }

private:
    World& world_;
    const Time& time_;
    Watcher transforms_;
    std::uint64_t ticks_seen_ = 0;
};

}  // namespace tactus::detail
