#pragma once

#include <array>
#include <list>

#include <tactus/animation/detail/rig.hpp>

namespace tactus::animation {

/// Carries clips from one rig to another whose bones have the same names. Their sizes, proportions, units and the
/// nodes above their skeletons may differ, and so may either their rest poses or their bones' axes.
class Retarget {
public:
    /// The clips will point into the source's model and into `refits`.
    Retarget(const Rig& source, const Rig& target, std::list<Refit>& refits);

    /// The source's clip for the target's bones.
    Clip carry(const Clip& clip) const;

private:
    void match_names();
    void compare_skeletons();
    Refit refit(std::uint32_t bone, bool topmost) const;

    const Rig &source_, &target_;
    /// For each of the source's bones, the target's or `no_index`.
    std::vector<std::uint32_t> matches_;
    /// For each of the source's bones: below another that turns, and at the top. Null where none is needed.
    std::vector<std::array<const Refit*, 2>> refits_;
    /// For each of the target's bones, whether a skin follows it.
    std::vector<bool> joints_;
    /// Of the target's skeleton, as a multiple of the source's.
    float size_ = 1;
    /// Whether the bones run along other axes, so that rotations have to count from the rest pose.
    bool axes_differ_ = false;
};

}  // namespace tactus::animation
