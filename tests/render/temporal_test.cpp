#include <tactus/animation/animator.hpp>
#include <tactus/frame/random.hpp>
#include <tactus/gpu/device.hpp>
#include <tactus/gpu/encoders.hpp>
#include <tactus/render/scene_targets.hpp>
#include <tactus/render/world_sprite.hpp>

#include "animated_stage.hpp"
#include "animation/figures.hpp"

namespace tactus::tests {
namespace {

struct Moved {
    int value = 0;
};

/// A metre is 8 pixels.
struct Temporal : AnimatedStage, testing::Test {
    Temporal() {
        world.resource<RenderSettings>().anti_aliasing = RenderSettings::AntiAliasing::temporal;
        world.get<Camera>(camera) = {.projection = Camera::Projection::orthographic, .height = 8};
    }

    /// From now on, red and green show 128 plus four times the pixels that a surface has moved right and down.
    void show_motion() {
        gpu.shaders().define("motion", R"(
            @group(0) @binding(0) var motion: texture_2d<f32>;
            @vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
                return vec4f(f32(i / 2) * 4 - 1, f32(i % 2) * 4 - 1, 0, 1);
            }
            @fragment fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
                return vec4f((128 - textureLoad(motion, vec2i(pixel.xy), 0).xy * 64 * 4) / 255, 0, 1);
            })");
        const gpu::Pipeline* show = &gpu.device().pipeline(
            {.shaders = {"motion"}, .groups = {{gpu::Slot::texture}}, .colour = gpu.device().screen_format()});
        schedule.insert_after(entries::post, "motion", [this, show] {
            const gpu::Target motion = schedule.bus().get<SceneTargets>().motion;
            schedule.deck()
                .write<FrameGraph>()
                .render("show")
                .reads(motion)
                .colour(gpu::Target::screen)
                .record([=](gpu::RenderEncoder& pass) {
                    pass.set_pipeline(*show);
                    pass.bind(0, {motion});
                    pass.draw(3);
                });
        });
    }
    static Vec3 motion_at(const Shot& shot, Vec3 place) { return shot.at_metres(place.x, place.y); }
    static Vec3 coded(Vec3 step) { return {128 + 32 * step.x, 128 - 32 * step.y, 0}; }

    const Model white{assets.add("card", card())};
};

TEST_F(Temporal, ASpriteHasItsOwnMotionAndTheCameras) {
    assets.add("white", ImageData{1, 1, {255, 255, 255, 255}});
    const Entity sprite = world.spawn(WorldSprite{.image = "white", .height = 4});
    show_motion();
    draw();
    world.get<Transform>(sprite).position.x = 0.5F;
    world.get<Transform>(camera).position.y = 0.25F;
    EXPECT_THAT(shoot().centre(), is_colour(Vec3(144, 136, 0), 1));
}

TEST_F(Temporal, MotionFollowsEachEntityThroughMovesBetweenRowsAndPages) {
    show_motion();
    Random random;
    std::array<Entity, 64> cells{};
    const auto home = [](std::size_t cell) { return Vec3(cell % 8, cell / 8, 0) - Vec3(3.5F, 3.5F, 0); };
    for (int round = 0; round < 16; ++round) {
        std::array<Vec3, 64> steps{};
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            Entity& entity = cells[cell];
            if (entity && random.between(0, 8) < 1) world.despawn(std::exchange(entity, {}));
            const Vec3 place = home(cell) + Vec3(random.between(-0.1F, 0.1F), random.between(-0.1F, 0.1F), 0);
            if (!entity) {
                entity = world.spawn(white, Transform{.position = place, .scale = Vec3(0.7F)});
                continue;
            }
            if (round % 2 == 0 && random.between(0, 4) < 1)
                world.has<Moved>(entity) ? world.remove<Moved>(entity) : world.add(entity, Moved{});
            // All, which are copied as they lie, or a few, which are scattered.
            if (round % 3 == 0 || random.between(0, 5) < 1)
                steps[cell] = place - std::exchange(world.get<Transform>(entity).position, place);
        }
        world.maintain();
        const Shot shot = shoot();
        for (std::size_t cell = 0; cell < cells.size(); ++cell)
            ASSERT_THAT(motion_at(shot, home(cell)), is_colour(coded(steps[cell]), 1)) << round << " " << cell;
    }
}

