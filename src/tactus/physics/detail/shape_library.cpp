#include <algorithm>
#include <ranges>

#include <tactus/assets/assets.hpp>
#include <tactus/ecs/state_hash.hpp>
#include <tactus/physics/detail/checks.hpp>
#include <tactus/physics/detail/shape_library.hpp>

namespace tactus::physics {
namespace {

bool lacks_points(const Shape& shape) {
    return (shape.kind == Shape::Kind::convex || shape.kind == Shape::Kind::mesh) && shape.points.empty();
}

bool uses_own_model(const Shape& shape) {
    return (lacks_points(shape) && shape.model.empty()) || std::ranges::any_of(shape.parts, uses_own_model);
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

}  // namespace

Result<std::shared_ptr<const Shape>> ShapeLibrary::resolve(const Shape& shape, std::string_view own_model) {
    if (!uses_own_model(shape)) own_model = {};
    Hasher hasher;
    hasher.add(shape);
    const std::uint64_t key = hasher.digest() ^ std::hash<std::string_view>{}(own_model);

    const std::scoped_lock lock(mutex_);
    const auto [first, last] = known_.equal_range(key);
    for (const auto& [hash, known] : std::ranges::subrange(first, last)) {
        if (known.source == shape && known.own_model == own_model) return known.resolved;
    }
    if (const std::string_view fault = fault_of(shape); !fault.empty()) return fail("{}", fault);
    const auto resolved = std::make_shared<Shape>(shape);
    if (Result<> filled = fill_in(*resolved, own_model); !filled) return std::unexpected(std::move(filled.error()));
    if (weight_ >= purge_at_) {
        std::erase_if(known_, [](const auto& entry) { return entry.second.resolved.use_count() == 1; });
        weight_ = 0;
        for (const auto& [hash, known] : known_) weight_ += weight_of(*known.resolved);
        purge_at_ = 2 * weight_ + spare_weight;
    }
    weight_ += weight_of(*resolved);
    return known_.emplace(key, Known{shape, std::string(own_model), resolved})->second.resolved;
}

Result<> ShapeLibrary::fill_in(Shape& shape, std::string_view own_model) const {
    for (Shape& part : shape.parts) {
        if (Result<> filled = fill_in(part, own_model); !filled) return filled;
    }
    if (!lacks_points(shape)) return {};
    const std::string_view path = shape.model.empty() ? own_model : shape.model;
    if (path.empty())
        return fail("the shape has no points and names no model, and there is no Model to take them from");
    Assets& assets = services_.get<Assets>();
    const Asset<ModelData> model = assets.model(path);
    add_triangles(assets.wait(model), shape);
    if (shape.points.empty()) return fail("{} has no triangles", path);
    if (const std::string_view fault = fault_of(shape); !fault.empty()) return fail("{}: {}", path, fault);
    return {};
}

}  // namespace tactus::physics
