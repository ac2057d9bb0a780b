#include <tactus/physics/jolt/shapes.hpp>
//
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

namespace tactus::physics::jolt {
namespace {

using JoltShape = JPH::RefConst<JPH::Shape>;

/// Half the thickness of something that is flat, or scaled to nothing.
constexpr float thinnest = 0.0005F;

JoltShape make_box(Vec3 size) {
    const JPH::Vec3 half = to_jolt(glm::max(glm::abs(size) / 2.0F, thinnest));
    // Jolt rounds the corners by this much, which would make a die of a small box.
    return new JPH::BoxShape(half, std::min(JPH::cDefaultConvexRadius, half.ReduceMin() / 5));
}

JoltShape make_capsule(float diameter, float height) {
    const float radius = std::max(diameter / 2, thinnest), shaft = height / 2 - radius;
    if (shaft < thinnest) return new JPH::SphereShape(radius);
    return new JPH::CapsuleShape(shaft, radius);
}

JoltShape placed(const JoltShape& shape, Vec3 position, Quat rotation) {
    if (position == Vec3{0} && rotation == Quat{1, 0, 0, 0}) return shape;
    return new JPH::RotatedTranslatedShape(to_jolt(position), to_jolt(rotation).Normalized(), shape);
}

JPH::Shape::ShapeResult make_from_points(const Shape& shape, bool solid) {
    if (shape.kind == Shape::Kind::convex || solid) {
        JPH::ConvexHullShapeSettings hull;
        for (const Vec3 point : shape.points) hull.mPoints.push_back(to_jolt(point));
        hull.mMaxConvexRadius = JPH::cDefaultConvexRadius;
        return hull.Create();
    }
    // A list of whole triangles has Jolt weld the seams, which a body would otherwise catch on.
    JPH::TriangleList triangles;
    const auto corner = [&](std::size_t i) { return to_jolt(shape.points[shape.indices[i]]); };
    for (std::size_t i = 0; i < shape.indices.size(); i += 3)
        triangles.emplace_back(corner(i), corner(i + 1), corner(i + 2));
    return JPH::MeshShapeSettings(triangles).Create();
}

ShapeTable::Built build_unscaled(const Shape& shape, bool solid) {
    const JPH::Shape::ShapeResult result = make_from_points(shape, solid);
    if (result.IsValid()) return {result.Get()};
    Bounds bounds;
    for (const Vec3 point : shape.points) bounds.include(point);
    return {placed(make_box(bounds.size()), bounds.centre(), {1, 0, 0, 0}), result.GetError().c_str()};
}

/// The outer scale along the axes of a turned shape. Shear is dropped.
Vec3 scale_within(Vec3 scale, Quat rotation) {
    if (rotation == Quat{1, 0, 0, 0}) return scale;
    const auto along = [&](Vec3 axis) { return glm::length(scale * (glm::normalize(rotation) * axis)); };
    return {along({1, 0, 0}), along({0, 1, 0}), along({0, 0, 1})};
}

}  // namespace

ShapeTable::Built ShapeTable::get(const std::shared_ptr<const Shape>& shape, Vec3 scale, bool solid) {
    const std::scoped_lock lock(mutex_);
    if (weight_ >= purge_at_) purge();
    return find_or_build(shape, scale, solid);
}

void ShapeTable::prepare(const std::shared_ptr<const Shape>& shape, bool solid, std::vector<JoltShape>& built) {
    for (const Shape& part : shape->parts) prepare({shape, &part}, solid, built);
    if (shape->kind != Shape::Kind::convex && shape->kind != Shape::Kind::mesh) return;
    const Key key = unscaled_key(*shape, solid);
    std::unique_lock lock(mutex_);
    if (!entries_.contains(key)) {
        lock.unlock();
        Built made = build_unscaled(*shape, solid);
        lock.lock();
        entries_.try_emplace(key, Entry{shape, std::move(made)});
    }
    built.push_back(entries_.at(key).built.shape);
}

void ShapeTable::purge() {
    std::map<const JPH::Shape*, JPH::uint32> own_references;
    for (const auto& [key, entry] : entries_) ++own_references[entry.built.shape];
    std::erase_if(own_references, [](const auto& counted) { return counted.first->GetRefCount() > counted.second; });
    std::erase_if(entries_, [&](const auto& entry) { return own_references.contains(entry.second.built.shape); });
    weight_ = 0;
    for (const auto& [key, entry] : entries_) weight_ += weight_of(*entry.source);
    purge_at_ = 2 * weight_ + spare_weight;
}

const ShapeTable::Built& ShapeTable::find_or_build(const std::shared_ptr<const Shape>& shape, Vec3 scale, bool solid) {
    solid = solid && (shape->kind == Shape::Kind::mesh || shape->kind == Shape::Kind::compound);
    Entry& entry = entries_[{shape.get(), scale.x, scale.y, scale.z, solid}];
    if (entry.source) return entry.built;
    entry = {shape, build(shape, scale, solid)};
    weight_ += weight_of(*shape);
    return entry.built;
}

ShapeTable::Key ShapeTable::unscaled_key(const Shape& shape, bool solid) {
    constexpr float no_scale = std::numeric_limits<float>::infinity();
    return {&shape, no_scale, no_scale, no_scale, solid && shape.kind == Shape::Kind::mesh};
}

const ShapeTable::Built& ShapeTable::unscaled(const std::shared_ptr<const Shape>& shape, bool solid) {
    Entry& entry = entries_[unscaled_key(*shape, solid)];
    if (!entry.source) entry = {shape, build_unscaled(*shape, solid)};
    return entry.built;
}

ShapeTable::Built ShapeTable::build(const std::shared_ptr<const Shape>& shape, Vec3 scale, bool solid) {
    const Vec3 inner = scale_within(scale, shape->rotation), size = glm::abs(shape->size * inner);
    Built built;
    switch (shape->kind) {
        case Shape::Kind::box: built.shape = make_box(size); break;
        case Shape::Kind::sphere: built.shape = make_capsule(std::max({size.x, size.y, size.z}), 0); break;
        case Shape::Kind::capsule: built.shape = make_capsule(std::max(size.x, size.z), size.y); break;
        case Shape::Kind::convex:
        case Shape::Kind::mesh:
            built = unscaled(shape, solid);
            if (inner == Vec3{1}) break;
            built.shape = new JPH::ScaledShape(built.shape, built.shape->MakeScaleValid(to_jolt(inner)));
            break;
        case Shape::Kind::compound: {
            JPH::StaticCompoundShapeSettings compound;
            for (const Shape& part : shape->parts) {
                const Built& made = find_or_build({shape, &part}, inner, solid);
                compound.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), made.shape);
                if (!made.problem.empty()) built.problem = made.problem;
            }
            const JPH::Shape::ShapeResult result = compound.Create();
            built.shape = result.IsValid() ? JoltShape(result.Get()) : make_box(size);
            if (!result.IsValid()) built.problem = result.GetError().c_str();
        }
    }
    built.shape = placed(built.shape, shape->position * scale, shape->rotation);
    return built;
}

}  // namespace tactus::physics::jolt
