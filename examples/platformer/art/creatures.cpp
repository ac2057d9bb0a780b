// Everything alive. All of them stand on the origin and face -Z.
#include <cmath>

#include "art.hpp"

namespace art {
using namespace palette;
namespace {

Clay fox_head() {
    return rounded_box({0.82F, 0.62F, 0.68F}, 0.26F, fur).at({0, 0.27F, 0}) +
           ball({0.42F, 0.3F, 0.42F}, cream).at({0.2F, 0.12F, -0.15F}).paired() +
           spike(0.11F, 0.2F, cream, cream).turned({0, 0, -1.75F}).at({0.34F, 0.15F, -0.08F}).paired() +
           ball({0.28F, 0.2F, 0.34F}, cream).at({0, 0.15F, -0.34F}) +
           ball({0.11F, 0.08F, 0.08F}, ink, 10).at({0, 0.21F, -0.5F}) +
           ball({0.11F, 0.07F, 0.04F}, blossom, 10).turned({0, -0.5F, 0}).at({0.28F, 0.17F, -0.335F}).paired();
}

ModelData fox() {
    Puppet fox(0.7F, Vec3{0.03F, 0.015F, 0.01F});
    const Clay scarf = lathe({{0.1F, 0.4F, teal}, {0.27F, 0.38F, teal}, {0.31F, 0.32F, teal}, {0.24F, 0.25F, teal}});
    const auto body = fox.part("Body",
                               ball({0.54F, 0.58F, 0.5F}, fur).at({0, 0.12F, 0}) + scarf +
                                   ball({0.36F, 0.38F, 0.24F}, cream).at({0, 0.08F, -0.15F}),
                               {0, 0.32F, 0});
    const auto head = fox.part("Head", fox_head(), {0, 0.38F, 0}, body);
    const Clay eye = ball({0.1F, 0.16F, 0.06F}, ink, 10) + ball(Vec3{0.04F}, white, 8).at({0.012F, 0.035F, -0.022F});
    const auto eyes = fox.part("Eyes", eye.at({0.17F, 0, 0}).paired(), {0, 0.34F, -0.33F}, head);
    const Clay ear = spike(0.19F, 0.42F, fur, ink).scaled({1, 1, 0.6F}) +
                     spike(0.11F, 0.24F, cream, cream).scaled({1, 1, 0.5F}).at({0, 0.02F, -0.07F});
    const Clay brush = lathe({{0, 0.8F, cream},
                              {0.1F, 0.71F, cream},
                              {0.2F, 0.54F, cream},
                              {0.21F, 0.51F, fur},
                              {0.22F, 0.38F, fur},
                              {0.16F, 0.18F, fur},
                              {0.05F, 0, fur}},
                             12);
    const auto tail = fox.part("Tail", brush.turned({1.05F, 0, 0}), {0, -0.04F, 0.18F}, body);
    const auto knot = fox.part("Scarf", rounded_box({0.15F, 0.05F, 0.36F}, 0.024F, teal).at({0, 0, 0.18F}),
                               {0.17F, 0.32F, 0.18F}, body);
    const Clay arm =
        ball({0.16F, 0.3F, 0.16F}, fur, 10).at({0, -0.1F, 0}) + ball(Vec3{0.17F}, ink, 10).at({0, -0.22F, 0});
    const Clay leg = ball({0.19F, 0.3F, 0.19F}, fur, 10).at({0, -0.07F, 0}) +
                     rounded_box({0.19F, 0.14F, 0.28F}, 0.065F, ink).at({0, -0.21F, -0.03F});
    struct Side {
        float sign;
        std::uint32_t ear, arm, leg;
    };
    std::vector<Side> sides;
    for (const float sign : {-1.0F, 1.0F}) {
        const std::string side = sign < 0 ? "Left" : "Right";
        sides.push_back({sign,
                         fox.part(side + "Ear", ear.turned({0, 0, -0.3F * sign}), {0.23F * sign, 0.48F, 0.02F}, head),
                         fox.part(side + "Arm", arm.turned({0, 0, 0.45F * sign}), {0.24F * sign, 0.25F, 0}, body),
                         fox.part(side + "Leg", leg, {0.13F * sign, -0.04F, 0}, body)});
    }

    fox.clip("Idle", 3, [&](float phase, Parts& parts) {
        const float breath = std::sin(2 * tau * phase);
        parts[body].scale = {1 - 0.012F * breath, 1 + 0.025F * breath, 1};
        parts[head].angles = {0.03F * breath, 0.2F * std::sin(tau * phase), 0.06F * std::sin(tau * phase)};
        parts[eyes].scale.y = std::abs(phase - 0.7F) < 0.02F ? 0.1F : 1;
        parts[tail].angles.y = 0.5F * std::sin(3 * tau * phase);
        parts[knot].angles.x = 0.9F + 0.1F * breath;
        parts[sides[0].ear].angles.z = std::abs(phase - 0.3F) < 0.025F ? 0.35F : 0;
    });
    fox.clip("Run", 0.42F, [&](float phase, Parts& parts) {
        const float swing = std::sin(tau * phase), bounce = std::cos(2 * tau * phase);
        parts[body] = {{-0.2F, 0.12F * swing, 0}, {0, 0.05F - 0.05F * bounce, 0}};
        parts[head].angles = {0.14F + 0.04F * bounce, -0.1F * swing, 0};
        parts[tail].angles = {0.4F + 0.15F * bounce, 0.35F * swing, 0};
        parts[knot].angles = {0.3F * bounce, 0.5F, 0};
        for (const Side& side : sides) {
            parts[side.leg].angles.x = 1.1F * swing * side.sign;
            parts[side.arm].angles.x = -1.1F * swing * side.sign;
            parts[side.ear].angles.x = 0.3F - 0.12F * bounce;
        }
    });
    // Going up, all that hangs loose trails down, and the other way round.
    for (const float up : {1.0F, -1.0F}) {
        fox.clip(up > 0 ? "Jump" : "Fall", 0.3F, [&](float phase, Parts& parts) {
            const float flutter = 0.12F * std::sin(tau * phase);
            parts[head].angles.x = 0.18F * up;
            parts[tail].angles.x = 0.65F * up;
            parts[knot].angles.x = 0.8F * up + 2 * flutter;
            for (const Side& side : sides) {
                parts[side.leg].angles.x = 0.6F * side.sign * up;
                parts[side.arm].angles.z = side.sign * (1.1F - 0.5F * up + flutter);
                parts[side.ear].angles = {0.2F + 0.3F * up, 0, side.sign * (flutter - 0.25F * up)};
            }
        });
    }
    fox.clip("Spin", 0.35F, [&](float phase, Parts& parts) {
        parts[body].angles.y = tau * phase;
        parts[tail] = {{0.5F, -0.5F, 0}, Vec3{0}, Vec3{1.5F}};
        for (const Side& side : sides) parts[side.arm].angles.z = side.sign * 1.1F;
    });
    fox.clip("Cheer", 0.6F, [&](float phase, Parts& parts) {
        const float hop = std::sin(tau / 2 * phase);
        parts[body].shift.y = 0.35F * hop;
        parts[head].angles.x = 0.25F * hop;
        parts[eyes].scale = {1.3F, 0.35F, 1};
        parts[tail].angles.y = 0.6F * std::sin(2 * tau * phase);
        for (const Side& side : sides) {
            parts[side.arm].angles.z = side.sign * (0.9F + 0.9F * hop);
            parts[side.leg].angles.z = side.sign * 0.4F * hop;
        }
    });
    return fox.model;
}

Clay scowl() {
    return (ball({0.26F, 0.3F, 0.14F}, white, 12) + ball({0.12F, 0.15F, 0.08F}, ink, 10).at({-0.02F, -0.02F, -0.05F}) +
            rounded_box({0.3F, 0.08F, 0.1F}, 0.035F, ink).turned({0, 0, 0.4F}).at({0, 0.13F, -0.03F}))
        .turned({0, -0.3F, 0})
        .at({0.18F, 0, 0})
        .paired();
}

ModelData blob() {
    Puppet blob(0.3F);
    const Clay fangs = spike(0.05F, 0.11F, white, white).at({0.13F, 0.2F, -0.53F}).paired();
    blob.part("Body", rounded_box({1.05F, 0.85F, 1}, 0.4F, hex(0xC08BFF)).fading_to(plum * 0.6F).at({0, 0.42F, 0}) +
                          scowl().at({0, 0.52F, -0.46F}) + fangs +
                          rounded_box({0.4F, 0.05F, 0.1F}, 0.024F, ink).at({0, 0.2F, -0.48F}) +
                          spike(0.09F, 0.22F, cream, cream).turned({0, 0, -0.4F}).at({0.25F, 0.76F, -0.1F}).paired());
    blob.clip("Idle", 0.55F, [](float phase, Parts& parts) {
        const float stretch = -0.14F * std::cos(tau * phase);
        parts[0] = {Vec3{0}, {0, std::max(0.0F, 2 * stretch), 0}, {1 - stretch / 2, 1 + stretch, 1 - stretch / 2}};
    });
    return blob.model;
}

ModelData burr() {
    Puppet burr(0.4F);
    const Clay thorn = spike(0.13F, 0.36F, coral, cream).at({0, 0.42F, 0});
    const auto body = burr.part(
        "Body", ball(Vec3{1}, coral, 16).fading_to(rose * 0.5F) + scowl().at({0, 0.02F, -0.45F}), {0, 0.62F, 0});
    const auto crown =
        burr.part("Thorns", thorn + thorn.turned({0.85F, 0, 0}).around(6) + thorn.turned({2.1F, 0.5F, 0}).around(6),
                  Vec3{0}, body);
    burr.clip("Idle", 1.2F, [&](float phase, Parts& parts) {
        parts[body].shift.y = 0.06F * std::sin(2 * tau * phase);
        parts[crown].angles.y = tau * phase / 2;
    });
    return burr.model;
}

}  // namespace

Named<ModelData> creatures() { return {{"fox", fox()}, {"blob", blob()}, {"burr", burr()}}; }

}  // namespace art
