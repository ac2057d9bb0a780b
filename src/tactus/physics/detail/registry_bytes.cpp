// Physics in the bytes of a state. What the components say is not written again, but found from them.
#include <tactus/physics/detail/checks.hpp>
#include <tactus/physics/detail/registry.hpp>

namespace tactus::physics {
namespace {

constexpr Slot most_joint_slots = 262'144;

}  // namespace

struct Registry::Portable {
    struct Solid {
        Slot slot = 0;
        Entity entity;
        Placement pose;
        Vec3 parent_scale{1};
        bool asleep = false;
        std::string own_model;
        TACTUS_FIELDS(Solid, slot, entity, pose, parent_scale, asleep, own_model)
    };
    struct Tie {
        Slot slot = 0;
        Entity entity;
        Placement first_pose, second_pose;
        TACTUS_FIELDS(Tie, slot, entity, first_pose, second_pose)
    };

    Vec3 gravity{0};
    /// In the order of their slots.
    std::vector<Solid> bodies;
    std::vector<Tie> joints;
    Slot body_slots = 0, joint_slots = 0;
    std::vector<Slot> resting_body_slots, resting_joint_slots;
    bool slots_resting = false;
    std::uint32_t awake = 0;
    std::set<Entity> waiting_bodies;
    std::set<std::pair<Entity, Entity>> waiting_joints;
    std::vector<Push> pushes;
    std::vector<ContactTracker::Touching> touching;
    std::vector<Contact> contacts, coming_contacts;
    std::optional<std::string> backend;

