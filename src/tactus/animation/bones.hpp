#pragma once

#include <optional>
#include <string>

#include <tactus/scene/transform.hpp>

namespace tactus {

/// Makes the entity follow a bone of its Parent, which has an Animator. The engine writes its Transform: for a
/// simulated entity in every tick, exactly, and for a cosmetic one from the pose that is drawn.
struct OnBone {
    std::string bone;
    /// From the bone, in metres whatever the units of the skeleton. The scale that a clip adds does apply.
    Transform offset;

    using Needs = Components<Transform>;
    TACTUS_FIELDS(OnBone, bone, offset)
};

/// Where an OnBone with no offset would be in the world, as of the Animator's latest step, whatever is drawn. It is
/// empty if there is no such bone, and until the Animator has been through the start of a tick or a frame with its
/// model loaded.
std::optional<Affine> bone_transform(const World& world, Entity entity, std::string_view bone);

}  // namespace tactus
