#include <cmath>

#include "stage.hpp"

using namespace tactus;

namespace showcase {
namespace {

/// One flyer's place on a ribbon that winds around the plaza. The later ones fly further from its middle.
struct Flyer {
    float number, angle, twist, spread, size;
};

struct Swarm {
    double load;
    std::vector<Entity> shapes, lights;
    /// How many shapes there should be, with the fraction of the one that is growing in.
    float wanted = 0;
};

constexpr float calm_shapes = 2500, surging_shapes = 10'000, calm_lights = 8, surging_lights = 48;

Flyer flyer_for(std::size_t index, double load) {
    const auto crowding = static_cast<float>(std::max(1.0, load)), number = static_cast<float>(index);
    return {number, turn * scatter(index, 2), turn * scatter(index, 3), std::sqrt(number / (calm_shapes * crowding)),
            (0.14F + 0.2F * scatter(index, 4) * scatter(index, 5)) / std::pow(crowding, 0.25F)};
}

/// Grows or shrinks a list of entities to `count`.
template <class Spawn>
void resize(World& world, std::vector<Entity>& entities, float count, Spawn spawn) {
    const auto wanted = static_cast<std::size_t>(std::ceil(count));
    for (; entities.size() > wanted; entities.pop_back()) world.despawn(entities.back());
    while (entities.size() < wanted) entities.push_back(spawn(entities.size()));
}

void follow_script(World& world) {
    auto& swarm = world.resource<Swarm>();
    const float height = surge(world.resource<Time>());
    swarm.wanted = static_cast<float>(swarm.load) * glm::mix(calm_shapes, surging_shapes, height);
    resize(world, swarm.shapes, swarm.wanted, [&](std::size_t index) {
        const Flyer flyer = flyer_for(index, swarm.load);
        const Material material{.colour = palette(flyer.twist / turn + flyer.spread * 0.1F), .roughness = 0.35F};
        return world.spawn(flyer, Model{index % 6 == 0 ? shapes::sphere : shapes::cube}, material);
    });
    const float lights = static_cast<float>(std::sqrt(swarm.load)) * glm::mix(calm_lights, surging_lights, height);
    resize(world, swarm.lights, lights, [&](std::size_t index) {
        const Flyer flyer{0, turn * 0.618F * static_cast<float>(index), turn * scatter(index, 6), 2.3F, 0.28F};
        const Vec3 colour = glm::mix(palette(scatter(index, 7)), Vec3{1}, 0.15F);
        return world.spawn(flyer, PointLight{.colour = colour, .intensity = 25, .range = 7}, Model{shapes::sphere},
                           Material{.emission = colour * 14.0F}, CastsNoShadow{});
    });
}

template <bool tumbling>
void fly(const Query<Transform, const Flyer>& flyers, const Swarm& swarm, const Time& time) {
    // Every motion repeats in this time, so the angle never grows large enough to lose precision.
    const auto phase = turn * static_cast<float>(to_seconds(time.elapsed % std::chrono::seconds(60)) / 60);
    flyers.parallel_each([&](Transform& transform, const Flyer& flyer) {
        const float angle = flyer.angle + 2 * phase, twist = flyer.twist + 3 * angle + 4 * phase;
        const float radius = 12.5F + 1.15F * flyer.spread * std::cos(twist);
        const float height = 8.6F + 1.7F * std::sin(3 * angle - 5 * phase) + 0.9F * flyer.spread * std::sin(twist);
        transform.position = {radius * std::sin(angle), height, radius * std::cos(angle)};
        transform.scale = Vec3{flyer.size * glm::clamp((1 - flyer.number / swarm.wanted) * 20, 0.01F, 1.0F)};
        if (tumbling) transform.rotation = glm::angleAxis(flyer.twist + 20 * phase, glm::normalize(transform.position));
    });
}

}  // namespace

void add_swarm(World& world, double load) {
    world.add_resource<Swarm>(load);
    auto& schedule = world.resource<Schedule>();
    schedule.add("swarm_script", follow_script);
    schedule.add_adaptive("swarm", {{"gliding", 0, fly<false>}, {"tumbling", 0.04, fly<true>}})
        .after("swarm_script")
        .workload([](const World& all) { return all.resource<Swarm>().wanted / 10'000; });
}

}  // namespace showcase
