#include <mutex>

#include <tactus/physics/jolt/system.hpp>
//
#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/StateRecorder.h>
#include <Jolt/RegisterTypes.h>

namespace tactus::physics::jolt {
namespace {

#ifdef JPH_TSAN_ENABLED
// The library is not instrumented, so the sanitizer would take its own synchronisation for races.
constexpr JPH::uint fewest_bodies_for_threads = ~0U;
#else
/// Fewer awake bodies than this are stepped before another thread has woken.
constexpr JPH::uint fewest_bodies_for_threads = 48;
#endif

/// Each step lays out room for every possible contact, but touches only the pages that it fills.
JPH::uint scratch_bytes(const PhysicsSettings& settings) {
    return static_cast<JPH::uint>(std::min(settings.max_contacts * 1024.0 + settings.max_bodies * 128.0 + 2e6, 1e9));
}

/// Jolt's own recorder is a string stream, which is several times slower and cannot be read without a copy.
class ByteRecorder final : public JPH::StateRecorder {
public:
    ByteRecorder(std::string* to, std::string_view from) : to_(to), from_(from) {}

    void WriteBytes(const void* bytes, std::size_t size) override {
        to_->append(static_cast<const char*>(bytes), size);
    }
    void ReadBytes(void* bytes, std::size_t size) override {
        from_.remove_prefix(from_.copy(static_cast<char*>(bytes), size));
    }
    bool IsEOF() const override { return false; }
    bool IsFailed() const override { return false; }

private:
    std::string* to_;
    std::string_view from_;
};

}  // namespace

void start_library() {
    // Jolt's tables of types belong to the process. They are filled once and kept, whichever engine ends first.
    static std::once_flag registered;
    std::call_once(registered, [] {
        if (JPH::Factory::sInstance) return;
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    });
}

std::unique_ptr<System> make_system(const SystemSettings& settings, Listener& listener, Workers& workers) {
    return std::make_unique<NativeSystem>(settings, listener, workers);
}

NativeSystem::NativeSystem(const SystemSettings& settings, Listener& listener, Workers& workers)
    : callbacks_(listener, settings.trees), scratch_(scratch_bytes(settings.sizes)), jobs_(workers) {
    const PhysicsSettings& sizes = settings.sizes;
    system_.Init(sizes.max_bodies, 0, sizes.max_body_pairs, sizes.max_contacts, callbacks_, callbacks_, callbacks_);
    if (settings.reports_contacts) system_.SetContactListener(&callbacks_);
    JPH::PhysicsSettings tuning;
    tuning.mPenetrationSlop = settings.tuning.penetration_slop;
    tuning.mMinVelocityForRestitution = settings.tuning.min_velocity_for_restitution;
    system_.SetPhysicsSettings(tuning);
}

void NativeSystem::set_gravity(Vec3 gravity) { system_.SetGravity(to_jolt(gravity)); }

System::Overflow NativeSystem::step(float seconds) {
    // A kinematic body, such as a character's, is next to no work.
    constexpr std::size_t kinematic_for_one_dynamic = 16,
                          enough = kinematic_for_one_dynamic * fewest_bodies_for_threads;
    const std::span active(system_.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody),
                           system_.GetNumActiveBodies(JPH::EBodyType::RigidBody));
    std::size_t work = 0;
    for (std::size_t i = 0; i < active.size() && work < enough; ++i)
        work += system_.GetBodyLockInterfaceNoLock().TryGetBody(active[i])->IsDynamic() ? kinematic_for_one_dynamic : 1;
    const bool crowded = work >= enough;
    JPH::JobSystem* jobs =
        crowded && jobs_.GetMaxConcurrency() > 1 ? static_cast<JPH::JobSystem*>(&jobs_) : &own_thread_;
    const JPH::EPhysicsUpdateError error = system_.Update(seconds, 1, &scratch_, jobs);
    using enum JPH::EPhysicsUpdateError;
    if ((error & BodyPairCacheFull) != None) return Overflow::body_pairs;
    return error == None ? Overflow::none : Overflow::contacts;
}

std::string NativeSystem::save_bodies(std::span<const BodyId> ids) const {
    std::string saved;
    ByteRecorder recorder(&saved, {});
    for (const BodyId id : ids) {
        recorder.Write(id);
        system_.SaveBodyState(*bodies_[slot_in(id)], recorder);
    }
    return saved;
}

void NativeSystem::restore_bodies(std::uint32_t count, std::string_view saved) {
    ByteRecorder recorder(nullptr, saved);
    for (BodyId id = 0; count > 0; --count) {
        recorder.Read(id);
        system_.RestoreBodyState(*bodies_[slot_in(id)], recorder);
    }
}

std::string NativeSystem::save() const {
    std::string saved;
    ByteRecorder recorder(&saved, {});
    system_.SaveState(recorder, JPH::EStateRecorderState::All & ~JPH::EStateRecorderState::Bodies);
    return saved;
}

bool NativeSystem::restore(std::string_view saved) {
    ByteRecorder recorder(nullptr, saved);
    return system_.RestoreState(recorder);
}

}  // namespace tactus::physics::jolt
