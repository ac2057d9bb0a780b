// Gates, lights and hangings, and what litters the floor.
#include <cmath>

#include "art.hpp"

namespace art {
using namespace palette;
namespace {

Clay portcullis() {
    Clay clay;
    for (int i = -3; i <= 3; ++i) {
        const float x = 0.44F * static_cast<float>(i);
        clay += tube({{{x, 2.6F, 0}, 0.02F}, {{x, 2.45F, 0}, 0.07F}, {{x, 0.25F, 0}, 0.07F}, {{x, 0, 0}, 0}},
                     iron * 1.5F, 4);
        for (const float y : {0.6F, 1.35F, 2.1F}) clay += gem({0.11F, 0.11F, 0.18F}, steel).at({x, y, 0});
    }
    for (const float y : {0.6F, 1.35F, 2.1F}) clay += box({3, 0.17F, 0.11F}, iron).at({0, y, 0});
    return metal(clay);
}

Clay padlock() {
    const Clay shackle =
        tube({{{0.22F, 0.2F, 0}, 0.06F}, {{0.22F, 0.48F, 0}, 0.06F}, {{0.13F, 0.6F, 0}, 0.06F}, {{0, 0.63F, 0}, 0.06F}},
             gold);
    const Clay keyhole =
        decal(oval(Vec2{0.2F}, 8), ink).at({0, 0.07F, 0}) + decal({{0, 0.1F}, {-0.09F, -0.2F}, {0.09F, -0.2F}}, ink);
    return glowing(block({0.78F, 0.64F, 0.34F}, 0.08F, gold) + shackle.paired(), {0.95F, 0.48F, 0.03F}) +
           front_and_back(keyhole.at({0, 0, 0.175F}));
}

/// Lumps of charcoal on a burning bed at y = 0.
Clay embers(float radius, int lumps) {
    Clay clay = glowing(lathe({{0, 0.03F, rust}, {radius, -0.02F, rust}}, 8), fire);
    for (int i = 0; i < lumps; ++i) {
        const float out = radius * 0.85F * std::sqrt((static_cast<float>(i) + 0.5F) / static_cast<float>(lumps));
        clay += gem(Vec3{0.06F + radius * 0.3F}, hex(0x35201C))
                    .turned(scatter(i))
                    .at({0, 0.02F, out})
                    .turned({0, 2.4F * static_cast<float>(i), 0});
    }
    return clay;
}

Clay torch() {
    const Clay basket =
        lathe({{0.13F, -0.03F, ink}, {0.17F, 0.02F, iron}, {0.16F, -0.07F, iron}, {0.06F, -0.22F, iron}}, 6, 0.5F) +
        tube({{{0, -0.1F, 0.14F}, 0.03F}, {{0, 0.04F, 0.19F}, 0.028F}, {{0, 0.15F, 0.16F}, 0}}, iron, 3).around(6);
    const Clay bracket =
        relief({{0, -0.3F}, {0.14F, -0.12F}, {0.14F, 0.2F}, {-0.14F, 0.2F}, {-0.14F, -0.12F}}, 0.06F, 0.03F, iron,
               iron) +
        tube({{{0, -0.1F, 0.02F}, 0.04F}, {{0, -0.04F, 0.17F}, 0.04F}, {{0, 0.08F, 0.3F}, 0.04F}}, iron, 4);
    return metal(basket.at({0, 2, 0.35F}) + bracket.at({0, 1.55F, 0})) + embers(0.14F, 3).at({0, 2, 0.35F}) +
           tube({{{0, 1.85F, 0.35F}, 0.065F}, {{0, 1.36F, 0.24F}, 0.04F}}, wood);
}

Clay brazier() {
    const Clay bowl = lathe({{0.39F, 0.96F, ink},
                             {0.43F, 1.04F, iron * 2.0F},
                             {0.5F, 1.04F, iron * 2.0F},
                             {0.5F, 0.94F, iron},
                             {0.38F, 0.72F, iron},
                             {0.15F, 0.6F, iron}},
                            8, 0.5F);
    const Clay claw =
        tube({{{0, 0.62F, 0.2F}, 0.05F}, {{0, 0.86F, 0.48F}, 0.06F}, {{0, 1.1F, 0.52F}, 0.05F}, {{0, 1.26F, 0.42F}, 0}},
             gold * 0.6F, 4);
    const Clay stand = lathe({{0.24F, 0.64F, stone},
                              {0.17F, 0.52F, stone},
                              {0.21F, 0.24F, stone},
                              {0.36F, 0.17F, pale_stone},
                              {0.44F, 0.11F, stone},
                              {0.44F, 0, slate}},
                             8, 0.3F);
    return metal(bowl + claw.around(4).turned({0, tau / 8, 0})) + stand + embers(0.42F, 11).at({0, 1, 0});
}

Clay banner() {
    Clay cloth;
    for (int fold = 0; fold < 6; ++fold) {
        const auto edge = [](int index, bool top, Vec3 colour) {
            const float x = 0.17F * static_cast<float>(index - 3), y = top ? 2.32F : 0.62F + 0.7F * std::abs(x);
            return Clay::Corner{{x, y, 0.07F + (top || index % 2 == 0 ? 0 : 0.06F)}, Vec3{0}, colour};
        };
        const std::array panel{edge(fold, true, crimson), edge(fold, false, crimson * 0.6F),
                               edge(fold + 1, false, crimson * 0.6F), edge(fold + 1, true, crimson)};
        const Vec3 drop{0, 0.1F, 0};
        cloth.add_quad(panel);
        cloth.add_quad({{{panel[1].position, Vec3{0}, gold},
                         {panel[1].position - drop, Vec3{0}, gold},
                         {panel[2].position - drop, Vec3{0}, gold},
                         {panel[2].position, Vec3{0}, gold}}});
    }
    const Clay crown = decal({{0, -0.1F}, {0.24F, -0.1F}, {0.32F, 0.28F}, {0.13F, 0.1F}, {0, 0.36F}}, gold).paired() +
                       decal(rectangle({0.48F, 0.07F}), gold).at({0, -0.18F, 0}) +
                       decal(oval({0.16F, 0.24F}, 4), gold).at({0, -0.42F, 0});
    return cloth.faceted() + crown.at({0, 1.66F, 0.125F}) +
           tube({{{-0.62F, 2.34F, 0.07F}, 0.05F}, {{0.62F, 2.34F, 0.07F}, 0.05F}}, dark_wood) +
           gem({0.2F, 0.14F, 0.14F}, gold).at({0.66F, 2.34F, 0.07F}).paired();
}

Clay scattered_bones() {
    Clay clay = skull(0.34F).turned({-0.5F, 0.5F, 0.15F}).at({-0.3F, 0.04F, -0.1F});
    for (int i = 0; i < 4; ++i) {
        const auto number = static_cast<float>(i);
        clay += laid_flat(long_bone(0.4F + 0.06F * number))
                    .turned({0, 0.7F + number, 0})
                    .at({0, 0.04F, 0.58F})
                    .turned({0, 1.7F * number, 0});
        const float width = 0.2F - 0.025F * number;
        clay += tube({{{0, 0.02F, 0}, 0.03F}, {{width, 0.06F, 0}, 0.03F}, {{width * 0.7F, 0.19F, 0}, 0.015F}},
                     bone * 0.8F, 3)
                    .paired()
                    .at({0, 0, 0.11F * number})
                    .turned({0, 0.9F, 0})
                    .at({0.02F, 0, -0.04F});
    }
    return clay;
}

Clay rubble() {
    Clay clay;
    for (int i = 0; i < 8; ++i) {
        const auto number = static_cast<float>(i);
        const float size = 0.62F / (1 + 0.42F * number);
        clay += block(Vec3{1, 0.62F, 0.7F} * size, size * 0.12F, varied(stone, 40 + i))
                    .jittered(size * 0.04F, i)
                    .turned(scatter(i) * Vec3{0.35F, 3, 0.35F})
                    .at({0, size * 0.24F, 0.28F * std::sqrt(number) + 0.1F})
                    .turned({0, 2.4F * number, 0});
    }
    return clay;
}

Clay candles() {
    Clay clay = laid_flat(relief(oval({0.7F, 0.62F}, 7), 0.025F, 0.04F, old_bone, old_bone)).jittered(0.008F, 1);
    for (int i = 0; i < 5; ++i) {
        const auto number = static_cast<float>(i);
        clay += candle(0.46F - 0.08F * number).at({0, 0, 0.13F * std::sqrt(number)}).turned({0, 2.4F * number, 0});
    }
    return clay;
}

}  // namespace

Clay candle(float height) {
    return lathe(
               {{0, height, bone}, {0.06F, height + 0.01F, bone}, {0.055F, height * 0.7F, bone}, {0.07F, 0, old_bone}},
               6, 1.2F) +
           glowing(lathe({{0, 0.16F, gold}, {0.035F, 0.05F, gold}, {0, 0, gold}}, 4), candlelight).at({0, height, 0});
}

Named<ModelData> fixtures() {
    return {{"gate", still(portcullis())}, {"gate_locked", still(portcullis() + padlock().at({0, 1.25F, 0}))},
            {"torch", still(torch())},     {"brazier", still(brazier())},
            {"banner", still(banner())},   {"bones", still(scattered_bones())},
            {"rubble", still(rubble())},   {"candles", still(candles())}};
}

}  // namespace art
