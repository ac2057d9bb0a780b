#include <random>

#include <tactus/ecs/snapshot.hpp>
#include <tactus/ecs/state_hash.hpp>
#include <tactus/input/input.hpp>
#include <tactus/scene/camera.hpp>

#include "physics_world.hpp"

namespace tactus::tests {
namespace {

constexpr std::uint64_t promised_ticks = 600;

struct Conditions {
    double frames_a_second = 60, speed = 1;
    unsigned threads = 1;
    bool jitter = false;
    /// Changes levels, spawns and despawns cosmetic entities and debris, and casts rays, all at random in frames.
    bool noise = false;
    /// The tick in which the player jumps.
    std::uint64_t jump = 200;
    bool rewinds = false;
};

/// Runs some frames and takes them back.
void make_detour(PhysicsWorld& game, int frames) {
    const Snapshot snapshot = Snapshot::take(game.world).value();
    const std::uint64_t hash = game.world.state_hash();
    game.physics().set_gravity({1, -5, 0});
    game.run(frames);
    snapshot.restore(game.world);
    EXPECT_EQ(game.world.state_hash(), hash);
}

/// Stacks, a chain, a door, a lift and a character, with rules that depend on casts and on the order of contacts.
class Playground : public PhysicsWorld {
public:
    explicit Playground(const Conditions& conditions) : PhysicsWorld(conditions.threads), conditions_(conditions) {
        for (int i = 0; i < 60; ++i)
            box(Vec3(glm::ivec3{i % 4, i / 12, i / 4 % 3}) * Vec3{1, 1.01F, 1} + Vec3{4, 0.5F, -1},
                {.can_sleep = i % 12 > 8 || i < 50});
        Entity above;
        for (int i = 0; i < 6; ++i) {
            const Entity link = box({9 + 1.1 * i, 7, 0}, {.mass = 5});
            world.spawn(Joint::hinge(link, above, {-0.55F, 0, 0}, {0, 0, 1}));
            above = link;
        }
        world.spawn(Joint::slider(box({5, 8, 0}), {}, {0.2F, 1, 0}));
        world.spawn(Joint::distance(box({2, 6, 1}), {}, 0, 5, {5, 8, 0}));
        lift_ = world.spawn(Transform::at({-2, 0, 0}), Collider::box({3, 0.4F, 3}), Body{Motion::kinematic});
        hero_ = world.spawn(Transform::at({-2, 1, 0}), Character{});
        world.spawn(Parent{hero_}, Collider{.shape = Shape::sphere(2), .sensor = true});
        world.spawn(Camera{}, Transform::at({-25, 5, 0}));
        world.add_to_state_hash([this](const World&, Hasher& hasher) { hasher.add(history_.digest()); });
        world.add_to_snapshots([this] { return remember(history_, input_); });
        each_tick = [this] { play(); };
    }

    std::uint64_t final_hash() {
        time.set_speed(conditions_.speed);
        time.last_tick = promised_ticks;
        while (time.tick < promised_ticks) {
            const double stretch = conditions_.jitter ? std::uniform_real_distribution(0.1, 2.5)(random_) : 1;
            if (conditions_.noise) make_noise();
            if (conditions_.rewinds && random_() % 20 == 0) make_detour(*this, static_cast<int>(random_() % 12));
            frame(from_seconds(stretch / conditions_.frames_a_second));
            world.maintain();
        }
        EXPECT_THAT(log, testing::IsEmpty());
        return world.state_hash();
    }

private:
    void play() {
        const std::uint64_t tick = time.tick;
        if (tick == 90) input_.apply(InputEvent::press(Key::d));
        if (tick == 450) input_.apply(InputEvent::release(Key::d));
        if (tick == conditions_.jump) input_.apply(InputEvent::press(Key::space));
        input_.begin_tick();
        Character& hero = world.get<Character>(hero_);
        hero.walk.x = input_.down(Key::d) ? 2 : 0;
        if (input_.pressed(Key::space)) hero.jump = 5;
        input_.end_tick();

        world.get<Transform>(lift_).position.y += tick / 60 % 2 == 0 ? 0.01F : -0.01F;
        for (const Contact& contact : physics().contacts()) {
            history_.add(std::array{contact.first, contact.second});
            history_.add(std::array{contact.point, contact.normal * contact.speed});
            if (contact.speed > 9 && contact.second > hero_ && world.has<Body>(contact.second))
                world.commands().despawn(contact.second);
        }
        if (tick % 40 == 0) {
            world.commands().spawn(Transform::at({5, 3, -9}), Collider::sphere(0.4F),
                                   Body{.mass = 6, .velocity = {1, 1, 14}, .continuous = true});
        }
        // Along the seam between two stacks, where hits tie.
        if (const std::optional<Hit> hit = physics().cast_ray({4.5F, 1, 9}, {0, 0, -1})) history_.add(hit->entity);
        physics().overlap(Shape::sphere(2), position(hero_), [&](Entity entity) { history_.add(entity); });
    }

    void make_noise() {
        quality.pin(entries::debris, static_cast<int>(random_() % 3));
        (void)physics().cast_ray({0, 9, 0}, {1, -1, 0});
        const Transform at = Transform::at({random_() % 9, 6, 0});
        if (random_() % 2 == 0)
            cosmetic_.push_back(world.spawn(at, Debris{Shape::sphere(0.2F), {0, -5, 0}, Vec3{0}, 1}));
        if (random_() % 2 == 0) cosmetic_.push_back(world.spawn(at, Parent{hero_}));
        if (!cosmetic_.empty()) world.despawn(cosmetic_[random_() % cosmetic_.size()]);
    }

