// The land, what grows on it, and the clouds.
#include <cmath>

#include "art.hpp"

namespace art {
using namespace palette;
namespace {

/// The nth of a sequence that spreads evenly from 0 to 1.
float spread(int n, float step = 0.618F) { return std::fmod(static_cast<float>(n + 1) * step, 1.0F); }

/// Its top is at the origin. Nothing rises from it, so that its hull is its collider.
ModelData island(float radius) {
    const float r = radius, depth = 1.4F + 0.75F * radius;
    const int sides = 14 + 3 * static_cast<int>(radius);
    const Vec3 lawn = hex(0x9BE066);
    const Clay turf = lathe({{0, 0, lawn},
                             {r * 0.55F, 0, lawn},
                             {r - 0.55F, 0, grass},
                             {r - 0.5F, 0, hex(0x62C85C)},
                             {r - 0.18F, 0, hex(0x62C85C)},
                             {r - 0.04F, -0.08F, hex(0x62C85C)},
                             {r, -0.22F, moss},
                             {r - 0.04F, -0.42F, moss},
                             {r - 0.3F, -0.5F, moss}},
                            sides);
    Clay rock = lathe({{r - 0.25F, -0.4F, sand},
                       {r - 0.28F, -1, sand},
                       {r - 0.45F, -1.15F, sand},
                       {r - 0.55F, -1.15F, brick},
                       {r * 0.88F - 0.4F, -0.3F * depth - 0.6F, brick},
                       {r * 0.8F - 0.4F, -0.3F * depth - 0.65F, brick},
                       {r * 0.8F - 0.4F, -0.3F * depth - 0.65F, rose},
                       {r * 0.68F - 0.3F, -0.68F * depth, rose},
                       {r * 0.42F, -0.85F * depth, rose},
                       {r * 0.25F, -depth, dusk},
                       {0, -1.08F * depth, dusk}},
                      sides / 2 + 3, 0.35F);
    for (int i = 0; i < sides; ++i) {
        const Clay drip = ball({0.8F + 0.5F * spread(i), 0.5F + 0.5F * spread(i, 0.414F), 0.36F}, moss, 8);
        rock += drip.at({0, -0.5F, r - 0.26F}).turned({0, tau * static_cast<float>(i) / static_cast<float>(sides), 0});
    }
    return still(turf + rock, 0.9F, Vec3{0.025F, 0.012F, 0.015F});
}

ModelData tree() {
    const Vec3 light = hex(0xFFC4DA), dark = hex(0xF06FAE);
    const Clay puff = ball({1.5F, 1.3F, 1.5F}, light).fading_to(dark);
    return still(lathe({{0.18F, 2.2F, bark}, {0.22F, 0.6F, bark}, {0.3F, 0.15F, bark}, {0.45F, 0, bark}}, 10) +
                     puff.scaled(Vec3{1.35F}).at({0, 3.05F, 0}) + puff.at({0.75F, 2.35F, 0}).around(5),
                 0.9F, Vec3{0.06F, 0.02F, 0.04F});
}

ModelData fir() {
    const Vec3 tip = hex(0x5FD9A6);
    const Clay tier = lathe(
        {{0, 1.4F, tip}, {0.16F, 1.3F, tip}, {1.1F, 0.2F, pine}, {1.1F, 0.06F, pine}, {0.95F, 0, pine}, {0, 0, pine}},
        12);
    return still(post(0.22F, 1, bark) + tier.scaled(Vec3{1.1F}).at({0, 0.7F, 0}) +
                 tier.scaled(Vec3{0.88F}).at({0, 1.55F, 0}) + tier.scaled({0.62F, 0.8F, 0.62F}).at({0, 2.3F, 0}));
}

Clay tuft() {
    return ball({0.13F, 0.5F, 0.08F}, grass, 6).fading_to(pine).at({0, 0.14F, 0}).turned({0.45F, 0, 0}).around(3);
}

ModelData flowers() {
    Clay bed = tuft().at({0.1F, 0, 0.45F}) + tuft().at({-0.5F, 0, -0.2F});
    const Vec3 colours[] = {white, blossom, white};
    for (int i = 0; i < 3; ++i) {
        const float height = 0.25F + 0.2F * spread(i);
        const Clay bloom =
            ball({0.16F, 0.06F, 0.2F}, colours[i], 6).at({0, 0, 0.12F}).around(5) + ball({0.13F, 0.1F, 0.13F}, gold, 6);
        bed += (post(0.02F, height, moss, 4) + bloom.at({0, height, 0}))
                   .turned({0.25F, 0, 0})
                   .at({0, 0, 0.3F})
                   .turned({0, 2.2F * static_cast<float>(i + 1), 0});
    }
    return still(bed);
}

ModelData bush() {
    const Clay puff = ball({1, 0.9F, 1}, hex(0x5FD07A), 12).fading_to(pine * 0.7F);
    return still(puff.at({0, 0.3F, 0}) + puff.scaled(Vec3{0.7F}).at({0.5F, 0.18F, 0.1F}).around(3) +
                 ball(Vec3{0.14F}, coral, 6).at({0.3F, 0.6F, 0.2F}).around(3));
}

ModelData fence() {
    const Clay rail = rounded_box({2, 0.15F, 0.09F}, 0.04F, cream);
    return still(rounded_box({0.2F, 1.1F, 0.2F}, 0.07F, cream).at({0.75F, 0.4F, 0}).paired() + rail.at({0, 0.35F, 0}) +
                 rail.at({0, 0.7F, 0}));
}

/// 3 wide, 3 high and 1 thick.
ModelData wall() {
    Clay courses;
    for (int row = 0; row < 4; ++row) {
        float left = -1.5F;
        for (const float width : row % 2 == 0 ? std::vector{1.5F, 1.5F} : std::vector{0.8F, 1.4F, 0.8F}) {
            const Vec3 colour = glm::mix(stone, hex(0xB7A9E3), spread(row * 3 + static_cast<int>(left * 2 + 3)));
            courses += rounded_box({width, 0.75F, 1}, 0.11F, colour).at({left + width / 2, 0.375F + 0.75 * row, 0});
            left += width;
        }
    }
    return still(courses + rounded_box({1.9F, 0.24F, 1.1F}, 0.11F, grass).at({-0.6F, 2.92F, 0}));
}

ModelData cloud() {
    Clay puffs = ball({4.6F, 3.6F, 4}, white * 0.4F, 22).at({0, 0.5F, 0});
    for (int i = 0; i < 6; ++i) {
        const float size = 2.2F + 1.2F * spread(i), angle = tau * static_cast<float>(i) / 6;
        puffs +=
            ball({size, size * 0.75F, size}, white * 0.4F, 18).at({2.9F * std::cos(angle), 0, 1.5F * std::sin(angle)});
    }
    // Mostly their own glow, so that their shaded side stays bright.
    return still(puffs.fading_to({0, 0.05F, 0.25F}), 1, Vec3{0.64F, 0.64F, 0.72F});
}

/// Three metres of flat stones along Z.
ModelData path() {
    Clay stones;
    for (int i = 0; i < 4; ++i) {
        const Clay slab = post(0.3F + 0.16F * spread(i), 0.1F, glm::mix(cream, sand, 0.4F + 0.5F * spread(i, 0.3F)), 7);
        stones += slab.scaled({1.25F, 1, 0.9F})
                      .turned({0, spread(i) - 0.5F, 0})
                      .at({i % 2 == 0 ? -0.25 : 0.25, -0.065, 0.75 * i - 1.125});
    }
    return still(stones, 0.9F);
}

}  // namespace

Named<ModelData> scenery() {
    return {{"island_small", island(2)},
            {"island_medium", island(4.5F)},
            {"island_large", island(7)},
            {"tree", tree()},
            {"fir", fir()},
            {"flowers", flowers()},
            {"bush", bush()},
            {"fence", fence()},
            {"wall", wall()},
            {"cloud", cloud()},
            {"path", path()}};
}

}  // namespace art
