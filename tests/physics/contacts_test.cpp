#include <random>
#include <set>

#include "physics_world.hpp"

namespace tactus::tests {
namespace {

struct Contacts : testing::Test, PhysicsWorld {
    /// The unread ones as "+" for a begin and "-" for an end.
    std::string signs() {
        std::string read;
        reader.each([&](const Contact& contact) {
            read += contact.began ? '+' : '-';
            last = contact;
        });
        return read;
    }
    EventReader<Contact> reader = world.reader<Contact>();
    Contact last;
};

TEST_F(Contacts, BeginOnceAndOutlastSleepAndRebuilding) {
    const Shape legs = Shape::compound({Shape::sphere(0.5F).at({-1, 0, 0}), Shape::box({1, 1, 1}).at({1, 0, 0})});
    const Entity crate = world.spawn(Transform::at({4, 1.5F, 0}), Body{}, Collider{legs});
    run(120);
    ASSERT_TRUE(body(crate).asleep);
    EXPECT_EQ(signs(), "+");
    EXPECT_EQ(last.other(crate), floor);
    EXPECT_NEAR(last.speed, std::sqrt(2 * 9.81), 0.3);
    EXPECT_NEAR(last.point.y, 0, 0.1);
    EXPECT_THAT(last.normal, is_near({0, last.first == floor ? 1 : -1, 0}));

    world.get<Body>(crate).asleep = false;
    run(5);
    world.get<Body>(crate).mass = 9;
    run(60);
    EXPECT_EQ(signs(), "");
    world.get<Transform>(crate).position.y = 50;
    run(3);
    EXPECT_EQ(signs(), "-");
}

TEST_F(Contacts, ASensorSeesBodiesAndCharactersAndStopsNothing) {
    const Entity sleeper = box({0, 0.5F, 0});
    run(60);
    signs();
    const Entity zone =
        world.spawn(Transform::at({0, 1.5F, 0}), Collider{.shape = Shape::box({4, 2, 4}), .sensor = true});
    run(60);
    EXPECT_EQ(signs(), "+");
    EXPECT_TRUE(last.sensor && last.other(zone) == sleeper);
    world.despawn(sleeper);
    const Entity walker = world.spawn(Transform::at({-5, 0, 0}), Character{.walk = {5, 0, 0}});
    run(1);
    EXPECT_EQ(signs(), "--+");
    run(119);
    EXPECT_EQ(signs(), "+-");
    EXPECT_EQ(last.other(zone), walker);
    EXPECT_NEAR(position(walker).x, 5, 0.1);
}

TEST_F(Contacts, ReadersAtAnyRateGetEachOnceAndEveryBeginHasOneEnd) {
    std::mt19937 random(3);
    const auto spread = [&] { return std::uniform_real_distribution(-2.0F, 2.0F)(random); };
    std::vector<Entity> alive;
    std::size_t seen_by_ticks = 0, seen_rarely = 0;
    each_tick = [&] {
        seen_by_ticks += physics().contacts().size();
        if (time.tick >= 400) return;
        const Vec3 at{spread(), 3 + spread(), spread()};
        const std::size_t chosen = alive.empty() ? 0 : random() % alive.size();
        switch (alive.size() < 12 ? random() % 2 : 2 + random() % 8) {
            case 0: return alive.push_back(box(at));
            case 1: return alive.push_back(world.spawn(Transform::at(at), Character{.walk = {at.z, 0, at.x}}));
            case 2:
                world.despawn(alive[chosen]);
                alive.erase(alive.begin() + static_cast<int>(chosen));
                return;
            case 3: return teleport(world, alive[chosen], Transform::at(at));
            case 4: world.get<Transform>(alive[chosen]).scale = Vec3{at.y / 3}; return;
            case 5: world.spawn(Joint::distance(alive[chosen], alive[(chosen + 1) % alive.size()], 0, 5)); return;
            default: return;
        }
    };
    std::set<std::pair<Entity, Entity>> touching;
    const auto read = [&] {
        reader.each([&](const Contact& contact) {
            ++seen_rarely;
            const std::pair<Entity, Entity> pair = std::minmax(contact.first, contact.second);
            EXPECT_TRUE(contact.began ? touching.insert(pair).second : touching.erase(pair) == 1);
        });
    };
    while (time.tick < 400) {
        frame(std::chrono::milliseconds(1 + random() % 80));
        if (time.frame % 7 == 0) read();
    }
    for (const Entity entity : alive) world.despawn(entity);
    run(3);
    read();
    EXPECT_GT(seen_rarely, 100U);
    EXPECT_EQ(seen_rarely, seen_by_ticks);
    EXPECT_THAT(touching, testing::IsEmpty());
}

}  // namespace
}  // namespace tactus::tests
