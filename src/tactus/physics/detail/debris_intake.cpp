#include <tactus/physics/detail/checks.hpp>
#include <tactus/physics/detail/debris_intake.hpp>
#include <tactus/scene/camera.hpp>
#include <tactus/scene/parent.hpp>

namespace tactus::physics {

DebrisIntake::DebrisIntake(World& world, Registry& registry)
    : world_(world), registry_(registry), field_(world.services().get<DebrisField>()) {
    world.add_hooks<Debris>({
        .check =
            [](const World&, Entity entity, const Debris& debris) {
                const std::string_view fault =
                    entity.simulated() ? "debris is for cosmetic entities" : fault_of(debris);
                if (!fault.empty()) misuse("the Debris of {} is unusable: {}", to_string(entity), fault);
            },
        .added = [this](World&, Entity entity) { arrived_.push_back(entity); },
        .removing = [this](World&, Entity entity) { field_.remove(entity); },
    });
    world.add_to_snapshots([this] { return remember(arrived_); });
    world.add_to_snapshots([this] { return field_.save(); });
}

void DebrisIntake::sync() {
    for (const Entity entity : arrived_) add(entity);
    arrived_.clear();
}

void DebrisIntake::add(Entity entity) {
    const World& world = world_;
    const Debris* debris = world.find<Debris>(entity);
    if (!debris) return;
    const Transform& at = world.get<Transform>(entity);
    Result<std::shared_ptr<const Shape>> shape = registry_.shapes().resolve(debris->shape, registry_.own_model(entity));
    if (world.has<Parent>(entity)) shape = fail("it has a Parent");
    if (!sane(at.position) || !sane(at.rotation) || !sane(at.scale) ||
        !sane(debris->velocity + debris->angular_velocity)) {
        shape = fail("its Transform or velocity is not finite");
    }
    if (!shape) return registry_.log_once(entity, text("does not move as debris: {}", shape.error().message));

    // Pieces are small and fast, and at half rate they go twice as far in a step.
    const Body body{.velocity = debris->velocity,
                    .angular_velocity = debris->angular_velocity,
                    .angular_damping = 0.5F,
                    .continuous = true};
    field_.add(entity,
               {no_slot,
                {at.position, glm::normalize(at.rotation)},
                at.scale,
                std::move(*shape),
                body,
                debris->friction,
                debris->restitution,
                debris->layers},
               debris->lifetime_seconds);
}

void DebrisIntake::note(const StepResult& step) {
    if (!field_.started()) return;
    for (const Slot slot : registry_.edited()) field_.note(slot);
    for (const BodyState& state : step.moved) field_.note(state.slot);
}

void DebrisIntake::write_back(const DebrisPoses& poses) {
    for (const auto& [entity, transform] : poses.moved) world_.get<Transform>(entity) = transform;
    for (const Entity entity : poses.expired) world_.despawn(entity);
    if (poses.crowded) registry_.report_full("max_debris");
}

void DebrisIntake::follow_camera() {
    if (field_.size() == 0) return;
    const Entity camera = active_camera(world_);
    field_.viewer = camera ? std::optional(world_.get<const Pose>(camera).position()) : std::nullopt;
}

}  // namespace tactus::physics
