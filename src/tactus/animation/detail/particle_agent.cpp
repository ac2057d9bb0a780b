#include <algorithm>
#include <array>
#include <cmath>

#include <tactus/animation/animation_plugin.hpp>
#include <tactus/animation/detail/particle_agent.hpp>
#include <tactus/ecs/world.hpp>
#include <tactus/frame/time.hpp>

namespace tactus::animation {
namespace {

struct ParticleLevel {
    const char* name;
    float density;
    double quality;
};

constexpr std::array<ParticleLevel, 4> particle_levels{{
    {"an eighth", 0.125F, 0},
    {"a quarter", 0.25F, 0.025},
    {"half", 0.5F, 0.045},
    {"all", 1, 0.06},
}};

}  // namespace

const ParticleView& ParticleFlow::project(const World& world) {
    const auto& particles = world.resource<Particles>();
    const auto& field = world.resource<ParticleField>();
    const float seconds = world.resource<Time>().delta;
    sources_.clear();
    for (const auto& [position, count, style] : particles.bursts_) {
        sources_.push_back({&style, Transform::at(position).affine(), static_cast<float>(count), false});
    }
    world.each([&](const Emitter& emitter, const Pose& pose) {
        if (emitter.per_second > 0) sources_.push_back({&emitter.style, pose, emitter.per_second * seconds, true});
    });
    view_ = {.sources = sources_, .seconds = seconds, .limit = particles.limit, .alive = field.size()};

    double born = 0;
    for (const ParticleView::Source& source : sources_) born += source.count > 0 ? source.count : 0;
    view_.demand = field.demand() + std::min(born, static_cast<double>(particles.limit));
    return view_;
}

LaneResult ParticleLane::initialize(const Services& services) {
    field_ = &services.get<ParticleField>();
    return {};
}

LaneResult ParticleLane::execute(LaneContext& context) {
    const ParticleView& view = context.bus.get<ParticleView>();
    auto& batches = context.output<ParticleBatches>();
    batches = field_->advance(view, density);
    batches.owner = context.agent;
    return {};
}

Offer ParticleAgent::offer() {
    Offer offer{
        .name = std::string(entries::particles), .phase = phases::mutate, .shares = {type_index<ParticleBatches>()}};
    for (const ParticleLevel& level : particle_levels) {
        const double density = level.density;
        offer.levels.push_back({&lane_, {level.name, level.quality, {0.002 * density, 0.03 * std::sqrt(density)}}});
    }
    return offer;
}

void ParticleAgent::apply(int level) { lane_.density = particle_levels[level].density; }

Workload ParticleAgent::workload(const LaneBus& bus) const {
    const ParticleView* view = bus.find<ParticleView>();
    if (!view) return {.runs = false};
    return {view->demand / 1000, 0, view->alive > 0 || !view->sources.empty()};
}

}  // namespace tactus::animation
