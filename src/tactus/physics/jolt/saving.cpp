// Jolt saves only what a step changes, and restores it onto bodies and constraints that exist under the same ids.
#include <cstring>

#include <tactus/physics/jolt/simulation.hpp>
//
#include <Jolt/Physics/StateRecorder.h>

namespace tactus::physics::jolt {
namespace {

/// Jolt's own recorder is a string stream, which is several times slower and cannot be read without a copy.
class Tape final : public JPH::StateRecorder {
public:
    Tape(std::string* to, std::string_view from) : to_(to), from_(from) {}

    void WriteBytes(const void* bytes, std::size_t size) override {
        to_->append(static_cast<const char*>(bytes), size);
    }
    void ReadBytes(void* bytes, std::size_t size) override {
        from_.remove_prefix(from_.copy(static_cast<char*>(bytes), size));
    }
    bool IsEOF() const override { return false; }
    bool IsFailed() const override { return false; }

private:
    std::string* to_;
    std::string_view from_;
};

}  // namespace

struct JoltSimulation::State final : Saved {
    Batch bodies;
    /// By slot, free ones included.
    std::vector<std::uint8_t> sequences;
    /// In Jolt's order, by which its state names them.
    std::vector<JointDescription> joints;
    /// Without their controllers.
    std::vector<std::pair<Slot, Walker>> walkers;
    std::vector<JPH::BodyID> with_stale_contacts;
    std::vector<Move> moves;
    std::vector<ContactChange> changes;
    bool stepped = false;
    std::string tape;
};

std::shared_ptr<const Simulation::Saved> JoltSimulation::save() const {
    auto state = std::make_shared<State>();
    Tape tape(&state->tape, {});
    system_.SaveState(tape);
    state->bodies.bodies.reserve(system_.GetNumBodies());
    for (Slot slot = 0; slot < bodies_.size(); ++slot) {
        const BodyRecord& record = bodies_[slot];
        state->sequences.push_back(record.sequence);
        if (!record.body) continue;
        state->bodies.bodies.emplace_back(descriptions_[slot]).pose = {from_jolt(record.body->GetPosition()),
                                                                       from_jolt(record.body->GetRotation())};
        if (record.body->IsCollisionCacheInvalid()) state->with_stale_contacts.push_back(record.body->GetID());
        if (!record.walker) continue;
        record.walker->controller->SaveState(tape);
        state->walkers.emplace_back(slot, *record.walker).second.controller = nullptr;
    }
    for (const JPH::Ref<JPH::Constraint>& constraint : system_.GetConstraints()) {
        state->joints.push_back(joints_[constraint->GetConstraintPriority()].description);
    }
    state->moves = moves_;
    state->changes = changes_;
    state->stepped = stepped_;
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
        if (description.slot >= joints_.size()) joints_.resize(description.slot + 1);
        for (const Slot body : {description.first, description.second}) {
            if (body != no_slot) bodies_[body].joints.push_back(description.slot);
        }
        attach(joints_[description.slot] = {description});
    }

    Tape tape(nullptr, state.tape);
    if (!system_.RestoreState(tape)) misuse("a physics state can be restored only with the settings that it had");
    for (const auto& [slot, walker] : state.walkers) {
        Walker& restored = *(bodies_[slot].walker = std::make_unique<Walker>(walker));
        restored.controller = new_controller(slot, walker.radius);
        restored.controller->RestoreState(tape);
    }
    for (const JPH::BodyID id : state.with_stale_contacts) bodies().InvalidateContactCache(id);
    moves_ = state.moves;
    changes_ = state.changes;
    stepped_ = state.stepped;
}

}  // namespace tactus::physics::jolt
