// From an entity's components to what the simulation must be told.
#include <algorithm>
#include <cmath>

#include <tactus/core/log.hpp>
#include <tactus/physics/detail/checks.hpp>
#include <tactus/physics/detail/model_shapes.hpp>
#include <tactus/physics/detail/registry.hpp>
#include <tactus/physics/nav_ignored.hpp>

namespace tactus::physics {
namespace {

bool finite(const Transform& at) {
    const Vec3 sum = at.position + at.scale;
    return std::isfinite(sum.x + sum.y + sum.z + glm::dot(at.rotation, at.rotation));
}

}  // namespace

void Registry::refresh_bodies(std::vector<Entity>& entities) {
    bool any_new = false;
    std::erase_if(entities, [&](Entity entity) {
        const bool solid = world_.has<Collider>(entity) || world_.has<Character>(entity);
        any_new = any_new || (solid && slot_of(entity) == no_slot);
        if (!world_.alive(entity)) named_.erase(entity);
        if (!solid) remove_body(slot_of(entity));
        return !solid;
    });
    // The solver's order follows the slots, so a level that takes the place of another has to get the same ones as if
    // it were the first. Freeing them early costs as much as there are contacts, which a few removals do not pay for.
    constexpr std::size_t most_awake_for_each_removal = 8;
    const std::size_t resting = body_slots_.resting().size();
    if (any_new && resting != 0 && resting * most_awake_for_each_removal >= awake_) {
        hand_over_batch();
        if (gameplay_.simulation->forget_removed()) {
            body_slots_.recycle();
            joint_slots_.recycle();
        }
    }
    for (const Entity entity : entities) refresh_body(entity);
}

void Registry::refresh_body(Entity entity) {
    const World& world = world_;
    const Slot slot = slot_of(entity);
    const Transform& local = world.get<Transform>(entity);
    const Character* character = world.find<Character>(entity);

    const Inheritance inherited = inheritance_of(world, entity);
    const Transform at = inherited.to_world(local);
    if (inherited.depth > 0 && (slot == no_slot || !bodies_[slot].has_parent)) lineage_.invalidate();
    // The scene names an entity whose transform is not finite.
    if (!finite(at)) return remove_body(slot);
    Result<BodyDescription> wanted = describe(entity, at, inherited);
    if (!wanted) {
        log_once(entity, text("is left out until it is mended: {}", wanted.error().message));
        return remove_body(slot);
    }

    const std::uint32_t snaps = world.get<Interpolated>(entity).snaps() + inherited.snaps;
    if (slot == no_slot) {
        add_body(entity, *wanted);
        if (slot_of(entity) == no_slot) return;
    } else {
        BodyRecord& record = bodies_[slot];
        const bool moved = at.position != record.seen.position || (!character && at.rotation != record.seen.rotation);
        change_body(record, *wanted, moved, character || snaps != record.snaps);
    }
    BodyRecord& record = bodies_[slot_of(entity)];
    record.seen = at;
    record.snaps = snaps;
    if (slot == no_slot || record.reshaped || record.character != no_slot) {
        const bool takes_model = !character && uses_own_model(world.get<Collider>(entity).shape);
        record.own_model = takes_model ? own_model(entity) : "";
    }
    record.reshaped = false;
    if (slot == no_slot || !record.has_parent) record.parent_scale = inherited.space.scale;
    record.has_parent = inherited.depth > 0;
    refresh_character(record, character);
    classify(record, inherited);
}

void Registry::classify(BodyRecord& record, const Inheritance& inherited) {
    const BodyDescription& body = record.description;
    const bool scenery = record.character == no_slot && body.body.motion != Motion::dynamic && !body.sensor &&
                         !inherited.roams && !world_.has<NavIgnored>(record.entity);
    if (scenery || record.scenery) note_scenery(body.slot);
    record.scenery = scenery;
}

Result<BodyDescription> Registry::describe(Entity entity, const Transform& at, const Inheritance& inherited) {
    if (!sane(at.position) || !sane(at.scale) || !sane(at.rotation)) return fail("its Transform is out of range");
    const World& world = world_;
    BodyDescription description{.pose = {at.position},
                                .family = (inherited.carrier ? inherited.carrier : entity).index};
    Result<std::shared_ptr<const Shape>> shape;

    if (const Character* character = world.find<Character>(entity)) {
        if (const std::string_view fault = fault_of(*character); !fault.empty()) return fail("{}", fault);
        if (world.has<Collider>(entity))
            log_once(entity, "is a Character, so its Body or Collider is ignored; give that to a child");
        const Shape capsule = Shape::capsule(character->radius, character->height).at({0, character->height / 2, 0});
        const Slot slot = slot_of(entity);
        const Shape* known = slot != no_slot ? bodies()[slot].description.shape.get() : nullptr;
        shape = known && *known == capsule ? bodies()[slot].description.shape : shapes_.resolve(capsule, {});
        description.body = {.motion = Motion::kinematic, .can_sleep = false};
        description.layers = character->layers;
    } else {
        const Collider& collider = world.get<Collider>(entity);
        const Body* body = world.find<Body>(entity);
        description.body = body ? *body : Body{.motion = inherited.carrier ? Motion::kinematic : Motion::fixed};
        if (const std::string_view fault = fault_of(description.body); !fault.empty()) return fail("{}", fault);
        if (const std::string_view fault = fault_of_surface(collider.friction, collider.restitution); !fault.empty()) {
            return fail("{}", fault);
        }
        const Slot slot = slot_of(entity);
        const bool same = slot != no_slot && !bodies_[slot].reshaped && bodies_[slot].character == no_slot;
        shape = same ? bodies_[slot].description.shape : shapes_.resolve(collider.shape, own_model(entity));
        description.pose.rotation = glm::normalize(at.rotation);
        description.scale = at.scale;
        description.friction = collider.friction;
        description.restitution = collider.restitution;
        description.layers = collider.layers;
        description.sensor = collider.sensor;
    }
    if (!shape) return std::unexpected(std::move(shape.error()));
    description.shape = std::move(*shape);

    Body& body = description.body;
    if (!sane(body.velocity) || !sane(body.angular_velocity)) {
        log_once(entity, "has a velocity that is not finite, which counts as zero");
        body.velocity = body.angular_velocity = Vec3{0};
        body.asleep = false;  // so that a step writes the zero back
    }
    check_speed(entity, body.velocity, body.angular_velocity);
    return description;
}

void Registry::check_speed(Entity entity, Vec3 velocity, Vec3 angular_velocity) {
    // A capped speed comes back a little short, by a step of damping.
    const auto reaches = [](Vec3 vector, float cap) { return glm::dot(vector, vector) > 0.98F * cap * cap; };
    if (reaches(velocity, max_speed) || reaches(angular_velocity, max_spin))
        log_once(entity, text("is held to the greatest speed, of {} m/s or {} rad/s", max_speed, max_spin));
}

void Registry::add_body(Entity entity, const BodyDescription& description) {
    const Slot slot = body_slots_.take(settings_.max_bodies);
    if (slot == no_slot) {
        report_full("max_bodies");
        waiting_bodies_.insert(entity);
        return;
    }
    body_of_.grown_to(entity.slot()) = slot;
    BodyRecord& record = bodies_.grown_to(slot);
    record.entity = entity;
    record.description = description;
    record.description.slot = slot;
    batch_.bodies.push_back(record.description);
    edited_.push_back(slot);
    wake_joints(entity);
    if (description.body.motion == Motion::dynamic && !description.body.asleep) ++awake_;
}

void Registry::change_body(BodyRecord& record, BodyDescription& wanted, bool moved, bool teleported) {
    using enum BodyCommand::Kind;
    const BodyDescription& old = record.description;
    const Slot slot = wanted.slot = old.slot;
    if (!moved) wanted.pose = old.pose;
    const Body& body = wanted.body;

    if (!wanted.has_build_of(old)) {
        wanted.body.asleep = false;
        batch_.bodies.push_back(wanted);
        edited_.push_back(slot);
    } else {
        if (moved) {
            const bool swept = body.motion == Motion::kinematic && !teleported;
            batch_.commands.push_back({swept ? move : place, slot, wanted.pose.position, {}, wanted.pose.rotation});
            edited_.push_back(slot);
        }
        if (body.velocity != old.body.velocity || body.angular_velocity != old.body.angular_velocity) {
            batch_.commands.push_back({set_velocity, slot, body.velocity, body.angular_velocity});
        }
        if (body.asleep != old.body.asleep && body.can_sleep)
            batch_.commands.push_back({body.asleep ? sleep : wake, slot});
    }
    record.description = std::move(wanted);
}

void Registry::remove_body(Slot slot) {
    if (slot == no_slot) return;
    BodyRecord& record = bodies_[slot];
    tracker_.remove_body(slot, [this](const ContactChange& change) { note_contact(change); });
    while (!record.joints.empty()) {
        changed_joints_.push_back(record.joints.back());
        remove_joint(record.joints.back());
    }
    refresh_character(record, nullptr);
    if (record.has_parent) lineage_.invalidate();
    if (record.scenery) note_scenery(slot);
    record.scenery = false;
    record.entity = {};
    record.description.shape.reset();
    batch_.removed_bodies.push_back(slot);
    edited_.push_back(slot);
    body_slots_.release(slot);
    slots_resting_ = true;
}

void Registry::renumber_characters(Slot first) {
    for (Slot place = first; place < characters_.size(); ++place) bodies_[characters_[place].slot].character = place;
}

void Registry::refresh_character(BodyRecord& record, const Character* character) {
    if (!character) {
        if (record.character == no_slot) return;
        characters_.erase(characters_.begin() + record.character);
        return renumber_characters(std::exchange(record.character, no_slot));
    }
    if (record.character == no_slot) {
        const Slot slot = record.description.slot;
        const auto place =
            characters_.insert(std::ranges::lower_bound(characters_, slot, {}, &CharacterMove::slot), {slot});
        renumber_characters(static_cast<Slot>(place - characters_.begin()));
    }
    Character& copy = characters_[record.character].character = *character;
    if (!sane(copy.walk) || !sane(copy.jump) || !sane(copy.velocity) || !sane(copy.ground_velocity)) {
        log_once(record.entity, "has a walk, jump or velocity that is not finite, which counts as zero");
        copy.walk = copy.velocity = copy.ground_velocity = Vec3{0};
        copy.jump = 0;
    }
}

void Registry::report_full(std::string_view setting) {
    if (std::ranges::contains(full_reported_, setting)) return;
    full_reported_.push_back(setting);
    world_.services().get<Log>().error(
        "physics: a buffer is full, so some things do not collide; raise PhysicsSettings::{}{}", setting,
        setting == "max_contacts" ? ", which a browser caps at 9,600" : "");
}

}  // namespace tactus::physics
