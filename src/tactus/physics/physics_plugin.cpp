#include <tactus/ecs/state_hash.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/physics/body.hpp>
#include <tactus/physics/character.hpp>
#include <tactus/physics/debris.hpp>
#include <tactus/physics/detail/debris_intake.hpp>
#include <tactus/physics/detail/debug_draw.hpp>
#include <tactus/physics/follow_camera.hpp>
#include <tactus/physics/joint.hpp>
#include <tactus/physics/jolt_backend.hpp>
#include <tactus/physics/nav_ignored.hpp>
#include <tactus/physics/physics.hpp>
#include <tactus/physics/physics_plugin.hpp>
#include <tactus/scene/scene_plugin.hpp>
#include <tactus/scene_files/scenes.hpp>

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

class PhysicsFlow final : public Flow<PhysicsView> {
public:
    const PhysicsView& project(const World& world) override {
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

private:
    PhysicsView view_;
};

/// Takes one fixed step of the gameplay simulation, and outputs its StepResult.
class GameplayLane final : public Lane {
public:
    LaneResult initialize(const Services& services) override {
        gameplay_ = &services.get<Gameplay>();
        return {};
    }

    LaneResult execute(LaneContext& context) override {
        const PhysicsView& view = context.bus.get<PhysicsView>();
        gameplay_->simulation->step(view.seconds, view.gravity, view.characters, context.output<StepResult>());
        return {};
    }

private:
    Gameplay* gameplay_ = nullptr;
};

/// Advances debris by a tick, and outputs DebrisPoses.
class DebrisLane final : public Lane {
public:
    LaneResult initialize(const Services& services) override {
        field_ = &services.get<DebrisField>();
        return {};
    }

    LaneResult execute(LaneContext& context) override {
        field_->tick(context.bus.get<PhysicsView>(), debris_levels[context.level].detail,
                     context.output<DebrisPoses>());
        return {};
    }

private:
    DebrisField* field_ = nullptr;
};

/// Its one level tells the governor what gameplay costs. Debris has an agent of its own, so that neither the
/// governor nor a fallback from a failed lane can change how often gameplay steps.
class PhysicsAgent final : public Agent {
public:
    Offer offer() override {
        return {.name = std::string(entries::physics),
                .phase = phases::tick,
                .levels = {{&lane_, {.name = "every step", .cost = {.cpu_ms = 2}, .second_cost = {.cpu_ms = 20}}}}};
    }

    Workload workload(const LaneBus& bus) const override {
        const PhysicsView& view = bus.get<PhysicsView>();
        return {thousands(view.awake_bodies), thousands(view.characters.size()), view.has_simulation};
    }

private:
    GameplayLane lane_;
};

class DebrisAgent final : public Agent {
public:
    Offer offer() override {
        Offer offer{
            .name = std::string(entries::debris), .phase = phases::tick, .after = {entries::physics_write_back}};
        for (const DebrisLevel& level : debris_levels) {
            const double share = level.cost_share;
            offer.levels.push_back(
                {&lane_, {level.name, level.quality, {.cpu_ms = 2.5 * share}, {.cpu_ms = std::max(share, 0.5)}}});
        }
        return offer;
    }

    Workload workload(const LaneBus& bus) const override {
        const PhysicsView& view = bus.get<PhysicsView>();
        // Each awake gameplay body has a stand-in to move.
        return {thousands(view.awake_debris), thousands(view.awake_bodies), view.debris > 0};
    }

private:
    DebrisLane lane_;
};

}  // namespace
}  // namespace tactus::physics

namespace tactus {
namespace {

const Enrolment<Collider, Body, Character, Joint, Debris, FollowCamera, NavIgnored> physics_components;

void provide_physics_services(Services& services) {
    const PhysicsSettings& settings = services.provide_default<PhysicsSettings>();
    for (const std::uint32_t size :
         {settings.max_bodies, settings.max_body_pairs, settings.max_contacts, settings.max_debris}) {
        if (size < 1 || size > 2'000'000)
            misuse("each size in PhysicsSettings must be from 1 to 2,000,000, not {}", size);
    }
    auto& backend = services.provide_default<physics::Backend, physics::JoltBackend>(services.get<Workers>());
    services.provide<physics::Gameplay>();
    services.provide<physics::DebrisField>(backend, settings.max_debris);
}

void join_scenes(Scenes& scenes, physics::Registry& registry) {
    scenes.add_preparer(registry.shapes().preparer());
    const auto is_saved = [&scenes](Entity entity) { return scenes.is_saved(entity); };
    scenes.save_state<physics::SavedPhysics>([&registry, is_saved](World&) { return registry.save_game(is_saved); },
                                             [&, is_saved](World&, const physics::SavedPhysics& saved) {
                                                 registry.load_game(saved, is_saved, scenes.patched());
                                             });
}

}  // namespace

void PhysicsPlugin::install(World& world) {
    using namespace physics;
    provide_physics_services(world.services());
    auto& registry = world.add_resource<Registry>(world, model_of_);
    auto& debris = world.add_resource<DebrisIntake>(world, registry);
    const auto& controls = world.add_resource<Physics>(registry);
    world.events<Contact>();
    if (auto* scenes = world.find_resource<Scenes>()) join_scenes(*scenes, registry);
    // The rest of the state is in reflected components.
    world.add_to_state_hash([&registry](const World&, Hasher& hasher) { hasher.add(registry.gravity); });

    auto& schedule = world.resource<Schedule>();
    const auto late_in_tick = [](Entry& entry) -> Entry& { return entry.in(phases::tick).priority(-100); };
    schedule.add_hook(phases::tick, std::string(entries::physics_refresh),
                      [&registry](World&) { registry.begin_tick(); });
    late_in_tick(schedule.add(std::string(entries::physics_sync), [&registry, &debris](World&) {
        registry.sync_for_step();
        debris.sync();
    }));
    late_in_tick(schedule.add_flow<PhysicsFlow>(std::string(entries::physics_view))).after(entries::physics_sync);
    late_in_tick(schedule.add_agent<PhysicsAgent>());
    late_in_tick(schedule.add_drain<StepResult>(std::string(entries::physics_write_back), [&registry, &debris](
                                                                                              World&,
                                                                                              const StepResult& step) {
        debris.note(step);
        registry.write_back(step);
    })).after(entries::physics);
    late_in_tick(schedule.add_agent<DebrisAgent>());
    late_in_tick(
        schedule.add_drain<DebrisPoses>(std::string(entries::debris_write_back),
                                        [&debris](World&, const DebrisPoses& poses) { debris.write_back(poses); }))
        .after(entries::debris);

    schedule.insert_before(entries::apply_commands, std::string(entries::follow_cameras), move_follow_cameras);
    schedule.insert_after(entries::propagate_transforms, std::string(entries::debris_viewer),
                          [&debris](World&) { debris.follow_camera(); });
    schedule.insert_after(entries::debris_viewer, std::string(entries::physics_debug_draw), [&](World& all) {
        // While time stands still, as in the editor, no tick comes to take in what has moved.
        if (controls.debug_draw && all.resource<Time>().speed() == 0) registry.sync();
        const Simulation* simulation = controls.debug_draw ? registry.for_query() : nullptr;
        if (simulation) draw(registry, *simulation, all.resource<DebugLines>());
    });
}

}  // namespace tactus
