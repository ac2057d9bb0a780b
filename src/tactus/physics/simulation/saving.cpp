// Saving and restoring in place. Jolt saves only what a step changes, and restores it onto bodies and constraints that
// exist under the same ids, so those that differ are made again first. Bodies that nothing has touched cost nothing.
#include <algorithm>

#include <tactus/physics/simulation/saved_state.hpp>

namespace tactus::physics::jolt {

void JoltSimulation::touch_awake_bodies() {
    system_->list_active(ids_);
    for (const BodyId id : ids_) static_cast<void>(bodies_[slot_in(id)]);
}

std::shared_ptr<const Simulation::Saved> JoltSimulation::save() const {
    // It changes only what is remembered of the last save.
    return const_cast<JoltSimulation&>(*this).take_state();
}

std::shared_ptr<const JoltSimulation::State> JoltSimulation::take_state() {
    touch_awake_bodies();
    ids_.clear();
    bodies_.each_touched([&](const SimulatedBody& body) {
        if (body.shape) ids_.push_back(body.id());
    });
    const std::string all = system_->save_bodies(ids_);
    std::size_t next = 0;
    for (const BodyId id : ids_) {
        SimulatedBody& body = bodies_[slot_in(id)];
        next += all.copy(body.saved.data(), body_bytes(body.description.body.motion), next);
    }
    if (next != all.size()) misuse("this version of Jolt saves its bodies in another form than 5.5");

    auto state = std::make_shared<State>();
    state->bodies = bodies_.save();
    state->system = system_->save();
    std::tie(state->joints, state->attached, state->walkers, state->moves, state->stale, state->passing,
             state->changes) = std::tie(joints_, attached_, walkers_, moves_, stale_, passing_, changes_);
    std::tie(state->gravity, state->seconds, state->sensors, state->batches_since_step, state->stirred) =
        std::tie(gravity_, seconds_, sensors_, batches_since_step_, fixed_bodies_changed_);
    return state;
}

void JoltSimulation::restore(const Saved& saved) {
    if (!restore(static_cast<const State&>(saved)))
        misuse("a physics state can be restored only with the settings that it had");
}

bool JoltSimulation::restore(const State& state) {
    touch_awake_bodies();
    // Only a step or a new body takes back that a body's cached contacts are stale.
    std::ranges::sort(stale_);
    for (const BodyId id : stale_) static_cast<void>(bodies_[slot_in(id)]);

    std::vector<BodyId> gone;
    std::vector<Slot> made;
    std::string states;
    std::uint32_t count = 0;
    bool same_joints = joints_ == state.joints && attached_ == state.attached;
    bodies_.restore(state.bodies, [&](std::size_t slot, SimulatedBody& body, const SimulatedBody& saved) {
        const bool kept = body.shape && body.shape == saved.shape && body.sequence == saved.sequence &&
                          body.description.has_build_of(saved.description) &&
                          !std::ranges::binary_search(stale_, body.id());
        if (!kept && body.shape) gone.push_back(body.id());
        if (!kept && saved.shape) made.push_back(static_cast<Slot>(slot));
        same_joints = same_joints && (kept || body.joints.empty());
        const std::uint16_t layer = body.layer;
        body = saved;
        if (!body.shape) return;
        // The saved number may be of another simulation's table.
        body.layer = kept ? layer : layers_.number_of(body.description);
        states.append(body.saved.data(), body_bytes(body.description.body.motion));
        ++count;
    });

    while (!same_joints && !attached_.empty()) detach(joints_[attached_.back()]);
    replace_bodies(gone, made);
    if (!same_joints) {
        joints_ = state.joints;
        for (const Slot slot : state.attached) {
            joints_[slot].attached = no_slot;
            attach(joints_[slot]);
        }
    }
    if (count != 0) system_->restore_bodies(count, states);

    std::tie(walkers_, moves_, stale_, passing_, changes_) =
        std::tie(state.walkers, state.moves, state.stale, state.passing, state.changes);
    std::tie(gravity_, seconds_, sensors_, batches_since_step_, fixed_bodies_changed_) =
        std::tie(state.gravity, state.seconds, state.sensors, state.batches_since_step, state.stirred);
    for (const BodyId id : stale_) {
        const SimulatedBody& body = bodies_.all()[slot_in(id)];
        if (body.shape && body.id() == id) system_->invalidate_contacts(slot_in(id));
    }
    return system_->restore(state.system);
}

void JoltSimulation::replace_bodies(std::vector<BodyId>& gone, std::span<const Slot> made) {
    if (!gone.empty()) {
        system_->remove_bodies(gone);
        std::ranges::reverse(gone);
        system_->destroy_bodies(gone);
    }
    if (made.empty()) return;
    // Jolt frees the nodes of the broad phase only in a step, and has few to spare.
    if (restores_since_step_++ != 0) {
        for (int tree = 0; tree <= LayerTable::trees; ++tree) system_->step(0);
    }
    slots_.assign(made.begin(), made.end());
    order_free_ids();
    ids_.clear();
    for (const Slot slot : made) {
        create_body(bodies_.all()[slot]);
        ids_.push_back(bodies_.all()[slot].id());
        id_end_ = std::max(id_end_, slot + 1);
    }
    awake_.resize(bodies_.size() / 64 + 1);
    system_->add_bodies(ids_);
}

}  // namespace tactus::physics::jolt
