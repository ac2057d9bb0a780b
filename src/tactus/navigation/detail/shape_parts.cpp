#include <bit>

#include <tactus/core/exact.hpp>
#include <tactus/ecs/state_hash.hpp>
#include <tactus/navigation/detail/shape_parts.hpp>
#include <tactus/physics/detail/shape_measures.hpp>

namespace tactus::navigation {
namespace {

/// Of radius 1 along Y, with `shaft` from its middle to each cap.
std::vector<Triangle> capsule_triangles(float shaft) {
    constexpr int around = 12, rings_in_cap = 4;
    static const auto circle = [] {
        std::array<Vec2, around + 1> points{};
        for (int i = 0; i <= around; ++i) {
            const double angle = 2 * glm::pi<double>() * (i % around) / around;
            points[i] = Vec2(exact::cos(angle), exact::sin(angle));
        }
        return points;
    }();
    const auto corner = [&](int ring, int side) {
        const bool upper = ring < rings_in_cap;
        const Vec2 latitude = circle[upper ? ring : ring - 1];
        return Vec3{circle[side].x * latitude.y, latitude.x + (upper ? shaft : -shaft), circle[side].y * latitude.y};
    };
    std::vector<Triangle> triangles;
    for (int ring = 0; ring + 1 < 2 * rings_in_cap; ++ring) {
        for (int side = 0; side < around; ++side) {
            triangles.push_back({corner(ring, side), corner(ring, side + 1), corner(ring + 1, side + 1)});
            triangles.push_back({corner(ring, side), corner(ring + 1, side + 1), corner(ring + 1, side)});
        }
    }
    return triangles;
}

}  // namespace

std::vector<Part> ShapeParts::of(const physics::BodyDescription& body) {
    std::vector<Part> parts;
    add(body.shape, Affine::from_parts(body.pose.position, body.pose.rotation, Vec3{1}), body.scale,
        {.layers = body.layers, .fixed = body.body.motion == Motion::fixed}, parts);
    return parts;
}

void ShapeParts::add(const std::shared_ptr<const Shape>& shape, const Affine& outer, Vec3 scale, const Part& blank,
                     std::vector<Part>& parts) {
    using enum Shape::Kind;
    const Affine frame = outer * Affine::from_parts(shape->position * scale, glm::normalize(shape->rotation), Vec3{1});
    const Vec3 inner = physics::scale_within(scale, shape->rotation);
    if (shape->kind == compound) {
        for (const Shape& each : shape->parts) add({shape, &each}, frame, inner, blank, parts);
        return;
    }

    constexpr float thinnest = 0.001F;
    const Vec3 size = glm::max(glm::abs(shape->size * inner), thinnest);
    const auto scaled = [&](Vec3 by, Vec3 offset = Vec3{0}) {
        return frame * Affine::from_parts(offset, {1, 0, 0, 0}, by);
    };
    Part& part = parts.emplace_back(blank);
    if (shape->kind == box) {
        part.to_world = scaled(size);
        return part.finish();
    }
    if (shape->kind == sphere || shape->kind == capsule) {
        const float radius = std::max({size.x, size.z, shape->kind == sphere ? size.y : 0}) / 2;
        const float shaft = std::max(size.y / 2 - radius, 0.0F) / radius;
        part.kind = Part::Kind::convex;
        part.to_world = scaled(Vec3{radius});
        part.triangles = std::make_shared<const TriangleTree>(capsule_triangles(shaft));
        return part.finish(std::bit_cast<std::uint32_t>(shaft));
    }
    const Known& known = triangles_of(shape);
    if (known.triangles) {
        part.kind = shape->kind == mesh ? Part::Kind::mesh : Part::Kind::convex;
        part.to_world = scaled(inner);
        part.triangles = known.triangles;
        return part.finish(known.digest);
    }
    Bounds bounds;
    for (const Vec3 point : shape->points) bounds.include(point * inner);
    part.to_world = scaled(glm::max(bounds.size(), thinnest), bounds.centre());
    part.finish();
}

const ShapeParts::Known& ShapeParts::triangles_of(const std::shared_ptr<const Shape>& shape) {
    if (const auto found = known_.find(shape.get()); found != known_.end()) return found->second;
    if (known_.size() >= purge_at_) {
        std::erase_if(known_, [](const auto& entry) { return entry.second.triangles.use_count() <= 1; });
        purge_at_ = 2 * known_.size() + 64;
    }

    const bool is_mesh = shape->kind == Shape::Kind::mesh;
    const std::vector<Vec3> hull = is_mesh ? std::vector<Vec3>() : backend_.hull_of(shape);
    std::vector<Triangle> triangles((is_mesh ? shape->indices.size() : hull.size()) / 3);
    for (std::size_t i = 0; i < 3 * triangles.size(); ++i)
        triangles[i / 3][i % 3] = (is_mesh ? shape->points[shape->indices[i]] : hull[i]) + 0.0F;
    Hasher hasher;
    if (!triangles.empty()) hasher.add_bytes(triangles.data(), std::span(triangles).size_bytes());
    return known_[shape.get()] = {
               shape, triangles.empty() ? nullptr : std::make_shared<const TriangleTree>(std::move(triangles)),
               hasher.digest()};
}

}  // namespace tactus::navigation
