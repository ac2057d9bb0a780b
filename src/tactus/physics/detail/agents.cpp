#include <tactus/frame/time.hpp>
#include <tactus/physics/detail/agents.hpp>

namespace tactus::physics {
namespace {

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
    field_->tick(context.bus.get<PhysicsView>(), detail_, context.output<DebrisPoses>());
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
    const auto level = [](const char* name, double quality, double share) {
        return control::Level{name, quality, {.cpu_ms = 2.5 * share}, {.cpu_ms = std::max(share, 0.5)}};
    };
    return {.name = std::string(entries::debris),
            .phase = phases::tick,
            .levels = {{&near_only_, level("frozen when far", 0, 0.3)},
                       {&half_rate_, level("half rate", 0.06, 0.5)},
                       {&full_, level("full", 0.09, 1)}},
            .after = {entries::physics_write_back}};
}

Workload DebrisAgent::workload(const LaneBus& bus) const {
    const PhysicsView& view = bus.get<PhysicsView>();
    // Each awake gameplay body has a stand-in to move.
    return {thousands(view.awake_debris), thousands(view.awake_bodies), view.debris > 0};
}

}  // namespace tactus::physics
