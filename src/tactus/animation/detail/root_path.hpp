#pragma once

#include <tactus/animation/detail/rig.hpp>

namespace tactus::animation {

/// A level move and a turn about the vertical, in the model's space.
struct Travel {
    Vec3 offset{0};
    float turn = 0;

    /// This, and then `next` from where it ends.
    Travel then(const Travel& next) const;
    Travel inverse() const;
};

/// Where one clip takes a root bone, as the entity would have to move for the bone to stay on its spot.
/// The bone's ancestors count as being at rest.
class RootPath {
public:
    RootPath(const Rig& rig, const BoneCurves& curves, bool turns);

    /// From the start of the clip.
    Travel at(float seconds) const;
    /// Takes the travel out of the bone's transform, as the clip has it at some time.
    void hold_in_place(Transform& bone) const;

private:
    Transform sample(float seconds) const;
    Vec3 level_position(const Transform& bone) const;
    float turn_of(const Transform& bone) const;

    const BoneCurves& curves_;
    Transform rest_, start_;
    Affine parent_;
    /// The model's vertical, in the parent's space, and which way round a turn about it looks from above.
    Vec3 up_{0, 1, 0};
    float handedness_ = 1;
    bool turns_;
};

}  // namespace tactus::animation
