#include <tactus/physics/jolt_backend.hpp>
#include <tactus/physics/simulation/simulation.hpp>

namespace tactus::physics {

JoltBackend::JoltBackend(Workers& workers) : workers_(workers), shapes_(std::make_shared<jolt::ShapeTable>()) {}

std::unique_ptr<Simulation> JoltBackend::create(const PhysicsSettings& settings, Purpose purpose) {
    jolt::start_library();
    return std::make_unique<jolt::JoltSimulation>(workers_, *shapes_, settings, purpose);
}

std::shared_ptr<const void> JoltBackend::prepare(const std::shared_ptr<const Shape>& shape, bool dynamic) {
    jolt::start_library();
    const auto built = std::make_shared<std::vector<jolt::BuiltPointer>>();
    shapes_->prepare(shape, dynamic, *built);
    return built;
}

std::vector<Vec3> JoltBackend::hull_of(const std::shared_ptr<const Shape>& shape) {
    jolt::start_library();
    std::vector<jolt::BuiltPointer> built;
    shapes_->prepare(shape, false, built);
    return built.back()->problem.empty() ? jolt::triangles_of(*built.back()->handle) : std::vector<Vec3>();
}

}  // namespace tactus::physics
