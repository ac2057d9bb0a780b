// A game's own system, made adaptive: the governor picks how carefully a crowd avoids bumping into itself.
#include <cmath>

#include <tactus/tactus.hpp>
using namespace tactus;

struct Walker {
    Vec3 heading{1, 0, 0};
};

struct Positions : std::vector<Vec3> {};

/// Each walker circles the centre, and steers away from one in every `stride` of the others.
template <std::size_t stride>
void steer(const Query<const Transform, Walker>& walkers, Positions& positions) {
    positions.clear();
    walkers.each([&](const Transform& transform) { positions.push_back(transform.position); });
    walkers.parallel_each([&](const Transform& own, Walker& walker) {
        Vec3 push = Vec3{own.position.z, 0, -own.position.x} * 0.1F - own.position * 0.05F;
        for (std::size_t other = 0; other < positions.size(); other += stride) {
            const Vec3 away = own.position - positions[other];
            push += away * (0.02F * stride / (0.05F + glm::dot(away, away) * glm::length(away)));
        }
        walker.heading = glm::mix(walker.heading, push, 0.1F);
    });
}

struct Crowd : App {
    void setup(World& world) override {
        world.spawn(Camera{}, Transform::looking_at({0, 22, 30}, {0, 0, 0}));
        world.spawn(Sun{});
        world.spawn(Model{shapes::plane}, Transform{.position = {0, -0.4F, 0}, .scale = Vec3{500}},
                    Material{.colour = Vec3{0.3F}});
        for (int i = 0; i < 2000; ++i) {
            const float angle = static_cast<float>(i) * 2.4F, radius = std::sqrt(static_cast<float>(i)) * 0.35F;
            world.spawn(Model{shapes::capsule}, Material{.colour = {0.9F, radius / 20, 0.1F}}, Walker{},
                        Transform{.position = Vec3{std::cos(angle), 0, std::sin(angle)} * radius, .scale = Vec3{0.4F}});
        }

        world.add_resource<Positions>();
        world.resource<Schedule>()
            .add_adaptive("crowd", {{.name = "careless", .quality = 0, .system = steer<32>},
                                    {.name = "aware", .quality = 0.1, .system = steer<4>},
                                    {.name = "polite", .quality = 0.15, .system = steer<1>}})
            .workload([](const World& all) { return std::pow(static_cast<double>(all.count<Walker>()) / 1000, 2); });
    }

    void update(World& world) override {
        const float dt = world.resource<Time>().delta;
        world.each([&](Transform& transform, const Walker& walker) { transform.position += walker.heading * dt; });
    }
};

int main(int argc, char** argv) { return launch<Crowd>(argc, argv); }
