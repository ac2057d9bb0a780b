// What is carved from stone.
#include "art.hpp"

namespace art {
using namespace palette;
namespace {

Clay coffin() {
    const Outline shape{{0.32F, -1.1F}, {0.5F, 0.5F}, {0.33F, 1.1F}, {-0.33F, 1.1F}, {-0.5F, 0.5F}, {-0.32F, -1.1F}};
    const Clay sword = plate({{0, -0.85F}, {0.08F, -0.68F}, {0.08F, 0.1F}, {-0.08F, 0.1F}, {-0.08F, -0.68F}}, 0.09F,
                             0.05F, gold * 0.7F, gold * 0.4F) +
                       box({0.44F, 0.08F, 0.09F}, gold * 0.7F).at({0, 0.1F, 0}) +
                       box({0.07F, 0.24F, 0.08F}, gold * 0.5F).at({0, 0.25F, 0});
    const Clay lid = prism(shape, 0.1F, stone).at({0, 0, 0.05F}) +
                     relief(shape, 0.1F, 0.1F, pale_stone, stone).at({0, 0, 0.1F}) +
                     (metal(sword) + skull(0.36F).scaled({1, 1, 0.45F}).at({0, 0.48F, 0})).at({0, 0, 0.2F});
    return laid_flat(relief(shape, 0.16F, 0.05F, slate * 1.4F, slate) +
                     prism(inset(shape, 0.07F), 0.5F, stone * 0.7F).at({0, 0, 0.3F}) + lid.at({0, 0, 0.55F}));
}

Clay statue() {
    const Vec3 light = pale_stone * 1.1F;
    const Clay plinth = block({1.2F, 0.26F, 1.2F}, 0.06F, slate * 1.3F).at({0, 0.13F, 0}) +
                        box({0.96F, 0.34F, 0.96F}, stone * 0.8F).at({0, 0.42F, 0}) +
                        block({1.12F, 0.16F, 1.12F}, 0.05F, stone).at({0, 0.64F, 0});
    const Clay robe = loft({{{0, 2.2F, -0.08F}, {0.5F, 0.4F}, 0.12F, light},
                            {{0, 1.95F, -0.06F}, {0.76F, 0.56F}, 0.16F, light},
                            {{0, 1.45F, -0.08F}, {0.56F, 0.44F}, 0.13F, stone},
                            {{0, 0.72F, -0.1F}, {0.86F, 0.66F}, 0.2F, stone * 0.8F}});
    const Clay helmet =
        loft({{{0, 2.82F, 0}, {0.28F, 0.28F}, 0.08F, light},
              {{0, 2.66F, 0}, {0.54F, 0.54F}, 0.13F, light},
              {{0, 2.18F, 0}, {0.56F, 0.58F}, 0.14F, stone}}) +
        block({0.1F, 0.34F, 0.56F}, 0.04F, stone).at({0, 2.83F, -0.06F}) +
        (decal(rectangle({0.28F, 0.08F}), ink) + decal(rectangle({0.07F, 0.24F}), ink).at({0, -0.12F, 0}))
            .at({0, 2.52F, 0.295F});
    const Clay arm =
        block({0.34F, 0.28F, 0.44F}, 0.09F, light).turned({0, 0, -0.35F}).at({0.42F, 2.07F, -0.06F}) +
        tube({{{0.43F, 2, -0.05F}, 0.12F}, {{0.44F, 1.68F, 0.1F}, 0.13F}, {{0.04F, 1.76F, 0.38F}, 0.11F}}, pale_stone)
            .faceted();
    const Clay sword = plate({{0, 0.7F}, {0.13F, 0.92F}, {0.13F, 1.55F}, {-0.13F, 1.55F}, {-0.13F, 0.92F}}, 0.1F, 0.09F,
                             light, light) +
                       metal(box({0.54F, 0.09F, 0.12F}, gold * 0.6F).at({0, 1.58F, 0}) +
                             gem(Vec3{0.2F}, gold * 0.6F).at({0, 1.94F, 0}));
    return plinth + robe + helmet.at({0, 0, -0.05F}) + arm.paired() + sword.at({0, 0, 0.39F});
}

Clay throne() {
    const Outline back{{0.72F, 0.3F}, {0.84F, 2.3F}, {0, 3.0F}, {-0.84F, 2.3F}, {-0.72F, 0.3F}};
    const Clay side = block({0.36F, 1.05F, 1.3F}, 0.07F, slate * 1.5F).at({0.88F, 0.76F, 0}) +
                      skull(0.4F).at({0.88F, 1.28F, 0.42F}) +
                      block({0.34F, 2.2F, 0.44F}, 0.06F, slate * 1.3F).at({0.98F, 1.35F, -0.62F}) +
                      gilded(gem({0.4F, 0.9F, 0.4F}, gold).at({0.98F, 2.5F, -0.62F}) +
                             gem({0.2F, 0.7F, 0.2F}, gold).turned({0, 0, -0.3F}).at({0.45F, 2.72F, -0.65F}));
    return block({2.4F, 0.26F, 1.9F}, 0.06F, slate).at({0, 0.13F, 0}) +
           box({1.5F, 0.5F, 1.2F}, slate).at({0, 0.5F, 0}) +
           block({1.4F, 0.22F, 1.16F}, 0.08F, crimson).at({0, 0.84F, 0.06F}) + side.paired() +
           prism(back, 0.3F, slate * 1.3F).at({0, 0, -0.65F}) +
           gilded(relief(inset(back, 0.08F), 0.04F, 0.03F, gold, gold).at({0, 0, -0.5F}) +
                  gem({0.26F, 0.7F, 0.26F}, gold).at({0, 2.85F, -0.65F})) +
           relief(inset(back, 0.18F), 0.1F, 0.1F, crimson, wine).at({0, 0, -0.46F}) +
           glowing(gem({0.26F, 0.38F, 0.2F}, rust), fire).at({0, 2.25F, -0.36F});
}

/// An upright with two twigs, facing +Z.
Clay rune(int seed) {
    Clay clay = decal(rectangle({0.04F, 0.28F}), violet);
    for (int twig = 0; twig < 2; ++twig) {
        const float angle = (hashed(seed, twig) < 0.5F ? 1.0F : -1.0F) * (twig == 0 ? 0.9F : 2.2F);
        clay += decal(rectangle({0.04F, 0.15F}), violet)
                    .at({0, 0.06F, 0})
                    .turned({0, 0, angle})
                    .at({0, twig == 0 ? -0.05F : 0.1F, 0});
    }
    return clay;
}

Clay nest() {
    const Vec3 basalt = hex(0x484064);
    Clay clay = lathe({{0, 0.16F, basalt}, {0.66F, 0.16F, basalt}, {0.8F, 0, basalt * 0.6F}}, 8, 0.2F) +
                loft({{{0, 1.5F, 0}, Vec2{0.3F}, 0.04F, basalt * 1.8F},
                      {{0, 1.36F, 0}, Vec2{0.46F}, 0.05F, basalt * 1.5F},
                      {{0, 0.16F, 0}, Vec2{0.7F}, 0.07F, basalt}});
    Clay light = gem({0.3F, 0.4F, 0.3F}, violet).at({0, 1.62F, 0}) +
                 lathe({{0.48F, 0.165F, violet}, {0.55F, 0.165F, violet}}, 8);
    for (int side = 0; side < 4; ++side) {
        const Clay column = rune(side).at({0, 0.55F, 0}) + rune(side + 9).at({0, 0.95F, 0});
        light += column.turned({-0.1F, 0, 0}).at({0, 0.16F, 0.356F}).turned({0, tau / 4 * static_cast<float>(side), 0});
    }
    const Clay tusk = tube({{{0, 0.05F, 0.64F}, 0.1F},
                            {{0, 0.42F, 0.77F}, 0.085F},
                            {{0, 0.76F, 0.72F}, 0.055F},
                            {{0, 1.02F, 0.54F}, 0}},
                           bone)
                          .fading_to(old_bone * 0.7F);
    return clay + glowing(light, sorcery) + tusk.around(6).turned({0, tau / 12, 0}) +
           skull(0.28F).turned({-0.4F, 0, 0}).at({0, 0.14F, 0.66F}).around(3);
}

Clay shrine() {
    const Vec3 teal = hex(0x2FD6C3);
    const Clay pedestal = lathe({{0, 0.72F, slate},
                                 {0.33F, 0.72F, slate},
                                 {0.36F, 0.8F, pale_stone},
                                 {0.45F, 0.78F, pale_stone},
                                 {0.42F, 0.64F, stone},
                                 {0.24F, 0.52F, stone},
                                 {0.3F, 0.24F, pale_stone},
                                 {0.42F, 0.15F, stone},
                                 {0.54F, 0.15F, pale_stone},
                                 {0.6F, 0.09F, stone},
                                 {0.6F, 0, slate}},
                                8, 0.2F);
    const Clay prong = tube({{{0, 0.62F, 0.38F}, 0.05F}, {{0, 0.95F, 0.5F}, 0.05F}, {{0, 1.25F, 0.38F}, 0}}, gold, 4);
    // Each facet of the crystal has one of two glows, so that its shape shows without any light.
    Clay crystal = lathe({{0, 1.85F, teal}, {0.25F, 1.5F, teal}, {0.19F, 1.05F, teal}, {0, 0.82F, teal}}, 6, 0.1F);
    for (auto& triangle : crystal.triangles) {
        const Vec3 normal = triangle[0].normal;
        triangle[0].finish = Finish{0, 0.2F, Vec3{0.08F, 1.5F, 1.25F} * (normal.y + normal.x > 0.1F ? 1.3F : 0.4F)};
    }
    return pedestal + crystal + gilded(prong.around(4).turned({0, tau / 8, 0})) +
           glowing(lathe({{0.44F, 0.155F, teal}, {0.49F, 0.155F, teal}}, 8) +
                       lathe({{0, 0.74F, teal}, {0.33F, 0.74F, teal}}, 8),
                   Vec3{0.08F, 1.5F, 1.25F} * 0.4F);
}

}  // namespace

Named<ModelData> monuments() {
    return {{"coffin", still(coffin())},
            {"statue", still(statue())},
            {"throne", still(throne())},
            {"nest", still(nest())},
            {"shrine", still(shrine())}};
}

}  // namespace art
