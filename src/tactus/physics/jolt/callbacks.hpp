#pragma once

#include <tactus/physics/jolt/convert.hpp>
//
#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayer.h>
#include <Jolt/Physics/Collision/ContactListener.h>
#include <Jolt/Physics/Collision/ObjectLayer.h>

namespace tactus::physics::jolt {

class NativeManifold final : public Manifold {
public:
    explicit NativeManifold(const JPH::ContactManifold& manifold) : manifold_(manifold) {}

    Vec3 normal() const override { return from_jolt(manifold_.mWorldSpaceNormal); }
    float depth() const override { return manifold_.mPenetrationDepth; }
    Vec3 origin() const override { return from_jolt(manifold_.mBaseOffset); }
    std::size_t points(bool on_first, std::span<Vec3, most_points> points) const override {
        static_assert(JPH::ContactPoints::Capacity == most_points);
        const JPH::ContactPoints& all =
            on_first ? manifold_.mRelativeContactPointsOn1 : manifold_.mRelativeContactPointsOn2;
        for (JPH::uint i = 0; i < all.size(); ++i) points[i] = from_jolt(all[i]);
        return all.size();
    }

private:
    const JPH::ContactManifold& manifold_;
};

/// Passes Jolt's callbacks on to a Listener.
class Callbacks final : public JPH::BroadPhaseLayerInterface,
                        public JPH::ObjectVsBroadPhaseLayerFilter,
                        public JPH::ObjectLayerPairFilter,
                        public JPH::ContactListener {
public:
    Callbacks(Listener& listener, JPH::uint trees) : listener_(listener), trees_(trees) {}

    JPH::uint GetNumBroadPhaseLayers() const override { return trees_; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(listener_.tree_of(layer));
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer) const override { return "tactus"; }
#endif
    bool ShouldCollide(JPH::ObjectLayer layer, JPH::BroadPhaseLayer tree) const override {
        return listener_.meets_tree(layer, tree.GetValue());
    }
    bool ShouldCollide(JPH::ObjectLayer one, JPH::ObjectLayer other) const override {
        return listener_.meets_layer(one, other);
    }

    JPH::ValidateResult OnContactValidate(const JPH::Body& first, const JPH::Body& second, JPH::RVec3Arg,
                                          const JPH::CollideShapeResult&) override {
        return listener_.may_touch(first.GetID().GetIndex(), second.GetID().GetIndex())
                   ? JPH::ValidateResult::AcceptAllContactsForThisBodyPair
                   : JPH::ValidateResult::RejectAllContactsForThisBodyPair;
    }
    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override {
        touching(first, second, true, manifold, settings);
    }
    void OnContactPersisted(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override {
        touching(first, second, false, manifold, settings);
    }
    void OnContactRemoved(const JPH::SubShapeIDPair& pair) override {
        listener_.parted(pair.GetBody1ID().GetIndex(), pair.GetBody2ID().GetIndex());
    }

private:
    void touching(const JPH::Body& first, const JPH::Body& second, bool fresh, const JPH::ContactManifold& manifold,
                  JPH::ContactSettings& settings) {
        if (!listener_.touching(first.GetID().GetIndex(), second.GetID().GetIndex(), fresh, NativeManifold(manifold)))
            settings.mIsSensor = true;
    }

    Listener& listener_;
    JPH::uint trees_;
};

}  // namespace tactus::physics::jolt
