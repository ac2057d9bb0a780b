#include <algorithm>

#include <tactus/physics/simulation/shapes.hpp>

namespace tactus::physics::jolt {
namespace {

using Form = BuiltShape::Form;

/// Half the thickness of something that is flat, or scaled to nothing.
constexpr float thinnest = 0.0005F;
constexpr float most_rounding = 0.05F;

BuiltPointer share(BuiltShape built) { return std::make_shared<const BuiltShape>(std::move(built)); }

BuiltPointer build_box(Vec3 size, bool rounded) {
    const Vec3 half = glm::max(glm::abs(size) / 2.0F, thinnest);
    // The full rounding would make a die of a small box.
    const float rounding = std::min(most_rounding, std::min({half.x, half.y, half.z}) / 5);
    return share({Form::box, make_box(half, rounded ? rounding : 0)});
}

BuiltPointer build_capsule(float diameter, float height) {
    const float radius = std::max(diameter / 2, thinnest), shaft = height / 2 - radius;
    return share({Form::capsule, shaft < thinnest ? make_sphere(radius) : make_capsule(shaft, radius)});
}

BuiltShape group_of(ShapeHandle handle, std::vector<BuiltPointer> parts, Vec3 scale, const Placement& pose) {
    BuiltShape group{Form::group, std::move(handle), std::move(parts), scale, pose};
    for (const BuiltPointer& part : group.parts) {
        group.has_mesh |= part->has_mesh;
        group.has_seams |= part->has_seams || group.parts.size() > 1;
        if (!part->problem.empty()) group.problem = part->problem;
    }
    return group;
}

Result<BuiltPointer> combine(std::vector<BuiltPointer> parts, const Placement& pose) {
    std::vector<const ShapeObject*> objects;
    objects.reserve(parts.size());
    for (const BuiltPointer& part : parts) objects.push_back(part->handle.get());
    Result<ShapeHandle> compound = make_compound(objects, pose);
    if (!compound) return std::unexpected(std::move(compound.error()));
    return share(group_of(std::move(*compound), std::move(parts), Vec3{1}, pose));
}

BuiltPointer placed(const BuiltPointer& built, const Placement& pose) {
    if (pose == Placement{}) return built;
    return *combine({built}, {pose.position, glm::normalize(pose.rotation)});
}

BuiltPointer stand_in_box(const Bounds& bounds, bool dynamic, const Error& error) {
    BuiltShape box = *placed(build_box(bounds.size(), dynamic), {bounds.centre()});
    box.problem = error.message;
    return share(std::move(box));
}

Result<ShapeHandle> mesh_from(const Shape& shape) {
    std::vector<Vec3> corners;
    corners.reserve(shape.indices.size());
    for (const std::uint32_t index : shape.indices) corners.push_back(shape.points[index]);
    return make_mesh(corners);
}

BuiltPointer build_unscaled(const Shape& shape, bool dynamic) {
    Bounds bounds;
    for (const Vec3 point : shape.points) bounds.include(point);
    const bool mesh = shape.kind == Shape::Kind::mesh && !dynamic;
    // Jolt's own tolerance is a millimetre, which would cut the corners off a coin.
    const float tolerance = std::min(0.001F, glm::length(bounds.size()) / 500);
    Result<ShapeHandle> made =
        mesh ? mesh_from(shape) : make_hull(shape.points, dynamic ? most_rounding : 0, tolerance);
    if (!made) return stand_in_box(bounds, dynamic, made.error());
    return share({.form = Form::triangles, .handle = std::move(*made), .has_mesh = mesh, .has_seams = mesh});
}

}  // namespace

BuiltPointer ShapeTable::get(const std::shared_ptr<const Shape>& shape, Vec3 scale, bool dynamic) {
    const std::scoped_lock lock(mutex_);
    if (weight_ >= purge_at_) purge();
    return find_or_build(shape, scale, dynamic);
}

void ShapeTable::prepare(const std::shared_ptr<const Shape>& shape, bool dynamic, std::vector<BuiltPointer>& built) {
    for (const Shape& part : shape->parts) prepare({shape, &part}, dynamic, built);
    if (shape->kind != Shape::Kind::convex && shape->kind != Shape::Kind::mesh) return;
    const Key key = unscaled_key(*shape, dynamic);
    std::unique_lock lock(mutex_);
    if (!entries_.contains(key)) {
        lock.unlock();
        BuiltPointer made = build_unscaled(*shape, dynamic);
        lock.lock();
        entries_.try_emplace(key, Entry{shape, std::move(made)});
    }
    built.push_back(entries_.at(key).built);
}

void ShapeTable::purge() {
    std::map<const BuiltShape*, long> own_references;
    for (const auto& [key, entry] : entries_) ++own_references[entry.built.get()];
    std::erase_if(entries_, [&](const auto& keyed) {
        long& own = own_references[keyed.second.built.get()];
        if (keyed.second.built.use_count() > own) return false;
        --own;
        return true;
    });
    weight_ = 0;
    for (const auto& [key, entry] : entries_) weight_ += weight_of(*entry.source);
    purge_at_ = 2 * weight_ + spare_weight;
}

BuiltPointer ShapeTable::find_or_build(const std::shared_ptr<const Shape>& shape, Vec3 scale, bool dynamic) {
    Entry& entry = entries_[{shape.get(), scale.x, scale.y, scale.z, dynamic}];
    if (entry.source) return entry.built;
    entry = {shape, build(shape, scale, dynamic)};
    weight_ += weight_of(*shape);
    return entry.built;
}

ShapeTable::Key ShapeTable::unscaled_key(const Shape& shape, bool dynamic) {
    constexpr float no_scale = std::numeric_limits<float>::infinity();
    return {&shape, no_scale, no_scale, no_scale, dynamic};
}

BuiltPointer ShapeTable::unscaled(const std::shared_ptr<const Shape>& shape, bool dynamic) {
    Entry& entry = entries_[unscaled_key(*shape, dynamic)];
    if (!entry.source) entry = {shape, build_unscaled(*shape, dynamic)};
    return entry.built;
}

BuiltPointer ShapeTable::build(const std::shared_ptr<const Shape>& shape, Vec3 scale, bool dynamic) {
    const Vec3 inner = scale_within(scale, shape->rotation), size = glm::abs(shape->size * inner);
    BuiltPointer built;
    switch (shape->kind) {
        case Shape::Kind::box: built = build_box(size, dynamic); break;
        case Shape::Kind::sphere: built = build_capsule(std::max({size.x, size.y, size.z}), 0); break;
        case Shape::Kind::capsule: built = build_capsule(std::max(size.x, size.z), size.y); break;
        case Shape::Kind::convex:
        case Shape::Kind::mesh:
            built = unscaled(shape, dynamic);
            if (inner != Vec3{1}) built = share(group_of(make_scaled(*built->handle, inner), {built}, inner, {}));
            break;
        case Shape::Kind::compound: {
            std::vector<BuiltPointer> parts;
            parts.reserve(shape->parts.size());
            for (const Shape& part : shape->parts) parts.push_back(find_or_build({shape, &part}, inner, dynamic));
            const Result<BuiltPointer> whole = combine(std::move(parts), {});
            built = whole ? *whole : stand_in_box({-size / 2.0F, size / 2.0F}, dynamic, whole.error());
        }
    }
    return placed(built, {shape->position * scale, shape->rotation});
}

}  // namespace tactus::physics::jolt
