// A saved state as bytes, less the descriptions of the bodies and the joints, which the caller has.
#include <algorithm>

#include <tactus/ecs/detail/bytes.hpp>
#include <tactus/physics/detail/checks.hpp>
#include <tactus/physics/detail/slot_pool.hpp>
#include <tactus/physics/simulation/saved_state.hpp>

namespace tactus::physics::jolt {

using tactus::detail::require_intact;

struct JoltSimulation::Portable {
    struct Solid {
        std::uint8_t sequence = 0;
        Placement pose;
        /// Of a dynamic body.
        std::optional<std::pair<Vec3, Vec3>> velocities;
        std::optional<Walker> walker;
        std::string jolt;
        TACTUS_FIELDS(Solid, sequence, pose, velocities, walker, jolt)
    };

    std::vector<Solid> bodies;
    std::vector<Slot> attached;
    std::vector<Move> moves;
    std::vector<BodyId> stale;
    std::vector<std::pair<Slot, Slot>> passing, parted;
    Vec3 gravity{0};
    float seconds = 0;
    std::uint32_t batches_since_step = 0;
    bool stirred = false;
    std::string jolt;

    TACTUS_FIELDS(Solver, bodies, attached, moves, stale, passing, parted, gravity, seconds, batches_since_step,
                  stirred, jolt)
};

namespace {

void check_walker(const Walker& walker, Slot slots) {
    const Ground& ground = walker.ground;
    const bool in_range = sane(walker.feet) && sane(walker.carried) && sane(walker.foothold) && sane(ground.point) &&
                          sane(ground.normal) && sane(ground.level);
    const auto exists = [slots](Slot slot) { return slot < slots; };
    require_intact(in_range && (!ground || exists(ground.slot)) && std::ranges::all_of(walker.touching, exists),
                   "a character is impossible");
}

}  // namespace

Result<std::string> JoltSimulation::encode() const {
    const std::shared_ptr<const Saved> saved = save();
    Portable portable{.attached = attached_,
                      .stale = stale_,
                      .passing = passing_,
                      .gravity = gravity_,
                      .seconds = seconds_,
                      .batches_since_step = static_cast<std::uint32_t>(batches_since_step_),
                      .stirred = fixed_bodies_changed_,
                      .jolt = static_cast<const State&>(*saved).system};
    for (const SimulatedBody& body : bodies_.all()) {
        if (!body.shape) continue;
        const Body& motion = body.description.body;
        Portable::Solid& solid = portable.bodies.emplace_back(body.sequence, body.description.pose);
        if (body.is(Motion::dynamic)) solid.velocities.emplace(motion.velocity, motion.angular_velocity);
        solid.walker = body.walker;
        solid.jolt.assign(body.saved.data(), body_bytes(motion.motion));
    }
    std::ranges::copy_if(moves_, std::back_inserter(portable.moves),
                         [](const Move& move) { return move.slot != no_slot; });
    for (const ContactChange& change : changes_) portable.parted.emplace_back(change.first, change.second);
    return tactus::detail::to_bytes(portable);
}

Result<> JoltSimulation::decode(std::string_view bytes, const Batch& contents, Slot slots) try {
    const auto portable = tactus::detail::from_bytes<Portable>(bytes);
    require_intact(
        portable.bodies.size() == contents.bodies.size() && portable.attached.size() == contents.joints.size(),
        "its solver has other bodies or joints");
    require_intact(sane(portable.gravity) && portable.seconds >= 0 && portable.seconds <= 1,
                   "its last step is out of range");
    State state;
    TrackedVector<SimulatedBody> bodies;
    if (slots != 0) bodies.grown_to(slots - 1);

    for (std::size_t i = 0; i < contents.bodies.size(); ++i) {
        const Portable::Solid& solid = portable.bodies[i];
        const BodyDescription& description = contents.bodies[i];
        SimulatedBody& body = bodies[description.slot];
        body.description = description;
        body.description.pose = solid.pose;
        if (solid.velocities)
            std::tie(body.description.body.velocity, body.description.body.angular_velocity) = *solid.velocities;
        body.sequence = solid.sequence;
        require_intact(solid.sequence != 255 && is_pose(solid.pose), "a body is out of range");
        check_body_bytes(solid.jolt, body.id(), description.body.motion);
        std::ranges::copy(solid.jolt, body.saved.begin());
        body.shape = shapes_.get(description.shape, description.scale, body.is(Motion::dynamic));
        if (description.sensor) ++state.sensors;
        if (!solid.walker) continue;
        require_intact(body.is(Motion::kinematic) && description.shape->kind == Shape::Kind::capsule,
                       "a character is no capsule");
        check_walker(body.walker.emplace(*solid.walker), slots);
        body.walker->ball = make_sphere(description.shape->size.x / 2);
        state.walkers.push_back(description.slot);
    }

    for (const JointDescription& joint : contents.joints) {
        grown_to(state.joints, joint.slot).description = joint;
        for (const Slot body : {joint.first, joint.second}) {
            if (body != no_slot) bodies[body].joints.push_back(joint.slot);
        }
    }
    std::vector<Joint::Kind> constraints;
    for (const Slot slot : portable.attached) {
        require_intact(slot < state.joints.size() && state.joints[slot].description.slot == slot &&
                           state.joints[slot].attached == no_slot,
                       "its solver has other joints");
        state.joints[slot].attached = static_cast<Slot>(constraints.size());
        constraints.push_back(state.joints[slot].description.joint.kind);
    }
    check_system_bytes(portable.jolt, slots, constraints);

    for (const Move& move : portable.moves) {
        require_intact(move.slot < slots && bodies[move.slot].shape && bodies[move.slot].is(Motion::kinematic) &&
                           bodies[move.slot].move == no_slot && is_pose(move.target),
                       "a kinematic move is impossible");
        bodies[move.slot].move = static_cast<Slot>(state.moves.size());
        state.moves.push_back({move.slot, move.target});
    }
    for (const BodyId id : portable.stale) require_intact(slot_in(id) < slots, "a stale contact has no body");
    for (const auto* pairs : {&portable.passing, &portable.parted}) {
        for (const auto& [first, second] : *pairs)
            require_intact(std::max(first, second) < slots, "a contact has no body");
    }
    for (const auto& [first, second] : portable.parted)
        state.changes.push_back({std::min(first, second), std::max(first, second), false});

    state.bodies = bodies.save();
    std::tie(state.attached, state.stale, state.passing, state.gravity, state.seconds, state.system) = std::tie(
        portable.attached, portable.stale, portable.passing, portable.gravity, portable.seconds, portable.jolt);
    state.batches_since_step = portable.batches_since_step;
    state.stirred = portable.stirred;
    if (!restore(state)) return fail("it has more contacts than this game's PhysicsSettings allow");
    return {};
} catch (const tactus::detail::DamagedBytes& damage) {
    return fail("{}", damage.what());
}

}  // namespace tactus::physics::jolt
