// What is made of wood.
#include <cmath>

#include "art.hpp"

namespace art {
using namespace palette;
namespace {

/// Side by side along X, and facing +Z.
Clay boards(Vec2 size, int count, Vec3 colour, int seed) {
    const float width = size.x / static_cast<float>(count);
    Clay clay;
    for (int i = 0; i < count; ++i) {
        clay += relief(rectangle({width, size.y}), 0.025F, 0.02F, varied(colour, seed + i), colour * 0.3F)
                    .at({width * (static_cast<float>(i) + 0.5F) - size.x / 2, 0, 0});
    }
    return clay;
}

/// Half a barrel along X, which lies on y = 0.
Clay vault(float length, float depth, float height, Vec3 colour) {
    Outline outline = oval({2 * height, depth}, 12);
    outline.resize(7);
    return prism(outline, length, colour).turned({0, 0, -tau / 4}).turned({0, tau / 4, 0});
}

ModelData treasure_chest() {
    const Vec3 walnut = hex(0x96552C);
    Clay base = box({1.12F, 0.42F, 0.7F}, dark_wood).at({0, 0.23F, 0}) +
                front_and_back(boards({0.4F, 1.1F}, 3, walnut, 3).turned({0, 0, tau / 4}).at({0, 0.26F, 0.35F}));
    Clay trim = front_and_back(box({1.2F, 0.07F, 0.08F}, gold).at({0, 0.465F, 0.36F}) +
                               block({0.16F, 0.45F, 0.16F}, 0.03F, gold).at({0.52F, 0.225F, 0.32F}).paired()) +
                box({0.08F, 0.07F, 0.64F}, gold).at({0.56F, 0.465F, 0}).paired() +
                lathe({{0, 0.6F, gold}, {0.2F, 0.55F, gold}, {0.34F, 0.44F, gold * 0.6F}}, 8)
                    .scaled({1.55F, 1, 0.95F})
                    .jittered(0.012F, 2);
    for (int i = 0; i < 7; ++i) {
        const Vec3 place = scatter(i + 9) * Vec3{0.38F, 0, 0.18F};
        trim += laid_flat(gold_coin(0.15F))
                    .turned(scatter(i) * 0.5F)
                    .at(place + Vec3{0, 0.62F - 0.26F * glm::length(place), 0});
    }
    Puppet chest;
    const auto body = chest.part("Base", base + gilded(trim) + gem(Vec3{0.15F}, crimson).at({0.12F, 0.62F, 0.1F}));
    const Clay straps = vault(0.15F, 0.82F, 0.3F, gold).at({0.52F, 0, 0}).paired() + vault(0.1F, 0.8F, 0.29F, gold) +
                        block({0.22F, 0.26F, 0.08F}, 0.03F, gold).at({0, -0.02F, 0.41F});
    const Clay lid = vault(1.14F, 0.76F, 0.26F, walnut).at({0, -0.005F, 0}) + gilded(straps) +
                     decal(oval({0.07F, 0.12F}, 6), ink).at({0, -0.03F, 0.453F});
    chest.part("Lid", lid.at({0, 0, 0.4F}), {0, 0.5F, -0.4F}, body);
    return chest.model;
}

Clay barrel() {
    Clay clay = lathe({{0.31F, 1.03F, dark_wood},
                       {0.32F, 1.1F, wood},
                       {0.37F, 1.1F, wood},
                       {0.44F, 0.75F, wood},
                       {0.44F, 0.35F, wood},
                       {0.36F, 0, dark_wood}},
                      12, 0.1F);

    for (auto& triangle : clay.triangles) {
        const Vec3 middle = triangle[0].position + triangle[1].position + triangle[2].position;
        const int stave = static_cast<int>(12 * (std::atan2(middle.x, middle.z) / tau + 1));
        for (Clay::Corner& corner : triangle)
            corner.colour = varied(corner.colour * (stave % 2 == 0 ? 1 : 0.8F), stave);
    }
    const Clay hoop =
        lathe({{0.39F, 0.92F, iron}, {0.428F, 0.91F, iron}, {0.452F, 0.79F, iron}, {0.42F, 0.78F, iron}}, 12, 0.6F);
    clay += laid_flat(decal(oval(Vec2{0.66F}, 12), wood * 0.7F)).at({0, 1.04F, 0});
    for (const float x : {-0.16F, 0.0F, 0.16F})
        clay += laid_flat(decal(rectangle({0.018F, 0.6F}), dark_wood * 0.5F)).at({x, 1.045F, 0});
    return clay + metal(hoop + hoop.scaled({1, -1, 1}).at({0, 1.1F, 0}));
}

Clay crate() {
    const Vec3 pine = hex(0xC9985C);
    const Clay panel = boards(Vec2{0.76F}, 3, wood * 0.75F, 11).at({0, 0, 0.43F}) +
                       box({0.14F, 1.06F, 0.05F}, pine * 0.85F).turned({0, 0, tau / 8}).at({0, 0, 0.46F});
    const Clay rail = box({0.76F, 0.13F, 0.13F}, pine).at({0, 0.425F, 0.425F});
    const Clay corner = metal(box(Vec3{0.17F}, iron).at(Vec3{0.415F}));
    const Clay side = panel + rail + rail.turned({0, 0, tau / 4}) + rail.turned({0, 0, tau / 2}) + corner +
                      corner.turned({0, 0, tau / 2});
    return (side.around(4) + laid_flat(panel) + box(Vec3{0.86F}, dark_wood)).at({0, 0.5F, 0});
}

Vec3 binding(int seed) {
    const std::array colours{crimson, cobalt, moss, violet, rust, hex(0x2A9D8F), old_bone};
    return colours[static_cast<std::size_t>(hashed(seed) * static_cast<float>(colours.size()))] * 0.8F;
}

Clay bookcase() {
    Clay clay = box({1.9F, 2.1F, 0.08F}, dark_wood * 0.5F).at({0, 1.05F, 0.04F}) +
                block({0.14F, 2.1F, 0.54F}, 0.025F, dark_wood * 1.4F).at({0.9F, 1.05F, 0.27F}).paired() +
                block({2, 0.14F, 0.6F}, 0.04F, wood * 0.7F).at({0, 2.13F, 0.3F});
    int seed = 0;
    for (const float y : {0.18F, 0.8F, 1.42F}) {
        clay += box({1.7F, 0.1F, 0.52F}, wood * 0.7F).at({0, y - 0.05F, 0.28F});
        float x = -0.82F;
        while (x < 0.66F) {
            ++seed;
            const Vec3 size{0.11F + 0.07F * hashed(seed, 1), 0.3F + 0.17F * hashed(seed, 2), 0.34F};
            const Clay book =
                box(size, binding(seed)) + decal(rectangle({size.x, 0.035F}), gold * 0.8F).at({0, size.y / 4, 0.173F});
            if (hashed(seed, 4) > 0.15F)
                clay += book.at({x + size.x / 2, y + size.y / 2, 0.3F + 0.05F * hashed(seed, 3)});
            x += size.x + 0.012F;
        }
    }
    return clay;
}

Clay table() {
    const Clay leg = front_and_back(block({0.17F, 0.78F, 0.17F}, 0.03F, dark_wood).at({0.88F, 0.39F, 0.36F}));
    const Clay page = box({0.24F, 0.05F, 0.32F}, bone).turned({0, 0, 0.1F}).at({0.12F, 0.05F, 0});
    const Clay book = page.paired() + box({0.54F, 0.03F, 0.37F}, crimson).at({0, 0.015F, 0});
    const Clay mug =
        lathe({{0, 0.15F, rust}, {0.07F, 0.15F, rust}, {0.075F, 0.19F, steel}, {0.095F, 0.19F, steel}, {0.1F, 0, iron}},
              6) +
        box({0.09F, 0.1F, 0.03F}, iron).at({0.13F, 0.1F, 0});
    const Vec3 glass = hex(0x2E9460);
    const Clay bottle =
        lathe({{0, 0.4F, wood}, {0.04F, 0.39F, wood}, {0.035F, 0.27F, glass}, {0.1F, 0.2F, glass}, {0.09F, 0, glass}},
              6, 1.2F);
    const Clay meal =
        lathe({{0, 0.02F, steel * 0.6F}, {0.17F, 0.02F, steel * 0.6F}, {0.23F, 0.045F, steel}, {0.17F, 0, iron}}, 8) +
        ball({0.28F, 0.15F, 0.17F}, hex(0xD9923F), 6).at({0, 0.08F, 0});
    const Clay things = book.turned({0, 0.3F, 0}).at({-0.55F, 0, 0.12F}) + mug.at({0.82F, 0, 0.24F}) +
                        bottle.at({0.7F, 0, -0.26F}) + meal.at({0.3F, 0, 0.14F}) +
                        candle(0.26F).at({-0.05F, 0, -0.25F}) + candle(0.15F).at({-0.2F, 0, -0.33F});
    return leg.paired() + box({2.2F, 0.11F, 1.1F}, dark_wood).at({0, 0.82F, 0}) +
           laid_flat(boards({1.1F, 2.2F}, 4, wood, 21)).turned({0, tau / 4, 0}).at({0, 0.875F, 0}) +
           things.at({0, 0.9F, 0});
}

}  // namespace

Named<ModelData> furniture() {
    return {{"chest", treasure_chest()},
            {"barrel", still(barrel())},
            {"crate", still(crate())},
            {"bookcase", still(bookcase())},
            {"table", still(table())}};
}

}  // namespace art
