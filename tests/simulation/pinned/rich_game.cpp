// Compilers evaluate a call's arguments in different orders, so no call here draws two random numbers, except in
// braces.
#include "rich_game.hpp"

#include <tactus/animation/animation_plugin.hpp>
#include <tactus/animation/animator.hpp>
#include <tactus/animation/bones.hpp>
#include <tactus/animation/tweens.hpp>
#include <tactus/assets/assets.hpp>
#include <tactus/assets/shapes.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/smoothing.hpp>
#include <tactus/core/workers.hpp>
#include <tactus/frame/random.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/scene/lights.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene/scene_plugin.hpp>
#include <tactus/scene_files/scene_files_plugin.hpp>
#include <tactus/scene_files/scenes.hpp>

#include "walker.hpp"

#ifdef TACTUS_PHYSICS
#include <tactus/navigation/navigation.hpp>
#include <tactus/navigation/navigation_plugin.hpp>
#include <tactus/physics/physics.hpp>
#include <tactus/physics/physics_plugin.hpp>
#endif

namespace tactus::tests {
namespace rich {

/// Stands in for the renderer's Model.
struct Figure {
    std::string path;
    TACTUS_REFLECT(Figure, path)
};
struct Brain {
    int player = 0, hits = 0;
    float heading = 0;
    Entity target;
    static constexpr bool simulated = true;
    TACTUS_REFLECT(Brain, player, hits, heading, target)
};
struct Crate {
    float mass = 1;
    static constexpr bool simulated = true;
    TACTUS_REFLECT(Crate, mass)
};
struct Life {
    int ticks = 100;
    static constexpr bool simulated = true;
    TACTUS_REFLECT(Life, ticks)
};
struct Burning {
    int heat = 0;
    std::vector<float> history;
    TACTUS_REFLECT(Burning, heat, history)
};
struct Stunned {
    static constexpr bool switchable = true;
    TACTUS_REFLECT(Stunned)
};
/// A digest of the order of all that the ticks have seen.
struct Diary {
    std::uint64_t digest = 0;
    TACTUS_FIELDS(Diary, digest)

