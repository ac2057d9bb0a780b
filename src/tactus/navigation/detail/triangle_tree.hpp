#pragma once

#include <array>
#include <span>
#include <vector>

#include <tactus/core/function_ref.hpp>
#include <tactus/core/math.hpp>

namespace tactus::navigation {

using Triangle = std::array<Vec3, 3>;

/// A shape's triangles in its own space, in a tree of boxes. Their order plays no part in a mesh.
class TriangleTree {
public:
    explicit TriangleTree(std::vector<Triangle> triangles);

    const Bounds& bounds() const { return nodes_.front().bounds; }
    /// Visits at least those that `to_world` brings over the rectangle of x and z.
    void each_over(const Affine& to_world, Vec2 low, Vec2 high,
                   FunctionRef<void(std::span<const Triangle>)> visit) const;

private:
    /// Its children follow it, and `next` is the node after them all. Only a leaf has a count.
    struct Node {
        Bounds bounds;
        std::uint32_t next = 0, first = 0, count = 0;
    };

    void split(std::uint32_t first, std::uint32_t count);

    std::vector<Triangle> triangles_;
    std::vector<Node> nodes_;
};

}  // namespace tactus::navigation
