#pragma once

#include <array>
#include <vector>

#include <tactus/core/math.hpp>

namespace tactus::render {

/// Builds a bounding volume hierarchy by the surface area heuristic, a node at a time, so that a frame can stop
/// anywhere. All boxes lie within the unit cube.
class BvhBuilder {
public:
    /// No leaf lies deeper, so a ray's stack has a known size.
    static constexpr std::uint32_t deepest = 22;

    struct Item {
        Bounds box;
        std::uint32_t number = 0;
    };
    struct Child {
        Bounds box;
        /// A node, or the first of `count` items.
        std::uint32_t first = 0, count = 0;
    };
    using Node = std::array<Child, 2>;

    BvhBuilder() = default;
    /// There is at least one item.
    BvhBuilder(std::vector<Item> unsorted, std::uint32_t leaf_size);

    bool done() const { return tasks_.empty(); }
    /// Makes one node, and returns how many items that went through.
    std::size_t step();

    /// The root comes first.
    std::vector<Node> nodes;
    /// In the order of the leaves.
    std::vector<Item> items;

private:
    struct Task {
        std::uint32_t node, first, end, depth;
    };

    /// Reorders the task's items, and returns where the second child's begin.
    std::uint32_t split(const Task& task);

    std::vector<Task> tasks_;
    std::uint32_t leaf_size_ = 1;
};

}  // namespace tactus::render
