// The step.
#include <bit>

#include <tactus/physics/simulation/hits.hpp>
#include <tactus/physics/simulation/simulation.hpp>

namespace tactus::physics::jolt {
namespace {

constexpr Tuning tuning{
    // At Jolt's 2 cm, a coin rests inside the floor.
    .penetration_slop = 0.001F,
    // At Jolt's 1 m/s, slow billiard balls stick together.
    .min_velocity_for_restitution = 0.05F,
};

/// Jolt puts a body to sleep once it has moved at less than 3 cm/s for a while. That suits one that trembles in a pile,
/// but would stop one that rolls or drifts slowly, which is told by its steady velocity.
bool is_coasting(const SimulatedBody& body, const BodyState& now, float seconds) {
    constexpr float slowest = 0.003F, too_fast_to_sleep = 0.1F, most_change = 0.1F;
    const BodyDescription& before = body.description;
    const float speed = glm::length(now.velocity);
    if (speed > too_fast_to_sleep) return false;
    // A body under load can have a velocity that the solver's corrections undo, so it must also have got somewhere.
    if (speed > slowest && glm::distance(now.velocity, before.body.velocity) < most_change * speed &&
        2 * glm::distance(now.pose.position, before.pose.position) > speed * seconds) {
        return true;
    }
    const float spin = glm::length(now.angular_velocity);
    const Quat turn = now.pose.rotation * glm::conjugate(before.pose.rotation);
    return spin * body.shape->length() / 2 > slowest &&
           glm::distance(now.angular_velocity, before.body.angular_velocity) < most_change * spin &&
           4 * glm::length(Vec3{turn.x, turn.y, turn.z}) > spin * seconds;
}

}  // namespace

JoltSimulation::JoltSimulation(Workers& workers, ShapeTable& shapes, const PhysicsSettings& settings, Purpose purpose)
    : purpose_(purpose),
      layers_(purpose),
      shapes_(shapes),
      system_(make_system({settings, tuning, LayerTable::trees, purpose == Purpose::gameplay}, *this, workers)),
      workers_(workers) {}

void JoltSimulation::apply(const Batch& batch, FunctionRef<void(Slot, std::string_view)> report) {
    fixed_bodies_changed_ = fixed_bodies_changed_ || changes_fixed_bodies(batch);
    for (const Slot slot : batch.removed_joints) remove_joint(slot);
    remove_bodies(batch);
    add_bodies(batch, report);
    for (const JointDescription& joint : batch.joints) set_joint(joint);
    for (const BodyCommand& command : batch.commands) run(command);
}

void JoltSimulation::step(float seconds, Vec3 gravity, std::span<const CharacterMove> characters, StepResult& result) {
    if (gravity != gravity_) change_gravity(gravity);
    seconds_ = seconds;
    begin_moves();
    update_stances(characters);
    for (const auto& [first, second] : passing_) parted(first, second);
    passing_.clear();

    mark_awake();
    // With nothing awake, Jolt leaves the flags as they are.
    if (!ids_.empty()) stale_.clear();
    const System::Overflow overflow = system_->step(seconds);
    mark_awake();
    batches_since_step_ = restores_since_step_ = 0;
    fresh_statics_.clear();
    run_ends_.clear();

    walk(characters, result.characters);
    end_moves();
    collect(result.moved);
    sweep_for_sensors();
    take_contacts(result.contacts);
    using enum System::Overflow;
    result.full = overflow == body_pairs ? "max_body_pairs" : overflow == contacts ? "max_contacts" : "";
}

void JoltSimulation::change_gravity(Vec3 gravity) {
    gravity_ = gravity;
    system_->set_gravity(gravity);
    for (const SimulatedBody& body : bodies_.all()) {
        if (body.shape && body.is(Motion::dynamic) && seconds_ > 0) wake(body);
    }
}

void JoltSimulation::begin_moves() {
    std::erase_if(moves_, [](const Move& move) { return move.slot == no_slot; });
    for (Move& move : moves_) {
        const BodyState state = state_of(move.slot);
        move.velocity = state.velocity;
        move.angular_velocity = state.angular_velocity;
        system_->move_kinematic(move.slot, move.target, seconds_);
    }
}

void JoltSimulation::end_moves() {
    for (const Move& move : moves_) {
        // Integration ends near the target, and the error would stay.
        system_->place(move.slot, move.target, false);
        system_->set_velocity(move.slot, move.velocity, move.angular_velocity);
        bodies_[move.slot].move = no_slot;
        awake_[move.slot / 64] |= std::uint64_t{1} << move.slot % 64;
    }
    moves_.clear();
}

void JoltSimulation::mark_awake() {
    system_->list_active(ids_);
    for (const BodyId id : ids_) awake_[slot_in(id) / 64] |= std::uint64_t{1} << slot_in(id) % 64;
}

void JoltSimulation::collect(std::vector<BodyState>& moved) {
    moved.clear();
    for (Slot word = 0; word < awake_.size(); ++word) {
        for (std::uint64_t& bits = awake_[word]; bits != 0; bits &= bits - 1) {
            moved.push_back({word * 64 + static_cast<Slot>(std::countr_zero(bits))});
        }
    }
    system_->read(moved);

    for (BodyState& state : moved) {
        SimulatedBody& body = bodies_[state.slot];
        Quat& rotation = state.pose.rotation;
        rotation = {rotation.w + 0.0F, with_positive_zeros({rotation.x, rotation.y, rotation.z})};
        for (Vec3* vector : {&state.pose.position, &state.velocity, &state.angular_velocity})
            *vector = with_positive_zeros(*vector);
        if (body.is(Motion::dynamic) && !body.description.sensor && purpose_ == Purpose::gameplay) {
            undo_tunnelling(state);
            lift_spinning_ball(state);
        }
        if (sensors_ > 0) note_travel(state);
        if (body.is(Motion::dynamic)) {
            if (purpose_ == Purpose::gameplay && !state.asleep && is_coasting(body, state, seconds_))
                system_->reset_sleep_timer(state.slot);
            body.description.body.velocity = state.velocity;
            body.description.body.angular_velocity = state.angular_velocity;
        }
        body.description.pose = state.pose;
    }
}

}  // namespace tactus::physics::jolt