    TACTUS_FIELDS(Physics, gravity, bodies, joints, body_slots, joint_slots, resting_body_slots, resting_joint_slots,
                  slots_resting, awake, waiting_bodies, waiting_joints, pushes, touching, contacts, coming_contacts,
                  backend)
};

StatePart Registry::state_part() {
    return StatePart::of<Portable>([this] { return save(); }, [this] { return portable(); },
                                   [this](const Portable& state) { return adopt(state); });
}

Result<Registry::Portable> Registry::portable() {
    // The next tick would begin with just this.
    sync();
    Portable state{.gravity = gravity,
                   .body_slots = body_slots_.end(),
                   .joint_slots = joint_slots_.end(),
                   .resting_body_slots = body_slots_.resting(),
                   .resting_joint_slots = joint_slots_.resting(),
                   .slots_resting = slots_resting_,
                   .awake = static_cast<std::uint32_t>(awake_),
                   .waiting_bodies = waiting_bodies_,
                   .waiting_joints = waiting_joints_,
                   .pushes = pushes_,
                   .contacts = loaded_in_tick_ ? loaded_contacts_ : contacts_,
                   .coming_contacts = coming_contacts_};
    for (const BodyRecord& record : bodies()) {
        const BodyDescription& body = record.description;
        if (!record.entity) continue;
        state.bodies.push_back({body.slot, record.entity, body.pose, record.has_parent ? record.parent_scale : Vec3{1},
                                body.body.asleep, record.own_model});
    }
    for (const JointDescription& joint : joints_) {
        if (joint.slot != no_slot)
            state.joints.push_back({joint.slot, joint_entities_[joint.slot], joint.first_pose, joint.second_pose});
    }
    tracker_.each_pair([&](const ContactTracker::Touching& pair) { state.touching.push_back(pair); });
    std::ranges::sort(state.touching, {}, [](const auto& pair) { return std::pair(pair.first, pair.second); });
    std::ranges::sort(state.resting_body_slots);
    std::ranges::sort(state.resting_joint_slots);
    if (!gameplay_.simulation) return state;
    return gameplay_.simulation->encode().transform([&](std::string bytes) {
        state.backend = std::move(bytes);
        return std::move(state);
    });
}

Result<> Registry::adopt(const Portable& state) {
    if (state.body_slots > settings_.max_bodies)
        return fail("it has more bodies than PhysicsSettings::max_bodies allows");
    if (state.joint_slots > most_joint_slots) return fail("it has over {} joints", most_joint_slots);
    const SavedPhysics forces{.gravity = state.gravity, .pushes = state.pushes};
    if (const std::string_view fault = forces.fault(); !fault.empty()) return fail("{}", fault);
    if (!state.backend && state.body_slots != 0) return fail("its bodies have no solver");

    // They keep the shapes that have been built, for the new bodies to find.
    const std::vector<BodyRecord> old_bodies = forget_bodies();
    batch_.clear();
    Result<> adopted = adopt_bodies(state).and_then([&] { return adopt_joints(state); });
    const Batch contents = std::exchange(batch_, {});
    if (!adopted) return adopted;

    const auto is_body = [this](Slot slot) { return slot < bodies_.size() && bodies()[slot].entity; };
    const auto is_joint = [this](Slot slot) { return slot < joints_.size() && joints_[slot].slot != no_slot; };
    const auto can_rest = [](const std::vector<Slot>& slots, Slot end, FunctionRef<bool(Slot)> is_taken) {
        return std::ranges::adjacent_find(slots, std::greater_equal()) == slots.end() &&
               std::ranges::none_of(slots, [&](Slot slot) { return slot >= end || is_taken(slot); });
    };
    if (!can_rest(state.resting_body_slots, state.body_slots, is_body) ||
        !can_rest(state.resting_joint_slots, state.joint_slots, is_joint)) {
        return fail("a slot of its physics is both free and taken");
    }
    body_slots_ = {state.body_slots, state.resting_body_slots, is_body};
    joint_slots_ = {state.joint_slots, state.resting_joint_slots, is_joint};
    for (const ContactTracker::Touching& pair : state.touching) {
        if (!is_body(pair.first) || !is_body(pair.second) || pair.places < 0 || pair.places > 1'000'000)
            return fail("one of its contacts is impossible");
        tracker_.add_pair(pair);
    }

    gravity = state.gravity;
    slots_resting_ = state.slots_resting;
    awake_ = state.awake;
    waiting_bodies_ = state.waiting_bodies;
    waiting_joints_ = state.waiting_joints;
    pushes_ = state.pushes;
    contacts_ = state.contacts;
    coming_contacts_ = state.coming_contacts;
    loaded_in_tick_ = false;
    // The state was written with nothing left to take in.
    drain_watchers();
    lineage_.collect(changed_bodies_);
    for (const Entity entity : changed_bodies_) {
        if (const Slot slot = slot_of(entity); slot != no_slot) bodies_[slot].reshaped = false;
    }
    for (auto* list :
         {&restructured_bodies_, &restructured_joints_, &changed_bodies_, &changed_joints_, &unchecked_joints_})
        list->clear();

    if (!state.backend) {
        gameplay_.simulation.reset();
        return {};
    }
    if (!gameplay_.simulation || !gameplay_.simulation->restores_in_place()) start_simulation();
    return gameplay_.simulation->decode(*state.backend, contents, state.body_slots);
}

Result<> Registry::adopt_bodies(const Portable& state) {
    const World& world = world_;
    if (state.body_slots != 0) bodies_.grown_to(state.body_slots - 1);
    for (Slot lowest = 0; const auto& [slot, entity, pose, parent_scale, asleep, model] : state.bodies) {
        const Character* character = world.find<Character>(entity);
        const Collider* collider = character ? nullptr : world.find<Collider>(entity);
        if (slot < lowest || slot >= state.body_slots || !(character || collider) || slot_of(entity) != no_slot ||
            !is_pose(pose))
            return fail("one of its bodies is impossible");
        lowest = slot + 1;

        BodyRecord& record = bodies_[slot];
        body_of_.grown_to(entity.slot()) = slot;
        record.entity = entity;
        record.own_model = model;
        const Inheritance inherited = inheritance_of(world, entity);
        record.seen = inherited.to_world(world.get<Transform>(entity));
        if (collider) {
            Result<std::shared_ptr<const Shape>> shape = shapes_.resolve(collider->shape, model);
            if (!shape) return fail("the collider of {} is unusable: {}", to_string(entity), shape.error().message);
            record.description.shape = std::move(*shape);
        }
        Result<BodyDescription> description = describe(entity, record.seen, inherited);
        if (!description) return fail("the body of {} is unusable: {}", to_string(entity), description.error().message);
        record.description = std::move(*description);
        record.description.slot = slot;
        record.description.pose = pose;
        record.description.body.asleep = asleep;
        record.snaps = world.get<Interpolated>(entity).snaps() + inherited.snaps;
        record.has_parent = inherited.depth > 0;
        record.parent_scale = parent_scale;
        refresh_character(record, character);
        classify(record, inherited);
        batch_.bodies.push_back(record.description);
        edited_.push_back(slot);
    }
    return {};
}

Result<> Registry::adopt_joints(const Portable& state) {
    joints_.resize(state.joint_slots);
    joint_entities_.resize(state.joint_slots);
    for (Slot lowest = 0; const auto& [slot, entity, first_pose, second_pose] : state.joints) {
        const Joint* joint = world_.find<const Joint>(entity);
        if (slot < lowest || slot >= state.joint_slots || !joint || !fault_of(*joint).empty() ||
            joint_slot_of(entity) != no_slot || slot_of(joint->first) == no_slot ||
            (joint->second && slot_of(joint->second) == no_slot) || !is_pose(first_pose) || !is_pose(second_pose)) {
            return fail("one of its joints is impossible");
        }
        lowest = slot + 1;
        joints_[slot] = {slot, slot_of(joint->first), slot_of(joint->second), *joint, first_pose, second_pose};
        joint_entities_[slot] = entity;
        joint_of_.grown_to(entity.slot()) = slot;
        for (const Slot body : {joints_[slot].first, joints_[slot].second}) {
            if (body != no_slot) bodies_[body].joints.push_back(entity);
        }
        batch_.joints.push_back(joints_[slot]);
    }
    return {};
}

}  // namespace tactus::physics
