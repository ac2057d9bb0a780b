// A simulated subsystem of the game's own: fire that spreads from crate to crate. F5 saves the game and F9 loads it.
#include <algorithm>
#include <vector>

#include <tactus/tactus.hpp>
using namespace tactus;

struct Flammable {
    float fuel_seconds = 6;
    bool burning = false;

    static constexpr bool simulated = true;
    using Needs = Components<Transform>;
    TACTUS_REFLECT(Flammable, fuel_seconds, burning)
};

struct Wind {
    /// How far downwind of a fire its sparks land, in metres.
    Vec3 drift{0.6F, 0, 0};
    TACTUS_REFLECT(Wind, drift)
};

void spread_fire(Query<const Transform, Flammable> things, const Wind& wind, const Time& time, Random& random) {
    std::vector<Vec3> sparks;
    things.each([&](const Transform& transform, Flammable& thing) {
        if (!thing.burning) return;
        sparks.push_back(transform.position + wind.drift);
        thing.fuel_seconds -= time.delta;
        thing.burning = thing.fuel_seconds > 0;
    });
    things.each([&](const Transform& transform, Flammable& thing) {
        for (const Vec3 spark : sparks) {
            const bool can_catch = thing.fuel_seconds > 0 && glm::distance(spark, transform.position) < 2;
            if (can_catch && random.chance(0.5F * time.delta)) thing.burning = true;
        }
    });
}

struct Flame {
    static constexpr bool transient = true;
};

/// Gives each burning thing a cosmetic child that shows it, whether a tick lit it or a saved game brought it.
void show_fire(World& world) {
    std::vector<Entity> shown;
    world.each([&](Entity flame, const Parent& parent, With<Flame>) {
        shown.push_back(parent.entity);
        if (!world.get<const Flammable>(parent.entity).burning) world.despawn(flame);
    });
    world.each([&](Entity entity, const Flammable& thing) {
        if (!thing.burning || std::ranges::find(shown, entity) != shown.end()) return;
        const ParticleStyle fire{
            .velocity = {0, 2, 0}, .radius = 0.5F, .size = 0.5F, .colour = {4, 1, 0, 1}, .glow = 1};
        world.spawn(Parent{entity}, Flame{}, Unsaved{}, Emitter{40, fire});
    });
}

struct FirePlugin : Plugin {
    void install(World& world) override {
        world.add_resource<Wind>();
        world.resource<Scenes>().save_resource<Wind>();
        world.resource<Schedule>().add("spread_fire", spread_fire).in(phases::tick);
        world.resource<Schedule>().add("show_fire", show_fire).in(phases::mutate);
    }
};

struct Yard : App {
    void setup(World& world) override {
        world.resource<Schedule>().add_plugin<FirePlugin>();
        world.spawn(Camera{}, Transform::looking_at({0, 7, 12}, {0, 0, 0}), Unsaved{});
        world.spawn(Sun{}, Unsaved{});
        world.spawn(Model{shapes::plane}, Transform{.scale = Vec3{500}}, Material{Vec3{0.2F}}, Unsaved{});
        for (int column = -4; column <= 4; ++column) {
            for (int row = -2; row <= 2; ++row) {
                world.spawn(Flammable{.burning = column == -4 && row == 0}, Model{shapes::cube},
                            Material{{0.5F, 0.3F, 0.1F}}, Transform::at({1.5 * column, 0.5, 1.5 * row}));
            }
        }
    }

    void update(World& world) override {
        const auto& input = world.resource<Input>();
        auto& scenes = world.resource<Scenes>();
        Result<> result;
        if (input.pressed(Key::f5)) result = scenes.save_game("quick");
        if (input.pressed(Key::f9)) result = scenes.load_game("quick");
        if (!result) world.resource<Log>().error("{}", result.error().message);
    }
};

int main(int argc, char** argv) { return launch<Yard>(argc, argv); }
