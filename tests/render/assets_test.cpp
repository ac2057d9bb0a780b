#include <thread>

#include <tactus/gpu/device.hpp>
#include <tactus/render/picking.hpp>

#include "stage.hpp"

namespace tactus::tests {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

struct DrawnAssets : Stage, testing::Test {
    /// Rewrites a file that is in use, and waits until its new contents have been loaded.
    void edit(const std::string& name, std::string_view contents) {
        const std::uint64_t before = assets.version();
        write_asset(name, contents);
        while (assets.version() == before) {
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
            assets.update();
        }
    }
    static std::string shader_with(std::string_view statement) {
        return text(
            "fn shade(point: Point, given: Surface) -> Surface {{\n var surface = given;\n {}\n return surface;\n}}",
            statement);
    }
    static bool shows_magenta(const Shot& shot) {
        for (std::size_t pixel = 0; pixel < shot.rgba.size(); pixel += 4) {
            if (shot.rgba[pixel] > 150 && shot.rgba[pixel + 1] < 50 && shot.rgba[pixel + 2] > 150) return true;
        }
        return false;
    }

    const RenderStats& stats = world.resource<RenderStats>();
};

TEST_F(DrawnAssets, AMissingModelIsNamedOnceAndAPlaceholderShows) {
    world.spawn(Sun{.direction = {0, 0, -1}});
    for (int index = 0; index < 3; ++index) world.spawn(Model{"nowhere/robot.glb"});
    draw();
    EXPECT_TRUE(shows_magenta(shoot()));
    EXPECT_THAT(std::exchange(log, {}), ElementsAre(HasSubstr("nowhere/robot.glb")));
}

TEST_F(DrawnAssets, ALargeModelArrivesOverSeveralFramesWhileItsLastVersionShows) {
    world.spawn(Model{assets.add("poster", card({1, 0, 0, 1}))});
    draw();
    constexpr std::uint64_t budget = 100'000;
    world.resource<RenderSettings>() = {.upload_bytes_per_frame = budget};
    ModelData large = card_of(even_image(512, 300, 90));
    large.primitives.push_back(make_shape(shapes::torus)->primitives[0]);
    large.primitives.back().material = 0;
    assets.wait(assets.add("poster", large));

    int waited = 0;
    for (;; ++waited) {
        const std::uint64_t before = gpu.device().totals().uploaded_bytes;
        const Shot shot = shoot();
        ASSERT_LT(gpu.device().totals().uploaded_bytes - before, budget + 15'000);
        if (stats.models_pending == 0) break;
        ASSERT_EQ(shot.centre(), Vec3(255, 0, 0));
    }
    EXPECT_GE(waited, 8);
    const Shot in_pieces = shoot();
    EXPECT_THAT(in_pieces.centre(), is_colour(Vec3(90), 1));
    world.resource<RenderSettings>().wait_for_models = true;
    assets.add("poster", large);
    EXPECT_EQ(shoot().largest_difference(in_pieces), 0);
}

TEST_F(DrawnAssets, AnUnusedModelIsReleasedAndCanComeBack) {
    world.resource<RenderSettings>().linger_frames = 2;
    world.resource<Sky>() = {};
    const Entity first = world.spawn(Model{shapes::cone});
    const Shot cone = shoot();
    world.despawn(first);
    draw();
    EXPECT_EQ(stats.models, 1);
    for (int frame = 0; frame < 5; ++frame) draw();
    EXPECT_EQ(stats.models, 0);
    EXPECT_EQ(assets.size(), 0);
    world.spawn(Model{shapes::torus}, Transform::at({0, 0, 50}));
    world.spawn(Model{shapes::cone});
    EXPECT_EQ(shoot().largest_difference(cone), 0);
}

TEST_F(DrawnAssets, AMaterialsShaderReloadsAndOutlivesAMistake) {
    write_asset("colours.wgsl", "const paint = vec3f(0, 1, 0);");
    write_asset("paint.wgsl", "#include \"colours.wgsl\"\n" + shader_with("surface.colour = paint;"));
    const Asset<ModelData> white = assets.add("card", card());
    world.spawn(Model{white, "paint.wgsl"});
    world.spawn(Model{white}, Transform::at({1.5F, 0, 0}));
    EXPECT_EQ(shoot().centre(), Vec3(0, 255, 0));
    EXPECT_EQ(shoot().at(0.8F, 0.5F), Vec3(255));

    edit("colours.wgsl", "const paint = vec3f(0, 0, 1.0);");
    EXPECT_EQ(shoot().centre(), Vec3(0, 0, 255));
    edit("paint.wgsl", shader_with("surface.color = vec3f(1);"));
    EXPECT_EQ(shoot().centre(), Vec3(0, 0, 255));
    EXPECT_THAT(std::exchange(log, {}), ElementsAre(AllOf(HasSubstr("paint.wgsl:3:"), HasSubstr("color"))));
    edit("paint.wgsl", "");
    EXPECT_EQ(shoot().centre(), Vec3(0, 0, 255));
    EXPECT_THAT(std::exchange(log, {}), ElementsAre(AllOf(HasSubstr("paint.wgsl"), HasSubstr("shade"))));
}

TEST_F(DrawnAssets, AMissingShaderIsNamedOnceAndAPlaceholderShowsUntilItIsWritten) {
    world.spawn(Model{assets.add("card", card()), "late.wgsl"});
    EXPECT_TRUE(shows_magenta(shoot()));
    EXPECT_THAT(std::exchange(log, {}), ElementsAre(HasSubstr("late.wgsl")));
    edit("late.wgsl", shader_with("surface.colour.b = 0;"));
    EXPECT_EQ(shoot().centre(), Vec3(255, 255, 0));
}

TEST_F(DrawnAssets, PickingAgreesWithThePicture) {
    world.resource<Sky>() = Sky::plain({0, 0, 1});
    const Material glow{.colour = Vec3(0), .roughness = 1, .metallic = 1, .emission = {1, 0, 0}};
    const Entity ring = world.spawn(Model{shapes::torus}, glow,
                                    Transform{{0.5F, 0.3F, 0}, glm::angleAxis(1.2F, Vec3(1, 0, 0)), {-3, 2, 3}});
    const Entity back =
        world.spawn(Model{assets.add("card", card({0, 1, 0, 1}))}, Transform{.position = {0, 0, -2}, .scale = Vec3(3)});
    world.spawn(Model{shapes::cube}, Transform::at({0, 0, 3}), Hidden{});
    for (const auto projection : {Camera::Projection::perspective, Camera::Projection::orthographic}) {
        world.get<Camera>(camera) = {.projection = projection, .height = 5};
        const Shot shot = shoot();
        int disagreements = 0;
        for (int pixel = 0; pixel < 32 * 32; ++pixel) {
            const Vec2 at = Vec2(pixel % 32, pixel / 32) * 2.0F + 0.5F;
            const Vec3 seen = shot.at(at.x / 64, at.y / 64);
            const Entity shown = seen.r > 128 ? ring : seen.g > 128 ? back : Entity{};
            disagreements += pick(world, at).value_or(Pick{}).entity != shown ? 1 : 0;
        }
        // The picture's outline is that of a coarser detail level.
        EXPECT_LT(disagreements, 20);
    }
    const std::optional<Pick> hit = pick(world, {0.5F, 0.3F, 4}, {0, 0, -9});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->entity, back);
    EXPECT_FLOAT_EQ(hit->distance, 6);
    EXPECT_EQ(hit->normal, Vec3(0, 0, 1));
    EXPECT_FALSE(pick(world, {0.5F, 0.3F, 4}, {0, 0, -1}, 5));
}

}  // namespace
}  // namespace tactus::tests
