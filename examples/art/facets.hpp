// Hard-edged shapes of few triangles.
#pragma once

#include "art/clay.hpp"

namespace art {

/// A closed polygon, counter-clockwise.
using Outline = std::vector<Vec2>;

Outline oval(Vec2 size, int sides);
/// Around the origin, with its corners cut off by `corner`.
Outline rectangle(Vec2 size, float corner = 0);
/// With each edge moved inwards by `distance`.
Outline inset(const Outline& outline, float distance);

/// A level cut through a loft: a rectangle across X and Z, with its corners cut off.
struct Section {
    Vec3 centre;
    Vec2 size;
    float corner;
    Vec3 colour;
};

/// A closed solid through the sections, listed from top to bottom.
Clay loft(const std::vector<Section>& sections);
/// Around the origin. 12 triangles.
Clay box(Vec3 size, Vec3 colour);
/// A box with chamfered edges. 44 triangles.
Clay block(Vec3 size, float bevel, Vec3 colour);
/// Two pyramids, base to base.
Clay gem(Vec3 size, Vec3 colour, int sides = 4);

struct Joint {
    Vec3 centre;
    float radius;
};

/// A closed limb through the joints.
Clay tube(const std::vector<Joint>& joints, Vec3 colour, int sides = 5);

/// One face at z = 0 that looks to +Z. All of the outline must be in sight of its first point.
Clay decal(const Outline& outline, Vec3 colour);
/// A convex face at z = `height`, with bevels that fall to the outline at z = 0. It has no back.
Clay relief(const Outline& outline, float height, float bevel, Vec3 colour, Vec3 foot);
/// A relief on both sides, which meet in a sharp edge.
Clay plate(const Outline& outline, float thickness, float bevel, Vec3 colour, Vec3 edge);
/// A convex outline drawn out along Z, to both sides.
Clay prism(const Outline& outline, float thickness, Vec3 colour);

}  // namespace art
