// The rank and file. They come in hundreds, so they have few parts and few triangles.
#include <cmath>

#include "biped.hpp"

namespace art {
using namespace palette;
namespace {

ModelData finished(Puppet puppet) {
    puppet.drop_still_channels();
    return puppet.model;
}

ModelData skeleton() {
    Clay torso = box({0.2F, 0.34F, 0.15F}, ink * 2.0F).at({0, 0.26F, 0}) +
                 loft({{{0, 0.1F, 0}, {0.28F, 0.2F}, 0, crimson}, {{0, -0.13F, 0}, {0.38F, 0.28F}, 0, wine}});
    for (int rib = 0; rib < 3; ++rib) {
        const float y = 0.46F - 0.115F * static_cast<float>(rib);
        // The lower ribs are dark on top, so that gaps show between them from above.
        const Vec3 top = rib == 0 ? bone : ink;
        const Vec2 size = Vec2{0.43F, 0.3F} * (1 - 0.12F * static_cast<float>(rib));
        torso += loft({{{0, y + 0.03F, 0}, size * 0.8F, 0.05F, top},
                       {{0, y - 0.01F, 0}, size * 0.95F, 0.07F, top},
                       {{0, y - 0.015F, 0}, size, 0.07F, bone},
                       {{0, y - 0.075F, 0}, size, 0.07F, bone * 0.8F}});
    }
    const Clay arm =
        tube({{{-0.02F, 0.04F, 0}, 0.085F}, {{0.06F, -0.2F, -0.02F}, 0.045F}, {{0.07F, -0.3F, 0.15F}, 0.055F}}, bone,
             4) +
        box(Vec3{0.125F}, bone).at({0.07F, -0.31F, 0.18F});
    const Clay leg = tube({{{0, 0, 0}, 0.06F},
                           {{0.01F, -0.19F, 0.02F}, 0.04F},
                           {{0.01F, -0.25F, 0.04F}, 0.075F},
                           {{0.01F, -0.46F, 0}, 0.035F}},
                          bone * 0.9F, 4) +
                     loft({{{0.01F, -0.43F, 0.02F}, {0.09F, 0.12F}, 0, bone},
                           {{0.01F, -0.52F, 0.05F}, {0.15F, 0.24F}, 0, old_bone}});
    const Clay sword = plate({{0.05F, 0.1F}, {0.085F, 0.56F}, {0, 0.74F}, {-0.085F, 0.56F}, {-0.05F, 0.1F}}, 0.05F,
                             0.035F, rust * 1.2F, steel * 0.8F) +
                       box({0.26F, 0.05F, 0.07F}, iron).at({0, 0.1F, 0});
    return finished(Biped{.torso = {torso, {0, 0.52F, 0}},
                          .face = {skull(0.52F, frost), {0, 0.46F, 0.02F}},
                          .arm = {arm, {0.25F, 0.41F, 0}},
                          .leg = {leg, {0.11F, 0.52F, 0}},
                          .weapon = sword.turned({1.4F, 0, -0.7F}).at({0.07F, -0.31F, 0.18F}),
                          .stride_seconds = 0.55F}
                        .puppet());
}

ModelData rat() {
    const Vec3 fur = hex(0x8A6A55), pink = hex(0xF0939B);
    const Clay paws = gem({0.13F, 0.14F, 0.2F}, pink, 3).at({0.17F, -0.16F, -0.14F}) +
                      gem({0.11F, 0.14F, 0.17F}, pink, 3).at({0.13F, -0.16F, 0.16F});
    const Clay trunk =
        tube({{{0, -0.04F, -0.4F}, 0}, {{0, 0, -0.3F}, 0.17F}, {{0, 0.02F, -0.08F}, 0.22F}, {{0, -0.01F, 0.2F}, 0.14F}},
             fur * 0.7F, 6)
            .fading_to(fur * 1.5F);
    const Clay ear =
        plate(oval({0.19F, 0.2F}, 5), 0.03F, 0.03F, pink, fur).turned({-0.5F, 0.3F, 0}).at({0.15F, 0.15F, 0});
    const Clay face = tube({{{0, 0, -0.06F}, 0.11F}, {{0, 0.01F, 0.08F}, 0.16F}, {{0, -0.04F, 0.33F}, 0.03F}}, fur, 6) +
                      gem(Vec3{0.09F}, pink, 3).at({0, -0.03F, 0.34F}) + ear.paired() +
                      glowing(gem(Vec3{0.085F}, crimson, 3), bloodshot).at({0.08F, 0.08F, 0.18F}).paired() +
                      decal(rectangle({0.06F, 0.08F}), white).at({0, -0.1F, 0.31F});
    Puppet rat;
    rat.keys_per_second = 30;
    const auto body = rat.part("Body", trunk + paws.paired(), {0, 0.21F, 0});
    const auto head = rat.part("Head", face, {0, 0.02F, 0.2F}, body);
    const auto tail = rat.part("Tail",
                               tube({{{0, 0, 0.03F}, 0.05F},
                                     {{0.06F, 0, -0.2F}, 0.04F},
                                     {{-0.05F, 0.06F, -0.4F}, 0.03F},
                                     {{0.03F, 0.15F, -0.58F}, 0}},
                                    pink, 3),
                               {0, -0.04F, -0.36F}, body);
    rat.clip("Idle", 1.2F, [&](float phase, Parts& parts) {
        parts[body].scale = Vec3{1} + Vec3{0.03F, 0.03F, 0} * std::sin(2 * tau * phase);
        parts[head].angles = {-0.15F + 0.06F * std::sin(4 * tau * phase), 0.3F * std::sin(tau * phase), 0};
        parts[tail].angles.y = 0.4F * std::cos(tau * phase);
    });
    rat.clip("Run", 0.3F, [&](float phase, Parts& parts) {
        const float leap = std::sin(tau * phase), pitch = std::cos(tau * phase);
        parts[body] = {
            {-0.2F * pitch, 0, 0}, {0, 0.05F + 0.05F * leap, 0}, Vec3{1} + Vec3{-0.05F, -0.05F, 0.13F} * leap};
        parts[head].angles.x = 0.15F * pitch;
        parts[tail].angles = {0.3F * pitch, 0.35F * leap, 0};
    });
    rat.clip("Attack", 0.6F, [&](float phase, Parts& parts) {
        const auto bite = [&](Vec3 reared, Vec3 struck) {
            return eased(phase, {{0, Vec3{0}}, {0.5F, reared}, {0.667F, struck}, {1, Vec3{0}}});
        };
        parts[body] = {bite({-0.75F, 0, 0}, {0.2F, 0, 0}), bite({0, 0.13F, -0.15F}, {0, 0.04F, 0.35F})};
        parts[head].angles = bite({0.2F, 0, 0}, {-0.1F, 0, 0.4F});
        parts[tail].angles = bite({0.9F, 0, 0}, {0.3F, 0, 0});
    });
    return finished(rat);
}

ModelData cultist() {
    const Vec3 shadow = violet * 0.35F, trim = gold * 0.8F, skin = hex(0xA9C4A0);
    const Clay robe =
        lathe({{0.1F, 1.1F, shadow},
               {0.34F, 0.93F, shadow * 1.6F},
               {0.36F, 0.8F, shadow},
               {0.36F, 0.8F, trim},
               {0.35F, 0.75F, trim},
               {0.22F, 0.78F, shadow},
               {0.25F, 0.55F, violet},
               {0.4F, 0.12F, violet * 0.8F},
               {0.4F, 0.12F, trim},
               {0.42F, 0.04F, trim}},
              8, 0.5F)
            .scaled({1, 1, 0.85F}) +
        relief({{0, -0.3F}, {0.1F, -0.2F}, {0.07F, 0.3F}, {-0.07F, 0.3F}, {-0.1F, -0.2F}}, 0.02F, 0.025F, crimson, trim)
            .turned({-0.25F, 0, 0})
            .at({0, 0.45F, 0.27F});
    const Outline opening{{0.12F, -0.19F}, {0.22F, -0.04F},  {0.17F, 0.14F},  {0, 0.25F},
                          {-0.17F, 0.14F}, {-0.22F, -0.04F}, {-0.12F, -0.19F}};
    const Clay face =
        prism(opening, 0.14F, violet * 1.5F).at({0, 0, -0.07F}) +
        decal(inset(opening, 0.04F), ink * 0.3F).at({0, 0, 0.004F}) +
        glowing(decal({{0.03F, -0.02F}, {0.11F, -0.02F}, {0.14F, 0.06F}}, moss).paired(), venom).at({0, 0, 0.008F});
    const Clay hood = loft({{{0, 0.62F, -0.28F}, Vec2{0.02F}, 0.005F, violet},
                            {{0, 0.5F, -0.07F}, {0.28F, 0.34F}, 0.09F, violet},
                            {{0, 0.3F, 0}, {0.52F, 0.5F}, 0.15F, violet},
                            {{0, 0.1F, 0}, {0.54F, 0.5F}, 0.15F, violet * 0.7F},
                            {{0, -0.02F, 0}, {0.34F, 0.34F}, 0.1F, shadow}}) +
                      face.at({0, 0.23F, 0.29F});
    const Clay sleeve =
        tube({{{0, 0, 0}, 0.08F}, {{0.1F, -0.2F, 0.03F}, 0.1F}, {{0.1F, -0.28F, 0.25F}, 0.15F}}, violet);
    const Vec3 hand{0.1F, -0.28F, 0.33F};
    Puppet cultist;
    cultist.keys_per_second = 30;
    const auto body = cultist.part("Body", robe);
    const auto head = cultist.part("Head", hood, {0, 1, 0}, body);
    const auto left = cultist.part("LeftArm", sleeve + gem(Vec3{0.19F}, skin).at(hand), {0.26F, 0.88F, 0}, body);
    const auto right =
        cultist.part("RightArm", (sleeve + glowing(ball(Vec3{0.23F}, moss, 6), venom).at(hand)).scaled({-1, 1, 1}),
                     {-0.26F, 0.88F, 0}, body);
    const auto drift = [&](float lean, float vigour) {
        return [=](float phase, Parts& parts) {
            const float sway = vigour * std::sin(tau * phase);
            parts[body] = {{lean, 0.12F * sway, 0.07F * sway},
                           {0, 0.04F + 0.04F * vigour * std::cos(2 * tau * phase), 0}};
            parts[head].angles = {-0.25F - lean, -0.1F * sway, 0};
            parts[left].angles.x = 0.4F * sway;
            parts[right].angles.x = -0.3F - 0.3F * sway;
        };
    };
    cultist.clip("Idle", 2, drift(0, 0.4F));
    cultist.clip("Run", 0.65F, drift(0.15F, 1));
    cultist.clip("Attack", 0.6F, [&](float phase, Parts& parts) {
        const auto spell = [&](Vec3 rest, Vec3 gathered, Vec3 thrown) {
            return eased(phase, {{0, rest}, {0.5F, gathered}, {0.667F, thrown}, {0.78F, thrown}, {1, rest}});
        };
        parts[body] = {spell(Vec3{0}, {-0.18F, -0.5F, 0}, {0.22F, 0.45F, 0}), {0, 0.05F, 0}};
        parts[head].angles = spell({-0.25F, 0, 0}, {-0.2F, 0.4F, 0}, {-0.35F, -0.4F, 0});
        parts[left].angles = spell(Vec3{0}, {-0.8F, 0.4F, 0}, {0.6F, 0, 0.3F});
        parts[right].angles = spell({-0.3F, 0, 0}, {-2.1F, -0.5F, 0}, {-0.95F, -0.1F, 0});
        parts[right].scale = spell(Vec3{1}, Vec3{1.35F}, Vec3{1.2F});
    });
    return finished(cultist);
}

ModelData brute() {
    const Vec3 hide = hex(0x74A04A), belly = hex(0xB9C678);
    const Clay torso = loft({{{0, 1.28F, -0.04F}, {0.7F, 0.5F}, 0.16F, hide * 0.8F},
                             {{0, 1.05F, 0}, {1.3F, 0.9F}, 0.28F, hide},
                             {{0, 0.45F, 0.06F}, {1.16F, 1}, 0.3F, hide},
                             {{0, 0.1F, 0.03F}, {0.94F, 0.8F}, 0.24F, hide * 0.7F}})
                           .shaded(0.9F) +
                       ball({0.86F, 0.76F, 0.44F}, belly, 8).at({0, 0.52F, 0.42F}) +
                       loft({{{0, 0.22F, 0.04F}, {1.08F, 0.94F}, 0.27F, dark_wood},
                             {{0, 0.05F, 0.04F}, {1.08F, 0.94F}, 0.27F, dark_wood},
                             {{0, 0.05F, 0.04F}, {1, 0.86F}, 0.25F, leather},
                             {{0, -0.22F, 0.04F}, {1.12F, 0.92F}, 0.27F, leather}}) +
                       skull(0.26F).at({0, 0, 0.52F});
    const Clay feature =
        tube({{{0.2F, 0.14F, 0.37F}, 0.06F}, {{0.25F, 0.3F, 0.43F}, 0.045F}, {{0.23F, 0.43F, 0.41F}, 0}}, bone, 4) +
        tube({{{0.26F, 0.38F, 0}, 0.11F}, {{0.54F, 0.5F, -0.08F}, 0}}, hide, 4) +
        box({0.24F, 0.08F, 0.12F}, hide * 0.35F).turned({0, 0, 0.3F}).at({0.13F, 0.47F, 0.27F}) +
        glowing(decal(oval({0.12F, 0.1F}, 6), gold), candlelight).at({0.13F, 0.38F, 0.295F});
    const Clay face = block({0.62F, 0.6F, 0.58F}, 0.11F, hide * 1.15F).at({0, 0.32F, 0}) +
                      block({0.7F, 0.26F, 0.56F}, 0.08F, belly * 0.8F).at({0, 0.08F, 0.14F}) + feature.paired() +
                      gem({0.2F, 0.18F, 0.2F}, hide * 0.8F).at({0, 0.29F, 0.3F}) +
                      tube({{{0, 0.56F, 0.1F}, 0.12F}, {{0, 0.7F, -0.05F}, 0.1F}, {{0, 0.68F, -0.34F}, 0}}, crimson, 4);
    const Vec3 fist{0.2F, -0.78F, 0.36F};
    const Clay arm = tube({{{-0.05F, 0.1F, 0}, 0.22F},
                           {{0.1F, -0.16F, 0}, 0.27F},
                           {{0.2F, -0.5F, 0}, 0.19F},
                           {{0.2F, -0.7F, 0.24F}, 0.22F}},
                          hide, 6) +
                     block(Vec3{0.4F}, 0.09F, hide * 1.1F).at(fist) +
                     (lathe({{0, 0.2F, iron * 1.6F}, {0.24F, 0.14F, iron * 1.6F}, {0.35F, -0.06F, iron}}, 6, 0.5F) +
                      tube({{{0, 0.15F, 0}, 0.09F}, {{0, 0.45F, 0}, 0}}, bone))
                         .turned({0, 0, -0.5F})
                         .at({0.06F, 0.06F, 0});
    const Clay leg = tube({{{0, 0, 0}, 0.24F}, {{0.04F, -0.5F, 0}, 0.19F}}, hide * 0.8F, 6) +
                     block({0.4F, 0.22F, 0.54F}, 0.07F, hide * 0.9F).at({0.04F, -0.51F, 0.08F});
    const Clay stud = tube({{{0, 0, 0.18F}, 0.075F}, {{0, 0.02F, 0.4F}, 0}}, steel, 3);
    const Clay club = lathe({{0, 1.45F, wood},
                             {0.18F, 1.42F, wood},
                             {0.27F, 1.2F, wood * 0.8F},
                             {0.1F, 0.3F, dark_wood},
                             {0.09F, -0.3F, dark_wood},
                             {0, -0.32F, dark_wood}},
                            6, 0.5F) +
                      stud.around(5).at({0, 1.2F, 0}) + stud.scaled(Vec3{0.85F}).around(4).at({0, 0.9F, 0});
    return finished(Biped{.torso = {torso, {0, 0.62F, 0}},
                          .face = {face, {0, 1.04F, 0.3F}},
                          .arm = {arm, {0.7F, 1, 0}},
                          .leg = {leg, {0.3F, 0.62F, 0}},
                          .weapon = club.turned({1.4F, 0, 0}).at(fist),
                          .stride_seconds = 0.85F,
                          .attack_seconds = 1.2F,
                          .impact_seconds = 0.9F,
                          .bow = 0.6F}
                        .puppet());
}

}  // namespace

Named<ModelData> monsters() {
    return {{"skeleton", skeleton()}, {"rat", rat()}, {"cultist", cultist()}, {"brute", brute()}};
}

}  // namespace art
