#include <tactus/physics/jolt/convert.hpp>
//
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

namespace tactus::physics::jolt {
namespace {

ShapeHandle hold(const JPH::Shape* shape) { return std::make_shared<const ShapeObject>(shape); }

Result<ShapeHandle> create(const JPH::ShapeSettings& settings) {
    const JPH::Shape::ShapeResult result = settings.Create();
    if (!result.IsValid()) return fail("{}", result.GetError().c_str());
    return hold(result.Get());
}

}  // namespace

ShapeHandle make_box(Vec3 half_size, float rounding) { return hold(new JPH::BoxShape(to_jolt(half_size), rounding)); }
ShapeHandle make_sphere(float radius) { return hold(new JPH::SphereShape(radius)); }
ShapeHandle make_capsule(float half_shaft, float radius) { return hold(new JPH::CapsuleShape(half_shaft, radius)); }

Result<ShapeHandle> make_hull(std::span<const Vec3> points, float rounding, float tolerance) {
    JPH::ConvexHullShapeSettings hull;
    for (const Vec3 point : points) hull.mPoints.push_back(to_jolt(point));
    hull.mMaxConvexRadius = rounding;
    hull.mHullTolerance = tolerance;
    return create(hull);
}

Result<ShapeHandle> make_mesh(std::span<const Vec3> corners) {
    JPH::TriangleList triangles;
    for (std::size_t i = 0; i < corners.size(); i += 3)
        triangles.emplace_back(to_jolt(corners[i]), to_jolt(corners[i + 1]), to_jolt(corners[i + 2]));
    return create(JPH::MeshShapeSettings(triangles));
}

ShapeHandle make_scaled(const ShapeObject& shape, Vec3 scale) {
    return hold(new JPH::ScaledShape(shape.shape, shape.shape->MakeScaleValid(to_jolt(scale))));
}

Result<ShapeHandle> make_compound(std::span<const ShapeObject* const> parts, const Placement& pose) {
    JPH::StaticCompoundShapeSettings compound;
    for (const ShapeObject* part : parts)
        compound.AddShape(to_jolt(pose.position), to_jolt(pose.rotation), part->shape);
    return create(compound);
}

ShapeMeasures measure(const ShapeObject& shape) {
    return {from_jolt(shape.shape->GetCenterOfMass()), from_jolt(shape.shape->GetLocalBounds()),
            shape.shape->GetVolume()};
}

std::vector<Vec3> triangles_of(const ShapeObject& shape) {
    constexpr int most = JPH::Shape::cGetTrianglesMinTrianglesRequested;
    JPH::Shape::GetTrianglesContext context;
    shape.shape->GetTrianglesStart(context, JPH::AABox::sBiggest(), shape.shape->GetCenterOfMass(),
                                   JPH::Quat::sIdentity(), JPH::Vec3::sOne());
    std::vector<Vec3> corners;
    JPH::Float3 some[3 * most];
    while (const int count = shape.shape->GetTrianglesNext(context, most, some)) {
        for (int i = 0; i < 3 * count; ++i) corners.emplace_back(some[i].x, some[i].y, some[i].z);
    }
    return corners;
}

}  // namespace tactus::physics::jolt
