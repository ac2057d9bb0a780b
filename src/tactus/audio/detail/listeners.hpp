#pragma once

#include <vector>

#include <tactus/audio/detail/acoustics.hpp>
#include <tactus/scene/camera.hpp>

namespace tactus::audio {

/// A pair of ears for each player. All share the speakers, so a sound plays once, as the nearest hears it.
class Listeners {
public:
    /// Once a frame, before the two below.
    void follow(const World& world, float seconds);
    void clear() { poses_.clear(); }

    const ListenerPose& nearest(Vec3 point) const;
    /// A point of the world, as far away as it is from the nearest. Its direction passes smoothly from one listener's
    /// space to another's.
    Vec3 relative(Vec3 point) const;

private:
    std::vector<ListenerPose> poses_;
    std::vector<ShownView> shown_;
};

}  // namespace tactus::audio
