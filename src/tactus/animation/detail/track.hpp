// What an Animator is made of. All of it is reflected, and so joins the state hash.
#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include <tactus/assets/asset.hpp>
#include <tactus/core/clock.hpp>
#include <tactus/ecs/reflection.hpp>

namespace tactus {
struct ModelData;
}

namespace tactus::animation {

inline constexpr std::size_t most_layers = 16, most_tracks = 6, most_mask_bones = 8;

/// To the microsecond, so that a float's 0.8 seconds are exactly 48 ticks. It is 0 for what is not a number.
inline Duration exact(float seconds) {
    constexpr double longest = 1e9;
    return std::chrono::microseconds(std::llround(seconds > 0 ? std::min(double{seconds}, longest) * 1e6 : 0));
}

/// A number that the game sets, with its values at the last two steps, between which frames are drawn.
struct Stepped {
    float wanted = 0, current = wanted, previous = wanted;
    TACTUS_FIELDS(Stepped, wanted, current, previous)

    void step() {
        previous = current;
        current = wanted;
    }
    float at(float fraction) const { return std::lerp(previous, current, fraction); }
};

struct TrackPoint {
    std::string clip;
    float at = 0;
    TACTUS_FIELDS(TrackPoint, clip, at)
};

/// One clip, or several in step. With none, it shows the layers below.
struct Track {
    std::vector<TrackPoint> points;
    Stepped parameter;
    float speed = 1;
    bool loop = true, started = false, finished = false;
    /// Along the longest of its clips, and how far the last step took it.
    Duration time{}, moved{};
    /// How long it takes to fade in, and how much of that had passed at the last two steps.
    Duration fade{}, faded{}, previously_faded{};
    TACTUS_FIELDS(Track, points, parameter, speed, loop, started, finished, time, moved, fade, faded, previously_faded)

    float weight(float fraction) const {
        if (previously_faded >= fade) return 1;
        const double passed = std::lerp(to_seconds(previously_faded), to_seconds(faded), double{fraction});
        return static_cast<float>(passed / to_seconds(fade));
    }
};

struct Layer {
    /// Each fades in over those before it.
    std::vector<Track> tracks;
    Stepped weight{1};
    std::vector<std::string> mask;
    TACTUS_FIELDS(Layer, tracks, weight, mask)
};

struct Marker {
    std::string clip, name;
    Duration time{};
    TACTUS_FIELDS(Marker, clip, name, time)
};

class Rig;
class Mix;
class Players;

/// The component that ties an Animator to its entity's model. It is no part of the simulation.
struct RigBinding {
    struct File {
        std::string path;
        Asset<ModelData> asset;
        /// Of the asset, when `rig` was chosen.
        std::uint64_t version = 0;
    };

    File model;
    std::vector<File> clip_files;
    std::shared_ptr<const Rig> rig;
    /// Of the Mix that was last posed, and the frame in which that was.
    std::uint64_t posed_digest = 0, posed_frame = 0;

    static constexpr bool transient = true, in_rollbacks = false;
};

}  // namespace tactus::animation
