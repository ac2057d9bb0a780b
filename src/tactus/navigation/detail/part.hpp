#pragma once

#include <memory>

#include <tactus/navigation/detail/triangle_tree.hpp>
#include <tactus/physics/shape.hpp>

namespace tactus::navigation {

/// One piece of a level: a collider, one of a compound's shapes, or an area.
struct Part {
    /// A convex part is solid inside, and a mesh is only its triangles. A box and an area are a cube of side 1.
    enum class Kind : std::uint8_t { box, convex, mesh, area };

    Kind kind = Kind::box;
    Affine to_world;
    std::shared_ptr<const TriangleTree> triangles;
    /// Of an area. 0 blocks it.
    float cost = 1;
    Layers layers;
    /// False for what is expected to change in play.
    bool fixed = false;

    /// In the world.
    Bounds bounds;
    /// Of all the above. A tile's is the sum of its parts'.
    std::uint64_t digest = 0;

    /// Fills in those two. `content` is the digest of the triangles.
    void finish(std::uint64_t content = 0);
};

}  // namespace tactus::navigation
