#pragma once

#include <tactus/core/workers.hpp>
#include <tactus/physics/backend.hpp>

namespace tactus::physics {

/// Jolt Physics, with its jobs on the engine's workers. It needs a processor with AVX2.
class JoltBackend final : public Backend {
public:
    explicit JoltBackend(Workers& workers) : workers_(workers) {}
    std::unique_ptr<Simulation> create(const PhysicsSettings& settings, Purpose purpose) override;

private:
    Workers& workers_;
};

}  // namespace tactus::physics
