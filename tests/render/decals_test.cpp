#include <numbers>

#include <tactus/animation/animation_plugin.hpp>
#include <tactus/animation/animator.hpp>
#include <tactus/render/decal.hpp>

#include "animation/figures.hpp"
#include "card_stage.hpp"

namespace tactus::tests {
namespace {

struct Decals : CardStage {
    Decals() {
        world.resource<Sky>() = Sky::plain(Vec3(1));
        assets.add("white", ImageData{1, 1, {255, 255, 255, 255}});
    }

    /// It paints what faces the camera, with its image upright.
    Entity paint(ProjectedDecal decal, Vec3 position = Vec3(0), Vec3 scale = Vec3(1)) {
        return world.spawn(std::move(decal),
                           Transform{position, glm::angleAxis(std::numbers::pi_v<float> / 2, Vec3(1, 0, 0)), scale});
    }
    static ModelData paper() {
        ModelData model = lit_card();
        model.materials[0].layers.specular = 0;
        return model;
    }
};

TEST_F(Decals, AnImageLiesUprightWithinItsBoxAndIsLitWithTheSurface) {
    show(paper());
    ImageData image{16, 16};
    for (int texel = 0; texel < 256; ++texel) {
        const auto only_if = [](bool holds) { return holds ? std::uint8_t{255} : std::uint8_t{0}; };
        image.pixels.insert(image.pixels.end(),
                            {only_if(texel < 128), 0, only_if(texel >= 128), only_if(texel % 16 < 8)});
    }
    assets.add("flag", image);
    const Entity decal = paint({.image = "flag", .size = Vec3(0.6F)});
    for (const int level : {1, 14}) {
        quality.pin(entries::render, level);
        const Shot shot = shoot();
        EXPECT_THAT(shot.at(0.35F, 0.35F), is_colour(red, 2));
        EXPECT_THAT(shot.at(0.35F, 0.65F), is_colour(blue, 2));
        EXPECT_THAT(shot.at(0.65F, 0.35F), is_colour(white, 2));
        EXPECT_THAT(shot.at(0.1F, 0.35F), is_colour(white, 2));
    }
    world.resource<Sky>() = Sky::plain(Vec3(0));
    EXPECT_EQ(shoot().at(0.35F, 0.35F), Vec3(0));
    world.get<ProjectedDecal>(decal).glow = 0.5F;
    EXPECT_THAT(shoot().at(0.35F, 0.35F), is_colour(encoded({0.5F, 0, 0}), 2));
}

TEST_F(Decals, TheyBlendByTheirOrderAlsoWhenMirroredOrAroundTheCamera) {
    show(paper());
    world.get<Camera>(camera) = {.far_plane = 6};
    const Entity upper =
        paint({.image = "white", .colour = {0, 0, 1}, .opacity = 0.5F, .order = 1}, Vec3(0), {-1, 1, 1});
    paint({.image = "white", .colour = {1, 0, 0}, .size = Vec3(40)});
    EXPECT_THAT(shoot().centre(), is_colour(encoded({0.5F, 0, 0.5F}), 2));
    world.get<ProjectedDecal>(upper).order = -1;
    EXPECT_THAT(shoot().centre(), is_colour(red, 2));
}

TEST_F(Decals, TheyLeaveWhatIsTooFarFacesAwayOrIsAnimated) {
    schedule.add_plugin<AnimationPlugin>([](const World& all, Entity entity) { return all.get<Model>(entity).path(); });
    ModelData model = paper();
    model.meshes.push_back({.primitives = {0}});
    model.nodes.push_back({.mesh = 0});
    add_channel(model, "Rest", 0, Property::translation, {0}, {0, 0, 0});
    const Entity wall = show(model), decal = paint({.colour = {1, 0, 0}});
    EXPECT_THAT(shoot().centre(), is_colour(red, 2));
    EXPECT_THAT(shoot().at(0.05F, 0.05F), is_colour(white, 2));

    const Transform place = std::exchange(world.get<Transform>(decal), {});
    EXPECT_THAT(shoot().centre(), is_colour(white, 2));
    world.get<Transform>(decal) = {{0, 0, 0.3F}, place.rotation};
    EXPECT_THAT(shoot().centre(), is_colour(white, 2));
    world.get<Transform>(decal) = place;
    world.add(wall, Animator{"Rest"});
    draw();
    EXPECT_THAT(shoot().centre(), is_colour(white, 2));
    EXPECT_EQ(world.resource<RenderStats>().objects_drawn, 1);
}

}  // namespace
}  // namespace tactus::tests
