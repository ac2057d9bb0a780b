// What a game's shader can do beside shading.
#include "card_stage.hpp"

namespace tactus::tests {
namespace {

struct GameShader : CardStage {
    GameShader() { assets.add("card", card()); }

    /// A wall that a sun lights along the camera's axis. The cards before it are seen only by their shadows.
    void cast_on_wall() {
        show(lit_card(), Transform::at({0, 0, -1}));
        world.spawn(Sun{.direction = {0, 0, -1}, .intensity = 2});
    }

    static constexpr std::string_view sliding =
        "fn move_vertex(given: Vertex) -> Vertex { var v = given; v.position.x += game_parameters.third.w; return v; }";
};

TEST_F(GameShader, EachEntityHasItsOwnParametersThroughChangesAndMovesBetweenPages) {
    write_asset(
        "paint.wgsl",
        "fn shade(p: Point, given: Surface) -> Surface { var s = given; "
        "s.colour = vec3f(game_parameters.first.x, game_parameters.second.y, game_parameters.third.z); return s; }");
    std::vector<Entity> strips;
    for (const float x : pixel_centres(4))
        strips.push_back(world.spawn(Model{"card", "paint.wgsl"},
                                     Transform{.position = {x / 4 - 0.5F, 0, 0}, .scale = {0.25F, 1, 1}}));
    const auto colours = [&] {
        const Shot shot = shoot();
        return std::array{shot.at(0.1F, 0.5F), shot.at(0.4F, 0.5F), shot.at(0.6F, 0.5F), shot.at(0.9F, 0.5F)};
    };
    world.add(strips[0], ShaderParameters{.first = Vec4(1)});
    world.add(strips[1], ShaderParameters{.second = Vec4(1)});
    world.add(strips[3], ShaderParameters{.third = Vec4(1)});
    EXPECT_THAT(colours(), testing::ElementsAre(red, green, black, blue));
    world.get<ShaderParameters>(strips[1]).first.x = 1;
    world.remove<ShaderParameters>(strips[0]);
    EXPECT_THAT(colours(), testing::ElementsAre(black, red + green, black, blue));
    world.add(strips[3], CastsNoShadow{});
    world.remove<ShaderParameters>(strips[1]);
    world.add(strips[2], RenderLayers{});
    EXPECT_THAT(colours(), testing::ElementsAre(black, black, black, blue));
    gpu.lose_device();
    EXPECT_THAT(colours(), testing::ElementsAre(black, black, black, blue));
    EXPECT_THAT(std::exchange(log, {}), testing::ElementsAre(testing::HasSubstr("lost")));
}

TEST_F(GameShader, ItHasTexturesOfItsOwnWhichFollowTheirAssets) {
    write_asset("two.wgsl",
                "fn shade(p: Point, given: Surface) -> Surface { var s = given; s.colour = "
                "textureSample(game_texture_0, game_sampler_0, p.uv).rgb + textureSample(game_texture_1, "
                "game_sampler_1, p.uv).rgb; return s; }");
    assets.add("first", ImageData{1, 1, {200, 0, 0, 255}});
    assets.add("second", ImageData{1, 1, {0, 0, 100, 255}});
    world.spawn(Model{"card", "two.wgsl"}.with_texture({"first"}).with_texture({"second"}));
    EXPECT_THAT(shoot().centre(), is_colour(Vec3(200, 0, 100), 1));
    assets.add("first", ImageData{1, 1, {0, 50, 0, 255}});
    EXPECT_THAT(shoot().centre(), is_colour(Vec3(0, 50, 100), 1));
}

TEST_F(GameShader, MovedVerticesAreDrawnThoughTheMeshAtRestIsOutOfView) {
    write_asset("slide.wgsl", sliding);
    world.spawn(Model{"card", "slide.wgsl"}, Transform::at({-1.3F, 0, 0}), ShaderParameters{.third = Vec4(0.7F)});
    const Shot shot = shoot();
    EXPECT_EQ(shot.at(0.35F, 0.5F), Vec3(255));
    EXPECT_EQ(shot.at(0.45F, 0.5F), Vec3(0));
}

TEST_F(GameShader, AFlatGridKeepsAllItsVerticesToMove) {
    write_asset("bump.wgsl",
                "fn move_vertex(given: Vertex) -> Vertex { var v = given; "
                "v.position.y += 0.4 * f32(abs(v.in_model.x) < 0.1); return v; }");
    ModelData grid = card();
    PrimitiveData& cells = grid.primitives[0] = {.material = 0};
    constexpr std::uint32_t across = 17;
    for (std::uint32_t index = 0; index < across * across; ++index) {
        cells.vertices.push_back(
            {.position = Vec3(index % across, index / across, 0) / Vec3(16, 32, 1) - Vec3(0.5F, 0.5F, 0),
             .normal = {0, 0, 1}});
        if (index % across > 0 && index >= across)
            cells.indices.insert(cells.indices.end(),
                                 {index, index - 1, index - across - 1, index, index - across - 1, index - across});
    }
    const Asset<ModelData> added = assets.add("grid", grid);
    ASSERT_GT(added->primitives[0].levels.size(), 1);
    world.spawn(Model{added, "bump.wgsl"});
    const Shot shot = shoot();
    EXPECT_EQ(shot.at(0.5F, 0.2F), Vec3(255));
    EXPECT_EQ(shot.at(0.3F, 0.4F), Vec3(0));
}

TEST_F(GameShader, ShadowsFollowMovedVerticesAndHolesLongAfterTheEntityHasComeToRest) {
    cast_on_wall();
    write_asset("both.wgsl",
                text("{} fn is_hole(p: Point) -> bool {{ return p.position.y > game_parameters.first.x; }}", sliding));
    const Entity caster = world.spawn(Model{"card", "both.wgsl"}, RenderLayers{2}, ShaderParameters{.first = Vec4(9)});
    size = {16, 16};
    for (int frame = 0; frame < 140; ++frame) draw();
    EXPECT_EQ(shoot().at(0.25F, 0.75F), Vec3(0));
    world.get<ShaderParameters>(caster) = {.third = Vec4(0.5F)};
    const Shot shot = shoot();
    EXPECT_GT(shot.at(0.25F, 0.75F).r, 100);
    EXPECT_GT(shot.at(0.75F, 0.25F).r, 100);
    EXPECT_EQ(shot.at(0.75F, 0.75F), Vec3(0));
}

TEST_F(GameShader, AFunctionComesAndGoesAsTheFileIsSaved) {
    constexpr std::string_view plain = "fn shade(p: Point, given: Surface) -> Surface { return given; }",
                               holed = "fn\r\n/* a /* nested */ note */ is_hole(p: Point) -> bool { return true; }";
    write_asset("live.wgsl", text("// fn is_hole(\n{}", plain));
    world.spawn(Model{"card", "live.wgsl"});
    EXPECT_EQ(shoot().centre(), Vec3(255));
    for (const auto& [source, colour] : {std::pair(holed, Vec3(0)), std::pair(plain, Vec3(255))}) {
        const std::uint64_t before = gpu.shaders().revision();
        write_asset("live.wgsl", source);
        while (gpu.shaders().revision() == before) draw();
        EXPECT_EQ(shoot().centre(), colour);
    }
}

}  // namespace
}  // namespace tactus::tests
