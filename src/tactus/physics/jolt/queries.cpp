#include <tactus/physics/jolt/simulation.hpp>
//
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace tactus::physics::jolt {
namespace {

class Wanted final : public JPH::ObjectLayerFilter, public JPH::BodyFilter {
public:
    Wanted(const LayerTable& table, const SlotFilter& filter) : table_(table), filter_(filter) {}

    bool ShouldCollide(JPH::ObjectLayer layer) const override {
        const LayerTable::Entry& entry = table_[layer];
        return (entry.layers.is & filter_.layers) != 0 && (filter_.sensors || entry.tree != LayerTable::sensor);
    }
    bool ShouldCollide(const JPH::BodyID& id) const override { return id.GetIndex() != filter_.ignored; }

private:
    const LayerTable& table_;
    const SlotFilter& filter_;
};

auto rank(const JPH::RayCastResult& hit) {
    return std::tuple(hit.mFraction, hit.mBodyID.GetIndex(), hit.mSubShapeID2.GetValue());
}
auto rank(const JPH::ShapeCastResult& hit) {
    return std::tuple(hit.mFraction, hit.mBodyID2.GetIndex(), hit.mSubShapeID2.GetValue(), hit.mSubShapeID1.GetValue());
}

/// Jolt's own collector keeps the first of equal hits, and the order of bodies depends on threads.
template <class Collector>
struct Nearest final : Collector {
    std::optional<typename Collector::ResultType> hit;

    void AddHit(const Collector::ResultType& candidate) override {
        if (hit && rank(*hit) <= rank(candidate)) return;
        hit = candidate;
        this->UpdateEarlyOutFraction(std::min(this->GetEarlyOutFraction(), candidate.mFraction * 1.001F + 1e-5F));
    }
};

JPH::Mat44 centre_of_mass_at(const JPH::Shape& shape, const Placement& pose) {
    return JPH::Mat44::sRotationTranslation(to_jolt(pose.rotation), to_jolt(pose.position))
        .PreTranslated(shape.GetCenterOfMass());
}

}  // namespace

std::optional<SlotHit> JoltSimulation::cast_ray(Vec3 origin, Vec3 path, const SlotFilter& filter) const {
    const Wanted wanted(layers_, filter);
    const JPH::RRayCast ray(to_jolt(origin), to_jolt(path));
    JPH::RayCastSettings settings;
    settings.mTreatConvexAsSolid = false;  // a shot from inside its owner does not hit the owner
    Nearest<JPH::CastRayCollector> nearest;
    system_.GetNarrowPhaseQueryNoLock().CastRay(ray, settings, nearest, {}, wanted, wanted);
    if (!nearest.hit) return std::nullopt;
    const Slot slot = nearest.hit->mBodyID.GetIndex();
    const JPH::Vec3 point = ray.GetPointOnRay(nearest.hit->mFraction);
    const JPH::Vec3 normal = bodies_[slot].body->GetWorldSpaceSurfaceNormal(nearest.hit->mSubShapeID2, point);
    return SlotHit{slot, nearest.hit->mFraction, from_jolt(point), from_jolt(normal)};
}

std::optional<SlotHit> JoltSimulation::cast_shape(const std::shared_ptr<const Shape>& shape, const Placement& pose,
                                                  Vec3 path, const SlotFilter& filter) const {
    const Wanted wanted(layers_, filter);
    const JPH::RefConst<JPH::Shape> built = shapes_.get(shape, Vec3{1}, true).shape;
    const JPH::RShapeCast cast(built, JPH::Vec3::sOne(), centre_of_mass_at(*built, pose), to_jolt(path));
    JPH::ShapeCastSettings settings;
    settings.mReturnDeepestPoint = true;
    Nearest<JPH::CastShapeCollector> nearest;
    system_.GetNarrowPhaseQueryNoLock().CastShape(cast, settings, to_jolt(pose.position), nearest, {}, wanted, wanted);
    if (!nearest.hit) return std::nullopt;
    return SlotHit{nearest.hit->mBodyID2.GetIndex(), nearest.hit->mFraction,
                   pose.position + from_jolt(nearest.hit->mContactPointOn2),
                   from_jolt(-nearest.hit->mPenetrationAxis.NormalizedOr(-JPH::Vec3::sAxisY()))};
}

void JoltSimulation::overlap(const std::shared_ptr<const Shape>& shape, const Placement& pose, const SlotFilter& filter,
                             std::vector<Slot>& found) const {
    struct Gatherer final : JPH::CollideShapeCollector {
        std::vector<Slot>& found;

        explicit Gatherer(std::vector<Slot>& found) : found(found) {}
        void AddHit(const JPH::CollideShapeResult& hit) override {
            if (found.empty() || found.back() != hit.mBodyID2.GetIndex()) found.push_back(hit.mBodyID2.GetIndex());
        }
    } gatherer(found);
    const Wanted wanted(layers_, filter);
    const JPH::RefConst<JPH::Shape> built = shapes_.get(shape, Vec3{1}, true).shape;
    JPH::CollideShapeSettings settings;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    system_.GetNarrowPhaseQueryNoLock().CollideShape(built, JPH::Vec3::sOne(), centre_of_mass_at(*built, pose),
                                                     settings, to_jolt(pose.position), gatherer, {}, wanted, wanted);
}

}  // namespace tactus::physics::jolt
