// What is only seen and heard.
#include <bitset>

#include "game.hpp"

namespace dungeon {
namespace {

/// By Cue::Kind.
constexpr std::string_view cue_sounds[] = {"swing", "swing", "shoot",  "fire",  "dash", "drink", "hurt",   "hit",
                                           "hit",   "blast", "slam",   "",      "roar", "bones", "squeak", "smash",
                                           "blast", "coin",  "pickup", "chest", "gate", "shrine"};

const ParticleStyle sparks{.lifetime_seconds = 0.4F,
                           .velocity = {0, 3, 0},
                           .scatter = 8,
                           .acceleration = {0, -14, 0},
                           .drag = 2,
                           .size = 0.09F,
                           .end_size = 0.02F,
                           .colour = {9, 4.5F, 1.2F, 1},
                           .glow = 1,
                           .trail_seconds = 0.05F};
const ParticleStyle dust{.lifetime_seconds = 0.9F,
                         .velocity = {0, 1, 0},
                         .scatter = 2.5F,
                         .radius = 0.3F,
                         .drag = 3,
                         .size = 0.6F,
                         .end_size = 1.5F,
                         .colour = {0.6F, 0.55F, 0.5F, 0.45F},
                         .image = "generated/puffs.png",
                         .flip_book = {.columns = 4},
                         .tilt = 3.14F,
                         .spin = 1};

ParticleStyle flames(float radius) {
    return {.lifetime_seconds = 0.45F,
            .velocity = {0, 2, 0},
            .scatter = 4 * radius,
            .radius = 0.3F,
            .drag = 4.5F,
            .size = 1.1F,
            .end_size = 0.4F,
            .colour = {4, 1.3F, 0.25F, 0.8F},
            .end_colour = {1.2F, 0.1F, 0.02F, 0},
            .glow = 1,
            .image = "generated/flames.png",
            .flip_book = {.columns = 4},
            .tilt = 3.14F};
}

ParticleStyle motes(Vec3 colour) {
    return {.lifetime_seconds = 0.9F,
            .velocity = {0, 2.5F, 0},
            .scatter = 1.6F,
            .radius = 0.5F,
            .drag = 1.5F,
            .size = 0.16F,
            .end_size = 0.02F,
            .colour = {colour, 1},
            .glow = 1};
}

struct Effects {
    Random random{0};
    Entity calm_music, battle_music;
    float danger = 0;

