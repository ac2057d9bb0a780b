#pragma once

#include <unordered_map>

#include <tactus/navigation/detail/part.hpp>
#include <tactus/physics/backend.hpp>

namespace tactus::navigation {

/// Turns bodies into parts, and keeps the triangles of the shapes that are in use.
class ShapeParts {
public:
    explicit ShapeParts(physics::Backend& backend) : backend_(backend) {}

    std::vector<Part> of(const physics::BodyDescription& body);

private:
    struct Known {
        /// Keeps the address from being used again.
        std::shared_ptr<const Shape> shape;
        std::shared_ptr<const TriangleTree> triangles;
        std::uint64_t digest = 0;
    };

    /// `outer` has no scale.
    void add(const std::shared_ptr<const Shape>& shape, const Affine& outer, Vec3 scale, const Part& blank,
             std::vector<Part>& parts);
    const Known& triangles_of(const std::shared_ptr<const Shape>& shape);

    physics::Backend& backend_;
    std::unordered_map<const Shape*, Known> known_;
    std::size_t purge_at_ = 64;
};

}  // namespace tactus::navigation
