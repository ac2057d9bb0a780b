// Adding, removing and commanding bodies.
#include <tactus/physics/simulation/simulation.hpp>

namespace tactus::physics::jolt {
namespace {

/// Jolt searches its free list for each id that is asked for. For a whole level in place of another that takes
/// quadratic time: 0.2 s for 10,000 bodies.
constexpr std::size_t fewest_ids_worth_ordering = 64;
/// Each batch of new bodies deepens the broad phase until a step rebuilds it, and every query pays for the depth.
constexpr std::size_t batches_between_rebuilds = 128;
/// With more, a query has more branches to search. With fewer, each body is added again more often.
constexpr std::size_t runs_to_merge = 8;

}  // namespace

void JoltSimulation::create_body(const SimulatedBody& body) {
    const BodyDescription& description = body.description;
    const BuiltShape& shape = *body.shape;
    BodySettings settings{.id = body.id(),
                          .shape = shape.handle.get(),
                          .pose = description.pose,
                          .layer = body.layer,
                          .motion = description.body.motion,
                          .friction = description.friction,
                          .restitution = description.restitution,
                          .gravity_scale = description.body.gravity_scale,
                          .damping = description.body.damping,
                          .angular_damping = description.body.angular_damping,
                          .max_speed = max_speed,
                          .max_spin = max_spin,
                          .sensor = description.sensor,
                          .can_sleep = description.body.can_sleep};
    if (body.is(Motion::dynamic)) {
        settings.swept = description.body.continuous && !description.sensor;
        settings.locked_rotation = description.body.locked_rotation;
        const bool flat = !(shape.measures.volume > 1e-9F);
        settings.inertia_box = flat ? shape.size() + 0.01F : Vec3{0};
        // Jolt takes an inertia as small as a coin's for none, and gives the body that of a ball two metres wide.
        // With this mass the inertia is near 1, whatever the size.
        settings.initial_mass = 10 / std::max(shape.length() * shape.length(), 1e-6F);
        settings.mass = description.body.mass;
    } else {
        settings.remove_internal_edges = purpose_ == Purpose::gameplay && shape.has_seams;
    }
    system_->create_body(settings);
}

BodyState JoltSimulation::state_of(Slot slot) const {
    BodyState state{slot};
    system_->read({&state, 1});
    return state;
}

void JoltSimulation::set_velocity(const SimulatedBody& body, Vec3 linear, Vec3 angular) {
    if (body.is(Motion::fixed)) return;
    system_->set_velocity(body.description.slot, linear, angular);
    // Jolt would take a slow platform for one at rest, and stop it.
    if (body.is(Motion::kinematic)) {
        system_->allow_sleeping(body.description.slot,
                                body.description.body.can_sleep && linear == Vec3{0} && angular == Vec3{0});
    }
}

void JoltSimulation::wake(const SimulatedBody& body) {
    const BodyId id = body.id();
    if (!body.is(Motion::fixed)) system_->activate({&id, 1});
}

void JoltSimulation::wake_around(const SimulatedBody& body) {
    constexpr float reach = 0.05F;
    const Bounds own = system_->bounds(body.description.slot), box{own.min - reach, own.max + reach};
    system_->find_near(box, [&](Slot slot) {
        if (!layers_.collide(body.layer, bodies_[slot].layer) || system_->is_active(slot)) return;
        // The broad phase's own boxes are loose by an amount that depends on threads.
        const Bounds other = system_->bounds(slot);
        if (glm::all(glm::lessThanEqual(glm::max(box.min, other.min), glm::min(box.max, other.max))))
            wake(bodies_[slot]);
    });
}

void JoltSimulation::remove_bodies(const Batch& batch) {
    slots_ = batch.removed_bodies;
    for (const BodyDescription& replacement : batch.bodies) {
        if (replacement.slot < bodies_.size() && bodies_[replacement.slot].shape) slots_.push_back(replacement.slot);
    }
    if (slots_.empty()) return;

    ids_.clear();
    for (const Slot slot : slots_) {
        wake_around(bodies_[slot]);
        for (const Slot joint : bodies_[slot].joints) {
            wake_bodies_of(joints_[joint]);
            detach(joints_[joint]);
        }
        ids_.push_back(bodies_[slot].id());
    }
    system_->remove_bodies(ids_);
    // Jolt searches its free list for a wanted id from the newest, and replacements are wanted in this order.
    std::reverse(ids_.begin() + std::ssize(batch.removed_bodies), ids_.end());
    system_->destroy_bodies(ids_);
    for (const Slot slot : slots_) {
        SimulatedBody& body = bodies_[slot];
        cancel_move(body);
        if (body.description.sensor) --sensors_;
        if (body.walker) {
            for (const Slot other : body.walker->touching) parted(slot, other);
        }
        body.walker.reset();
        body.shape.reset();
        body.description.shape.reset();
    }
    for (const Slot slot : batch.removed_bodies) bodies_[slot].sequence = 0;
}

bool JoltSimulation::forget_removed() {
    const auto gone = [this](Slot slot) { return slot != no_slot && !bodies_.all()[slot].shape; };
    if (!system_->restore(without_contacts(system_->save(), gone))) return false;
    std::erase_if(changes_, [&](const ContactChange& change) { return gone(change.first) || gone(change.second); });
    std::erase_if(passing_, [&](const auto& pair) { return gone(pair.first) || gone(pair.second); });
    for (const Slot slot : walkers_) {
        std::optional<Walker>& walker = bodies_[slot].walker;
        if (!walker) continue;
        std::erase_if(walker->touching, gone);
        if (gone(walker->ground.slot)) walker->ground = {};
    }
    return true;
}

void JoltSimulation::order_free_ids() {
    std::erase_if(slots_, [this](Slot slot) { return slot >= id_end_; });
    if (slots_.size() < fewest_ids_worth_ordering) return;
    // Jolt gives a new body the head of the list, and puts a destroyed one's id back there.
    std::vector<BodyId> taken, by_slot(id_end_, no_body);
    ids_.clear();
    for (const Slot slot : slots_) {
        while (by_slot[slot] == no_body) {
            const BodyId id = taken.emplace_back(system_->create_placeholder());
            by_slot[slot_in(id)] = id;
        }
        ids_.push_back(std::exchange(by_slot[slot], no_body));
    }
    for (const BodyId id : taken) {
        if (by_slot[slot_in(id)] != no_body) ids_.push_back(id);
    }
    std::ranges::reverse(ids_);
    system_->destroy_bodies(ids_);
}

void JoltSimulation::add_bodies(const Batch& batch, FunctionRef<void(Slot, std::string_view)> report) {
    if (batch.bodies.empty()) return;
    slots_.clear();
    for (const BodyDescription& description : batch.bodies) slots_.push_back(description.slot);
    order_free_ids();
    ids_.clear();
    for (const BodyDescription& description : batch.bodies) {
        SimulatedBody& body = bodies_.grown_to(description.slot);
        body.description = description;
        body.shape = shapes_.get(description.shape, description.scale, body.is(Motion::dynamic));
        if (!body.shape->problem.empty()) report(description.slot, body.shape->problem);
        body.layer = layers_.number_of(description);
        // The last sequence number is left out, since with the last index it spells Jolt's invalid id.
        body.sequence = static_cast<std::uint8_t>((body.sequence + 1) % 255);
        create_body(body);
        ids_.push_back(body.id());
        id_end_ = std::max(id_end_, description.slot + 1);
        if (description.sensor) ++sensors_;
        if (body.is(Motion::fixed)) fresh_statics_.push_back(body.id());
    }
    awake_.resize(bodies_.size() / 64 + 1);
    for (const BodyDescription& description : batch.bodies) {
        for (const Slot joint : bodies_[description.slot].joints) attach(joints_[joint]);
    }
    // A dynamic body wakes what it touches by itself.
    for (const BodyDescription& description : batch.bodies) {
        if (description.body.motion != Motion::dynamic && seconds_ > 0) wake_around(bodies_[description.slot]);
    }

    system_->add_bodies(ids_);
    ids_.clear();
    for (const BodyDescription& description : batch.bodies) {
        const SimulatedBody& body = bodies_[description.slot];
        if (body.is(Motion::fixed) || (description.body.asleep && description.body.can_sleep)) continue;
        set_velocity(body, description.body.velocity, description.body.angular_velocity);
        ids_.push_back(body.id());
    }
    if (!ids_.empty()) system_->activate(ids_);

    if (++batches_since_step_ % batches_between_rebuilds == 0) rebuild_broad_phase();
}

/// Jolt rebuilds only the top of a tree, so scattered bodies that come one by one end up in branches that all overlap.
/// Those that come as one batch get a good branch, which stays whole. So static bodies are taken out and added again
/// together, in runs that merge as in a log-structured tree. Others would lose their velocities and their sleep.
void JoltSimulation::rebuild_broad_phase() {
    run_ends_.push_back(fresh_statics_.size());
    std::size_t runs = 1;
    while (run_ends_.size() % (runs * runs_to_merge) == 0) runs *= runs_to_merge;
    const std::size_t first = runs == run_ends_.size() ? 0 : run_ends_[run_ends_.size() - runs - 1];
    ids_.clear();
    for (const BodyId id : std::span(fresh_statics_).subspan(first)) {
        const SimulatedBody& body = bodies_[slot_in(id)];
        if (body.shape && body.id() == id && body.is(Motion::fixed)) ids_.push_back(id);
    }
    // An id comes round again in a slot that is filled often enough.
    std::ranges::sort(ids_);
    ids_.erase(std::ranges::unique(ids_).begin(), ids_.end());

    if (!ids_.empty()) system_->remove_bodies(ids_);
    // One more than the trees, since Jolt frees a tree's old nodes in the next step, and has few to spare.
    for (int tree = 0; tree <= LayerTable::trees; ++tree) system_->step(0);
    if (!ids_.empty()) system_->add_bodies(ids_);
}

void JoltSimulation::cancel_move(SimulatedBody& body) {
    if (body.move != no_slot) moves_[body.move].slot = no_slot;
    body.move = no_slot;
}

void JoltSimulation::place(SimulatedBody& body, const Placement& pose) {
    cancel_move(body);
    wake_around(body);
    body.description.pose = pose;
    system_->place(body.description.slot, pose, true);
    if (!body.is(Motion::dynamic)) wake_around(body);
    for (const Slot joint : body.joints) wake_bodies_of(joints_[joint]);
    if (!body.walker) return;
    body.walker->feet = pose.position;
    body.walker->placed = true;
}

void JoltSimulation::run(const BodyCommand& command) {
    const Slot slot = command.slot;
    SimulatedBody& body = bodies_[slot];
    switch (command.kind) {
        using enum BodyCommand::Kind;
        case place: return this->place(body, {command.first, command.rotation});
        case move:
            cancel_move(body);
            body.move = static_cast<Slot>(moves_.size());
            return moves_.push_back({slot, {command.first, command.rotation}});
        case set_velocity: this->set_velocity(body, command.first, command.second); [[fallthrough]];
        case wake: return this->wake(body);
        case sleep: return system_->deactivate(slot);
        case force: return system_->add_force(slot, command.first, command.second);
        case force_at: return system_->add_force_at(slot, command.first, command.second);
        case impulse: return system_->add_impulse(slot, command.first, command.second);
        case impulse_at: return system_->add_impulse_at(slot, command.first, command.second);
    }
}

}  // namespace tactus::physics::jolt
