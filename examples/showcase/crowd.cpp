#include <cmath>

#include "../walker.hpp"
#include "stage.hpp"

using namespace tactus;

namespace showcase {
namespace {

/// Goes round the plaza in one of several lanes, which take turns in direction.
struct Stroller {
    float number, angle, radius, speed, size;
};

struct Crowd {
    double load;
    std::vector<Entity> people;
    Entity spray, sparks;
    /// How many people there should be, with the fraction of the one that is growing in.
    float wanted = 0;
};

constexpr float calm_people = 36, surging_people = 320, people_in_plaza = 320;

Entity add_person(World& world, std::size_t index) {
    // Those for whom the plaza has no room walk on the grass, ever further out.
    const auto number = static_cast<float>(index);
    const float outside = number - people_in_plaza;
    const int lane = static_cast<int>(outside < 0 ? scatter(index, 16) * 11 : (std::sqrt(520 + outside) - 9.6F) / 0.8F);
    const float size = 0.88F + 0.2F * scatter(index, 17);
    const float speed = lane % 5 == 4 ? walker::run_speed : 1.1F + 0.6F * scatter(lane, 18);

    Animator animator;
    animator.blend({{"Idle", 0}, {"Walk", walker::walk_speed}, {"Run", walker::run_speed}},
                   std::max(speed, walker::walk_speed), {.fade_seconds = 0});
    animator.speed = std::min(speed / walker::walk_speed, 1.0F) / size;
    animator.seek(2.4F * scatter(index, 19));
    const Stroller stroller{number, turn * glm::fract(0.618034F * number), 9.8F + 0.8F * static_cast<float>(lane),
                            lane % 2 == 0 ? speed : -speed, size};
    return world.spawn(stroller, Model{"walker"}, Material{glm::mix(palette(scatter(index, 20)), Vec3{1}, 0.08F)},
                       std::move(animator));
}

void gather_crowd(World& world) {
    auto& crowd = world.resource<Crowd>();
    const float height = surge(world.resource<Time>()), load = static_cast<float>(crowd.load);
    crowd.wanted = load * glm::mix(calm_people, surging_people, height);
    const auto wanted = static_cast<std::size_t>(std::ceil(crowd.wanted));
    for (; crowd.people.size() > wanted; crowd.people.pop_back()) world.despawn(crowd.people.back());
    while (crowd.people.size() < wanted) crowd.people.push_back(add_person(world, crowd.people.size()));
    world.get<Emitter>(crowd.spray).per_second = std::sqrt(load) * glm::mix(500.0F, 2500.0F, height);
    world.get<Emitter>(crowd.sparks).per_second = std::sqrt(load) * 1200 * height;
}

void stroll(Query<Transform, Stroller> strollers, const Crowd& crowd, const Time& time) {
    strollers.parallel_each([&](Transform& transform, Stroller& stroller) {
        stroller.angle = std::fmod(stroller.angle + stroller.speed * time.delta / stroller.radius, turn);
        const float ground = stroller.radius < 24.5F ? 0 : -0.3F;
        transform.position = {stroller.radius * exact::sin(stroller.angle), ground,
                              stroller.radius * exact::cos(stroller.angle)};
        transform.rotation = exact::angle_axis(stroller.angle - std::copysign(turn / 4, stroller.speed), Vec3{0, 1, 0});
        const float grown = (crowd.wanted - stroller.number) / std::max(1.0F, (crowd.wanted - calm_people) / 20);
        transform.scale = Vec3{stroller.size * glm::clamp(grown, 0.01F, 1.0F)};
    });
}

}  // namespace

void add_crowd(World& world, double load) {
    world.resource<Assets>().add("walker", walker::make());
    const ParticleStyle water{.lifetime_seconds = 1.9F,
                              .velocity = {0, 8, 0},
                              .scatter = 2,
                              .radius = 0.1F,
                              .acceleration = {0, -9.8F, 0},
                              .size = 0.1F,
                              .end_size = 0.3F,
                              .colour = {0.85F, 0.95F, 1.1F, 0.7F},
                              .end_colour = {0.85F, 0.95F, 1.1F, 0.05F},
                              .variety = 0.15F};
    const ParticleStyle embers{.lifetime_seconds = 2,
                               .velocity = {0, 13, 0},
                               .scatter = 9,
                               .acceleration = {0, -5, 0},
                               .drag = 1.2F,
                               .size = 0.11F,
                               .end_size = 0.05F,
                               .colour = {14, 6, 1.2F, 1},
                               .end_colour = {8, 1, 0.2F, 0},
                               .glow = 1};
    const Transform spout = Transform::at({0, 2.5F, 0});
    world.add_resource<Crowd>(
        Crowd{load, {}, world.spawn(spout, Emitter{0, water}), world.spawn(spout, Emitter{0, embers})});
    auto& schedule = world.resource<Schedule>();
    schedule.add("crowd_script", gather_crowd);
    schedule.add("crowd", stroll).after("crowd_script");
}

}  // namespace showcase
