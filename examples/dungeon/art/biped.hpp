// The frame and the clips that the monsters on two legs share.
#pragma once

#include "art.hpp"

namespace art {

/// Facing +Z puts the right hand at -X.
struct Biped {
    /// A piece in its own space, and where that hangs. Arms and the head hang from the body, and the body and legs from
    /// the ground. Limbs are all given as if on the left; those on the right are mirrored.
    struct Piece {
        Clay clay;
        Vec3 pivot;
    };
    enum Part : std::uint32_t { body, head, left_arm, right_arm, left_leg, right_leg };

    Piece torso, face, arm, leg;
    /// It is added to the right arm before that is mirrored, and should point forwards.
    Clay weapon;
    float stride_seconds = 0.6F, attack_seconds = 0.6F, impact_seconds = 0.4F;
    /// How far it bows into the blow, in radians.
    float bow = 0.45F;

    /// The angles of the right arm between blows. The weapon points outwards, where it shows from above.
    static constexpr Vec3 guard{-0.6F, -0.55F, -0.1F};

    /// With the clips Idle, Run and Attack.
    Puppet puppet() const;
};

}  // namespace art
