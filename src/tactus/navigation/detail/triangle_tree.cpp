#include <algorithm>

#include <tactus/navigation/detail/triangle_tree.hpp>

namespace tactus::navigation {

TriangleTree::TriangleTree(std::vector<Triangle> triangles) : triangles_(std::move(triangles)) {
    split(0, static_cast<std::uint32_t>(triangles_.size()));
}

void TriangleTree::split(std::uint32_t first, std::uint32_t count) {
    constexpr std::uint32_t most_in_leaf = 24;
    const std::size_t index = nodes_.size();
    const std::span triangles = std::span(triangles_).subspan(first, count);
    Bounds bounds;
    for (const Triangle& corners : triangles) {
        bounds.include({glm::min(glm::min(corners[0], corners[1]), corners[2]),
                        glm::max(glm::max(corners[0], corners[1]), corners[2])});
    }
    nodes_.push_back({bounds, 0, first, count <= most_in_leaf ? count : 0});
    if (count > most_in_leaf) {
        const Vec3 size = bounds.size();
        const int axis = size.y > std::max(size.x, size.z) ? 1 : size.z > size.x ? 2 : 0;
        std::ranges::nth_element(triangles, triangles.begin() + count / 2, {}, [axis](const Triangle& corners) {
            return corners[0][axis] + corners[1][axis] + corners[2][axis];
        });
        split(first, count / 2);
        split(first + count / 2, count - count / 2);
    }
    nodes_[index].next = static_cast<std::uint32_t>(nodes_.size());
}

void TriangleTree::each_over(const Affine& to_world, Vec2 low, Vec2 high,
                             FunctionRef<void(std::span<const Triangle>)> visit) const {
    for (std::size_t index = 0; index < nodes_.size() && !triangles_.empty();) {
        const Node& node = nodes_[index];
        const Bounds box = node.bounds.transformed(to_world);
        const bool apart = box.max.x < low.x || box.min.x > high.x || box.max.z < low.y || box.min.z > high.y;
        if (!apart && node.count != 0) visit(std::span(triangles_).subspan(node.first, node.count));
        index = apart ? node.next : index + 1;
    }
}

}  // namespace tactus::navigation
