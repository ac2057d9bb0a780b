// Takes the place of physics/jolt_backend.cpp and navigation/navigation_plugin.cpp in a game that says NO_PHYSICS, so
// that the linker leaves the simulation and the meshes out.
#include <tactus/navigation/navigation_plugin.hpp>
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

std::vector<Vec3> JoltBackend::hull_of(const std::shared_ptr<const Shape>& /*shape*/) { return {}; }

}  // namespace tactus::physics

void tactus::NavigationPlugin::install(World& /*world*/) {}
