#include <algorithm>
#include <array>

#include <tactus/ecs/state_hash.hpp>
#include <tactus/physics/detail/checks.hpp>
#include <tactus/physics/detail/model_shapes.hpp>

namespace tactus::physics {
namespace {

bool lacks_points(const Shape& shape) {
    return (shape.kind == Shape::Kind::convex || shape.kind == Shape::Kind::mesh) && shape.points.empty();
}

void add_triangles(const ModelData& model, Shape& shape) {
    for (const ModelPart& part : model.parts) {
        const PrimitiveData& primitive = model.primitives[part.primitive];
        if (primitive.topology != Topology::triangles) continue;
        const auto first = static_cast<std::uint32_t>(shape.points.size());
        for (const Vertex& vertex : primitive.vertices) shape.points.push_back(part.transform.point(vertex.position));
        if (shape.kind != Shape::Kind::mesh) continue;
        const Affine& axes = part.transform;
        const bool mirrored = glm::dot(glm::cross(axes.axis(0), axes.axis(1)), axes.axis(2)) < 0;
        const std::ptrdiff_t start = std::ssize(shape.indices);
        for (const std::uint32_t index : primitive.level_indices(0)) shape.indices.push_back(first + index);
        if (mirrored) std::reverse(shape.indices.begin() + start, shape.indices.end());
    }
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
