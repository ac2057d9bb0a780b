// Small things, each around its own centre, and the bones that other models borrow.
#include "art.hpp"

namespace art {
using namespace palette;
namespace {

Clay potion() {
    const Vec3 glass = hex(0xCFE8F2), red = hex(0xF02238);
    const Clay liquid = lathe(
        {{0.125F, 0.04F, red}, {0.17F, -0.04F, red}, {0.165F, -0.13F, red}, {0.1F, -0.225F, red}, {0, -0.225F, red}},
        10);
    const Clay neck = lathe({{0, 0.17F, glass},
                             {0.08F, 0.17F, glass},
                             {0.08F, 0.135F, glass},
                             {0.052F, 0.125F, glass},
                             {0.055F, 0.085F, red},
                             {0.125F, 0.04F, red}},
                            10);
    return liquid.made_of({0, 0.2F, {0.7F, 0.01F, 0.03F}}) + neck.made_of({0, 0.2F, {0.15F, 0.03F, 0.04F}}) +
           post(0.05F, 0.06F, wood, 6).at({0, 0.165F, 0});
}

Clay door_key() {
    const Clay bow =
        lathe({{0.07F, 0, gold}, {0.105F, 0.04F, gold}, {0.145F, 0, gold}, {0.105F, -0.04F, gold}, {0.07F, 0, gold}}, 8,
              0.5F)
            .turned({tau / 4, 0, 0});
    const Clay tooth = box({0.12F, 0.05F, 0.045F}, gold);
    return glowing(bow.at({0, 0.155F, 0}) + tube({{{0, 0.04F, 0}, 0.035F}, {{0, -0.3F, 0}, 0.035F}}, gold, 6) +
                       box({0.13F, 0.04F, 0.09F}, gold).at({0, -0.02F, 0}) + tooth.at({0.07F, -0.26F, 0}) +
                       tooth.at({0.06F, -0.17F, 0}),
                   {0.5F, 0.25F, 0.02F});
}

Clay bolt() {
    return tube({{{0, 0, -0.33F}, 0.022F}, {{0, 0, 0.2F}, 0.022F}}, wood, 3) +
           tube({{{0, 0, 0.17F}, 0.065F}, {{0, 0, 0.35F}, 0}}, steel, 4) +
           tube({{{0, 0, -0.35F}, 0.085F}, {{0, 0, -0.13F}, 0}}, crimson * 1.5F, 3);
}

}  // namespace

Clay skull(float size, Vec3 eye_light) {
    constexpr float front = 0.474F;
    const Clay cranium = loft({{{0, 1.02F, -0.02F}, {0.48F, 0.46F}, 0.13F, bone},
                               {{0, 0.93F, -0.01F}, {0.84F, 0.8F}, 0.2F, bone},
                               {{0, 0.73F, 0}, {1.04F, 0.94F}, 0.19F, bone},
                               {{0, 0.3F, 0}, {1, 0.94F}, 0.17F, bone * 0.85F}})
                             .shaded(0.9F);
    const Clay jaw =
        loft({{{0, 0.3F, 0.17F}, {0.64F, 0.6F}, 0, bone * 0.85F}, {{0, 0, 0.2F}, {0.54F, 0.54F}, 0, old_bone}});
    const Clay socket = decal(
        {{0.05F, 0.47F}, {0.14F, 0.38F}, {0.28F, 0.38F}, {0.34F, 0.5F}, {0.32F, 0.73F}, {0.05F, 0.63F}}, ink * 0.4F);
    Clay face = socket.paired() + decal({{-0.06F, 0.27F}, {0.06F, 0.27F}, {0, 0.41F}}, ink) +
                decal(rectangle({0.5F, 0.035F}), ink).at({0, 0.13F, 0});
    for (const float x : {-0.14F, 0.0F, 0.14F}) face += decal(rectangle({0.03F, 0.17F}), ink).at({x, 0.13F, 0});
    if (eye_light != Vec3{0})
        face += glowing(gem({0.17F, 0.19F, 0.1F}, ink), eye_light).at({0.19F, 0.52F, 0.01F}).paired();
    return (cranium + jaw + face.at({0, 0, front})).scaled(Vec3{size});
}

Clay long_bone(float length) {
    const Clay knuckles = gem(Vec3{0.1F}, bone, 3).at({0.03F, length / 2 - 0.04F, 0}).paired();
    return tube({{{0, length / 2 - 0.04F, 0}, 0.032F}, {{0, 0.04F - length / 2, 0}, 0.032F}}, bone * 0.85F, 4) +
           knuckles + knuckles.scaled({1, -1, 1});
}

Clay gold_coin(float width) { return plate(oval(Vec2{width}, 8), width * 0.18F, width * 0.1F, gold, gold * 0.6F); }

Named<ModelData> items() {
    const Clay stamp = decal(oval({0.11F, 0.16F}, 4), gold * 0.4F).at({0, 0, 0.029F});
    return {{"potion", still(potion())},
            {"key", still(door_key())},
            {"coin", still(glowing(gold_coin(0.3F) + front_and_back(stamp), {0.4F, 0.2F, 0.01F}), 0.35F)},
            {"bolt", still(bolt())},
            {"shard", still(long_bone(0.25F))},
            {"plank", still(prism({{0.06F, -0.25F}, {0.06F, 0.17F}, {-0.02F, 0.25F}, {-0.06F, 0.2F}, {-0.06F, -0.21F}},
                                  0.04F, wood))}};
}

}  // namespace art
