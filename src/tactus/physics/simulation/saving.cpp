// Jolt saves only what a step changes, and restores it onto bodies and constraints that exist under the same ids.
#include <tactus/physics/detail/slot_pool.hpp>
#include <tactus/physics/simulation/simulation.hpp>

namespace tactus::physics::jolt {

struct JoltSimulation::State final : Saved {
    Batch bodies;
    /// By slot, free ones included.
    std::vector<std::uint8_t> sequences;
    /// In Jolt's order.
    std::vector<JointDescription> joints;
    std::vector<std::pair<Slot, Walker>> walkers;
    std::vector<BodyId> stale;
    std::vector<Move> moves;
    std::vector<std::pair<Slot, Slot>> passing;
    std::vector<ContactChange> changes;
    Vec3 gravity{0};
    float seconds = 0;
    std::string system;
};

std::shared_ptr<const Simulation::Saved> JoltSimulation::save() const {
    auto state = std::make_shared<State>();
    state->system = system_->save();
    state->bodies.bodies.reserve(bodies_.size());
    for (const SimulatedBody& body : bodies_) {
        state->sequences.push_back(body.sequence);
        if (body.shape) state->bodies.bodies.push_back(body.description);
        if (body.walker) state->walkers.emplace_back(body.description.slot, *body.walker);
    }
    for (const Slot slot : attached_) state->joints.push_back(joints_[slot].description);
    state->stale = stale_;
    state->moves = moves_;
    state->passing = passing_;
    state->changes = changes_;
    state->gravity = gravity_;
    state->seconds = seconds_;
    return state;
}

void JoltSimulation::restore(const Saved& saved) {
    const auto& state = static_cast<const State&>(saved);
    bodies_.resize(state.sequences.size());
    for (Slot slot = 0; slot < bodies_.size(); ++slot) bodies_[slot].sequence = state.sequences[slot];
    // Adding a body counts its slot's sequence up.
    for (const BodyDescription& body : state.bodies.bodies) {
        bodies_[body.slot].sequence = static_cast<std::uint8_t>((state.sequences[body.slot] + 254) % 255);
    }
    add_bodies(state.bodies, [](Slot, std::string_view) {});
    for (const JointDescription& description : state.joints) {
        for (const Slot body : {description.first, description.second}) {
            if (body != no_slot) bodies_[body].joints.push_back(description.slot);
        }
        attach(grown_to(joints_, description.slot) = {description});
    }
    if (!system_->restore(state.system)) misuse("a physics state can be restored only with the settings that it had");

    for (const auto& [slot, walker] : state.walkers) bodies_[slot].walker = walker;
    for (const BodyId id : state.stale) {
        const SimulatedBody& body = bodies_[slot_in(id)];
        if (body.shape && body.id() == id) invalidate_contacts(slot_in(id));
    }
    moves_ = state.moves;
    for (Slot index = 0; index < moves_.size(); ++index) {
        if (moves_[index].slot != no_slot) bodies_[moves_[index].slot].move = index;
    }
    passing_ = state.passing;
    changes_ = state.changes;
    gravity_ = state.gravity;
    seconds_ = state.seconds;
}

}  // namespace tactus::physics::jolt
