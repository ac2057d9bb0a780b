#pragma once

#include <tactus/core/workers.hpp>
#include <tactus/physics/backend.hpp>

namespace tactus::physics {

namespace jolt {
class ShapeTable;
}

/// Jolt Physics, with its jobs on the engine's workers. It needs a processor with AVX2. In a browser it is
/// Jolt's own WebAssembly build, on the page's thread.
class JoltBackend final : public Backend {
public:
    explicit JoltBackend(Workers& workers);
    std::unique_ptr<Simulation> create(const PhysicsSettings& settings, Purpose purpose) override;
    std::shared_ptr<const void> prepare(const std::shared_ptr<const Shape>& shape, bool dynamic) override;
    std::vector<Vec3> hull_of(const std::shared_ptr<const Shape>& shape) override;

private:
    Workers& workers_;
    /// Shared by its simulations, so that debris does not build a level's mesh again.
    std::shared_ptr<jolt::ShapeTable> shapes_;
};

}  // namespace tactus::physics
