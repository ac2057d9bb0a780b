#pragma once

#include "session.hpp"

namespace platformer {

/// Plays with a gamepad, from each platform named "Step N" to the next. It knows nothing else of the level, so a
/// changed level needs no new recording.
class Autopilot {
public:
    explicit Autopilot(Session& session) : session_(session), world_(session.world()) {
        while (const Entity step = find_named(world_, text("Step {}", steps_.size() + 1))) steps_.push_back(step);
    }

    /// Of the last step that it stood on, from 1.
    std::size_t step_number() const { return step_ + 1; }

    /// Works the gamepad for the coming tick.
    void steer() {
        const Character& body = session_.body();
        const Vec3 here = session_.place();
        // A spring counts as the step that it grows on.
        const auto ground = std::ranges::find_if(steps_, [&](Entity step) {
            return step == body.ground ||
                   (world_.has<Spring>(body.ground) && glm::distance(session_.place_of(step), here) < 2);
        });
        if (body.grounded && ground != steps_.end() && ground != steps_.begin() + step_) {
            step_ = ground - steps_.begin();
            centred_ = radius_of(*ground) < 3;
        }
        if (step_ + 1 == steps_.size()) return push(Vec2{0});
        if (body.grounded) goal_ = choose_goal(here);

        const Vec2 way = level(session_.place_of(goal_) - here);
        push(way / std::max(1.2F, glm::length(way)));
        const Vec3 ahead = Vec3{way.x, 0, way.y} / std::max(glm::length(way), 0.01F);
        const bool travelling = glm::length(way) > 1;
        const bool leaping =
            travelling && (!solid(here + ahead * 0.4F + Vec3{0, 0.5F, 0}, {0, -1, 0}, 1) ||
                           solid(here + Vec3{0, 0.5F, 0}, ahead, 1.3F) || nearest<Enemy>(here).second < 2.4F);
        const bool falling_short = body.velocity.y < -2 && glm::length(way) > radius_of(goal_) &&
                                   !solid(here + Vec3{0, 0.1F, 0}, {0, -1, 0}, 4);
        const bool wanted = body.grounded ? leaping : falling_short;
        const bool jump = jumping_ ? !body.grounded && body.velocity.y > 0 : wanted;
        if (jump != std::exchange(jumping_, jump)) session_.hold(GamepadButton::south, jump);
        const bool spin = !spinning_ && std::min(nearest<Prowler>(here).second, nearest<Crate>(here).second) < 2.2F;
        if (spin != std::exchange(spinning_, spin)) session_.hold(GamepadButton::west, spin);
    }

private:
    static Vec2 level(Vec3 v) { return {v.x, v.z}; }

    /// The middle of the step that it is on, a spring, or the next step once that is within a jump.
    Entity choose_goal(Vec3 here) {
        const Entity current = steps_[step_], next = steps_[step_ + 1];
        const Vec3 from = session_.place_of(current), leap = session_.place_of(next) - from;
        centred_ = centred_ || glm::length(level(from - here)) < 1;
        if (const auto [spring, distance] = nearest<Spring>(from); distance < 2)
            return world_.has<Spring>(session_.body().ground) ? next : spring;
        const bool moves = world_.has<Mover>(current) || world_.has<Mover>(next);
        const float gap = glm::length(level(leap)) - radius_of(current) - radius_of(next);
        return centred_ && (!moves || (gap < 2.6F && leap.y < 1.2F)) ? next : current;
    }

    float radius_of(Entity entity) {
        const Shape& shape = world_.get<const Collider>(entity).shape;
        if (shape.kind == Shape::Kind::box) return shape.size.x / 2;
        return world_.resource<Assets>().model(world_.get<const Model>(entity).path())->bounds.size().x / 2;
    }

    template <class Component>
    std::pair<Entity, float> nearest(Vec3 point) {
        std::pair<Entity, float> best{{}, 1000};
        world_.each([&](Entity entity, With<Component>) {
            const float distance = glm::distance(point, session_.place_of(entity));
            if (distance < best.second) best = {entity, distance};
        });
        return best;
    }

    bool solid(Vec3 origin, Vec3 direction, float distance) {
        return world_.resource<Physics>()
            .cast_ray(origin, direction, distance, {.except = session_.hero()})
            .has_value();
    }

    void push(Vec2 way) {
        session_.window().inject(InputEvent::axis(GamepadAxis::left_x, way.x));
        session_.window().inject(InputEvent::axis(GamepadAxis::left_y, -way.y));
    }

    Session& session_;
    World& world_;
    std::vector<Entity> steps_;
    std::size_t step_ = 0;
    Entity goal_;
    bool centred_ = false, jumping_ = false, spinning_ = false;
};

}  // namespace platformer
