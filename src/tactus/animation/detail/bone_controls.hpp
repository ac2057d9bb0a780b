// What a game does to single bones, over an Animator's clips. All of it is reflected, and so joins the state hash.
#pragma once

#include <string>

#include <tactus/core/clock.hpp>
#include <tactus/scene/transform.hpp>

namespace tactus::animation {

inline constexpr std::size_t most_offsets = 64, most_goals = 8;

/// Moves a bone from where the clips have it.
struct BoneOffset {
    std::string bone;
    Transform offset;
    /// Until it has arrived there.
    Duration time_left{};
    /// At the last two steps, if there have been any.
    bool started = false;
    Transform current, previous;
    TACTUS_FIELDS(BoneOffset, bone, offset, time_left, started, current, previous)

    void step(Duration length);
    Transform at(float fraction) const;
};

/// Turns bones towards a place in the world.
struct BoneGoal {
    enum class Kind : std::uint8_t { reach, plant, look };
    struct State {
        Vec3 target{0}, direction{0};
        float weight = 0;
        TACTUS_FIELDS(BoneGoalState, target, direction, weight)
    };

    std::string bone;
    Kind kind = Kind::reach;
    /// `direction` is LimbReach::bend_towards, the ground's normal or BoneLook::forward. Zero is the default of each.
    Vec3 target{0}, direction{0};
    float weight = 1, fade_seconds = 0, most_angle = 1.2F;
    /// It goes once it has faded out.
    bool released = false;
    /// At the last two steps, if there have been any.
    bool started = false;
    State current, previous;
    TACTUS_FIELDS(BoneGoal, bone, kind, target, direction, weight | hint::range(0, 1), fade_seconds,
                  most_angle | hint::angle, released, started, current, previous)

    void step(Duration length);
    State at(float fraction) const;
    bool ended() const { return released && current.weight == 0 && previous.weight == 0; }
};

}  // namespace tactus::animation
