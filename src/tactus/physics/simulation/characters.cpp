// A character's velocity and its dealings with other bodies. CharacterMover finds its way among them.
#include <tactus/core/exact.hpp>
#include <tactus/physics/simulation/simulation.hpp>

namespace tactus::physics::jolt {
namespace {

/// In metres a second: a skydiver's.
constexpr float fastest_fall = 55;
/// In metres: how far beyond its stride a character senses what is around it.
constexpr float sensing_range = 0.04F;

}  // namespace

void JoltSimulation::update_stances(std::span<const CharacterMove> characters) {
    walkers_.clear();
    bool any_placed = false;
    for (const CharacterMove& move : characters) {
        SimulatedBody& body = bodies_[move.slot];
        if (body.walker && body.walker->placed) body.walker->carried = Vec3{0};
        if (!body.walker) {
            body.walker = Walker{make_sphere(move.character.radius), body.description.pose.position};
            body.walker->carried = move.character.ground_velocity;
        }
        if (fixed_bodies_changed_) body.walker->still = false;
        any_placed |= body.walker->placed && move.character.grounded;
        walkers_.push_back(move.slot);
    }
    fixed_bodies_changed_ = false;
    while (walks_.size() < characters.size()) walks_.push_back({CharacterMover(*system_, bodies_.all())});
    if (any_placed) {
        ranges_.assign(characters.size(), sensing_range);
        crowd_.find_neighbours(bodies_.all(), walkers_, ranges_);
    }

    for (std::size_t i = 0; i < characters.size(); ++i) {
        const Character& character = characters[i].character;
        Walker& walker = *bodies_[characters[i].slot].walker;
        if (walker.placed) {
            walker.placed = walker.still = false;
            walker.ground =
                character.grounded ? walks_[i].mover.ground_under(characters[i], crowd_.neighbours(i)) : Ground{};
        }
        const bool launched = character.velocity.y > walker.carried.y + CharacterMover::take_off_speed;
        if (!character.grounded || launched || (walker.ground && !bodies_.all()[walker.ground.slot].shape))
            walker.ground = {};
        if (!walker.ground) continue;
        const Placement& ground = bodies_.all()[walker.ground.slot].description.pose;
        walker.foothold = glm::conjugate(ground.rotation) * (walker.feet - ground.position);
    }
}

void JoltSimulation::walk(std::span<const CharacterMove> characters, std::vector<CharacterState>& states) {
    states.clear();
    if (characters.empty()) return;
    ranges_.clear();
    for (std::size_t i = 0; i < characters.size(); ++i) ranges_.push_back(begin_walk(characters[i], walks_[i]));
    crowd_.find_neighbours(bodies_.all(), walkers_, ranges_);

    moving_.clear();
    for (std::uint32_t i = 0; i < characters.size(); ++i) {
        walks_[i].rests = can_rest(characters[i], crowd_.neighbours(i));
        if (!walks_[i].rests) moving_.push_back(i);
    }
    crowd_.assign_rounds(moving_);
    for (std::size_t number = 0; number < crowd_.rounds(); ++number) {
        constexpr std::size_t in_batch = 4;
        const std::span<const std::uint32_t> round = crowd_.round(number);
        workers_.parallel_for((round.size() + in_batch - 1) / in_batch, [&](std::size_t batch) {
            for (const std::uint32_t i :
                 round.subspan(batch * in_batch, std::min(in_batch, round.size() - batch * in_batch))) {
                Walk& walk = walks_[i];
                walk.vertical_speed =
                    walk.mover.move(characters[i], *walk.walker, crowd_.neighbours(i), walk.velocity, seconds_);
            }
        });
    }
    for (std::size_t i = 0; i < characters.size(); ++i) states.push_back(arrive(characters[i], walks_[i]));
}

float JoltSimulation::begin_walk(const CharacterMove& move, Walk& walk) {
    const Character& character = move.character;
    Walker& walker = *bodies_[move.slot].walker;
    const float gravity = gravity_.y * character.gravity_scale;
    walk.walker = &walker;
    walk.start = walker.feet;

    Vec3 velocity{character.walk.x, 0, character.walk.z};
    if (!walker.ground) {
        // In the air it keeps the level velocity of the platform that it left.
        velocity += Vec3{walker.carried.x, character.velocity.y, walker.carried.z};
    } else if (const SimulatedBody& ground = bodies_.all()[walker.ground.slot];
               !ground.is(Motion::fixed) && !ground.walker) {
        const Placement pose = state_of(walker.ground.slot).pose;
        if (pose != ground.description.pose) walker.feet = pose.position + pose.rotation * walker.foothold;
    }
    if (character.jump > 0) velocity.y = (walker.ground ? std::max(walker.carried.y, 0.0F) : 0) + character.jump;
    if (character.jump > 0 || gravity > 0) walker.ground = {};
    velocity.y = std::max(velocity.y + gravity * seconds_, -fastest_fall);
    walk.velocity = velocity;
    walker.still = walker.still && walker.ground && level(velocity) == Vec3{0};
    return glm::length(velocity) * seconds_ + sensing_range;
}

/// Its step would change nothing, since all that it can sense is as still as it is.
bool JoltSimulation::can_rest(const CharacterMove& move, std::span<const Slot> neighbours) const {
    const SimulatedBody& self = bodies_[move.slot];
    const Walker& walker = *self.walker;
    const auto is_still = [this](Slot slot) {
        const SimulatedBody& body = bodies_[slot];
        return body.shape && (body.walker ? body.walker->still : body.is(Motion::fixed));
    };
    if (!walker.still || !std::ranges::all_of(neighbours, is_still) || !std::ranges::all_of(walker.touching, is_still))
        return false;
    if (walker.ground.normal.y < 1 && walker.ground.normal.y < exact::cos(move.character.max_slope)) return false;

    const Bounds own = system_->bounds(move.slot), box{own.min - sensing_range, own.max + sensing_range};
    bool is_alone = true;
    system_->find_near(box, [&](Slot slot) {
        const SimulatedBody& body = bodies_[slot];
        if (body.walker || body.is(Motion::fixed) || !self.is_stopped_by(body)) return;
        // The broad phase's own boxes are loose by an amount that depends on threads.
        const Bounds other = system_->bounds(slot);
        if (glm::all(glm::lessThanEqual(glm::max(box.min, other.min), glm::min(box.max, other.max)))) is_alone = false;
    });
    return is_alone;
}

CharacterState JoltSimulation::arrive(const CharacterMove& move, const Walk& walk) {
    Walker& walker = *walk.walker;
    CharacterState state{
        move.slot,     walker.ground.slot, walker.feet, (walker.feet - walk.start) / seconds_, walker.ground.normal,
        walker.carried};
    if (walk.rests) return state;

    if (walker.feet != walk.start) system_->place(move.slot, {walker.feet}, true);
    for (const auto& [slot, point, direction, speed, mass, most] : walk.mover.pushes()) {
        const float closing = speed - glm::dot(system_->point_velocity(slot, point), direction);
        if (closing > 0) system_->add_impulse_at(slot, direction * std::min(mass * closing, most), point);
    }
    note_touches(move.slot, walk);
    walker.still = false;
    state.velocity.y = walk.vertical_speed;
    if (!walker.ground) return state;

    const SimulatedBody& ground = bodies_.all()[walker.ground.slot];
    walker.still = ground.is(Motion::fixed) && walker.feet == walk.start && level(walk.velocity) == Vec3{0};
    walker.carried = ground.is(Motion::fixed) ? Vec3{0} : system_->point_velocity(walker.ground.slot, walker.feet);
    state.ground_velocity = walker.carried;
    state.velocity.y = walker.carried.y;
    const float weight = move.character.mass * (gravity_.y * move.character.gravity_scale);
    if (ground.is(Motion::dynamic))
        system_->add_impulse_at(walker.ground.slot, {0, weight * seconds_, 0}, walker.ground.point);
    return state;
}

void JoltSimulation::note_touches(Slot slot, const Walk& walk) {
    Walker& walker = *walk.walker;
    slots_.clear();
    for (const CharacterMover::Touch& touch : walk.mover.touches()) {
        slots_.push_back(touch.slot);
        if (std::ranges::contains(walker.touching, touch.slot)) continue;
        const Vec3 relative = walk.velocity - system_->point_velocity(touch.slot, touch.point);
        met(slot, touch.slot, touch.point, -touch.normal, -glm::dot(relative, touch.normal));
    }
    for (const Slot other : walker.touching) {
        if (!std::ranges::contains(slots_, other)) parted(slot, other);
    }
    walker.touching = slots_;
}

bool JoltSimulation::changes_fixed_bodies(const Batch& batch) const {
    const auto is_fixed = [this](Slot slot) {
        return slot < bodies_.size() && bodies_[slot].shape && bodies_[slot].is(Motion::fixed);
    };
    const auto is_or_was_fixed = [&](const BodyDescription& body) {
        return body.body.motion == Motion::fixed || is_fixed(body.slot);
    };
    return std::ranges::any_of(batch.removed_bodies, is_fixed) || std::ranges::any_of(batch.bodies, is_or_was_fixed) ||
           std::ranges::any_of(batch.commands, is_fixed, &BodyCommand::slot);
}

}  // namespace tactus::physics::jolt
