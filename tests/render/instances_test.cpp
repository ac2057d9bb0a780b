#include <random>

#include <tactus/gpu/device.hpp>
#include <tactus/gpu/frame_graph.hpp>
#include <tactus/scene/parent.hpp>

#include "stage.hpp"

namespace tactus::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Marked {
    int value = 0;
};

struct Instances : Stage, testing::Test {
    std::uint64_t bytes_uploaded_by(FunctionRef<void()> change) {
        const std::uint64_t before = gpu.device().totals().uploaded_bytes;
        change();
        draw();
        return gpu.device().totals().uploaded_bytes - before;
    }

    const Model white{assets.add("card", card())};
    const RenderStats& stats = world.resource<RenderStats>();
};

// Each entity owns one pixel, so the picture is a map of what the GPU believes.
TEST_F(Instances, ThePictureFollowsTheWorldThroughRandomChanges) {
    constexpr int side = 64;
    world.get<Camera>(camera) = {.projection = Camera::Projection::orthographic, .height = side};
    ModelData glass = card({1, 1, 0, 1});
    glass.materials[0].alpha_mode = AlphaMode::blend;
    const Model yellow{assets.add("a blended card with a long name", glass)};
    const auto place = [](std::size_t cell) {
        return Vec3(Vec2(cell % side, cell / side) - 31.5F, 0) * Vec3(1, -1, 1);
    };

    std::mt19937 random(11);
    std::vector<Entity> cells(std::size_t{side} * side);
    for (int round = 0; round < 24; ++round) {
        const std::size_t changes = round % 4 == 0 ? 5000 : 40;
        for (std::size_t change = 0; change < changes; ++change) {
            const std::size_t cell = random() % cells.size(), other = random() % cells.size();
            Entity& entity = cells[cell];
            const bool thinning = round % 12 == 8;
            if (!entity) {
                if (!thinning) entity = world.spawn(white, Transform::at(place(cell)));
                continue;
            }
            switch (thinning ? 0 : random() % 8) {
                case 0: world.despawn(std::exchange(entity, {})); break;
                case 1: world.add(entity, Material{.colour = {random() % 2, 1, 1}}); break;
                case 2: world.remove<Material>(entity); break;
                case 3: world.has<Hidden>(entity) ? world.remove<Hidden>(entity) : world.add(entity, Hidden{}); break;
                case 4: world.has<Marked>(entity) ? world.remove<Marked>(entity) : world.add(entity, Marked{}); break;
                case 5: world.add(entity, random() % 2 == 0 ? white : Model{yellow.path()}); break;
                case 6: world.remove<Model>(entity); break;
                default:
                    std::swap(entity, cells[other]);
                    for (const std::size_t moved : {cell, other}) {
                        if (cells[moved]) world.get<Transform>(cells[moved]).position = place(moved);
                    }
            }
        }
        world.maintain();
        if (round == 13) {
            size = {};
            draw();
            size = {side, side};
            continue;
        }

        const Shot shot = shoot();
        std::uint32_t shown = 0;
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            Vec3 expected{0};
            const Model* model = world.find<const Model>(cells[cell]);
            if (model && !world.has<Hidden>(cells[cell])) {
                const Material* material = world.find<const Material>(cells[cell]);
                expected = (material ? material->colour : Vec3(1)) * Vec3(1, 1, model->path() == "card");
                ++shown;
            }
            const Vec3 found(shot.rgba[cell * 4], shot.rgba[cell * 4 + 1], shot.rgba[cell * 4 + 2]);
            ASSERT_THAT(found, is_colour(expected * 255.0F, 1)) << "round " << round << ", cell " << cell;
        }
        ASSERT_EQ(stats.objects_drawn, shown);
    }
}

