#include <algorithm>
#include <array>
#include <cmath>

#include <tactus/animation/animation_plugin.hpp>
#include <tactus/animation/detail/agents.hpp>
#include <tactus/animation/detail/particle_field.hpp>
#include <tactus/ecs/world.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/scene/scene_plugin.hpp>

namespace tactus::animation {

class ParticleFlow final : public Flow<ParticleView> {
public:
    const ParticleView& project(const World& world) override {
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

private:
    ParticleView view_;
    std::vector<ParticleView::Source> sources_;
};

namespace {

struct ParticleLevel {
    const char* name;
    /// The share of the particles asked for that are born.
    float density;
    double quality;
};

constexpr std::array<ParticleLevel, 4> particle_levels{{
    {"an eighth", 0.125F, 0},
    {"a quarter", 0.25F, 0.025},
    {"half", 0.5F, 0.045},
    {"all", 1, 0.06},
}};

/// Advances the ParticleField by a frame, and outputs ParticleBatches.
class ParticleLane final : public Lane {
public:
    LaneResult initialize(const Services& services) override {
        field_ = &services.get<ParticleField>();
        return {};
    }

    LaneResult execute(LaneContext& context) override {
        const ParticleView& view = context.bus.get<ParticleView>();
        auto& batches = context.output<ParticleBatches>();
        batches = field_->advance(view, particle_levels[context.level].density);
        batches.owner = context.agent;
        return {};
    }

private:
    ParticleField* field_ = nullptr;
};

class ParticleAgent final : public Agent {
public:
    Offer offer() override {
        Offer offer{.name = std::string(entries::particles),
                    .phase = phases::mutate,
                    .shares = {type_index<ParticleBatches>()}};
        for (const ParticleLevel& level : particle_levels) {
            const double density = level.density;
            offer.levels.push_back({&lane_, {level.name, level.quality, {0.002 * density, 0.03 * std::sqrt(density)}}});
        }
        return offer;
    }

    Workload workload(const LaneBus& bus) const override {
        const ParticleView* view = bus.find<ParticleView>();
        if (!view) return {.runs = false};
        return {view->demand / 1000, 0, view->alive > 0 || !view->sources.empty()};
    }

private:
    ParticleLane lane_;
};

}  // namespace

void add_particles(World& world) {
    auto& schedule = world.resource<Schedule>();
    auto& field = world.services().provide<ParticleField>();
    world.add_to_snapshots([&field] { return field.save(); });
    auto& particles = world.add_resource<Particles>(world);
    schedule.add_flow<ParticleFlow>(std::string(entries::particle_view))
        .in(phases::mutate)
        .after(entries::propagate_transforms);
    schedule.add_agent<ParticleAgent>();
    schedule.add(std::string(entries::clear_bursts), [&] { particles.end_frame(field.size()); })
        .in(phases::mutate)
        .after(entries::particles);
}

}  // namespace tactus::animation
