#include <random>

#include "card_stage.hpp"

namespace tactus::tests {
namespace {

struct Translucency : CardStage {
    /// A blended card whose depth is `middle` plus `slope` for each metre to the right.
    struct Sheet {
        Vec4 colour;
        float middle, slope;

        float depth_at(float across) const { return middle + slope * (across - 0.5F); }
    };

    /// All are one mesh, in this order.
    static ModelData mesh_of(std::span<const Sheet> sheets) {
        ModelData model = card();
        model.materials[0].alpha_mode = AlphaMode::blend;
        const PrimitiveData square = std::exchange(model.primitives[0], {.material = 0});
        PrimitiveData& all = model.primitives[0];
        for (const Sheet& sheet : sheets) {
            for (const std::uint32_t index : square.indices)
                all.indices.push_back(index + static_cast<std::uint32_t>(all.vertices.size()));
            for (Vertex vertex : square.vertices) {
                vertex.position.z = sheet.depth_at(vertex.position.x + 0.5F);
                vertex.colour = sheet.colour * 65535.0F;
                all.vertices.push_back(vertex);
            }
        }
        return model;
    }

    static Vec3 blend_of(std::vector<Sheet> sheets, float across) {
        std::ranges::sort(sheets, {}, [&](const Sheet& sheet) { return sheet.depth_at(across); });
        Vec3 light{0};
        for (const Sheet& sheet : sheets) light = glm::mix(light, Vec3(sheet.colour), sheet.colour.a);
        return encoded(light);
    }
};

TEST_F(Translucency, SheetsThatCrossBlendInTheOrderOfEachPixelAsOneMeshOrAsMany) {
    std::mt19937 random(3);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    for (std::size_t count = 2; count <= 8; count += 2) {
        std::vector<Sheet> sheets(count);
        for (Sheet& sheet : sheets)
            sheet = {{between(0.4F, 1), between(0.4F, 1), between(0.4F, 1), between(0.3F, 0.95F)},
                     between(-0.5F, 0.5F),
                     between(-3, 3)};
        std::vector<Entity> shown;
        if (count % 4 == 0) shown.push_back(show(mesh_of(sheets)));
        for (std::size_t index = 0; count % 4 != 0 && index < count; ++index)
            shown.push_back(show(mesh_of({&sheets[index], 1})));
        const Shot shot = shoot();
        int wrong = 0;
        for (const float x : pixel_centres(64))
            wrong += glm::distance(shot.at(x / 64, 0.5F), blend_of(sheets, x / 64)) > 4 ? 1 : 0;
        // Where two cross within a pixel, either may be in front.
        EXPECT_LE(wrong, 2) << count;
        for (const Entity entity : shown) world.despawn(entity);
    }
}

TEST_F(Translucency, ManyFaintLayersAddUpWhetherOrNotTheListsHoldThem) {
    for (const std::size_t count : {14, 40}) {
        std::vector<Sheet> sheets;
        sheets.reserve(count);
        for (std::size_t index = 0; index < count; ++index)
            sheets.push_back({{1, 0.5F, 0, 0.04F}, 0.05F * static_cast<float>(index), 0});
        const Entity shown = show(mesh_of(sheets));
        for (int frame = 0; frame < 4; ++frame)
            EXPECT_THAT(shoot().centre(), is_colour(blend_of(sheets, 0.5F), 4)) << count << " " << frame;
        world.despawn(shown);
    }
}

TEST_F(Translucency, ASuddenRiseInLayersKeepsTheOrderInFramesThatDoNotWait) {
    const std::array<Sheet, 2> kinds{{{{1, 0, 0, 0.5F}, 0, 0}, {{0, 0, 1, 0.5F}, 0, 0}}};
    const std::array models{model_of(mesh_of({kinds.data(), 1})), model_of(mesh_of({&kinds[1], 1}))};
    std::vector<Sheet> sheets;
    const auto add = [&](std::size_t kind) {
        sheets.push_back({kinds[kind].colour, 0.02F * static_cast<float>(sheets.size()), 0});
        world.spawn(models[kind], Transform::at({0, 0, sheets.back().middle}));
    };
    add(0);
    add(1);
    shoot();
    world.resource<RenderSettings>().wait_for_models = false;
    shoot();
    while (sheets.size() < 40) add(sheets.size() < 36 ? 0 : 1);
    for (int frame = 0; frame < 4; ++frame)
        EXPECT_THAT(shoot().centre(), is_colour(blend_of(sheets, 0.5F), 4)) << frame;
}

TEST_F(Translucency, AnOpaqueSurfaceHidesItAndGlassShowsItThrough) {
    show(mesh_of(std::array{Sheet{{1, 0, 0, 0.5F}, 0, 0}}));
    show(card({0, 1, 0, 1}), Transform::at({0.5F, 0, 0.5F}));
    ModelData pane = lit_card(Vec4(1), 0);
    pane.materials[0].layers.transmission = 1;
    show(pane, Transform::at({0, 0, 1}));
    const Shot shot = shoot();
    EXPECT_THAT(shot.at(0.25F, 0.5F), is_colour(encoded({0.48F, 0, 0}), 2));
    EXPECT_THAT(shot.at(0.75F, 0.5F), is_colour(encoded({0, 0.96F, 0}), 2));
}

TEST_F(Translucency, SheetsInOnePlaneDoNotFight) {
    world.get<Camera>(camera) = {};
    const Transform place{.rotation = glm::angleAxis(0.7F, Vec3(0, 1, 0)), .scale = Vec3(6)};
    show(mesh_of(std::array{Sheet{{1, 0, 0, 0.8F}, 0, 0}}), place);
    show(mesh_of(std::array{Sheet{{0, 0, 1, 0.8F}, 0, 0}}), {.rotation = place.rotation, .scale = Vec3(7.3F)});
    const Shot shot = shoot();
    for (const float x : pixel_centres(20)) EXPECT_THAT(shot.at((22 + x) / 64, 0.5F), is_colour(shot.centre(), 1));
}

}  // namespace
}  // namespace tactus::tests