    void note(std::uint64_t number) { digest = digest * 1099511628211 + number; }
};
struct Hurt {
    Entity victim;
    TACTUS_FIELDS(Hurt, victim)
};

std::string_view figure_of(const World& world, Entity entity) {
    const Figure* figure = world.find<Figure>(entity);
    return figure ? std::string_view(figure->path) : std::string_view();
}

Vec3 somewhere(Random& random, float height) { return {random.between(-6, 6), height, random.between(-6, 6)}; }

void spawn_figures(World& world) {
    world.resource<Assets>().add("walker", walker::make());
    for (int i = 0; i < 5; ++i) {
        const Entity walker =
            world.spawn(Transform::at({4 * i - 8, 0.5F, 8}), Brain{i}, Figure{"walker"}, Animator{"Idle"});
        world.get<Animator>(walker).add_event("Walk", 0.25F, "step");
        world.spawn(Simulated{}, Parent{walker}, OnBone{"LeftHand"});
        world.spawn(Parent{walker}, PointLight{});
    }
    Animator stride{"Stride"};
    stride.root_motion = {.bone = "Hips", .turns = true};
    const Entity strider = world.spawn(Simulated{}, Transform::at({3, 0.9F, 9}), Figure{"walker"}, stride);
    Tween circling, sliding;
    world.resource<Tweens>().start(strider,
                                   circling.by(&Transform::rotation, exact::angle_axis(2, {0, 1, 0}), 3).repeat());
    const Entity platform = world.spawn(Simulated{}, Transform::at({-7, 0.2F, 6}), Name{"Platform"});
    sliding.to<Transform>("position.x", 2, 2.3F, Ease::in_out_sine)
        .to<Transform>("position.x", -7, 3.9F, Ease::out_expo);
    world.resource<Tweens>().start(platform, sliding.repeat());
}

void steer(World& world) {
    auto& random = world.resource<Random>();
    const float seconds = world.resource<Time>().delta;
    const Input& input = world.resource<Input>();
    for (const Input::Player& player : input.players())
        world.resource<Diary>().note(player.number() * 8 + player.joined() * 4 + player.left() * 2 +
                                     player.released("jump"));
    world.each([&](Entity self, Brain& brain, Transform& transform, Animator& animator) {
        const Input::Player* player = input.player(brain.player);
        brain.heading += random.between(-0.3F, 0.3F) + (player ? player->value("turn") * seconds * 3 : 0);
        const Vec3 ahead{exact::sin(brain.heading), 0, exact::cos(brain.heading)};
        const Vec3 walk = glm::normalize(ahead * 2.0F - transform.position * 0.15F) * 3.0F;
        const Quat facing = exact::angle_axis(exact::atan2(-walk.x, -walk.z), {0, 1, 0});
        transform.rotation = damp(transform.rotation, facing, 0.1F, seconds);
        animator.blend({{"Idle", 0}, {"Walk", 1.4F}, {"Run", 4}}, exact::pow(std::abs(walk.x), 0.7F));
        animator.reach("LeftHand", {0, 2, 0});
#ifdef TACTUS_PHYSICS
        if (auto* character = world.find<Character>(self)) {
            character->walk = walk;
            if (character->grounded && player && player->pressed("jump")) character->jump = 5;
            if (random.chance(0.01F)) character->height = character->height > 1.5F ? 1 : 1.8F;
            auto& physics = world.resource<Physics>();
            const auto hit = physics.cast_ray(transform.position + Vec3{0, 0.6F, 0}, walk, 5, {.except = self});
            if (hit) physics.add_impulse(brain.target = hit->entity, walk * 0.1F, hit->point);
            return;
        }
#endif
        transform.position += walk * seconds;
        if (player && player->pressed("jump")) world.send(Hurt{self});
    });
}

void come_and_go(World& world) {
    auto& random = world.resource<Random>();
    if (random.chance(0.25F)) {
        const Transform at{.position = somewhere(random, 6), .scale = Vec3{0.4F}};
        const Entity spark = world.spawn(at, Crate{0}, Life{random.integer(3, 120)});
        Tween growing;
        if (random.chance(0.3F))
            world.resource<Tweens>().start(spark, growing.to(&Transform::scale, Vec3{0.8F}, 0.3F, Ease::out_elastic));
        if (random.chance(0.2F)) world.spawn(Life{random.integer(3, 60)}, Parent{spark});
    }
    world.each([&](Entity entity, Life& life) {
        if (--life.ticks <= 0) world.despawn(entity);
    });
    world.each([&](Entity entity, const Crate&, Burning* burning) {
        const float luck = random.between(0, 1);
        if (luck < 0.004F && burning) world.remove<Burning>(entity);
        if (luck < 0.004F && !burning) world.add(entity, Burning{});
        if (luck > 0.99F && world.has<Stunned>(entity)) world.remove<Stunned>(entity);
        if (luck > 0.995F) world.add(entity, Stunned{});
        if (burning && luck < 0.05F) burning->history.assign(++burning->heat % 5, luck);
    });
    auto& scenes = world.resource<Scenes>();
    if (random.chance(0.01F)) scenes.open(scenes.path() == "yard.scene" ? "cellar.scene" : "yard.scene").value();
    if (random.chance(0.02F))
        world.add(scenes.spawn("crate.scene", Transform::at(somewhere(random, 8))).value(), UntilNextScene{});
}

void listen(Query<Brain> brains, Query<const Burning, Changed<Burning>> burning,
            Query<const Transform, Changed<Transform>> moved, EventReader<Hurt> hurts, EventReader<ClipEvent> steps,
            EventReader<TweenFinished> ends, Diary& diary) {
    hurts.each([&](const Hurt& hurt) {
        if (Brain* brain = brains.find<Brain>(hurt.victim)) ++brain->hits;
    });
    steps.each([&](const ClipEvent& step) { diary.note(step.entity.bits()); });
    ends.each([&](const TweenFinished& end) { diary.note(end.tween.number); });
    burning.each([&](Entity entity, const Burning&) { diary.note(entity.bits()); });
    moved.each([&](Entity entity, const Transform&) { diary.note(entity.bits()); });
}

#ifdef TACTUS_PHYSICS
void spawn_level(World& world) {
    for (int tile = 0; tile < 49; ++tile) {
        const Vec3 place{tile % 7 * 4 - 12, tile % 5 == 0 ? -0.3F : -0.5F, tile / 7 * 4 - 12};
        world.spawn(Transform::at(place), Collider::box({4, 1, 4}));
    }
    for (const float side : {-12.0F, 12.0F}) {
        world.spawn(Transform::at({side, 2, 0}), Collider::box({1, 8, 30}));
        world.spawn(Transform::at({0, 2, side}), Collider::box({30, 8, 1}));
        world.spawn(Transform::at({side / 3, 1, 3}), Collider{.shape = Shape::box({3, 3, 3}), .sensor = true});
    }
    for (int i = 0; i < 20; ++i)
        world.spawn(Transform::at(somewhere(world.resource<Random>(), 1 + 0.3F * static_cast<float>(i))), Crate{3});
    world.spawn(Transform{.position = {5, 0.3F, 5}, .scale = {5, 2, 5}}, Figure{std::string(shapes::torus)},
                Collider::mesh_of());
    for (int i = 0; i < 3; ++i)
        world.spawn(Transform::at({4 + i, 3 + i, 5}), Figure{std::string(shapes::cone)}, Collider::convex_of(), Body{});
    world.spawn(Transform::at({-4, 4, 4}), Body{},
                Collider{Shape::compound(
                    {Shape::box({1, 0.3F, 2}).at({0.4F, 0, 0}), Shape::capsule(0.3F, 1.5F).at({0, 0.7F, 0})})});
    world.each([&](Entity entity, With<Brain>) {
        world.add(entity, Character{});
        world.spawn(Parent{entity}, Transform::at({0, 1, 0}), Collider{.shape = Shape::sphere(1.2F), .sensor = true});
    });
    world.each([&](Entity entity, With<OnBone>) { world.add(entity, Collider::sphere(0.1F)); });
    const Entity platform = find_named(world, "Platform");
    world.add(platform, Collider::box({4, 0.3F, 4}));
    world.add(platform, Body{.motion = Motion::kinematic});
}

void spawn_joints(World& world) {
    Entity last;
    for (int i = 0; i < 4; ++i) {
        const Entity link = world.spawn(Transform::at({1.1F * static_cast<float>(i) - 5, 7, -5}),
                                        Collider::box({1, 0.2F, 0.2F}), Body{});
        world.spawn(Joint::hinge(link, std::exchange(last, link), {-0.55F, 0, 0}, {0, 0, 1}));
    }
    world.spawn(Joint::fixed(world.spawn(Transform::at({-1, 7, -5}), Collider::sphere(0.3F), Body{}), last));
    Joint mill = Joint::hinge(
        world.spawn(Transform::at({0, 0.8F, 0}), Collider::box({6, 0.5F, 0.3F}), Body{.mass = 50}), {}, {}, {0, 1, 0});
    mill.motor_speed = 2;
    mill.motor_strength = 5000;
    world.spawn(mill);
    Joint lift = Joint::slider(world.spawn(Transform::at({8, 3, 0}), Body{}), {}, {0, 1, 0});
    lift.min = -1;
    lift.max = 1;
    world.spawn(lift);
    world.spawn(Joint::distance(world.spawn(Transform::at({8, 5, -3}), Body{}), lift.first, 0, 4));
}

void spawn_crowd(World& world) {
    world.spawn(Transform::at({-6, 0, -6}), NavArea{.size = {4, 2, 3}});
    world.spawn(Transform::at({2, 0, 5}), NavLink{.to = {6, 0, 3}, .cost = 1});
    Entity leader;
    world.each([&](Entity entity, With<Brain>) { leader = entity; });
    for (int i = 0; i < 24; ++i) {
        const Entity agent = world.spawn(Transform::at({i % 12 - 6, 0.3F, i / 12 - 10}),
                                         NavAgent{.target = i % 3 == 0 ? leader : Entity{}});
        if (i % 8 == 0) world.add(agent, Character{});
    }
}

void wander(World& world) {
    auto& random = world.resource<Random>();
    const NavMesh mesh = world.resource<Navigation>().mesh();
    world.each([&](NavAgent& agent, const Transform& at) {
        if (!agent.target && random.chance(0.01F)) agent.goal = mesh.random_point(random, at.position, 12);
    });
}

void collide(World& world, EventReader<Contact> contacts) {
    auto& random = world.resource<Random>();
    auto& physics = world.resource<Physics>();
    auto& diary = world.resource<Diary>();
    world.each([&](Entity entity, const Crate& crate, Without<Body>) {
        if (crate.mass > 0) return world.add(entity, Body{.mass = crate.mass});
        world.add(entity, Collider::sphere(0.5F));
        world.add(entity, Body{.velocity = random.direction() * 12.0F, .continuous = random.chance(0.5F)});
        if (random.chance(0.2F)) world.spawn(Joint::distance(entity, {}, 0, 3, {0, 6, 0}), Life{random.integer(5, 60)});
    });
    world.each([&](Body& body, With<Crate>) {
        if (random.chance(0.001F)) body.mass = random.between(1, 9);
    });
    if (random.chance(0.003F)) physics.set_gravity({0, random.between(-12, -6), 0});
    physics.overlap(Shape::sphere(3), {0, 1, 0}, [&](Entity entity) { diary.note(entity.bits()); });
    if (const auto hit = physics.cast_shape(Shape::box({1, 1, 1}), somewhere(random, 9), {0, -1, 0}))
        diary.note(hit->entity.bits());
    contacts.each([&](const Contact& contact) {
        diary.note(contact.first.bits() + 7 * contact.second.bits() + contact.began);
        if (contact.began) world.send(Hurt{contact.first});
    });
    diary.note(physics.contacts().size());
}
#endif

}  // namespace rich

RichGame::RichGame(const Options& options) {
    services.provide<Log>([this](Severity, std::string_view message) { log.emplace_back(message); });
    services.provide<Workers>(options.threads);
    services.provide<Assets>(services.get<Workers>(), services.get<Log>(),
                             AssetSettings{.root = options.assets, .watch = false});
    auto& schedule = world.add_resource<Schedule>(world);
    simulation = &world.add_resource<Simulation>(world, options.seed);
    schedule.add_plugin<ScenePlugin>();
    schedule.add_plugin<SceneFilesPlugin>();
#ifdef TACTUS_PHYSICS
    services.provide<PhysicsSettings>(
        PhysicsSettings{.max_bodies = 1024, .max_body_pairs = 4096, .max_contacts = 2048});
    if (options.physics) {
        services.provide<NavSettings>(NavSettings{.tiles_per_tick = 1});
        schedule.add_plugin<PhysicsPlugin>(rich::figure_of);
        schedule.add_plugin<NavigationPlugin>();
    }
#endif
    schedule.add_plugin<AnimationPlugin>(rich::figure_of);
    world.start_game();
    world.strict_wall = true;

    world.resource<Input>().bind("turn", {Key::d, {Key::a, -1}});
    world.resource<Input>().bind("jump", {Key::space});
    const auto& diary = world.add_resource<rich::Diary>();
    world.add_to_state_hash([&diary](const World&, Hasher& hasher) { hasher.add(diary); });
    rich::spawn_figures(world);
    world.resource<Scenes>().open("yard.scene").value();
    schedule.add("listen", rich::listen).in(phases::tick);
    schedule.add("steer", rich::steer).in(phases::tick).after("listen");
    schedule.add("come_and_go", rich::come_and_go).in(phases::tick).after("steer");
#ifdef TACTUS_PHYSICS
    if (!options.physics) return;
    rich::spawn_level(world);
    rich::spawn_joints(world);
    schedule.add("collide", rich::collide).in(phases::tick).after("come_and_go");
    rich::spawn_crowd(world);
    schedule.add("wander", rich::wander).in(phases::tick).after("collide");
#endif
}

std::vector<Input::Sample> RichGame::input_of(std::uint64_t tick, std::uint64_t guess) {
    std::vector<Input::Sample> players;
    for (int player = 0; player < 4; ++player) {
        // Each choice lasts for a few ticks.
        Random random(scramble(tick / 7 * 4 + player) + guess);
        if ((tick / 150 + player) % 5 == 0) continue;
        Input::Sample& sample = players.emplace_back(player);
        sample.set("turn", random.between(-1, 1));
        sample.set("jump", random.chance(0.2F) ? 1 : 0);
    }
    return players;
}

}  // namespace tactus::tests
