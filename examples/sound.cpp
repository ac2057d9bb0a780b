// A humming ball circles the camera over a tune. Space rings a bell, M mutes the tune, and H says that you wear
// headphones.
#include <array>
#include <cmath>
#include <numbers>

#include <tactus/tactus.hpp>

using namespace tactus;

namespace {

double sine(double hertz, double seconds) { return exact::sin(2 * std::numbers::pi * hertz * seconds); }

/// A note that is struck, and has died away after `length` seconds.
double struck(double hertz, double seconds, double length) {
    const double envelope = std::min(seconds * 200, 1.0) * exact::pow(1 - seconds / length, 3);
    return envelope * (0.4 * sine(hertz, seconds) + 0.1 * sine(3 * hertz, seconds));
}

double tune(double seconds) {
    constexpr std::array semitones{0, 7, 12, 15, 12, 7, 10, 3};
    const int semitone = semitones[static_cast<std::size_t>(seconds * 2)];
    return struck(220 * exact::exp2(semitone / 12.0), std::fmod(seconds, 0.5), 0.5);
}

struct Game : App {
    Entity ball;

    void setup(World& world) override {
        auto& assets = world.resource<Assets>();
        assets.add("hum", SoundData::generate(1, [](double t) { return 0.3 * sine(110, t) + 0.1 * sine(770, t); }));
        assets.add("bell", SoundData::generate(1, [](double t) { return struck(880, t, 1); }));
        assets.add("tune", SoundData::generate(4, tune));

        world.spawn(Camera{}, Transform::looking_at({0, 2, 4}, {0, 0.5F, -4}));
        world.spawn(Sun{});
        world.spawn(Model{shapes::plane}, Transform{.scale = Vec3(40)}, Material{.colour = {0.2F, 0.3F, 0.2F}});

        world.spawn(Sound{.path = "tune", .loop = true, .volume = 0.4F, .bus = "music", .fade_in_seconds = 2});
        ball = world.spawn(Model{shapes::sphere}, Sound{.path = "hum", .loop = true});
    }

    void update(World& world) override {
        const double angle = to_seconds(world.resource<Time>().elapsed);
        const Vec3 position{5 * exact::sin(angle), 0.5, -8 * exact::cos(angle)};
        world.get<Transform>(ball).position = position;

        const auto& input = world.resource<Input>();
        if (input.pressed(Key::space)) world.spawn(Sound{"bell"}, Transform::at(position));

        auto& audio = world.resource<Audio>();
        if (input.pressed(Key::m)) audio.bus("music").volume = 1 - audio.bus("music").volume;
        if (input.pressed(Key::h)) audio.headphones = !audio.headphones.value_or(false);
    }
};

}  // namespace

int main(int argc, char** argv) { return launch<Game>(argc, argv); }
