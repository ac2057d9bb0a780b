// Takes the place of physics/jolt_backend.cpp in a game that says NO_PHYSICS, so that the linker leaves the simulation
// out.
#include <tactus/physics/jolt_backend.hpp>

namespace tactus::physics {

JoltBackend::JoltBackend(Workers& workers) : workers_(workers) {
    static_cast<void>(workers_);  // Clang would call it unused
}

std::unique_ptr<Simulation> JoltBackend::create(const PhysicsSettings& /*settings*/, Purpose /*purpose*/) {
    misuse("the game uses physics, but its tactus_game() says NO_PHYSICS");
}

std::shared_ptr<const void> JoltBackend::prepare(const std::shared_ptr<const Shape>& /*shape*/, bool /*dynamic*/) {
    return create({}, {});
}

}  // namespace tactus::physics
