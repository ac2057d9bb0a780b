#include <tactus/frame/random.hpp>

#include "stage.hpp"

namespace tactus::tests {
namespace {

struct Occlusion : Stage, testing::Test {
    const RenderStats& stats = world.resource<RenderStats>();
    bool& culling = world.resource<RenderSettings>().occlusion_culling;
};

TEST_F(Occlusion, AWallHidesWhatIsBehindItFromTheFirstFrameUntilTheFrameThatItGoes) {
    const Entity wall = world.spawn(Model{shapes::cube}, Transform{.scale = {20, 20, 1}});
    for (int index = 0; index < 100; ++index) {
        world.spawn(Model{shapes::cube},
                    Transform{.position = {index % 10 - 5, index / 10 - 5, -20}, .scale = Vec3(0.8F)},
                    Material{.emission = Vec3(1)});
    }
    world.spawn(PointLight{.range = 3}, Transform::at({0, 0, -18}));
    world.spawn(PointLight{.range = 3}, Transform::at({0, 0, 2}));
    for (int frame = 0; frame < 2; ++frame) {
        shoot();
        EXPECT_EQ(stats.objects_drawn, 1);
        EXPECT_EQ(stats.triangles_drawn, 12);
        EXPECT_EQ(stats.lights_hidden, 1);
    }
    world.despawn(wall);
    EXPECT_EQ(shoot().centre(), Vec3(255));
    EXPECT_EQ(stats.objects_drawn, 100);
}

TEST_F(Occlusion, NeverChangesThePictureThroughMovesCutsAndResizes) {
    Random random;
    const auto somewhere = [&] {
        return Vec3(random.between(-12, 12), random.between(-3, 3), random.between(-12, 12));
    };
    const auto anyhow = [&](Vec3 scale) {
        return Transform{somewhere(), glm::angleAxis(random.between(0, 6), glm::normalize(somewhere())), scale};
    };
    ModelData rack = *make_shape(shapes::cube);
    rack.nodes.at(0).instances = {Affine{}, Transform::at({4, 0, 0}).affine(), Transform::at({0, 0, 9}).affine()};
    const std::array models{Model{shapes::cube}, Model{shapes::torus}, Model{assets.add("rack", rack)}};
    std::vector<Entity> things;
    for (std::size_t index = 0; index < 300; ++index) {
        const Vec3 scale = index % 15 == 0 ? Vec3(9, 7, 0.2F) : Vec3(random.between(0.1F, 0.8F));
        things.push_back(world.spawn(models[index % models.size()], anyhow(scale),
                                     Material{.emission = glm::abs(somewhere()) / 30.0F}));
        if (index % 10 == 0) world.spawn(PointLight{.intensity = 2, .range = 2}, Transform::at(somewhere()));
    }
    std::uint64_t with = 0, without = 0;
    for (int round = 0; round < 12; ++round) {
        size = round % 3 == 0 ? Extent{131, 77} : Extent{96, 96};
        world.get<Camera>(camera).projection =
            round % 4 == 3 ? Camera::Projection::orthographic : Camera::Projection::perspective;
        quality.pin(entries::render, round % 2 == 0 ? 14 : 8);
        culling = true;
        draw();
        draw();
        for (int moved = 0; moved < 40; ++moved)
            world.get<Transform>(things[static_cast<std::size_t>(random.between(0, 299))]).position = somewhere();
        Transform& eye = world.get<Transform>(camera);
        eye.position += 0.01F * somewhere();
        if (round % 2 == 0) eye = Transform::looking_at(somewhere(), Vec3(0));
        const Shot culled = shoot();
        with += stats.triangles_drawn;
        culling = false;
        ASSERT_EQ(shoot().largest_difference(culled), 0) << round;
        without += stats.triangles_drawn;
    }
    EXPECT_LT(with, without * 3 / 4);
}

}  // namespace
}  // namespace tactus::tests
