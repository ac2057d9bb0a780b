// What moves by itself.
#include "game.hpp"

namespace platformer {

void move_movers(Query<Mover, Transform> movers, const Time& time) {
    movers.each([&](Mover& mover, Transform& transform) {
        // It lingers at each end, which gives the player time to step across.
        const auto share = [](float phase) { return glm::smoothstep(0.08F, 0.92F, 1 - std::abs(1 - 2 * phase)); };
        const float before = share(mover.phase);
        mover.phase = glm::fract(mover.phase + time.delta / std::max(mover.round_trip_seconds, 0.1F));
        transform.position += mover.travel * (share(mover.phase) - before);
    });
}

void crumble(World& world) {
    const float step = world.resource<Time>().delta;
    Entity stood_on;
    world.each([&](const Character& body, With<Hero>) { stood_on = body.ground; });
    world.each([&](Entity self, Crumbler& crumbler, Transform& transform) {
        if (crumbler.seconds == 0) {
            if (self != stood_on) return;
            crumbler.home = transform;
            world.send(Cue{Cue::Kind::crumble, transform.position});
        }
        crumbler.seconds += step;
        const float falling = crumbler.seconds - crumbler.hold_seconds;
        if (falling < 0) {
            const float tilt = 0.04F * exact::sin(45 * crumbler.seconds);
            transform.rotation = crumbler.home.rotation * exact::angle_axis(tilt, Vec3{0.6F, 0, 0.8F});
        } else if (falling < crumbler.away_seconds) {
            transform.position.y -= 16 * falling * step;
        } else {
            teleport(world, self, crumbler.home);
            crumbler.seconds = 0;
        }
    });
}

void prowl(World& world) {
    const auto& time = world.resource<Time>();
    // They keep this far from where the hero comes back after a fall.
    constexpr float refuge_radius = 2.4F;
    std::optional<Vec3> prey;
    Vec3 refuge{0};
    world.each([&](const Quest& quest, const Transform& transform) {
        refuge = quest.respawn;
        const bool safe = quest.safe_seconds > 0 || glm::distance(transform.position, refuge) < refuge_radius;
        if (quest.stage == Quest::Stage::playing && !safe) prey = transform.position;
    });
    world.each([&](Prowler& prowler, Transform& transform) {
        const Vec3 home = transform.position - prowler.strayed;
        const bool hunting = prey && glm::distance(*prey, home) < prowler.range;
        const Quat lap = heading(static_cast<float>(0.7 * to_seconds(time.elapsed)) + home.x);
        Vec3 goal = hunting ? (*prey - home) * Vec3{1, 0, 1} : lap * Vec3{prowler.range / 2, 0, 0};
        const Vec3 out = home + goal - refuge;
        if (const float distance = glm::length(out); distance < refuge_radius && distance > 0)
            goal += out * Vec3{1, 0, 1} * (refuge_radius / distance - 1);
        const Vec3 strayed = approach(prowler.strayed, goal, prowler.speed * (hunting ? 1 : 0.5F) * time.delta);
        turn_towards(transform, strayed - prowler.strayed, time.delta);
        transform.position = home + (prowler.strayed = strayed);
    });
}

}  // namespace platformer
