// The boss.
#include <cmath>

#include "biped.hpp"

namespace art {
using namespace palette;
namespace {

const Vec3 black_iron = hex(0x4C4A66);

/// Pleated, and closed like a solid so that it shows from both sides.
Clay royal_cape() {
    Clay cape;
    for (int pleat = -3; pleat <= 3; ++pleat) {
        const auto x = static_cast<float>(pleat);
        const float hem = -1.05F + 0.25F * hashed(pleat), curl = 0.035F * x * x;
        const Vec3 colour = crimson * (pleat % 2 == 0 ? 1 : 0.7F);
        cape += loft({{{0.17F * x, 1.32F, curl / 2 - 0.4F}, {0.26F, 0.14F}, 0.05F, colour},
                      {{0.25F * x, 0.7F, curl - 0.72F}, {0.36F, 0.18F}, 0.07F, colour},
                      {{0.32F * x, hem + 0.2F, curl - 1}, {0.42F, 0.2F}, 0.08F, colour * 0.5F},
                      {{0.33F * x, hem, curl - 1.02F}, {0.06F, 0.04F}, 0.01F, wine}});
    }
    return cape;
}

Clay heart_of_fire() {
    const Clay tongue = tube({{{0, -0.4F, 0.03F}, 0.06F},
                              {{0.05F, -0.15F, 0.22F}, 0.15F},
                              {{-0.06F, 0.1F, 0.28F}, 0.07F},
                              {{0.03F, 0.38F, 0.26F}, 0}},
                             wine, 4);
    return glowing(ball({0.52F, 0.8F, 0.5F}, wine, 8), candlelight) +
           glowing(tongue.around(5).turned({0, tau / 10, 0}).scaled({1.25F, 1, 0.95F}), fire);
}

Clay royal_torso() {
    Clay clay = tube({{{0, 0, -0.15F}, 0.13F}, {{0, 0.7F, -0.32F}, 0.13F}, {{0, 1.45F, -0.05F}, 0.13F}}, old_bone) +
                heart_of_fire().at({0, 0.72F, 0.05F});
    for (int rib = 0; rib < 4; ++rib) {
        const float y = 1.18F - 0.22F * static_cast<float>(rib), width = 0.62F - 0.022F * static_cast<float>(rib * rib);
        clay += tube({{{0, y, -0.32F}, 0.06F},
                      {{width * 0.8F, y + 0.03F, -0.26F}, 0.075F},
                      {{width, y, 0.1F}, 0.075F},
                      {{width * 0.68F, y - 0.04F, 0.42F}, 0.07F},
                      {{0.08F + 0.04F * static_cast<float>(rib), y - 0.08F, 0.5F}, 0.04F}},
                     bone, 4)
                    .paired();
    }
    for (int tuft = 0; tuft < 7; ++tuft) {
        clay += block({0.42F, 0.3F, 0.36F}, 0.1F, varied(hex(0xDDD8E6), tuft))
                    .turned({0.4F, 0, 0})
                    .at({0, 1.36F, 0.46F})
                    .turned({0, tau * (0.2F + 0.1F * static_cast<float>(tuft)), 0});
    }
    const Clay tasset =
        relief({{0, -0.62F}, {0.22F, -0.46F}, {0.2F, 0}, {-0.2F, 0}, {-0.22F, -0.46F}}, 0.06F, 0.05F, black_iron, gold)
            .turned({-0.25F, 0, 0})
            .at({0, 0.05F, 0.44F});
    return clay + royal_cape() +
           loft({{{0, 0.24F, 0}, {0.86F, 0.7F}, 0.2F, wine}, {{0, -0.45F, 0}, {1.1F, 0.86F}, 0.25F, wine * 0.6F}}) +
           metal(tasset.around(6)) +
           gilded(loft({{{0, 0.2F, 0}, {1, 0.86F}, 0.26F, gold}, {{0, 0.03F, 0}, {1.02F, 0.9F}, 0.26F, gold * 0.7F}})) +
           glowing(gem({0.24F, 0.3F, 0.16F}, rust), fire).at({0, 0.11F, 0.46F});
}

Clay royal_head() {
    const Clay point = tube({{{0, 0.1F, 0.43F}, 0.15F}, {{0, 0.5F, 0.53F}, 0.02F}}, gold, 4) +
                       gem(Vec3{0.12F}, gold).at({0, 0.52F, 0.535F});
    const Clay crown = gilded(lathe({{0.4F, 0, gold},
                                     {0.43F, 0.2F, gold},
                                     {0.53F, 0.2F, gold},
                                     {0.5F, 0.04F, gold},
                                     {0.54F, -0.02F, gold},
                                     {0.4F, -0.06F, gold}},
                                    8, 0.5F) +
                              point.around(8)) +
                       gem({0.14F, 0.17F, 0.1F}, crimson).at({0, 0.1F, 0.53F}).around(8) +
                       lathe({{0, 0.3F, crimson}, {0.3F, 0.24F, crimson}, {0.42F, 0.08F, wine}}, 8);
    const Clay brow = box({0.36F, 0.09F, 0.14F}, old_bone).turned({0, 0, 0.3F}).at({0.18F, 0.62F, 0.42F});
    return skull(0.9F, fire) + brow.paired() + crown.turned({-0.1F, 0, 0}).at({0, 0.76F, -0.02F});
}

Clay royal_hammer() {
    const Clay cheek = block({0.8F, 0.8F, 0.3F}, 0.08F, black_iron * 2.0F).at({0, 0, 0.5F});
    const Clay head = metal(block({0.64F, 0.64F, 0.9F}, 0.08F, black_iron) + front_and_back(cheek)) +
                      gilded(front_and_back(box({0.72F, 0.72F, 0.08F}, gold).at({0, 0, 0.31F})) +
                             gem({0.3F, 0.7F, 0.3F}, gold).at({0, 0.32F, 0})) +
                      glowing(box({0.66F, 0.66F, 0.1F}, rust), fire);
    return head.at({0, 1.75F, 0}) + tube({{{0, 1.5F, 0}, 0.09F}, {{0, -0.5F, 0}, 0.08F}}, dark_wood, 6) +
           gilded(gem({0.28F, 0.36F, 0.28F}, gold).at({0, -0.55F, 0}));
}

}  // namespace

ModelData king() {
    const Vec3 fist{0.2F, -0.88F, 0.5F};
    const Clay pauldron =
        metal(lathe({{0, 0.28F, black_iron * 2.0F}, {0.3F, 0.21F, black_iron * 2.0F}, {0.45F, -0.04F, black_iron}}, 8,
                    0.5F)) +
        gilded(lathe({{0.43F, 0, gold}, {0.5F, -0.04F, gold}, {0.48F, -0.13F, gold}, {0, -0.1F, gold}}, 8, 0.5F)) +
        tube({{{0, 0.2F, 0}, 0.13F}, {{0.02F, 0.5F, 0}, 0.085F}, {{-0.14F, 0.76F, 0}, 0}}, bone);
    const Clay arm =
        pauldron.turned({0, 0, -0.5F}).at({0.08F, 0.06F, 0}) +
        tube({{{0, 0, 0}, 0.13F}, {{0.17F, -0.52F, -0.04F}, 0.09F}, {{0.2F, -0.64F, -0.04F}, 0.15F}, {fist, 0.09F}},
             bone) +
        metal(tube({{{0.2F, -0.7F, 0.1F}, 0.22F}, {{0.2F, -0.83F, 0.38F}, 0.16F}}, black_iron, 6)) +
        block(Vec3{0.36F}, 0.08F, bone).at(fist);
    const Clay leg = tube({{{0, 0, 0}, 0.14F}, {{0.04F, -0.6F, 0.06F}, 0.1F}}, bone) +
                     gilded(gem({0.34F, 0.4F, 0.3F}, gold).at({0.04F, -0.6F, 0.18F})) +
                     metal(tube({{{0.04F, -0.58F, 0.05F}, 0.22F}, {{0.04F, -1.1F, 0}, 0.16F}}, black_iron, 6) +
                           block({0.42F, 0.26F, 0.7F}, 0.09F, black_iron).at({0.04F, -1.12F, 0.13F}));
    Puppet king = Biped{.torso = {royal_torso(), {0, 1.25F, 0}},
                        .face = {royal_head(), {0, 1.3F, 0.12F}},
                        .arm = {arm, {0.82F, 1.15F, 0}},
                        .leg = {leg, {0.3F, 1.25F, 0}},
                        .weapon = royal_hammer().turned({1.5F, 0, 0}).at(fist),
                        .stride_seconds = 1.1F,
                        .attack_seconds = 1.4F,
                        .impact_seconds = 1,
                        .bow = 0.68F}
                      .puppet();
    king.clip("Cast", 1.2F, [](float phase, Parts& parts) {
        const auto summon = [&](Vec3 rest, Vec3 crouched, Vec3 raised) {
            return eased(phase, {{0, rest}, {0.18F, crouched}, {0.42F, raised}, {0.8F, raised}, {1, rest}});
        };
        parts[Biped::body] = {summon(Vec3{0}, {0.25F, 0, 0}, {-0.22F, 0, 0.015F * std::sin(40 * phase)}),
                              summon(Vec3{0}, {0, -0.15F, 0}, {0, 0.1F, 0})};
        parts[Biped::head].angles = summon({-0.22F, 0, 0}, {0.1F, 0, 0}, {-0.45F, 0, 0});
        parts[Biped::left_arm].angles = summon({0, 0, 0.1F}, {-0.4F, -0.4F, 0}, {-2.2F, 0, -0.5F});
        parts[Biped::right_arm].angles = summon(Biped::guard, {-0.6F, 0.3F, 0}, {-1.8F, 0, 0.5F});
    });
    king.drop_still_channels();
    return king.model;
}

}  // namespace art
