#include <numbers>

#include "studio.hpp"

namespace tactus::tests {
namespace {

struct Space : testing::Test, Studio {
    Space() { assets.add("tone", tone(1000)); }

    void listen_to(Vec3 position) {
        world.get<Transform>(source).position = position;
        listen();
    }
    void move(Entity entity, Vec3 velocity) {
        schedule.add("move",
                     [=](World& all) { all.get<Transform>(entity).position += velocity * all.resource<Time>().delta; });
    }

    Entity camera = world.spawn(Camera{});
    Entity source = world.spawn(Sound{.path = "tone", .loop = true}, Transform{});
};

TEST_F(Space, ASoundComesFromItsSideOfTheCamera) {
    listen_to({3, 0, 0});
    EXPECT_GT(loudness(right), 10 * loudness(left));
    listen_to({-3, 0, 0});
    EXPECT_GT(loudness(left), 10 * loudness(right));
    listen_to({0, 0, -3});
    EXPECT_GT(loudness(left), 0.1);
    EXPECT_NEAR(loudness(left), loudness(right), 1e-4);
    world.get<Transform>(camera).rotate_y(std::numbers::pi_v<float> / 2);
    listen();
    EXPECT_GT(loudness(right), 10 * loudness(left));
}

TEST_F(Space, AStereoFileIsPlacedToo) {
    assets.add("tone", noise(rate, 2));
    listen_to({3, 0, 0});
    EXPECT_GT(loudness(right), 10 * loudness(left));
}

TEST_F(Space, AListenerTakesOverFromTheCamera) {
    const Entity ears = world.spawn(Listener{}, Transform{.position = {6, 0, 0}, .scale = Vec3(50)});
    listen_to({3, 0, 0});
    const double heard = loudness(left);
    EXPECT_GT(heard, 10 * loudness(right));
    world.despawn(ears);
    listen();
    EXPECT_NEAR(loudness(right), heard, 1e-3);
}

TEST_F(Space, OnASplitScreenASoundPlaysOnceAsTheNearerPlayerHearsIt) {
    listen_to({3, 0, 0});
    const double alone = loudness(right);
    world.resource<Viewport>() = {200, 100};
    world.get<Camera>(camera).area.width = 0.5F;
    const Entity other = world.spawn(Camera{.area = {0.5F, 0, 0.5F, 1}}, Transform::at({500, 0, 0}));
    world.spawn(Camera{.area = {0, 0, 0.2F, 0.2F}}, Transform::at({4, 0, 0}));
    listen();
    EXPECT_NEAR(loudness(right), alone, 1e-3) << "the minimap does not listen";
    listen_to({497, 0, 0});
    EXPECT_NEAR(loudness(left), alone, 1e-3);

    world.get<Transform>(other).position.x = 6;
    listen_to({3, 0, 0});
    EXPECT_NEAR(loudness(left) / loudness(right), 1, 0.05);
}

TEST_F(Space, VolumeFallsWithDistanceAndEndsAtTheRange) {
    const auto heard_at = [&](float distance) {
        listen_to({0, 0, -distance});
        return loudness(left);
    };
    const double full = heard_at(5);
    EXPECT_NEAR(heard_at(2) / full, 1, 0.01);
    EXPECT_NEAR(heard_at(10) / full, 0.5, 0.005);
    EXPECT_NEAR(heard_at(50) / full, 0.1, 0.001);
    EXPECT_NEAR(heard_at(99) / full, 0, 0.003);
    EXPECT_EQ(heard_at(101), 0);
    EXPECT_FALSE(sound_state(world, source).value().real);
}

TEST_F(Space, AnApproachingSourceIsHigher) {
    move(source, {0, 0, 34.3F});
    listen_to({0, 0, -40});
    EXPECT_NEAR(frequency(left), 1000 / 0.9, 0.5);
    world.get<Sound>(source).doppler = 0;
    listen();
    EXPECT_NEAR(frequency(left), 1000, 0.5);
}

TEST_F(Space, ARecedingListenerHearsLower) {
    move(camera, {0, 0, 34.3F});
    listen_to({0, 0, -5});
    EXPECT_NEAR(frequency(left), 900, 0.5);
}

TEST_F(Space, ATeleportIsNotHeardAsSpeed) {
    listen_to({0, 0, -5});
    world.get<Transform>(source).position.z = -3;
    run(2);
    world.get<Transform>(camera).position.z = -1;
    run(4);
    EXPECT_NEAR(frequency(left), 1000, 0.1);
}

TEST_F(Space, HrtfDelaysTheFarEarButOnlyOnHeadphonesAtTheTopLevel) {
    assets.add("tone", noise(rate));
    const auto delay_of_left_ear = [&](int level, std::optional<bool> headphones) {
        set_level(level);
        audio().headphones = headphones;
        listen_to({1, 0, -3});
        return lag(right, left);
    };
    EXPECT_EQ(delay_of_left_ear(hrtf, std::nullopt), 0);
    EXPECT_EQ(delay_of_left_ear(many, true), 0);
    // Sound takes about 0.16 ms longer to reach the far ear from 18 degrees off centre.
    EXPECT_NEAR(delay_of_left_ear(hrtf, true), 8, 3);
    EXPECT_GT(loudness(right), loudness(left));
}

TEST_F(Space, HrtfLeavesMusicAlone) {
    world.despawn(source);
    set_level(hrtf);
    audio().headphones = true;
    const auto music = assets.add("music", noise(6 * block));
    world.spawn(Sound{"music"});
    run(6);
    EXPECT_LT(largest_difference(left, music->samples), 1e-6);
}

}  // namespace
}  // namespace tactus::tests
