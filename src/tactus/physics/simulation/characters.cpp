// A character's velocity and its dealings with other bodies. CharacterMover finds its way among them.
#include <tactus/physics/simulation/simulation.hpp>

namespace tactus::physics::jolt {
namespace {

/// In metres a second: a skydiver's.
constexpr float fastest_fall = 55;

}  // namespace

void JoltSimulation::take_stance(const CharacterMove& move) {
    const Character& character = move.character;
    SimulatedBody& body = bodies_[move.slot];
    const bool fresh = !body.walker;
    if (fresh) body.walker = Walker{make_sphere(character.radius), body.description.pose.position};
    Walker& walker = *body.walker;
    if (walker.placed) {
        walker.placed = false;
        walker.carried = fresh ? character.ground_velocity : Vec3{0};
        walker.ground = character.grounded ? mover_.ground_under(move) : Ground{};
    }
    const bool launched = character.velocity.y > walker.carried.y + CharacterMover::take_off_speed;
    if (!character.grounded || launched || (walker.ground && !bodies_[walker.ground.slot].shape)) walker.ground = {};
    if (!walker.ground) return;
    const Placement& ground = bodies_[walker.ground.slot].description.pose;
    walker.foothold = glm::conjugate(ground.rotation) * (walker.feet - ground.position);
}

CharacterState JoltSimulation::walk(const CharacterMove& move) {
    const Character& character = move.character;
    Walker& walker = *bodies_[move.slot].walker;
    const Vec3 before = walker.feet;
    const float gravity = gravity_.y * character.gravity_scale;

    Vec3 velocity{character.walk.x, 0, character.walk.z};
    if (!walker.ground) {
        // In the air it keeps the level velocity of the platform that it left.
        velocity += Vec3{walker.carried.x, character.velocity.y, walker.carried.z};
    } else if (const SimulatedBody& ground = bodies_[walker.ground.slot]; !ground.is(Motion::fixed) && !ground.walker) {
        const Placement pose = state_of(walker.ground.slot).pose;
        if (pose != ground.description.pose) walker.feet = pose.position + pose.rotation * walker.foothold;
    }
    if (character.jump > 0) velocity.y = (walker.ground ? std::max(walker.carried.y, 0.0F) : 0) + character.jump;
    if (character.jump > 0 || gravity > 0) walker.ground = {};
    velocity.y = std::max(velocity.y + gravity * seconds_, -fastest_fall);

    const float vertical_speed = mover_.move(move, walker, velocity, seconds_);
    system_->place(move.slot, {walker.feet}, true);
    note_touches(move.slot, velocity);

    CharacterState state{
        move.slot,     walker.ground.slot, walker.feet, (walker.feet - before) / seconds_, walker.ground.normal,
        walker.carried};
    state.velocity.y = vertical_speed;
    if (!walker.ground) return state;
    const SimulatedBody& ground = bodies_[walker.ground.slot];
    walker.carried = ground.is(Motion::fixed) ? Vec3{0} : system_->point_velocity(walker.ground.slot, walker.feet);
    state.ground_velocity = walker.carried;
    state.velocity.y = walker.carried.y;
    if (ground.is(Motion::dynamic))
        system_->add_impulse_at(walker.ground.slot, {0, character.mass * gravity * seconds_, 0}, walker.ground.point);
    return state;
}

void JoltSimulation::note_touches(Slot slot, Vec3 velocity) {
    Walker& walker = *bodies_[slot].walker;
    slots_.clear();
    for (const CharacterMover::Touch& touch : mover_.touches()) {
        slots_.push_back(touch.slot);
        if (std::ranges::contains(walker.touching, touch.slot)) continue;
        const Vec3 relative = velocity - system_->point_velocity(touch.slot, touch.point);
        met(slot, touch.slot, touch.point, -touch.normal, -glm::dot(relative, touch.normal));
    }
    for (const Slot other : walker.touching) {
        if (!std::ranges::contains(slots_, other)) parted(slot, other);
    }
    walker.touching = slots_;
}

}  // namespace tactus::physics::jolt
