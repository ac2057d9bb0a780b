#include <algorithm>

#include <tactus/physics/detail/checks.hpp>
#include <tactus/physics/detail/registry.hpp>

namespace tactus::physics {

void Registry::write_back(const StepResult& result) {
    drain_watchers();
    for (const BodyState& state : result.moved) write_body(state);
    for (const CharacterState& state : result.characters) write_character(state);
    // A child's Transform is relative to where its parent has just gone.
    std::ranges::sort(moved_children_);
    for (const auto& [depth, slot] : moved_children_) {
        BodyRecord& record = bodies_[slot];
        const Inheritance inherited = inheritance_of(world_, record.entity);
        Transform& local = world_.get<Transform>(record.entity);
        local.position = inherited.position_within(record.description.pose.position);
        if (record.character == no_slot) local.rotation = inherited.rotation_within(record.description.pose.rotation);
        record.seen = inherited.to_world(local);
    }
    moved_children_.clear();
    // The simulation need not be told what it has just said.
    for (Watcher& watcher : body_watchers_) watcher.skip();

    tracker_.step(result, [this](const ContactChange& change) { note_contact(change); });
    contacts_.swap(coming_contacts_);
    coming_contacts_.clear();
    Events<Contact>& events = world_.events<Contact>();
    for (const Contact& contact : contacts_) events.send(contact);

    if (!result.full.empty()) report_full(result.full);
    awake_ = result.moved.size();
    edited_.clear();
    body_slots_.recycle();
    joint_slots_.recycle();
    slots_freed_ = std::exchange(slots_resting_, false);
}

void Registry::write_body(const BodyState& state) {
    BodyRecord& record = bodies_[state.slot];
    Body* body = record.character == no_slot ? world_.find<Body>(record.entity) : nullptr;
    if (!body) return;
    Body& known = record.description.body;
    if (!sane(state.pose.position) || !sane(state.pose.rotation) || !sane(state.velocity + state.angular_velocity)) {
        log_once(record.entity, "was thrown out of range by a step, and is put back at rest");
        body->velocity = body->angular_velocity = known.velocity = known.angular_velocity = Vec3{0};
        record.description.scale = Vec3{std::numeric_limits<float>::quiet_NaN()};  // equal to nothing, so it is rebuilt
        return changed_bodies_.push_back(record.entity);
    }

    body->asleep = known.asleep = state.asleep;
    if (known.motion == Motion::dynamic) {
        known.velocity = state.velocity;
        known.angular_velocity = state.angular_velocity;
        check_speed(record.entity, state.velocity, state.angular_velocity);
    } else if (known.velocity == Vec3{0} && known.angular_velocity == Vec3{0}) {
        return;  // it is where the game put it
    }
    if (hold_in_parent(record)) return;
    if (known.motion == Motion::dynamic) {
        body->velocity = state.velocity;
        body->angular_velocity = state.angular_velocity;
    }
    record.description.pose = state.pose;
    if (record.scenery) note_scenery(state.slot);
    write_transform(record);
}

void Registry::write_character(const CharacterState& state) {
    BodyRecord& record = bodies_[state.slot];
    Character* character = world_.find<Character>(record.entity);
    if (!character || hold_in_parent(record)) return;
    for (Character* each : {character, &characters_[record.character].character}) {
        each->jump = 0;
        each->velocity = state.velocity;
        each->grounded = state.ground != no_slot;
        each->ground = each->grounded ? bodies_[state.ground].entity : Entity{};
        each->ground_normal = state.ground_normal;
        each->ground_velocity = state.ground_velocity;
    }
    if (state.position == record.description.pose.position) return;
    record.description.pose.position = state.position;
    write_transform(record);
}

/// A move cannot be put in the space of a parent that is scaled to nothing, and one made while the parent grows would
/// grow with it. So the step is undone, and the body stays where the parent has it.
bool Registry::hold_in_parent(BodyRecord& record) {
    if (!record.has_parent) return false;
    constexpr float smallest = 1e-6F, most_growth = 0.01F;
    const Vec3 scale = inheritance_of(world_, record.entity).space.scale, size = glm::abs(scale);
    const Vec3 change = glm::abs(scale - record.parent_scale);
    record.parent_scale = scale;
    if (!glm::any(glm::lessThan(size, Vec3{smallest})) && !glm::any(glm::greaterThan(change, most_growth * size)))
        return false;
    record.seen.position = Vec3{std::numeric_limits<float>::quiet_NaN()};  // equal to nothing, so it is put back
    changed_bodies_.push_back(record.entity);
    return true;
}

void Registry::write_transform(BodyRecord& record) {
    if (record.has_parent) {
        moved_children_.emplace_back(inheritance_of(world_, record.entity).depth, record.description.slot);
        return;
    }
    Transform& transform = world_.get<Transform>(record.entity);
    record.seen.position = transform.position = record.description.pose.position;
    if (record.character == no_slot) record.seen.rotation = transform.rotation = record.description.pose.rotation;
}

void Registry::note_contact(const ContactChange& change) {
    const BodyRecord &first = bodies_[change.first], &second = bodies_[change.second];
    coming_contacts_.push_back({change.gained, first.description.sensor || second.description.sensor, first.entity,
                                second.entity, change.point, change.normal, change.speed});
}

}  // namespace tactus::physics
