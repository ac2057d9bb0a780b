#pragma once

#include <tactus/animation/detail/particle_field.hpp>
#include <tactus/frame/agent.hpp>
#include <tactus/frame/flow.hpp>

namespace tactus::animation {

class ParticleFlow final : public Flow<ParticleView> {
public:
    const ParticleView& project(const World& world) override;

private:
    ParticleView view_;
    std::vector<ParticleView::Source> sources_;
};

/// Advances the ParticleField by a frame, and outputs ParticleBatches.
class ParticleLane final : public Lane {
public:
    explicit ParticleLane(float density) : density_(density) {}
    LaneResult initialize(const Services& services) override;
    LaneResult execute(LaneContext& context) override;

private:
    float density_;
    ParticleField* field_ = nullptr;
};

class ParticleAgent final : public Agent {
public:
    Offer offer() override;
    Workload workload(const LaneBus& bus) const override;

private:
    ParticleLane eighth_{0.125F}, quarter_{0.25F}, half_{0.5F}, all_{1};
};

}  // namespace tactus::animation
