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
    LaneResult initialize(const Services& services) override;
    LaneResult execute(LaneContext& context) override;

    /// The share of the particles asked for that are born.
    float density = 1;

private:
    ParticleField* field_ = nullptr;
};

class ParticleAgent final : public Agent {
public:
    Offer offer() override;
    Workload workload(const LaneBus& bus) const override;
    void apply(int level) override;

private:
    ParticleLane lane_;
};

}  // namespace tactus::animation
