#pragma once

#include <algorithm>
#include <array>

#include <tactus/animation/detail/rig.hpp>
#include <tactus/animation/detail/track.hpp>

namespace tactus::animation {

/// The one or two clips that a track plays at one value of its parameter, and how fast they keep in step.
struct Stride {
    struct Member {
        /// Null if the model lacks it.
        const Clip* clip = nullptr;
        std::string_view name;
        float share = 0;
    };

    Stride(const Track& track, const Rig& rig, float parameter);

    /// A track's time, brought between `start` and `end`.
    Duration placed(Duration time) const { return wrapped(std::max(time, start)); }
    /// The same for a time that was counted back from one of those.
    Duration wrapped(Duration time) const;
    /// The place in a clip that goes with the track's `time`, and the other way round.
    float seconds_in(const Clip& clip, Duration time) const;
    Duration time_of(const Clip& clip, Duration in_clip) const;
    Duration length() const { return end - start; }

    /// The heavier comes first.
    std::array<Member, 2> members;
    /// Of the track's longest clip.
    Duration start{}, end{};
    /// How much of `length` passes in a second.
    double pace = 1;

private:
    Duration start_of(const Clip& clip) const { return loop_ ? clip.start : Duration{}; }
    Duration length_of(const Clip& clip) const { return clip.end - start_of(clip); }

    bool loop_;
};

}  // namespace tactus::animation