TEST_F(Temporal, MotionIncludesTheCameraSkinsAndNodes) {
    show_motion();
    ModelData skinned = strip(), rigid = card();
    rigid.meshes.push_back({.primitives = {0}});
    rigid.nodes.push_back({.mesh = 0});
    // A frame is 16 ms.
    add_channel(skinned, "Slide", root_node, Property::translation, {0, 1}, {0, 0, 0, 0.25F / 0.016F, 0, 0});
    add_channel(rigid, "Slide", 0, Property::translation, {0, 1}, {0, 0, 0, 0, -0.125F / 0.016F, 0});
    world.spawn(Model{assets.add("skinned", skinned)}, Animator{"Slide"}, Transform::at({-2, 0, 0}));
    world.spawn(Model{assets.add("rigid", rigid)}, Animator{"Slide"},
                Transform{.position = {2, 0, 0}, .scale = Vec3(2)});
    for (int frame = 0; frame < 3; ++frame) draw();
    world.get<Transform>(camera).position.y += 0.125F;
    const Shot shot = shoot();
    EXPECT_THAT(motion_at(shot, {2, -1, 0}), is_colour(coded({0, -0.375F, 0}), 1));
    int matching = 0;
    for (int eighths = -24; eighths < 4; ++eighths) {
        const Vec3 motion = motion_at(shot, Vec3(eighths, 4, 0) / 8.0F);
        matching += glm::distance(motion, coded({0.25F, -0.125F, 0})) < 1.5F ? 1 : 0;
    }
    EXPECT_GE(matching, 2);
    EXPECT_GT(world.resource<RenderStats>().vertices_skinned, 0);

    time.set_speed(0);
    draw();
    EXPECT_THAT(motion_at(shoot(), {2, -1, 0}), is_colour(coded(Vec3(0)), 1));
}

TEST_F(Temporal, HalfTheResolutionComesNearerToTheTruthThanAllOfItWithoutAHistory) {
    for (int index = 0; index < 6; ++index) {
        const auto turn = glm::angleAxis(0.2F + 0.5F * static_cast<float>(index), Vec3(0, 0, 1));
        world.spawn(white, Transform{.rotation = turn, .scale = {7, 0.5F, 1}});
    }
    quality.pin(entries::render, 6);
    for (int frame = 0; frame < 48; ++frame) draw();
    const Shot gathered = shoot();
    world.resource<RenderSettings>().anti_aliasing = RenderSettings::AntiAliasing::edges;
    quality.pin(entries::render, 14);
    const Shot plain = shoot();
    size = {512, 512};
    const Shot truth = shoot().reduced(8);
    EXPECT_LT(gathered.mean_difference(truth), plain.mean_difference(truth));
}

TEST_F(Temporal, NothingTrailsBehindASolidOrABlendedMoverOrStaysAfterACut) {
    world.spawn(white, Transform{.position = {0, 0, -1}, .scale = Vec3(40)}, Material{{0, 0, 0.2F}});
    const Entity solid = world.spawn(white, Transform::at({-3, 2, 0}));
    const Entity blended = world.spawn(white, Transform::at({-3, -2, 0}), Material{.opacity = 0.9F});
    for (const int level : {14, 6}) {
        quality.pin(entries::render, level);
        for (int frame = 0; frame <= 16; ++frame) {
            for (const Entity mover : {solid, blended})
                world.get<Transform>(mover).position.x = -3 + 0.25F * static_cast<float>(frame);
            draw();
        }
        // Their back edges are at 36 pixels.
        const Shot shot = {gpu.screenshot().value()};
        for (const float x : pixel_centres(33)) {
            for (const float down : {0.25F, 0.75F}) ASSERT_LT(shot.at(x / 64, down).r, 4) << level << " " << x;
        }
        EXPECT_GT(shot.at(40.0F / 64, 0.25F).r, 250);
    }
    world.get<Transform>(camera).position.x = 12;
    const Shot cut = shoot();
    for (std::size_t red = 0; red < cut.rgba.size(); red += 4) ASSERT_LT(cut.rgba[red], 2);
}

}  // namespace
}  // namespace tactus::tests
