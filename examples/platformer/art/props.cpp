// What the player uses. Platforms have their top at the origin, and the rest stand on it.
#include <cmath>

#include "art.hpp"

namespace art {
using namespace palette;
namespace {

using Poses = std::vector<PartPose>;

/// Puffed up like a cushion, in the XY plane.
Clay star_shape() {
    Clay star = lathe({{0, 0.17F, hex(0xFFE566)},
                       {0.2F, 0.14F, gold},
                       {0.36F, 0.06F, gold},
                       {0.4F, 0, hex(0xFFA21F)},
                       {0.36F, -0.06F, gold},
                       {0.2F, -0.14F, gold},
                       {0, -0.17F, hex(0xFFE566)}},
                      40);
    for (auto& triangle : star.triangles) {
        for (Clay::Corner& corner : triangle) {
            const float wave = std::cos(5 * std::atan2(corner.position.x, -corner.position.z));
            const float reach = 1 / (1.1F - 0.33F * std::asin(0.95F * wave) / 1.25F);
            corner.position *= Vec3{reach, 1, reach};
        }
    }
    return star.shaded(1.5F).turned({tau / 4, 0, 0});
}

ModelData star() {
    Puppet star(0.3F, Vec3{0.42F, 0.22F, 0.01F});
    star.part("Star", star_shape());
    star.clip("Idle", 2.4F, [](float phase, Poses& parts) {
        parts[0] = {{0, tau * phase, 0}, {0, 0.1F * std::sin(tau * phase), 0}};
    });
    return star.model;
}

ModelData crate() {
    const Clay beam = rounded_box({1.2F, 0.22F, 0.22F}, 0.06F, wood), frame = beam.at({0, 0, 0.49F}).around(4);
    const Clay planks = rounded_box({0.3F, 1.06F, 1.06F}, 0.04F, bark * 1.5F);
    return still((planks + planks.at({0.32F, 0, 0}).paired() + frame.at({0, 0.49F, 0}) + frame.at({0, -0.49F, 0}) +
                  beam.scaled({0.98F, 0.96F, 0.96F}).turned({0, 0, tau / 4}).at({0.49F, 0, 0.49F}).around(4) +
                  star_shape().scaled({0.6F, 0.6F, 0.4F}).at({0, 0, 0.53F}).around(4))
                     .at({0, 0.6F, 0}));
}

ModelData raft() {
    Puppet raft(0.55F);
    Clay deck = rounded_box({3.2F, 0.55F, 3.2F}, 0.2F, teal).fading_to(dusk * 0.7F).at({0, -0.31F, 0}) +
                rounded_box({0.62F, 0.42F, 0.62F}, 0.14F, gold).at({1.36F, -0.2F, 1.36F}).around(4) +
                lathe({{0.7F, -0.5F, cream}, {0.5F, -0.85F, cream}, {0.12F, -0.95F, ink}, {0.1F, -1.25F, ink}});
    for (const float x : {-0.96F, -0.32F, 0.32F, 0.96F})
        deck += rounded_box({0.6F, 0.2F, 2.5F}, 0.06F, cream).at({x, -0.1F, 0});
    raft.part("Deck", deck);
    const Clay blade = ball({1.3F, 0.08F, 0.42F}, coral, 10).turned({0.35F, 0, 0}).at({0.7F, 0, 0});
    const auto rotor = raft.part("Rotor", blade.around(3) + ball(Vec3{0.36F}, gold, 10), {0, -1.25F, 0});
    raft.clip("Idle", 0.6F, [&](float phase, Poses& parts) { parts[rotor].angles.y = tau * phase; });
    return raft.model;
}

ModelData biscuit() {
    const Clay quarter = rounded_box({1.26F, 0.3F, 1.26F}, 0.12F, sand).fading_to(wood) +
                         ball({0.16F, 0.06F, 0.16F}, bark, 8).at({0.25F, 0.14F, 0.25F}).around(4);
    const Clay layer = quarter.at({0.65F, 0, 0.65F}).around(4);
    return still(layer.at({0, -0.15F, 0}) + rounded_box({2.44F, 0.26F, 2.44F}, 0.12F, blossom).at({0, -0.38F, 0}) +
                 rounded_box({2.56F, 0.24F, 2.56F}, 0.11F, wood).at({0, -0.6F, 0}));
}

ModelData mushroom() {
    Puppet mushroom(0.45F);
    const Clay spot = ball({0.36F, 0.1F, 0.36F}, cream, 10);
    mushroom.part("Mushroom", lathe({{0, 0.9F, coral},
                                     {0.4F, 0.87F, coral},
                                     {0.78F, 0.72F, coral},
                                     {0.98F, 0.5F, coral},
                                     {0.95F, 0.38F, coral},
                                     {0.85F, 0.35F, cream},
                                     {0.35F, 0.38F, sand},
                                     {0.38F, 0.2F, cream},
                                     {0.46F, 0, cream}},
                                    20) +
                                  spot.at({0, 0.89F, 0}) + spot.turned({0.45F, 0, 0}).at({0, 0.77F, 0.64F}).around(6));
    mushroom.clip("Idle", 1, [](float phase, Poses& parts) { parts[0].scale.y = 1 + 0.03F * std::sin(tau * phase); });
    mushroom.clip("Used", 0.8F, [](float phase, Poses& parts) {
        const float wobble = 0.45F * std::cos(3 * tau * phase) * (1 - phase) * (1 - phase);
        parts[0].scale = {1 + wobble / 2, 1 - wobble, 1 + wobble / 2};
    });
    return mushroom.model;
}

ModelData flag() {
    Puppet flag;
    flag.part("Pole",
              post(0.5F, 0.2F, stone, 12) + post(0.07F, 2.8F, cream) + ball(Vec3{0.28F}, gold).at({0, 2.9F, 0}));
    const auto cloth = flag.part("Cloth",
                                 spike(0.42F, 1.3F, coral, coral).scaled({1, 1, 0.14F}).turned({0, 0, -tau / 4}) +
                                     star_shape().scaled(Vec3{0.45F}).at({0.4F, 0, 0}),
                                 {0.05F, 2.3F, 0});
    flag.clip("Idle", 2, [&](float phase, Poses& parts) {
        parts[cloth] = {{0, 0.1F * std::sin(tau * phase), -0.5F}, {0, -1.5F, 0}, Vec3{0.6F}};
    });
    flag.clip("Used", 1, [&](float phase, Poses& parts) { parts[cloth].angles.y = 0.3F * std::sin(tau * phase); });
    return flag.model;
}

/// The origin is on the floor of its basket.
ModelData balloon() {
    Clay envelope = lathe({{0, 9.6F, white},
                           {1.2F, 9.4F, white},
                           {2.2F, 8.8F, white},
                           {2.9F, 7.9F, white},
                           {3.1F, 6.9F, white},
                           {2.8F, 5.8F, white},
                           {2, 4.7F, white},
                           {1.1F, 3.8F, white},
                           {0.9F, 3.4F, white}},
                          24);
    for (auto& triangle : envelope.triangles) {
        const Vec3 middle = triangle[0].position + triangle[1].position + triangle[2].position;
        const int stripe = static_cast<int>((std::atan2(middle.x, middle.z) / tau + 1) * 12);
        for (Clay::Corner& corner : triangle) corner.colour = stripe % 2 == 0 ? coral : cream;
    }
    const Clay basket = lathe({{0, 0, sand},
                               {1.4F, 0, sand},
                               {1.42F, 0.1F, wood},
                               {1.62F, 0.12F, wood},
                               {1.7F, -0.05F, wood},
                               {1.58F, -0.2F, bark},
                               {1.5F, -0.6F, wood},
                               {1.2F, -0.85F, bark},
                               {0, -0.85F, bark}},
                              20);
    const Clay rope = post(0.04F, 3.5F, cream, 6).turned({-0.17F, 0, 0}).at({0, 0, 1.52F}) +
                      ball({0.36F, 0.48F, 0.36F}, teal, 10).at({0, -0.45F, 1.72F});
    const Clay collar = lathe({{1, 3.6F, gold}, {1.08F, 3.45F, gold}, {0.9F, 3.25F, gold}, {0, 3.5F, bark}}, 24);
    return still(envelope + basket + collar + rope.turned({0, tau / 8, 0}).around(4), 0.6F, Vec3{0.05F, 0.02F, 0.02F});
}

}  // namespace

Named<ModelData> props() {
    return {{"star", star()},         {"crate", crate()},
            {"raft", raft()},         {"biscuit", biscuit()},
            {"mushroom", mushroom()}, {"flag", flag()},
            {"balloon", balloon()},   {"splinter", still(rounded_box({1, 1, 1}, 0.2F, white))}};
}

}  // namespace art
