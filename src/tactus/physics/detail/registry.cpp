// Noticing what has changed, and handing it to the simulation.
#include <algorithm>

#include <tactus/core/log.hpp>
#include <tactus/ecs/access.hpp>
#include <tactus/physics/detail/checks.hpp>
#include <tactus/physics/detail/registry.hpp>
#include <tactus/physics/nav_ignored.hpp>
#include <tactus/scene/parent.hpp>

namespace tactus::physics {
namespace {

void drain_into(Watcher& watcher, std::vector<Entity>& entities) {
    watcher.drain([&](const PageView& page, const RowMask& rows) {
        rows.each([&](std::uint32_t row) { entities.push_back(page.entities()[row]); });
    });
}

/// An entity that has gone comes before the one that took its slot.
void put_in_order(std::vector<Entity>& entities) {
    std::ranges::sort(entities);
    entities.erase(std::ranges::unique(entities).begin(), entities.end());
}

}  // namespace

template <class T>
void Registry::follow(std::vector<Entity>& restructured, std::vector<Entity>& changed) {
    world_.add_hooks<T>({
        .check =
            [](const World&, Entity entity, const T& value) {
                const std::string_view fault = fault_of(value);
                if (!fault.empty()) misuse("the {} of {} is unusable: {}", T::tactus_name(), to_string(entity), fault);
            },
        .added = [&restructured](World&, Entity entity) { restructured.push_back(entity); },
        // Twice, because a cast from another hook would look at the entity while it still has the component.
        .removing =
            [&restructured, &changed](World&, Entity entity) {
                restructured.push_back(entity);
                changed.push_back(entity);
            },
    });
}

Registry::Registry(World& world, PhysicsPlugin::ModelOf model_of)
    : world_(world),
      time_(world.resource<Time>()),
      gameplay_(world.services().get<Gameplay>()),
      settings_(world.services().get<PhysicsSettings>()),
      model_of_(model_of),
      shapes_(world.services()),
      lineage_(world),
      collider_watcher_(world.watch<Collider>()),
      joint_watcher_(world.watch<Joint>()) {
    follow<Collider>(restructured_bodies_, changed_bodies_);
    follow<Body>(restructured_bodies_, changed_bodies_);
    follow<Character>(restructured_bodies_, changed_bodies_);
    follow<Joint>(restructured_joints_, changed_joints_);
    world.add_hooks<Collider>({.added = [this](World&, Entity entity) { note_reshaped(entity); }});
    body_watchers_.push_back(world.watch<Body>());
    body_watchers_.push_back(world.watch<Character>());
    body_watchers_.push_back(world.watch<Transform, Collider>());
    body_watchers_.push_back(world.watch<Transform, Character>());
    const auto reparented = [this](World&, Entity entity) {
        if (entity.simulated()) lineage_.reparented(entity, changed_bodies_);
    };
    world.add_hooks<Parent>({.added = reparented, .removing = reparented});
    world.add_hooks<Body>({.removing = reparented});
    world.add_hooks<Character>({.removing = reparented});
    world.add_hooks<NavIgnored>({.added = reparented, .removing = reparented});
    world.add_to_snapshots([this] { return save(); });
}

void Registry::start_simulation() {
    gameplay_.simulation = world_.services().get<Backend>().create(settings_, Purpose::gameplay);
}

// A snapshot marks every component as changed, and a rollback brings the marks back, so what the watchers have yet to
// report needs no saving. Colliders are the exception: one that counts as written takes its model's latest points.
Restorer Registry::save() {
    drain_into(collider_watcher_, written_colliders_);
    put_in_order(written_colliders_);
    return [this, simulation = gameplay_.simulation ? gameplay_.simulation->save() : nullptr, lineage = lineage_.save(),
            tracker = tracker_.save(), bodies = bodies_.save(), body_of = body_of_.save(), joint_of = joint_of_.save(),
            rest = remember(gravity, restructured_bodies_, restructured_joints_, changed_bodies_, changed_joints_,
                            written_colliders_, waiting_bodies_, waiting_joints_, unchecked_joints_, pushes_,
                            body_slots_, joint_slots_, joints_, joint_entities_, characters_, awake_, slots_resting_,
                            slots_freed_, contacts_, coming_contacts_, loaded_contacts_, loaded_in_tick_)] {
        rest();
        lineage();
        tracker();
        body_of_.restore(body_of);
        joint_of_.restore(joint_of);
        bodies_.restore(bodies, [this](std::size_t slot, BodyRecord& record, const BodyRecord& saved) {
            const BodyDescription &now = record.description, &then = saved.description;
            const bool differs = now.pose != then.pose || !now.has_build_of(then);
            if (differs) edited_.push_back(static_cast<Slot>(slot));
            if (record.scenery != saved.scenery || (differs && saved.scenery)) note_scenery(static_cast<Slot>(slot));
            record = saved;
        });
        collider_watcher_.skip();
        if (!simulation) return gameplay_.simulation.reset();
        if (!gameplay_.simulation || !gameplay_.simulation->restores_in_place()) {
            gameplay_.simulation.reset();
            start_simulation();
        }
        gameplay_.simulation->restore(*simulation);
    };
}

void Registry::note_reshaped(Entity entity) {
    if (const Slot slot = slot_of(entity); slot != no_slot) bodies_[slot].reshaped = true;
}

void Registry::note_scenery(Slot slot) {
    if (slot >= scenery_noted_.size()) scenery_noted_.resize(slot + 1);
    if (!scenery_noted_[slot]) changed_scenery_.push_back(slot);
    scenery_noted_[slot] = true;
}

void Registry::drain_scenery_changes(FunctionRef<void(Slot)> visit) {
    for (const Slot slot : changed_scenery_) {
        scenery_noted_[slot] = false;
        visit(slot);
    }
    changed_scenery_.clear();
}

void Registry::drain_watchers() {
    drain_into(collider_watcher_, written_colliders_);
    for (const Entity entity : written_colliders_) {
        note_reshaped(entity);
        changed_bodies_.push_back(entity);
    }
    written_colliders_.clear();
    for (Watcher& watcher : body_watchers_) drain_into(watcher, changed_bodies_);
    drain_into(joint_watcher_, changed_joints_);
}

void Registry::sync() {
    // Always a batch of their own, so that it makes no difference whether a cast has taken them in already.
    take_in(restructured_bodies_, restructured_joints_);
    drain_watchers();
    lineage_.collect(changed_bodies_);
    if (slots_freed_) {
        slots_freed_ = false;
        changed_bodies_.insert(changed_bodies_.end(), waiting_bodies_.begin(), waiting_bodies_.end());
        waiting_bodies_.clear();
    }
    take_in(changed_bodies_, changed_joints_);
}

void Registry::sync_for_step() {
    sync();
    for (const auto& [entity, kind, first, second] : pushes_) {
        const BodyCommand command{kind, slot_of(entity), first, second};
        if (command.slot == no_slot || bodies_[command.slot].description.body.motion != Motion::dynamic) continue;
        if (sane(command.first) && sane(command.second)) {
            batch_.commands.push_back(command);
        } else {
            log_once(entity, "was given a force or an impulse that is not finite, which is ignored");
        }
    }
    pushes_.clear();
    take_in(changed_bodies_, changed_joints_);
    report_idle_joints();
}

void Registry::take_in(std::vector<Entity>& bodies, std::vector<Entity>& joints) {
    put_in_order(bodies);
    refresh_bodies(bodies);
    bodies.clear();

    joints.insert(joints.end(), woken_joints_.begin(), woken_joints_.end());
    woken_joints_.clear();
    put_in_order(joints);
    for (const Entity entity : joints) refresh_joint(entity);
    joints.clear();
    hand_over_batch();
}

void Registry::hand_over_batch() {
    if (batch_.empty()) return;
    if (!gameplay_.simulation) start_simulation();
    gameplay_.simulation->apply(batch_, [this](Slot slot, std::string_view why) {
        log_once(bodies_[slot].entity, text("gets a box for a collider, as its shape cannot be built: {}", why));
    });
    batch_.clear();
}

void Registry::push(Entity entity, BodyCommand::Kind kind, Vec3 first, Vec3 second) {
    using enum BodyCommand::Kind;
    if (world_.in_tick() || (kind != force && kind != force_at))
        return pushes_.push_back({entity, kind, first, second});
    // Frames do not come one to a step, so their forces would add up to more or less with the frame rate, and pile up
    // in a pause.
    if (time_.delta == 0) return;
    const bool central = kind == force;
    pushes_.push_back(
        {entity, central ? impulse : impulse_at, first * time_.delta, central ? second * time_.delta : second});
}

const Simulation* Registry::for_query() {
    const AccessScope::State scope = AccessScope::current();
    if (!scope.loop_writes && (!scope.access || scope.access->exclusive)) {
        take_in(restructured_bodies_, restructured_joints_);
    }
    return gameplay_.simulation.get();
}

Slot Registry::slot_of(Entity entity) const {
    const Slot slot = entity.slot() < body_of_.size() ? body_of_[entity.slot()] : no_slot;
    return entity && slot != no_slot && bodies_[slot].entity == entity ? slot : no_slot;
}

void Registry::log_once(Entity entity, std::string_view what) {
    if (named_.insert(entity).second) world_.services().get<Log>().error("physics: {} {}", to_string(entity), what);
}

Registry::OverlapBuffers Registry::borrow_overlap_buffers() {
    const std::scoped_lock lock(overlap_buffers_mutex_);
    if (spare_overlap_buffers_.empty()) return {};
    OverlapBuffers buffers = std::move(spare_overlap_buffers_.back());
    spare_overlap_buffers_.pop_back();
    return buffers;
}

void Registry::give_back(OverlapBuffers buffers) {
    buffers.slots.clear();
    buffers.entities.clear();
    const std::scoped_lock lock(overlap_buffers_mutex_);
    spare_overlap_buffers_.push_back(std::move(buffers));
}

}  // namespace tactus::physics
