// What is only seen and heard. Nothing here touches the simulation.
#include "game.hpp"

namespace platformer {
namespace {

/// By Cue::Kind.
constexpr std::string_view cue_sounds[] = {"jump", "land", "spin",   "star",    "smash",      "squish",
                                           "hurt", "fall", "spring", "crumble", "checkpoint", "victory"};

const ParticleStyle dust{.lifetime_seconds = 0.5F,
                         .velocity = {0, 0.8F, 0},
                         .scatter = 2.6F,
                         .radius = 0.25F,
                         .drag = 4,
                         .size = 0.5F,
                         .end_size = 0.15F,
                         .colour = {1.2F, 1.2F, 1.2F, 0.9F}};
const ParticleStyle sparkles{.lifetime_seconds = 0.7F,
                             .velocity = {0, 2, 0},
                             .scatter = 6,
                             .acceleration = {0, -4, 0},
                             .drag = 3,
                             .size = 0.24F,
                             .end_size = 0.04F,
                             .colour = {5, 3.2F, 0.6F, 1},
                             .glow = 0.6F};

/// Holds the sounds, so that each is ready when it is first wanted.
struct Effects {
    std::vector<Asset<SoundData>> sounds;
    Random random;
};

std::string sound_path(std::string_view name) { return text("generated/{}.wav", name); }

void scatter(World& world, Vec3 centre, int count, Vec3 size, std::initializer_list<Vec3> colours, float speed) {
    Random& random = world.resource<Effects>().random;
    for (int i = 0; i < count; ++i) {
        const Vec3 way = random.direction(), colour = std::data(colours)[i % colours.size()];
        world.spawn(Transform{centre + way * 0.4F, exact::angle_axis(2.0F, way), size * random.between(0.6F, 1.2F)},
                    Model{"generated/splinter.glb"}, Material{colour}, UntilNextScene{},
                    Debris{.velocity = (way + Vec3{0, 1.1F, 0}) * speed,
                           .angular_velocity = random.direction() * 9.0F,
                           .lifetime_seconds = random.between(2, 3.5F),
                           .restitution = 0.35F});
    }
}

void perform(World& world, const Cue& cue) {
    using enum Cue::Kind;
    auto& particles = world.resource<Particles>();
    const float pitch = cue.kind < hurt ? world.resource<Effects>().random.between(0.94F, 1.06F) : 1;
    world.spawn(
        Sound{.path = sound_path(cue_sounds[static_cast<int>(cue.kind)]), .pitch = pitch, .radius = 14, .doppler = 0},
        Transform::at(cue.position));
    const Vec3 middle = cue.position + Vec3{0, 0.6F, 0};
    if (cue.kind == star) return particles.burst(cue.position, 22, sparkles);
    particles.burst(cue.position, cue.kind <= land ? 9 : 20, dust);
    if (cue.kind == smash)
        scatter(world, middle, 14, {0.6F, 0.13F, 0.24F}, {{0.77F, 0.36F, 0.1F}, {0.55F, 0.2F, 0.07F}}, 3);
    if (cue.kind == squish) scatter(world, middle, 12, Vec3{0.25F}, {{0.45F, 0.2F, 0.95F}}, 3);
    if (cue.kind == victory)
        scatter(world, middle, 90, {0.22F, 0.04F, 0.14F}, {{1, 0.1F, 0.12F}, {0, 0.5F, 0.6F}, {1, 0.6F, 0}}, 5);
    if (cue.kind == smash || cue.kind == spin || cue.kind >= checkpoint) particles.burst(middle, 30, sparkles);
}

void dress_hero(World& world) {
    const auto& time = world.resource<Time>();
    const WindowState& window = world.resource<Window>().state();
    const bool upright = window.height > window.width;
    world.each([&](Entity self, const Hero& hero, const Character& body, const Quest& quest) {
        const Vec3 feet = drawn_transform(world, self).position();
        if (auto* trail = world.find<Emitter>(self))
            trail->per_second = body.grounded && glm::length(body.walk) > hero.speed / 2 ? 26 : 0;

        const std::optional<Hit> below =
            world.resource<Physics>().cast_ray(feet + Vec3{0, 0.3F, 0}, {0, -1, 0}, 15, {.except = self});
        world.each([&](Transform& transform, With<DropShadow>) {
            transform.position = below ? below->point + Vec3{0, 0.04F, 0} : feet;
            transform.scale = Vec3{0.85F, 0.02F, 0.85F} * (below ? 1 - below->distance / 20 : 0.001F);
        });

        world.each([&](FollowCamera& camera) {
            const bool title = quest.stage == Quest::Stage::title, won = quest.stage == Quest::Stage::won;
            const auto sway = static_cast<float>(0.12 * exact::sin(0.4 * to_seconds(time.elapsed)));
            camera.yaw = hero.yaw + (title || won ? sway : 0);
            camera.pitch = damp(camera.pitch, title ? 0.16F : won ? 0.08F : hero.pitch, won ? 0.6F : 0.1F, time.delta);
            camera.distance = title ? 5.5F : won ? 17 : 9.5F;
            // The menus stand on the left, or in the middle of an upright screen.
            const Vec3 from_title = upright ? Vec3{0, 1.5F, 0} : Vec3{-1.6F, 0, 0};
            const Vec3 from_ending = upright ? Vec3{0, 5, 0} : Vec3{-4.5F, 2.6F, 0};
            const Vec3 aside = heading(hero.yaw) * (title ? from_title : won ? from_ending : Vec3{0});
            camera.offset = damp(camera.offset, Vec3{0, 1.4F, 0} + aside, title ? 0 : 0.3F, time.delta);
        });
    });
}

void drift_clouds(Query<Transform, With<Cloud>> clouds, const Time& time) {
    clouds.each([&](Transform& transform) {
        const double wind = 0.4 * exact::sin(0.08 * to_seconds(time.elapsed) + transform.position.z);
        transform.position.x += static_cast<float>(wind) * time.delta;
    });
}

}  // namespace

void add_effects(World& world) {
    auto& effects = world.add_resource<Effects>();
    for (const std::string_view name : cue_sounds)
        effects.sounds.push_back(world.resource<Assets>().sound(sound_path(name)));

    auto& schedule = world.resource<Schedule>();
    const auto perform_cues = [](World& all, EventReader<Cue> cues) {
        cues.each([&](const Cue& cue) { perform(all, cue); });
    };
    schedule.add("perform_cues", perform_cues).in(phases::mutate).before(entries::apply_commands);
    schedule.add("dress_hero", dress_hero).in(phases::mutate).before(entries::follow_cameras);
    schedule.add("drift_clouds", drift_clouds);

    world.subscribe<ClipEvent>([](World& all, const ClipEvent&) { all.spawn(Sound{sound_path("step")}); });
    world.subscribe<ui::Event>([](World& all, const ui::Event& event) {
        all.spawn(Sound{.path = sound_path("step"), .pitch = event.kind == ui::Event::Kind::focused ? 2.5F : 1.5F});
    });
}

}  // namespace platformer
