#include <algorithm>
#include <array>
#include <bit>

#include <tactus/ecs/state_hash.hpp>
#include <tactus/physics/detail/checks.hpp>
#include <tactus/physics/detail/model_shapes.hpp>

namespace tactus::physics {
namespace {

bool lacks_points(const Shape& shape) {
    return (shape.kind == Shape::Kind::convex || shape.kind == Shape::Kind::mesh) && shape.points.empty();
}

using Corners = std::array<std::array<float, 3>, 3>;

std::vector<Corners> triangles_in(const ModelData& model) {
    std::vector<Corners> triangles;
    for (const ModelPart& part : model.parts) {
        const PrimitiveData& primitive = model.primitives[part.primitive];
        if (primitive.topology != Topology::triangles) continue;
        const Affine& axes = part.transform;
        const bool mirrored = glm::dot(glm::cross(axes.axis(0), axes.axis(1)), axes.axis(2)) < 0;
        const auto indices = primitive.level_indices(0);
        for (std::size_t first = 0; first + 3 <= indices.size(); first += 3) {
            Corners& corners = triangles.emplace_back();
            for (std::size_t i = 0; i < 3; ++i) {
                const Vec3 point = axes.point(primitive.vertices[indices[first + i]].position) + 0.0F;
                corners[mirrored ? 2 - i : i] = {point.x, point.y, point.z};
            }
        }
    }
    return triangles;
}

/// Welding and reordering for the GPU differ between platforms, and a pack may turn a triangle's corners. What Jolt
/// builds depends on the order, so that is made to follow from the geometry alone.
void add_triangles(const ModelData& model, Shape& shape) {
    using Bits = std::array<std::uint32_t, 3>;
    const std::vector<Corners> triangles = triangles_in(model);
    // A point's bits, and then its place among the corners.
    std::vector<std::array<std::uint32_t, 4>> corners;
    corners.reserve(3 * triangles.size());
    for (const Corners& triangle : triangles) {
        for (const auto& point : triangle) {
            const auto bits = std::bit_cast<Bits>(point);
            corners.push_back({bits[0], bits[1], bits[2], static_cast<std::uint32_t>(corners.size())});
        }
    }
    std::ranges::sort(corners);
    // A triangle's indices. It has the type of a corner, so that one sort serves both.
    std::vector<std::array<std::uint32_t, 4>> faces(triangles.size());
    for (const auto& [x, y, z, place] : corners) {
        const auto point = std::bit_cast<std::array<float, 3>>(Bits{x, y, z});
        if (const Vec3 next{point[0], point[1], point[2]}; shape.points.empty() || shape.points.back() != next)
            shape.points.push_back(next);
        faces[place / 3][place % 3] = static_cast<std::uint32_t>(shape.points.size() - 1);
    }
    if (shape.kind != Shape::Kind::mesh) return;
    for (auto& face : faces) face = std::min({face, {face[1], face[2], face[0]}, {face[2], face[0], face[1]}});
    std::ranges::sort(faces);
    for (const auto& face : faces) shape.indices.insert(shape.indices.end(), face.begin(), face.begin() + 3);
}

/// By hand, since going through the reflected fields took a quarter of the time of adding a level's bodies.
void add_to_hash(const Shape& shape, Hasher& hasher) {
    const std::array numbers{shape.size, shape.position, Vec3{shape.rotation.x, shape.rotation.y, shape.rotation.z}};
    hasher.add_bytes(&shape.kind, sizeof shape.kind);
    hasher.add_bytes(numbers.data(), sizeof numbers);
    if (!shape.points.empty()) hasher.add_bytes(shape.points.data(), std::span(shape.points).size_bytes());
    if (!shape.model.empty()) hasher.add_bytes(shape.model.data(), shape.model.size());
    for (const Shape& part : shape.parts) add_to_hash(part, hasher);
}

}  // namespace

bool uses_own_model(const Shape& shape) {
    return (lacks_points(shape) && shape.model.empty()) || std::ranges::any_of(shape.parts, uses_own_model);
}

void each_model(const Shape& shape, std::string_view own_model, FunctionRef<void(std::string_view)> visit) {
    for (const Shape& part : shape.parts) each_model(part, own_model, visit);
    if (lacks_points(shape)) visit(shape.model.empty() ? own_model : shape.model);
}

std::uint64_t shape_key(const Shape& shape, std::string_view own_model) {
    Hasher hasher;
    add_to_hash(shape, hasher);
    return hasher.digest() ^ std::hash<std::string_view>{}(own_model);
}

Result<> fill_in_points(Shape& shape, std::string_view own_model,
                        FunctionRef<const ModelData*(std::string_view)> find_model) {
    for (Shape& part : shape.parts) {
        if (Result<> filled = fill_in_points(part, own_model, find_model); !filled) return filled;
    }
    if (!lacks_points(shape)) return {};
    const std::string_view path = shape.model.empty() ? own_model : shape.model;
    if (path.empty())
        return fail("the shape has no points and names no model, and there is no Model to take them from");
    if (const ModelData* model = find_model(path)) add_triangles(*model, shape);
    if (shape.points.empty()) return fail("{} has no triangles", path);
    if (const std::string_view fault = fault_of(shape); !fault.empty()) return fail("{}: {}", path, fault);
    return {};
}

}  // namespace tactus::physics