TEST_F(Instances, OnlyWhatChangedIsUploaded) {
    std::vector<Entity> crowd(20'000);
    for (Entity& entity : crowd) entity = world.spawn(white, Transform::at({100, 0, 0}));
    draw();
    const std::uint64_t idle = bytes_uploaded_by([] {});
    EXPECT_LT(idle, 10'000);
    const auto move_few = [&] {
        for (std::size_t index = 0; index < crowd.size(); index += 200)
            world.get<Transform>(crowd[index]).position.x = 0;
    };
    // One that starts to move also says so, once.
    EXPECT_LE(bytes_uploaded_by(move_few) - idle, 100 * 96);
    EXPECT_LE(bytes_uploaded_by(move_few) - idle, 100 * 64);
    EXPECT_EQ(shoot().centre(), Vec3(255));
    EXPECT_EQ(stats.objects_drawn, 100);
    const auto move_all = [&] { world.each([](Transform& place, With<Model>) { place.position.y += 1; }); };
    bytes_uploaded_by(move_all);
    EXPECT_EQ(bytes_uploaded_by(move_all) - idle, crowd.size() * sizeof(Pose));
}

TEST_F(Instances, TheNumberOfDrawsDoesNotGrowWithTheNumberOfObjects) {
    for (int index = 0; index < 20; ++index) world.spawn(Model{shapes::sphere});
    draw();
    draw();
    const std::uint32_t commands = gpu.commands_recorded();
    for (int index = 0; index < 5000; ++index)
        world.spawn(Model{shapes::sphere}, Transform::at({0, 0, 50}), Material{.roughness = 0});
    draw();
    draw();
    EXPECT_EQ(gpu.commands_recorded(), commands);
}

TEST_F(Instances, DetailFallsWithDistanceAndTheOutlineStays) {
    size = {256, 256};
    world.resource<Sky>() = Sky::plain(Vec3(1));
    const Entity ball =
        world.spawn(Model{shapes::sphere}, Transform::at({0, 0, 4.2F}), Material{.colour = Vec3(0), .metallic = 1});
    shoot();
    const std::uint32_t near = stats.triangles_drawn;
    EXPECT_EQ(near, make_shape(shapes::sphere)->triangles());
    world.get<Transform>(ball).position.z = -5;
    const Shot shot = shoot();
    EXPECT_LT(stats.triangles_drawn, near / 3);
    // It is 13.3 pixels in radius.
    EXPECT_LT(shot.at(0.5F + 12.0F / 256, 0.5F).r, 200);
    EXPECT_EQ(shot.at(0.5F + 14.0F / 256, 0.5F).r, 255);
}

TEST_F(Instances, AShearedChildIsNotCulledWhileItsCornerShows) {
    const Entity parent = world.spawn(Transform{.position = {8.9F, 0, 0}, .scale = {10, 1, 1}});
    world.spawn(white, Parent{parent}, Transform{.rotation = glm::angleAxis(0.7854F, Vec3(0, 0, 1))});
    EXPECT_EQ(shoot().at(0.99F, 0.5F), Vec3(255));
}

TEST_F(Instances, AfterTheDeviceIsLostThePictureIsTheSame) {
    world.resource<Sky>() = {};
    world.spawn(Sun{});
    for (int index = 0; index < 1500; ++index)
        world.spawn(white, Transform::at({index % 40 - 20, index / 40 - 20, -30}));
    world.spawn(Model{shapes::placeholder}, Material{.opacity = 0.8F});
    // The hash covers only what is simulated.
    world.spawn(Simulated{}, Transform::at({1, 2, 3}));
    const Shot before = shoot();
    const std::uint64_t hash = world.state_hash();
    gpu.lose_device();
    EXPECT_EQ(shoot().largest_difference(before), 0);
    EXPECT_EQ(world.state_hash(), hash);
    EXPECT_THAT(std::exchange(log, {}), ElementsAre(HasSubstr("lost")));
}

TEST_F(Instances, AChangeMadeInAFrameThatCouldNotRunStillArrives) {
    const Entity moved = world.spawn(white, Transform::at({100, 0, 0}));
    draw();
    world.get<Transform>(moved).position.x = 0;
    schedule.deck().write<FrameGraph>().render("faulty").keep();
    draw();
    EXPECT_THAT(std::exchange(log, {}), ElementsAre(HasSubstr("faulty")));
    EXPECT_EQ(shoot().centre(), Vec3(255));
}

TEST_F(Instances, ValuesThatAreNotNumbersSpoilNothingElse) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    quality.pin(entries::post, 3);
    world.spawn(white, Transform::at({-1, 0, 0}));
    world.spawn(white, Transform::at({nan, 0, 0}));
    world.spawn(Model{shapes::cube}, Transform::at({1, 0, 0}),
                Material{.colour = Vec3(nan), .roughness = nan, .emission = Vec3(nan)});
    world.spawn(PointLight{.intensity = nan});
    world.spawn(SpotLight{.range = nan, .shadows = true});
    world.spawn(Sun{.direction = Vec3(0)});
    world.get<Camera>(camera).near_plane = 0;
    EXPECT_THAT(shoot().at(0.3F, 0.5F), is_colour(Vec3(255), 8));
    EXPECT_EQ(std::exchange(log, {}).size(), 1);
}

}  // namespace
}  // namespace tactus::tests
