#pragma once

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

    /// `time` brought onto the track's length.
    Duration wrapped(Duration time, bool loop) const;
    /// The place in a clip that goes with the track's `time`.
    float seconds_in(const Clip& clip, Duration time) const;

    /// The heavier comes first.
    std::array<Member, 2> members;
    /// Of the track's longest clip.
    Duration length{};
    /// How much of `length` passes in a second.
    double pace = 1;
};

}  // namespace tactus::animation
