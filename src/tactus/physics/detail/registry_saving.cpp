// Physics in saved games. Loading starts a new simulation, and tells it what the components do not say.
#include <algorithm>

#include <tactus/physics/detail/checks.hpp>
#include <tactus/physics/detail/registry.hpp>

namespace tactus::physics {

std::string_view SavedPhysics::fault() const {
    if (!sane(gravity)) return "gravity is out of range";
    for (const JointStart& start : joints) {
        if (!is_pose(start.first_pose) || !is_pose(start.second_pose) || !is_pose(start.first_now))
            return "a joint's start is out of range";
    }
    using enum BodyCommand::Kind;
    const auto is_push = [](const Push& push) { return push.kind >= force && push.kind <= impulse_at; };
    return std::ranges::all_of(pushes, is_push) ? "" : "a push must be a force or an impulse";
}

SavedPhysics Registry::describe_state(FunctionRef<bool(Entity, Entity)> wanted) const {
    SavedPhysics state{.gravity = gravity};
    const auto is_wanted_contact = [&](const Contact& contact) { return wanted(contact.first, contact.second); };
    // Within a tick, the game may have dealt with them already.
    if (!world_.in_tick() || !contacts_read_ || loaded_in_tick_)
        std::ranges::copy_if(loaded_in_tick_ ? loaded_contacts_ : contacts_, std::back_inserter(state.contacts),
                             is_wanted_contact);
    std::ranges::copy_if(coming_contacts_, std::back_inserter(state.coming_contacts), is_wanted_contact);
    for (const JointDescription& made : joints_) {
        if (made.slot == no_slot) continue;
        const Entity entity = joint_entities_[made.slot];
        const auto has_moved = [&](Slot body, const Placement& start) {
            return body != no_slot && bodies_[body].description.pose != start;
        };
        const bool is_wanted =
            wanted(entity, made.joint.first) || (made.joint.second && wanted(entity, made.joint.second));
        if (is_wanted && (has_moved(made.first, made.first_pose) || has_moved(made.second, made.second_pose)))
            state.joints.push_back({entity, made.joint.first, made.joint.second, made.first_pose, made.second_pose,
                                    bodies_[made.first].description.pose});
    }
    const auto is_awake = [&](Slot slot) {
        const Body& body = bodies_[slot].description.body;
        return body.motion != Motion::fixed && !body.asleep;
    };
    tracker_.each_pair([&](const ContactTracker::Touching& touching) {
        const auto [first, second, places, doubted] = touching;
        const bool live = places != 0 || doubted;
        const std::pair pair(bodies_[first].entity, bodies_[second].entity);
        if (!wanted(pair.first, pair.second)) return;
        (live && (is_awake(first) || is_awake(second)) ? state.touching : state.resting).push_back(pair);
    });
    return state;
}

SavedPhysics Registry::save_game(FunctionRef<bool(Entity)> is_saved) const {
    // A pair with one that has been despawned is yet to end, which the loaded game must hear of.
    const auto counts = [&](Entity entity) { return is_saved(entity) || !world_.alive(entity); };
    SavedPhysics saved = describe_state([&](Entity one, Entity other) { return counts(one) || counts(other); });
    for (auto* pairs : {&saved.touching, &saved.resting}) {
        std::erase_if(*pairs, [&](const std::pair<Entity, Entity>& pair) {
            const auto has_body = [&](Entity one) { return world_.has<Collider>(one) || world_.has<Character>(one); };
            if (has_body(pair.first) && has_body(pair.second)) return false;
            const bool sensor =
                bodies_[slot_of(pair.first)].description.sensor || bodies_[slot_of(pair.second)].description.sensor;
            saved.coming_contacts.push_back({false, sensor, pair.first, pair.second});
            return true;
        });
    }
    for (const Push& push : pushes_) {
        if (is_saved(push.entity) && sane(push.first) && sane(push.second)) saved.pushes.push_back(push);
    }
    return saved;
}

void Registry::load_game(const SavedPhysics& saved, FunctionRef<bool(Entity)> is_saved, bool wake_all) {
    const auto survived = [&](Entity entity) { return world_.alive(entity) && !is_saved(entity); };
    const SavedPhysics kept =
        describe_state([&](Entity one, Entity other) { return survived(one) && survived(other); });
    // These keep the shapes that have been built, for the new bodies to find.
    const std::unique_ptr<Simulation> old_simulation = std::move(gameplay_.simulation);
    const std::vector<BodyRecord> old_bodies = forget_bodies();

    gravity = saved.gravity;
    loaded_in_tick_ = world_.in_tick();
    // The caller may be in a loop over the old ones, which therefore stay until the next tick begins.
    std::vector<Contact>& contacts = loaded_in_tick_ ? loaded_contacts_ : contacts_;
    contacts = saved.contacts;
    contacts.insert(contacts.end(), kept.contacts.begin(), kept.contacts.end());
    coming_contacts_ = saved.coming_contacts;
    coming_contacts_.insert(coming_contacts_.end(), kept.coming_contacts.begin(), kept.coming_contacts.end());
    if (old_simulation) start_simulation();
    std::erase_if(pushes_, [&](const Push& push) { return !survived(push.entity); });
    pushes_.insert(pushes_.end(), saved.pushes.begin(), saved.pushes.end());
    for (const SavedPhysics* state : {&kept, &saved}) {
        for (const JointStart& start : state->joints) joint_starts_[start.joint] = start;
    }
    world_.each([&](Entity entity, With<Collider>) { restructured_bodies_.push_back(entity); });
    world_.each([&](Entity entity, With<Character>) { restructured_bodies_.push_back(entity); });
    world_.each([&](Entity entity, With<Joint>) { restructured_joints_.push_back(entity); });
    sync();
    joint_starts_.clear();

    // Making a joint wakes its bodies. And a sleeper may have lost what held it up, to a patch or to this load.
    for (const BodyRecord& record : bodies()) {
        const Body& body = record.description.body;
        if (!record.entity || !body.asleep || !body.can_sleep || body.motion == Motion::fixed) continue;
        batch_.commands.push_back(
            {wake_all || survived(record.entity) ? BodyCommand::Kind::wake : BodyCommand::Kind::sleep,
             record.description.slot});
    }
    take_in(changed_bodies_, changed_joints_);
    for (const SavedPhysics* state : {&kept, &saved}) {
        for (const auto& pair : state->touching) resume_contact(pair, true);
        for (const auto& pair : state->resting) resume_contact(pair, false);
    }
    if (on_game_loaded) on_game_loaded();
}

void Registry::begin_tick() {
    if (loaded_in_tick_) contacts_.swap(loaded_contacts_);
    loaded_in_tick_ = false;
    contacts_read_ = false;
    sync();
}

std::span<const Contact> Registry::contacts() const {
    contacts_read_ = true;
    return loaded_in_tick_ ? std::span<const Contact>() : contacts_;
}

void Registry::resume_contact(const std::pair<Entity, Entity>& pair, bool live) {
    const Slot first = slot_of(pair.first), second = slot_of(pair.second);
    if (first != no_slot && second != no_slot) return tracker_.add_pair({first, second, 0, live});
    // Every begin has an end.
    const auto is_sensor = [&](Slot slot) { return slot != no_slot && bodies_[slot].description.sensor; };
    coming_contacts_.push_back({false, is_sensor(first) || is_sensor(second), pair.first, pair.second});
}

std::vector<BodyRecord> Registry::forget_bodies() {
    // Debris has stand-ins for the old slots, so those stay, as free ones.
    std::vector<BodyRecord> old = bodies_.all();
    bodies_.reset();
    edited_.clear();
    for (Slot slot = 0; slot < old.size(); ++slot) {
        edited_.push_back(slot);
        if (old[slot].scenery) note_scenery(slot);
    }
    body_slots_ = joint_slots_ = {};
    slots_resting_ = slots_freed_ = false;
    body_of_.reset();
    joint_of_.reset();
    joints_.clear();
    joint_entities_.clear();
    characters_.clear();
    waiting_bodies_.clear();
    waiting_joints_.clear();
    tracker_.reset();
    awake_ = 0;
    lineage_.invalidate();
    return old;
}

}  // namespace tactus::physics
