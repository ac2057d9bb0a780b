#include <tactus/frame/time.hpp>
#include <tactus/physics/detail/agents.hpp>

namespace tactus::physics {
namespace {

struct DebrisLevel {
    const char* name;
    DebrisDetail detail;
    /// The first guess of its cost, against the best level's.
    double cost_share;
    double quality;
};

constexpr std::array<DebrisLevel, 3> debris_levels{{
    {"frozen when far", {.half_rate = true, .freeze_far = true}, 0.3, 0},
    {"half rate", {.half_rate = true}, 0.5, 0.06},
    {"full", {}, 1, 0.09},
}};

double thousands(std::size_t count) { return static_cast<double>(count) / 1000; }

}  // namespace

const PhysicsView& PhysicsFlow::project(const World& world) {
    const Registry& registry = world.resource<Registry>();
    const DebrisField& field = world.resource<DebrisField>();
    const Time& time = world.resource<Time>();
    return view_ = {.seconds = time.delta,
                    .tick = time.tick,
                    .gravity = registry.gravity,
                    .characters = registry.characters(),
                    .awake_bodies = registry.awake(),
                    .awake_debris = field.awake(),
                    // Debris is cosmetic, and has had its step.
                    .debris = world.repeating_tick() ? 0 : field.size(),
                    .has_simulation = registry.has_simulation(),
                    .bodies = registry.bodies()};
}

LaneResult GameplayLane::initialize(const Services& services) {
    gameplay_ = &services.get<Gameplay>();
    return {};
}

LaneResult GameplayLane::execute(LaneContext& context) {
    const PhysicsView& view = context.bus.get<PhysicsView>();
    gameplay_->simulation->step(view.seconds, view.gravity, view.characters, context.output<StepResult>());
    return {};
}

LaneResult DebrisLane::initialize(const Services& services) {
    field_ = &services.get<DebrisField>();
    return {};
}

LaneResult DebrisLane::execute(LaneContext& context) {
    field_->tick(context.bus.get<PhysicsView>(), detail, context.output<DebrisPoses>());
    return {};
}

Offer PhysicsAgent::offer() {
    return {.name = std::string(entries::physics),
            .phase = phases::tick,
            .levels = {{&lane_, {.name = "every step", .cost = {.cpu_ms = 2}, .second_cost = {.cpu_ms = 20}}}}};
}

Workload PhysicsAgent::workload(const LaneBus& bus) const {
    const PhysicsView& view = bus.get<PhysicsView>();
    return {thousands(view.awake_bodies), thousands(view.characters.size()), view.has_simulation};
}

Offer DebrisAgent::offer() {
    Offer offer{.name = std::string(entries::debris), .phase = phases::tick, .after = {entries::physics_write_back}};
    for (const DebrisLevel& level : debris_levels) {
        const double share = level.cost_share;
        offer.levels.push_back(
            {&lane_, {level.name, level.quality, {.cpu_ms = 2.5 * share}, {.cpu_ms = std::max(share, 0.5)}}});
    }
    return offer;
}

void DebrisAgent::apply(int level) { lane_.detail = debris_levels[level].detail; }

Workload DebrisAgent::workload(const LaneBus& bus) const {
    const PhysicsView& view = bus.get<PhysicsView>();
    // Each awake gameplay body has a stand-in to move.
    return {thousands(view.awake_debris), thousands(view.awake_bodies), view.debris > 0};
}

}  // namespace tactus::physics
