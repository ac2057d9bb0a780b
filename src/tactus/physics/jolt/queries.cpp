#include <tactus/physics/jolt/system.hpp>
//
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace tactus::physics::jolt {
namespace {

class Wanted final : public JPH::BodyFilter {
public:
    explicit Wanted(jolt::BodyFilter filter) : filter_(filter) {}
    bool ShouldCollide(const JPH::BodyID& id) const override { return filter_(id.GetIndex()); }

private:
    jolt::BodyFilter filter_;
};

QueryHit to_hit(const JPH::CollideShapeResult& hit, float fraction = 0) {
    return {hit.mBodyID2.GetIndex(), hit.mSubShapeID2.GetValue(),     hit.mSubShapeID1.GetValue(),    fraction,
            hit.mPenetrationDepth,   from_jolt(hit.mContactPointOn2), from_jolt(hit.mPenetrationAxis)};
}
QueryHit to_hit(const JPH::ShapeCastResult& hit) { return to_hit(hit, hit.mFraction); }
QueryHit to_hit(const JPH::RayCastResult& hit) {
    return {hit.mBodyID.GetIndex(), hit.mSubShapeID2.GetValue(), 0, hit.mFraction};
}

template <class Collector>
class CastCollector final : public Collector {
public:
    explicit CastCollector(CastVisitor visit) : visit_(visit) {}
    void AddHit(const Collector::ResultType& hit) override {
        this->UpdateEarlyOutFraction(std::min(this->GetEarlyOutFraction(), visit_(to_hit(hit))));
    }

private:
    CastVisitor visit_;
};

JPH::Mat44 transform_of(const Probe& probe) {
    return JPH::Mat44::sRotationTranslation(to_jolt(probe.pose.rotation), to_jolt(probe.pose.position));
}

JPH::EBackFaceMode back_face_mode(bool back_faces) {
    return back_faces ? JPH::EBackFaceMode::CollideWithBackFaces : JPH::EBackFaceMode::IgnoreBackFaces;
}

JPH::EActiveEdgeMode edge_mode(const Probe& probe) {
    return probe.exact_normals ? JPH::EActiveEdgeMode::CollideWithAll : JPH::EActiveEdgeMode::CollideOnlyWithActive;
}

}  // namespace

void NativeSystem::find_near(const Bounds& box, FunctionRef<void(Slot)> visit) const {
    struct Collector final : JPH::CollideShapeBodyCollector {
        FunctionRef<void(Slot)> visit;

        explicit Collector(FunctionRef<void(Slot)> visit) : visit(visit) {}
        void AddHit(const JPH::BodyID& id) override { visit(id.GetIndex()); }
    } collector(visit);
    system_.GetBroadPhaseQuery().CollideAABox({to_jolt(box.min), to_jolt(box.max)}, collector);
}

void NativeSystem::cast_ray(Vec3 origin, Vec3 path, bool back_faces, BodyFilter filter, CastVisitor visit) const {
    JPH::RayCastSettings settings;
    settings.mTreatConvexAsSolid = false;
    settings.mBackFaceModeTriangles = back_face_mode(back_faces);
    CastCollector<JPH::CastRayCollector> collector(visit);
    system_.GetNarrowPhaseQueryNoLock().CastRay({to_jolt(origin), to_jolt(path)}, settings, collector, {}, {},
                                                Wanted(filter));
}

void NativeSystem::cast_shape(const Probe& probe, Vec3 path, BodyFilter filter, CastVisitor visit) const {
    const JPH::RShapeCast cast(probe.shape->shape, JPH::Vec3::sOne(), transform_of(probe), to_jolt(path));
    JPH::ShapeCastSettings settings;
    settings.mReturnDeepestPoint = true;
    settings.mBackFaceModeTriangles = back_face_mode(probe.back_faces);
    settings.mActiveEdgeMode = edge_mode(probe);
    settings.mUseShrunkenShapeAndConvexRadius = probe.exact_normals;
    CastCollector<JPH::CastShapeCollector> collector(visit);
    system_.GetNarrowPhaseQueryNoLock().CastShape(cast, settings, to_jolt(probe.pose.position), collector, {}, {},
                                                  Wanted(filter));
}

void NativeSystem::collide(const Probe& probe, float reach, BodyFilter filter,
                           FunctionRef<void(const QueryHit&)> visit) const {
    struct Collector final : JPH::CollideShapeCollector {
        FunctionRef<void(const QueryHit&)> visit;

        explicit Collector(FunctionRef<void(const QueryHit&)> visit) : visit(visit) {}
        void AddHit(const JPH::CollideShapeResult& hit) override { visit(to_hit(hit)); }
    } collector(visit);
    JPH::CollideShapeSettings settings;
    settings.mMaxSeparationDistance = reach;
    settings.mBackFaceMode = back_face_mode(probe.back_faces);
    settings.mActiveEdgeMode = edge_mode(probe);
    system_.GetNarrowPhaseQueryNoLock().CollideShape(probe.shape->shape, JPH::Vec3::sOne(), transform_of(probe),
                                                     settings, to_jolt(probe.pose.position), collector, {}, {},
                                                     Wanted(filter));
}

}  // namespace tactus::physics::jolt
