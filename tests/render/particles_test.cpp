#include <tactus/animation/particles.hpp>
#include <tactus/ecs/snapshot.hpp>
#include <tactus/gpu/device.hpp>

#include "animated_stage.hpp"

namespace tactus::tests {
namespace {

/// A metre is 8 pixels, and a frame takes 16 ms.
struct DrawnParticles : AnimatedStage, testing::Test {
    DrawnParticles() { world.get<Camera>(camera) = {.projection = Camera::Projection::orthographic, .height = 8}; }

    /// It stays where it is, and as it is.
    static ParticleStyle still(Vec3 colour, float glow) {
        return {.lifetime_seconds = 100,
                .velocity = Vec3(0),
                .scatter = 0,
                .size = 2,
                .colour = {colour, 1},
                .end_colour = {colour, 1},
                .glow = glow,
                .variety = 0};
    }
    Shot after(double seconds) {
        clock.advance(from_seconds(seconds - 0.016));
        return shoot();
    }

    Particles& particles = world.resource<Particles>();
};

TEST_F(DrawnParticles, APaneDimsThoseBehindItAndNoOthers) {
    const Entity pane = world.spawn(Model{assets.add("pane", card({0, 0, 0, 1}))}, Material{.opacity = 0.75F},
                                    Transform{.position = {0, 2, 0}, .scale = {8, 4, 1}});
    for (const Vec3 place : {Vec3(-2, 2, -2), Vec3(2, 2, 2), Vec3(-2, -2, -2)})
        particles.burst(place, 1, still({0.8F, 0, 0}, 1));
    const Shot shot = shoot();
    EXPECT_THAT(shot.at_metres(-2, 2), is_colour(encoded({0.2F, 0, 0}), 2));
    EXPECT_THAT(shot.at_metres(2, 2), is_colour(encoded({0.8F, 0, 0}), 2));
    EXPECT_THAT(shot.at_metres(-2, -2), is_colour(encoded({0.8F, 0, 0}), 2));
    world.despawn(pane);
    EXPECT_THAT(shoot().at_metres(-2, 2), is_colour(encoded({0.8F, 0, 0}), 2));
}

TEST_F(DrawnParticles, GlowAddsSmokeHidesAndWallsHideBoth) {
    assets.add("wall", card({0, 0, 0.5F, 1}));
    world.spawn(Model{"wall"}, Transform{.position = {0, 0, -2}, .scale = Vec3{20}});
    particles.burst({-3, 0, 0}, 1, still({0.5F, 0, 0}, 1));
    particles.burst({3, 0, 0}, 1, still({0.5F, 0, 0}, 0));
    particles.burst({0, 0, -3}, 1, still({0.5F, 0, 0}, 1));
    ParticleStyle near_wall = still({0.5F, 0, 0}, 1);
    particles.burst({0, 3, -1.5F}, 1, near_wall);
    near_wall.softness = 0;
    particles.burst({0, -3, -1.5F}, 1, near_wall);
    const Shot shot = shoot();
    EXPECT_THAT(shot.at_metres(-3, 0), is_colour(encoded({0.5F, 0, 0.5F}), 2));
    EXPECT_THAT(shot.at_metres(3, 0), is_colour(black, 2));
    EXPECT_THAT(shot.centre(), is_colour(encoded({0, 0, 0.5F}), 2));
    EXPECT_THAT(shot.at_metres(0, 3), is_colour(encoded({0.25F, 0, 0.5F}), 2));
    EXPECT_THAT(shot.at_metres(0, -3), is_colour(encoded({0.5F, 0, 0.5F}), 2));
}

TEST_F(DrawnParticles, FlyTheSamePathAtAnyFrameRateAsTheyGrowAndFade) {
    time.longest_frame = std::chrono::seconds(10);
    ParticleStyle style = still({1, 0, 0}, 1);
    style.lifetime_seconds = 2;
    style.velocity = {4, 0, 0};
    style.acceleration = {0, -8, 0};
    style.drag = 2;
    style.size = 0;
    style.end_colour.a = 0;
    const float slowed = 1 - std::exp(-2.0F);
    for (const int steps : {1, 10}) {
        particles.burst({0, 2, 0}, 1, style);
        Shot shot = shoot();
        for (int step = 0; step < steps; ++step) shot = after(1.0 / steps);
        EXPECT_THAT(shot.at_metres(2 * slowed, 2 * slowed - 2), is_colour(encoded({0.5F, 0, 0}), 2));
        EXPECT_GT(shot.at_metres(2 * slowed + 0.3F, 2 * slowed - 2).r, 20);
        EXPECT_EQ(shot.at_metres(2 * slowed + 0.65F, 2 * slowed - 2), black);
        EXPECT_EQ(after(1.01).at_metres(2 * slowed, 2 * slowed - 2), black);
    }
}

TEST_F(DrawnParticles, WhiteSmokeIsLitByALampOnAnySideAtEveryLevelAndNotThroughAWall) {
    particles.burst({0, 0, 0}, 1, still(Vec3(1), 0));
    const Entity lamp = world.spawn(PointLight{.colour = {1, 0, 0}, .intensity = 12, .range = 30, .shadows = true});
    // A sheet of paper that faced it would show 12 / 3² / π.
    for (const Vec3 place : {Vec3{3, 0, 0.5F}, {0, -3, 0.5F}, {0, 0, 3.5F}, {1.73F, 1.73F, 2.23F}}) {
        world.get<Transform>(lamp).position = place;
        EXPECT_THAT(shoot().centre(), is_colour(encoded({0.6F * 0.424F, 0, 0}), 14));
    }
    world.get<Transform>(lamp).position = {3, 0, 0.5F};
    const Shot shot = shoot();
    EXPECT_GT(shot.at_metres(0.3F, 0).r, shot.at_metres(-0.4F, 0).r + 10);
    quality.pin(entries::render, 0);
    EXPECT_THAT(shoot().centre(), is_colour(shot.centre(), 14));
    world.spawn(Model{shapes::cube}, Transform{.position = {2, 0, 0}, .scale = {0.2F, 4, 4}});
    draw();
    EXPECT_THAT(shoot().centre(), is_colour(black, 2));
}

TEST_F(DrawnParticles, ThousandsAreSortedForEachView) {
    world.resource<Sky>() = Sky::plain(Vec3(1));
    Camera half = world.get<Camera>(camera);
    half.area.width = 0.5F;
    world.add(camera, half);
    half.area.left = 0.5F;
    world.spawn(half, Transform::looking_at({0, 0, -5}, {0, 0, 0}));
    ParticleStyle cloud = still({0, 0, 1}, 0);
    cloud.radius = 1;
    cloud.size = 0.5F;
    particles.burst({0, 0, 1.02F}, 1, still({1, 0, 0}, 0));
    particles.burst({0, 0, 0}, 1500, cloud);
    particles.burst({0, 0, -1.02F}, 1, still({0, 1, 0}, 0));
    particles.burst({0, 0, 0}, 1500, cloud);
    const Shot shot = shoot();
    EXPECT_THAT(shot.at(0.25F, 0.5F), is_colour(red, 6));
    EXPECT_THAT(shot.at(0.75F, 0.5F), is_colour(green, 6));
    EXPECT_LE(shoot().largest_difference(shot), 1);
}

TEST_F(DrawnParticles, AFlipBookFadesFromFrameToFrameOverALife) {
    time.longest_frame = std::chrono::seconds(10);
    assets.add("book", ImageData{2, 2, {255, 255, 255, 255, 255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255}});
    ParticleStyle style = still(Vec3(1), 1);
    style.lifetime_seconds = 4;
    style.image = "book";
    style.flip_book = {.columns = 2, .rows = 2, .first = 1};
    particles.burst({0, 0, 0}, 1, style);
    EXPECT_THAT(shoot().at_metres(0.9F, 0.9F), is_colour(red, 2));
    EXPECT_THAT(after(2).centre(), is_colour(green, 2));
    EXPECT_THAT(after(1).centre(), is_colour(encoded({0, 0.5F, 0.5F}), 2));
}

TEST_F(DrawnParticles, EachOfManyImagesShowsUprightAndKeepsItsShape) {
    ParticleStyle style = still(Vec3(1), 1);
    style.size = 1;
    style.pixel_art = true;
    const auto place = [](int index) { return Vec3(Vec2(index % 6 - 3, index / 6 * 2 - 2) + Vec2(0.5F, 0), 0); };
    for (int index = 0; index < 18; ++index) {
        const auto code = static_cast<std::uint8_t>(60 + 10 * index);
        style.image = std::to_string(index);
        assets.add(style.image, ImageData{1, 2, {code, 0, 0, 255, 0, 0, 255, 255}});
        particles.burst(place(index), 1, style);
    }
    const Shot shot = shoot();
    for (int index = 0; index < 18; ++index) {
        const Vec3 middle = place(index);
        EXPECT_THAT(shot.at_metres(middle.x, middle.y + 0.25F), is_colour(Vec3(60 + 10 * index, 0, 0), 1));
        EXPECT_THAT(shot.at_metres(middle.x, middle.y - 0.25F), is_colour(blue, 1));
        EXPECT_EQ(shot.at_metres(middle.x + 0.4F, middle.y), black);
    }
}

TEST_F(DrawnParticles, ATrailFollowsTheCurveThatWasFlownAndFades) {
    time.longest_frame = std::chrono::seconds(10);
    ParticleStyle style = still({1, 0, 0}, 1);
    style.velocity = {6, 8, 0};
    style.acceleration = {0, -16, 0};
    style.size = 0.6F;
    style.trail_seconds = 0.8F;
    particles.burst({-3, 0, 0}, 1, style);
    draw();
    const Shot shot = after(1);
    EXPECT_GT(shot.at_metres(3, 0).r, 240);
    EXPECT_THAT(shot.at_metres(0, 2), is_colour(encoded({0.375F, 0, 0}), 12));
    EXPECT_EQ(shot.at_metres(0, 1), black);
    EXPECT_EQ(shot.at_metres(-3, 0), black);
}

TEST_F(DrawnParticles, ComeBackAfterARestoreAndOnANewDevice) {
    particles.burst({-2, 0, 0}, 1, still({1, 0, 0}, 1));
    draw();
    particles.burst({2, 0, 0}, 1, still({0, 1, 0}, 1));
    const Shot both = shoot();
    EXPECT_THAT(both.at_metres(2, 0), is_colour(green, 1));
    const Snapshot snapshot = Snapshot::take(world).value();
    time.longest_frame = std::chrono::seconds(200);
    EXPECT_EQ(after(101).at_metres(2, 0), black);
    for (const float x : {-2.0F, 2.0F}) particles.burst({x, 0, 0}, 1, still({0, 0, 1}, 1));
    draw();
    snapshot.restore(world);
    EXPECT_LE(shoot().largest_difference(both), 1);
    gpu.lose_device();
    for (int frame = 0; frame < 3; ++frame) draw();
    EXPECT_LE(shoot().largest_difference(both), 1);
    log.clear();
}

TEST_F(DrawnParticles, NothingIsMadeBeforeTheFirstAndAFrameUploadsNoParticle) {
    draw();
    const std::size_t pipelines = gpu.device().totals().pipelines;
    ParticleStyle dust = still(Vec3(1), 1);
    particles.burst({0, 0, 50}, 100'000, dust);
    draw();
    EXPECT_GT(gpu.device().totals().pipelines, pipelines);
    const std::uint64_t uploaded = gpu.device().totals().uploaded_bytes;
    draw();
    EXPECT_EQ(particles.alive(), 100'000);
    EXPECT_LT(gpu.device().totals().uploaded_bytes - uploaded, 20'000);
}

}  // namespace
}  // namespace tactus::tests
