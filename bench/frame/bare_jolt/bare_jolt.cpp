#include "bare_jolt.hpp"

#include <tactus/physics/jolt/convert.hpp>
//
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace tactus::bench {
namespace {

using physics::jolt::to_jolt;

constexpr JPH::ObjectLayer still = 0, moving = 1;

/// Only moving bodies look for pairs, and they meet everything, which is what the default filters say.
struct TwoTrees final : JPH::BroadPhaseLayerInterface {
    JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(static_cast<JPH::uint8>(layer));
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer) const override { return "tree"; }
#endif
};

}  // namespace

struct BareJolt::Parts {
    TwoTrees trees;
    JPH::ObjectVsBroadPhaseLayerFilter tree_filter;
    JPH::ObjectLayerPairFilter pair_filter;
    JPH::TempAllocatorImpl scratch{96UZ << 20};
    JPH::JobSystemThreadPool jobs;
    JPH::PhysicsSystem system;
    std::vector<const JPH::Body*> crates;
};

BareJolt::BareJolt(std::span<const Crate> crates, Vec3 floor_size, unsigned threads)
    : parts_(std::make_unique<Parts>()) {
    parts_->jobs.Init(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, static_cast<int>(threads) - 1);
    JPH::PhysicsSystem& system = parts_->system;
    system.Init(65'536, 0, 131'072, 65'536, parts_->trees, parts_->tree_filter, parts_->pair_filter);
    JPH::PhysicsSettings tuning;
    tuning.mPenetrationSlop = 0.001F;
    tuning.mMinVelocityForRestitution = 0.05F;
    system.SetPhysicsSettings(tuning);

    JPH::BodyInterface& bodies = system.GetBodyInterfaceNoLock();
    JPH::BodyCreationSettings floor(new JPH::BoxShape(to_jolt(floor_size / 2.0F), 0),
                                    JPH::RVec3(0, -floor_size.y / 2, 0), JPH::Quat::sIdentity(),
                                    JPH::EMotionType::Static, still);
    floor.mFriction = 0.5F;
    bodies.CreateAndAddBody(floor, JPH::EActivation::DontActivate);

    const JPH::RefConst<JPH::Shape> cube = new JPH::BoxShape(JPH::Vec3::sReplicate(0.5F));
    for (const Crate& crate : crates) {
        JPH::BodyCreationSettings settings(cube, to_jolt(crate.position), to_jolt(glm::normalize(crate.rotation)),
                                           JPH::EMotionType::Dynamic, moving);
        settings.mFriction = 0.5F;
        settings.mAllowSleeping = false;
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        // In two steps, as the engine does it, so that both round alike.
        settings.mMassPropertiesOverride.mMass = 10;
        JPH::Body* body = bodies.CreateBody(settings);
        body->GetMotionProperties()->ScaleToMass(1);
        parts_->crates.push_back(body);
        bodies.AddBody(parts_->crates.back()->GetID(), JPH::EActivation::Activate);
    }
    system.OptimizeBroadPhase();
}

BareJolt::~BareJolt() = default;

void BareJolt::step() { parts_->system.Update(1.0F / 60, 1, &parts_->scratch, &parts_->jobs); }

double BareJolt::sum_of_heights() const {
    double sum = 0;
    for (const JPH::Body* crate : parts_->crates) sum += crate->GetPosition().GetY();
    return sum;
}

}  // namespace tactus::bench
