// Moving the selection by what is around it.
#pragma once

#include "document.hpp"

namespace tactus::editor {

/// About the vertical through the last one selected, anticlockwise from above.
Result<> turn_selection(Document& document, int quarters);
/// Lowers each on to what is drawn below its middle.
Result<> drop_selection(Document& document);

/// Brings the corners of moving entities' boxes together with those of others.
class CornerSnap {
public:
    CornerSnap(World& world, std::span<const Entity> moving);

    /// `shift` is the move since then. If that leaves two corners within `reach`, the one returned makes them meet.
    Vec3 adjusted(Vec3 shift, float reach) const;

private:
    /// The others are in the order of their x.
    std::vector<Vec3> own_, others_;
};

}  // namespace tactus::editor
