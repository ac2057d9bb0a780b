#include <cmath>

#include "stage.hpp"

using namespace tactus;

namespace showcase {
namespace {

/// The bodies, in the order of their throwing. When there are enough, the oldest is thrown again.
struct Fountain {
    std::size_t capacity;
    std::vector<Entity> bodies;
    std::uint64_t thrown = 0;
};

constexpr Vec3 spout{0, 3.4F, 0};

Vec3 throw_velocity(std::uint64_t number, float sideways, float upward) {
    const float angle = turn * 0.618F * static_cast<float>(number % 1000);
    return {sideways * exact::sin(angle), upward, sideways * exact::cos(angle)};
}

Vec3 spin(std::uint64_t number) {
    return Vec3{scatter(number, 8), scatter(number, 9), scatter(number, 10)} * 12.0F - 6.0F;
}

void throw_body(World& world, Fountain& fountain) {
    const std::uint64_t number = fountain.thrown++;
    const Body body{.velocity = throw_velocity(number, 1.2F + 1.3F * scatter(number, 11), 9),
                    .angular_velocity = spin(number)};
    const Vec3 start = spout + body.velocity * Vec3{0.4F, 0, 0.4F};
    if (fountain.bodies.size() == fountain.capacity) {
        const Entity oldest = fountain.bodies[number % fountain.capacity];
        teleport(world, oldest, {.position = start, .scale = world.get<const Transform>(oldest).scale});
        world.get<Body>(oldest) = body;
        return;
    }
    const bool ball = number % 3 == 0;
    Collider collider = ball ? Collider::sphere(0.5F) : Collider::box(Vec3{1});
    collider.restitution = ball ? 0.45F : 0.15F;
    fountain.bodies.push_back(world.spawn(
        Transform{.position = start, .scale = Vec3{0.55F + 0.35F * scatter(number, 12)}},
        Model{ball ? shapes::sphere : shapes::cube},
        Material{.colour = palette(std::floor(scatter(number, 13) * 5) / 5), .roughness = ball ? 0.2F : 0.5F}, collider,
        body));
}

void throw_debris(World& world, std::uint64_t number) {
    const Debris debris{.shape = Shape::box(Vec3{1}),
                        .velocity = throw_velocity(number, 3 + 5 * scatter(number, 14), 7 + 5 * scatter(number, 15)),
                        .angular_velocity = spin(number),
                        .lifetime_seconds = 4};
    world.spawn(Transform{.position = spout, .scale = {0.3F, 0.08F, 0.2F}}, Model{shapes::cube},
                Material{.colour = {1, 0.74F, 0.33F}, .roughness = 0.3F, .metallic = 1}, debris);
}

/// A wooden block being struck.
double knock(double seconds) {
    const auto ring = [&](double hertz, double decay) {
        return exact::sin(turn * hertz * seconds) * exact::exp(-decay * seconds);
    };
    return 0.4 * ring(520, 28) + 0.2 * ring(1430, 60) + 0.1 * ring(2810, 110);
}

void sound_contact(World& world, const Contact& contact) {
    if (!contact.began || contact.speed < 1.5F) return;
    world.spawn(Transform::at(contact.point), Sound{.path = "knock",
                                                    .volume = std::min(contact.speed / 12, 1.0F),
                                                    .pitch = 0.7F + 0.7F * scatter(contact.second.slot(), 16),
                                                    .radius = 14});
}

}  // namespace

void add_fountain(World& world, double load) {
    world.resource<Assets>().add("knock", SoundData::generate(0.3, knock));
    world.subscribe<Contact>(sound_contact);
    world.add_resource<Fountain>(static_cast<std::size_t>(std::ceil(160 * std::min(std::sqrt(load), 3.0))));
    const auto debris_each_tick = static_cast<std::uint64_t>(std::ceil(std::min(std::sqrt(load), 4.0)));
    const auto play = [debris_each_tick](World& all) {
        const Time& time = all.resource<Time>();
        if (time.tick % 5 == 0 || all.resource<Input>().down(Key::space)) throw_body(all, all.resource<Fountain>());
        for (std::uint64_t i = 0; i < debris_each_tick && surge(time) > 0.5F; ++i)
            throw_debris(all, time.tick * debris_each_tick + i);
    };
    world.resource<Schedule>().add("fountain", play).in(phases::tick);
}

}  // namespace showcase
