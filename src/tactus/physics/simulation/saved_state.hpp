#pragma once

#include <tactus/physics/simulation/simulation.hpp>

namespace tactus::physics::jolt {

struct JoltSimulation::State final : Saved {
    TrackedVector<SimulatedBody>::Saved bodies;
    std::vector<SimulatedJoint> joints;
    std::vector<Slot> attached, walkers;
    std::vector<Move> moves;
    std::vector<BodyId> stale;
    std::vector<std::pair<Slot, Slot>> passing;
    std::vector<ContactChange> changes;
    Vec3 gravity{0};
    float seconds = 0;
    bool stirred = false;
    std::size_t sensors = 0, batches_since_step = 0;
    std::string system;
};

}  // namespace tactus::physics::jolt