    Conditions conditions_;
    Input input_;
    Entity hero_, lift_;
    Hasher history_;
    std::mt19937 random_{11};
    std::vector<Entity> cosmetic_;
};

TEST(ThePromise, PhysicsIsTheSameAtAnyFrameRateSpeedLevelAndThreadCount) {
    // It stays alive throughout, as a second engine in the process.
    Playground reference({});
    const std::uint64_t hash = reference.final_hash();
    const Conditions others[] = {
        {.frames_a_second = 24, .threads = 2},
        {.frames_a_second = 240, .noise = true},
        {.speed = 4, .jitter = true, .noise = true},
        {.frames_a_second = 24, .speed = 0.1, .threads = 3, .jitter = true},
        {.threads = 2, .jitter = true, .noise = true},
        {.jitter = true, .noise = true, .rewinds = true},
    };
    for (const Conditions& conditions : others)
        EXPECT_EQ(Playground(conditions).final_hash(), hash) << &conditions - others;
    EXPECT_NE(Playground({.jump = 201}).final_hash(), hash);
}

/// What frames do besides, none of which may show in the simulation.
struct Meddling {
    bool debris = false, taking_all_as_writable = false, rewinding = false;
};

/// Every kind of edit, at random, to a crowd that is large enough for threads.
std::uint64_t hash_after_random_edits(unsigned seed, unsigned threads, Duration frame_gap, Meddling meddling = {}) {
    PhysicsWorld game(threads);
    World& world = game.world;
    std::mt19937 random(seed);
    const auto some = [&] { return std::uniform_real_distribution(-1.0F, 1.0F)(random); };
    const Shape shapes[] = {Shape::box({1, 1, 1}), Shape::sphere(0.5F), Shape::capsule(0.3F, 1.5F),
                            Shape::mesh({{0, 1, 0}, {-1, 0, 1}, {1, 0, 1}, {0, 0, -1}}, {0, 1, 2, 0, 2, 3, 0, 3, 1}),
                            Shape::compound({Shape::sphere(0.4F).at({0, 1, 0}), Shape::box({2, 0.3F, 0.3F})})};
    std::vector<Entity> all(90);
    const auto edit = [&] {
        Entity& one = all[random() % all.size()];
        const Entity other = all[random() % all.size()];
        const Vec3 at{6 * some(), 2 + some(), 6 * some()};
        const auto choice = random() % 16;
        if (!world.alive(one)) {
            one = choice == 0 ? world.spawn(Transform::at(at), Character{.walk = -at / 3.0F})
                              : world.spawn(Transform::at(at), Body{}, Collider{shapes[choice % 5]});
            return;
        }
        const bool pair = world.alive(other) && other != one;
        switch (choice) {
            case 0: return world.despawn(one);
            case 1: return teleport(world, one, Transform::at(at));
            case 2: world.get<Transform>(one).position.x += 0.1F; return;
            case 3: return world.add(one, Body{.motion = static_cast<Motion>(random() % 3)});
            case 4: return world.add(one, Collider{.shape = shapes[random() % 5], .sensor = at.y > 2.6F});
            case 5: return world.remove<Body>(one);
            case 6: return world.remove<Character>(one);
            case 7: return world.add(one, Joint::distance(one, pair ? other : Entity{}, 0, 15));
            case 8:
                return at.y > 2.5F ? world.add(one, Joint::hinge(one, pair ? other : Entity{}, {0, 0, 0}, at)) : void();
            case 9: return world.remove<Joint>(one);
            case 10:
                return pair && other < one && at.y > 2.5F ? world.add(one, Parent{other}) : world.remove<Parent>(one);
            case 11:
                return game.physics().overlap(shapes[1], at,
                                              [&](Entity found) { game.physics().add_impulse(found, at); });
            case 12: return world.commands().despawn(one);
            default: return game.physics().add_impulse(one, {some(), 3, some()});
        }
    };
    game.each_tick = [&] {
        for (int i = 0; i < 6; ++i) edit();
    };
    world.add_to_snapshots([&] { return remember(random, all); });
    game.time.last_tick = 150;
    while (game.time.tick < 150) {
        if (meddling.debris) world.spawn(Transform::at({game.time.frame % 7, 3, 0}), Debris{.lifetime_seconds = 1});
        if (meddling.debris) game.quality.pin(entries::debris, static_cast<int>(game.time.frame % 3));
        game.physics().debug_draw = meddling.debris;
        game.frame(frame_gap);
        if (meddling.taking_all_as_writable) world.each([](Transform&, Collider*, Body*, Character*, Joint*) {});
        if (meddling.rewinding) make_detour(game, 2);
    }
    return world.state_hash();
}

TEST(ThePromise, HoldsUnderRandomEdits) {
    using std::chrono::milliseconds;
    for (unsigned seed = 0; seed < 4; ++seed) {
        EXPECT_EQ(hash_after_random_edits(seed, 1, milliseconds(50)),
                  hash_after_random_edits(seed, 2, milliseconds(11), {.debris = true}))
            << seed;
    }
}

TEST(ThePromise, HoldsWhenFramesTakeEveryComponentAsWritable) {
    const std::chrono::milliseconds gap(16);
    for (unsigned seed = 5; seed < 9; ++seed) {
        EXPECT_EQ(hash_after_random_edits(seed, 1, gap),
                  hash_after_random_edits(seed, 1, gap, {.taking_all_as_writable = true}))
            << seed;
    }
}

TEST(ThePromise, HoldsWhenASnapshotIsRestoredAfterEveryFrame) {
    const std::chrono::milliseconds gap(30);
    for (unsigned seed = 0; seed < 3; ++seed) {
        EXPECT_EQ(hash_after_random_edits(seed, 1, gap),
                  hash_after_random_edits(seed, 1, gap, {.debris = seed == 0, .rewinding = true}))
            << seed;
    }
}

}  // namespace
}  // namespace tactus::tests
