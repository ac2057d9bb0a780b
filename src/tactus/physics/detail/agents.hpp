#pragma once

#include <tactus/frame/agent.hpp>
#include <tactus/frame/flow.hpp>
#include <tactus/physics/detail/debris_field.hpp>

namespace tactus::physics {

class PhysicsFlow final : public Flow<PhysicsView> {
public:
    const PhysicsView& project(const World& world) override;

private:
    PhysicsView view_;
};

/// Takes one fixed step of the gameplay simulation, and outputs its StepResult.
class GameplayLane final : public Lane {
public:
    LaneResult initialize(const Services& services) override;
    LaneResult execute(LaneContext& context) override;

private:
    Gameplay* gameplay_ = nullptr;
};

/// Advances debris by a tick, and outputs DebrisPoses.
class DebrisLane final : public Lane {
public:
    LaneResult initialize(const Services& services) override;
    LaneResult execute(LaneContext& context) override;

    DebrisDetail detail;

private:
    DebrisField* field_ = nullptr;
};

/// Its one level tells the governor what gameplay costs. Debris has an agent of its own, so that neither the
/// governor nor a fallback from a failed lane can change how often gameplay steps.
class PhysicsAgent final : public Agent {
public:
    Offer offer() override;
    Workload workload(const LaneBus& bus) const override;

private:
    GameplayLane lane_;
};

class DebrisAgent final : public Agent {
public:
    Offer offer() override;
    Workload workload(const LaneBus& bus) const override;
    void apply(int level) override;

private:
    DebrisLane lane_;
};

}  // namespace tactus::physics