    static constexpr bool transient = true;
};

/// It is despawned when its tween ends.
struct Fleeting {};

template <class Component>
void fade(World& world, const Transform& at, const Component& component, const Tween& tween) {
    world.resource<Tweens>().start(world.spawn(at, component, Fleeting{}, Unsaved{}, UntilNextScene{}), tween);
}

void stain(World& world, Vec3 place, std::string image, Vec3 colour, float width) {
    const Quat turn = exact::angle_axis(world.resource<Effects>().random.between(0, 6.28F), Vec3{0, 1, 0});
    fade(world, {place, turn},
         ProjectedDecal{.image = std::move(image), .colour = colour, .opacity = 0.85F, .size = {width, 0.8F, width}},
         Tween().wait(9).to(&ProjectedDecal::opacity, 0, 4));
}

void flash(World& world, Vec3 place, Vec3 colour, float intensity) {
    fade(world, Transform::at(place + Vec3{0, 1.6F, 0}), PointLight{colour, intensity, 8},
         Tween().to(&PointLight::intensity, 0, 0.35F, Ease::out_quad));
}

/// A crescent that lies level, and sweeps to the left as it fades.
void slash(World& world, Vec3 feet, Vec3 extent, float sweep) {
    const Vec3 up{0, 1, 0};
    const Quat lying = Transform::facing(feet, turned(extent, -sweep / 2)).rotation *
                       exact::angle_axis(glm::radians(90.0F), Vec3{1, 0, 0});
    Tween tween;
    tween.to(&WorldSprite::colour, Vec4{2.5F, 2.2F, 1.8F, 0}, 0.2F, Ease::in_quad);
    tween.also().to(&Transform::rotation, exact::angle_axis(sweep, up) * lying, 0.2F, Ease::out_quad);
    fade(world, {feet + chest_high, lying},
         WorldSprite{.image = "generated/slash.png",
                     .height = 2 * glm::length(extent),
                     .facing = WorldSprite::Facing::fixed,
                     .colour = {2.5F, 2.2F, 1.8F, 0.6F},
                     .lit = false},
         tween);
}

void scatter(World& world, Vec3 feet, std::string_view model, int count, Vec3 colour = Vec3{1}) {
    Random& random = world.resource<Effects>().random;
    for (int i = 0; i < count; ++i) {
        const Vec3 way = random.direction();
        world.spawn(
            Transform{feet + chest_high + way * 0.3F, exact::angle_axis(2.0F, way), Vec3{random.between(1, 1.7F)}},
            Model{model}, Material{colour}, CastsNoShadow{}, Unsaved{}, UntilNextScene{},
            Debris{.shape = Shape::box(Vec3{0.1F}),
                   .velocity = (way + Vec3{0, 0.9F, 0}) * 3.5F,
                   .angular_velocity = random.direction() * 12.0F,
                   .lifetime_seconds = random.between(1.5F, 3),
                   .restitution = 0.3F});
    }
}

void explode(World& world, Vec3 feet, float radius) {
    auto& particles = world.resource<Particles>();
    particles.burst(feet + Vec3{0, 0.6F, 0}, static_cast<unsigned>(9 * radius), flames(radius));
    particles.burst(feet + chest_high, 24, sparks);
    particles.burst(feet + chest_high, 8, dust);
    stain(world, feet, "generated/scorch.png", Vec3{0.01F}, 1.5F * radius);
    flash(world, feet, {1, 0.45F, 0.12F}, 50);
}

void show(World& world, const Cue& cue) {
    auto& particles = world.resource<Particles>();
    const Vec3 feet = cue.position, middle = feet + chest_high;
    const float radius = glm::length(cue.extent);
    switch (cue.kind) {
        using enum Cue::Kind;
        case swing: return slash(world, feet, cue.extent, 0.8F);
        case whirl:
            for (const float angle : {0.0F, 2.1F, 4.2F}) slash(world, feet, turned(cue.extent, angle), 2.5F);
            return particles.burst(middle, 40, sparks);
        case shoot:
        case fire:
        case roar: return;
        case dash:
        case gate: return particles.burst(feet + Vec3{0, 0.3F, 0}, cue.kind == gate ? 20 : 6, dust);
        case drink:
        case potion:
        case hurt: return particles.burst(middle, 18, motes({6, 0.4F, 0.5F}));
        case hit:
        case spark: return particles.burst(middle, 7, sparks);
        case burst:
        case slam: return explode(world, feet, radius);
        case rise: return particles.burst(feet, 8, motes({2.5F, 0.8F, 6}));
        case bones:
            particles.burst(middle, 2, dust);
            return scatter(world, feet, "generated/shard.glb", static_cast<int>(3 + 30 * radius * radius * radius));
        case ichor: return stain(world, feet, "generated/splat.png", {0.1F, 0.02F, 0.12F}, 0.8F + 3 * radius);
        case splinters: particles.burst(middle, 5, dust); return scatter(world, feet, "generated/plank.glb", 8);
        case rubble:
            particles.burst(middle, 90, motes({2.5F, 0.8F, 6}));
            scatter(world, feet, "generated/shard.glb", 24, Vec3{0.4F});
            return explode(world, feet, 2);
        case coin: return particles.burst(feet, 3, motes({6, 4, 0.6F}));
        case chest:
        case shrine:
            flash(world, feet, cue.kind == chest ? Vec3{1, 0.7F, 0.2F} : Vec3{0.2F, 1, 0.8F}, 40);
            return particles.burst(middle, 70, motes(cue.kind == chest ? Vec3{6, 4, 0.6F} : Vec3{0.6F, 5, 4}));
    }
}

void perform_cues(World& world, EventReader<Cue> cues) {
    // Twenty hits in a frame sound like one.
    std::bitset<std::size(cue_sounds)> heard;
    cues.each([&](const Cue& cue) {
        show(world, cue);
        const std::size_t kind = std::to_underlying(cue.kind);
        if (heard[kind] || cue_sounds[kind].empty()) return;
        heard.set(kind);
        world.spawn(Transform::at(cue.position), Unsaved{},
                    Sound{.path = text("generated/{}.wav", cue_sounds[kind]),
                          .volume = 0.7F,
                          .pitch = world.resource<Effects>().random.between(0.92F, 1.08F),
                          .radius = 18,
                          .range = 60,
                          .doppler = 0});
    });
}

void flicker(Query<PointLight, const Flicker, const Pose> lights, const Time& time) {
    const double seconds = to_seconds(time.uptime);
    lights.each([&](PointLight& light, const Flicker& flame, const Pose& pose) {
        const double own = seconds + 1.7 * pose.position().x + 2.3 * pose.position().z;
        light.intensity =
            flame.intensity * static_cast<float>(1 + 0.06 * std::sin(11 * own) + 0.05 * std::sin(6.3 * own));
    });
}

void mix_music(World& world) {
    auto& effects = world.resource<Effects>();
    bool in_battle = false;
    world.each([&](const Room& room) { in_battle = in_battle || (room.occupied && !room.cleared()); });
    effects.danger = approach(effects.danger, in_battle ? 1.0F : 0.0F, world.resource<Time>().raw_delta / 1.5F);
    world.get<Sound>(effects.calm_music).volume = 0.5F * (1 - effects.danger);
    world.get<Sound>(effects.battle_music).volume = 0.5F * effects.danger;
}

}  // namespace

void add_effects(World& world) {
    const auto loop = [&](std::string path) {
        return world.spawn(Sound{.path = std::move(path), .loop = true, .volume = 0, .bus = "music", .priority = 1},
                           Unsaved{});
    };
    world.add_resource<Effects>(
        Effects{.calm_music = loop("generated/music.wav"), .battle_music = loop("generated/battle.wav")});

    auto& schedule = world.resource<Schedule>();
    schedule.add("perform_cues", perform_cues).in(phases::mutate).before(entries::apply_commands);
    schedule.add("flicker", flicker);
    schedule.add("mix_music", mix_music);
    world.subscribe<TweenFinished>([](World& all, const TweenFinished& finished) {
        if (all.has<Fleeting>(finished.tween.entity)) all.despawn(finished.tween.entity);
    });
    world.subscribe<ui::Event>([](World& all, const ui::Event& event) {
        all.spawn(Sound{.path = "generated/click.wav", .volume = event.kind == ui::Event::Kind::focused ? 0.3F : 0.7F},
                  Unsaved{});
    });
}

}  // namespace dungeon
