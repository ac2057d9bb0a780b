#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <tactus/core/math.hpp>
#include <tactus/ecs/reflection.hpp>

namespace tactus {

/// What something collides as, in its own space. Equal shapes share their memory in the simulation.
struct Shape {
    enum class Kind : std::uint8_t { box, sphere, capsule, convex, mesh, compound };

    Kind kind = Kind::box;
    /// Of a box, a sphere or a capsule: the whole width, height and depth.
    Vec3 size{1};
    Vec3 position{0};
    Quat rotation{1, 0, 0, 0};
    /// Of a convex shape or a mesh: its own points and triangles, or else a model's path, or else neither,
    /// for the Model that the same entity has when its Collider is added or written to.
    std::vector<Vec3> points;
    std::vector<std::uint32_t> indices;
    std::string model;
    std::vector<Shape> parts;
    TACTUS_FIELDS(Shape, kind, size, position, rotation, points, indices, model | hint::model, parts)

    static Shape box(Vec3 size) { return {Kind::box, size}; }
    static Shape sphere(float radius) { return {Kind::sphere, Vec3{2 * radius}}; }
    /// Along Y. The height includes both caps.
    static Shape capsule(float radius, float height) { return {Kind::capsule, {2 * radius, height, 2 * radius}}; }
    /// The smallest convex shape around the points.
    static Shape convex(std::vector<Vec3> points) { return {.kind = Kind::convex, .points = std::move(points)}; }
    static Shape convex_of(std::string model = {}) { return {.kind = Kind::convex, .model = std::move(model)}; }
    /// Triangles that collide from the side on which they run counter-clockwise. A dynamic body gets their convex hull.
    static Shape mesh(std::vector<Vec3> points, std::vector<std::uint32_t> indices) {
        return {.kind = Kind::mesh, .points = std::move(points), .indices = std::move(indices)};
    }
    static Shape mesh_of(std::string model = {}) { return {.kind = Kind::mesh, .model = std::move(model)}; }
    static Shape compound(std::vector<Shape> parts) { return {.kind = Kind::compound, .parts = std::move(parts)}; }

    /// The same shape, away from the origin.
    [[nodiscard]] Shape at(Vec3 new_position, Quat new_rotation = {1, 0, 0, 0}) const {
        Shape moved = *this;
        moved.position = new_position;
        moved.rotation = new_rotation;
        return moved;
    }

    friend bool operator==(const Shape&, const Shape&) = default;
};

/// 32 layers, a bit each. Two things collide when each one `hits` a layer that the other `is`.
struct Layers {
    std::uint32_t is = 1, hits = ~0U;
    TACTUS_FIELDS(Layers, is | hint::collision_layers, hits | hint::collision_layers)

    bool meet(Layers other) const { return (hits & other.is) != 0 && (other.hits & is) != 0; }
    friend bool operator==(const Layers&, const Layers&) = default;
};

}  // namespace tactus
