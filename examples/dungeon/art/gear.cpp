// What the hero wears and holds. Each stands upright and faces +Z, with its origin at the grip or at the neck.
#include "art.hpp"

namespace art {
using namespace palette;
namespace {

Clay shaft(float bottom, float top, float radius, Vec3 colour) {
    return tube({{{0, top, 0}, radius}, {{0, bottom, 0}, radius}}, colour, 6);
}

Clay sword() {
    const Clay blade = plate({{0.075F, 0.14F}, {0.1F, 0.78F}, {0, 1}, {-0.1F, 0.78F}, {-0.075F, 0.14F}}, 0.055F, 0.055F,
                             steel * 0.75F, white);
    const Clay quillon =
        tube({{{0, 0.12F, 0}, 0.055F}, {{0.14F, 0.125F, 0}, 0.04F}, {{0.22F, 0.19F, 0}, 0.025F}}, gold, 4);
    return metal(blade) + gilded(quillon.paired() + ball(Vec3{0.11F}, gold, 6).at({0, -0.15F, 0})) +
           shaft(-0.12F, 0.1F, 0.035F, wine) + gem({0.1F, 0.13F, 0.15F}, cobalt).at({0, 0.13F, 0});
}

Clay axe() {
    const Outline bit{{0.03F, -0.07F}, {0.28F, -0.24F}, {0.37F, -0.1F}, {0.37F, 0.1F}, {0.28F, 0.24F}, {0.03F, 0.07F}};
    const Clay head = metal(plate(bit, 0.07F, 0.06F, steel * 0.4F, white).paired() +
                            gem({0.09F, 0.26F, 0.09F}, steel).at({0, 0.16F, 0})) +
                      gilded(block({0.15F, 0.22F, 0.12F}, 0.025F, gold));
    return head.at({0, 0.64F, 0}) + shaft(-0.2F, 0.6F, 0.038F, wood) + shaft(-0.1F, 0.18F, 0.047F, crimson) +
           gilded(gem(Vec3{0.14F}, gold).at({0, -0.21F, 0}));
}

Clay crossbow() {
    const Clay limb =
        metal(tube({{{0, 0.5F, 0}, 0.05F}, {{0.2F, 0.47F, 0}, 0.045F}, {{0.38F, 0.34F, 0}, 0.025F}}, steel * 0.7F, 4)) +
        gilded(gem(Vec3{0.09F}, gold).at({0.38F, 0.34F, 0})) +
        tube({{{0.38F, 0.34F, 0}, 0.012F}, {{0, 0.14F, 0}, 0.012F}}, bone, 3);
    return limb.paired() + block({0.11F, 0.72F, 0.11F}, 0.025F, wood).at({0, 0.22F, 0}) +
           block({0.15F, 0.2F, 0.14F}, 0.035F, dark_wood).at({0, -0.14F, 0}) +
           gilded(box({0.15F, 0.1F, 0.14F}, gold).at({0, 0.49F, 0})) +
           front_and_back(box({0.03F, 0.4F, 0.02F}, crimson).at({0, 0.34F, 0.06F})) +
           metal(gem({0.12F, 0.24F, 0.06F}, steel).at({0, 0.62F, 0}));
}

Clay staff() {
    const Clay prong = tube(
        {{{0, 0.72F, 0.03F}, 0.035F}, {{0, 0.86F, 0.16F}, 0.035F}, {{0, 1.02F, 0.16F}, 0.028F}, {{0, 1.14F, 0.07F}, 0}},
        gold, 4);
    return tube({{{0, 0.76F, 0}, 0.055F},
                 {{0.025F, 0.45F, 0}, 0.038F},
                 {{-0.01F, 0, 0}, 0.04F},
                 {{0, -0.5F, 0}, 0.028F}},
                dark_wood * 1.5F) +
           shaft(0.1F, 0.22F, 0.052F, cobalt) +
           gilded(prong.around(3).turned({0, tau / 6, 0}) + shaft(0.68F, 0.74F, 0.07F, gold)) +
           glowing(ball(Vec3{0.25F}, rust, 8), fire).at({0, 0.94F, 0});
}

Clay hood() {
    const Vec3 green = hex(0x3C8F52);
    const Clay cowl = loft({{{0, 0.76F, -0.06F}, {0.22F, 0.36F}, 0.07F, green * 1.2F},
                            {{0, 0.64F, -0.02F}, {0.64F, 0.68F}, 0.15F, green},
                            {{0, 0.46F, -0.03F}, {0.76F, 0.74F}, 0.14F, green}}) +
                      loft({{{0, 0.46F, -0.14F}, {0.76F, 0.52F}, 0.12F, green},
                            {{0, 0.1F, -0.13F}, {0.78F, 0.52F}, 0.12F, green * 0.6F},
                            {{0, -0.04F, -0.08F}, {0.5F, 0.44F}, 0.12F, green * 0.4F}});
    const Clay rim = tube({{{0, 0.56F, 0.37F}, 0.055F},
                           {{0.28F, 0.47F, 0.28F}, 0.07F},
                           {{0.36F, 0.18F, 0.15F}, 0.07F},
                           {{0.24F, -0.02F, 0.16F}, 0.055F},
                           {{0, -0.06F, 0.24F}, 0.04F}},
                          green * 1.6F);
    return cowl + rim.paired() +
           tube({{{0, 0.58F, -0.22F}, 0.17F}, {{0, 0.56F, -0.48F}, 0.1F}, {{0, 0.34F, -0.62F}, 0}}, green) +
           plate(oval({0.12F, 0.46F}, 6), 0.03F, 0.04F, crimson * 1.4F, crimson)
               .turned({-0.7F, 0, -0.4F})
               .at({0.36F, 0.7F, -0.08F});
}

Clay helm() {
    const Clay dome = loft({{{0, 0.74F, -0.02F}, Vec2{0.3F}, 0.09F, steel},
                            {{0, 0.64F, -0.02F}, {0.66F, 0.7F}, 0.14F, steel},
                            {{0, 0.46F, -0.02F}, {0.73F, 0.75F}, 0.12F, steel * 0.6F}}) +
                      loft({{{0, 0.42F, -0.18F}, {0.7F, 0.42F}, 0.1F, steel * 0.5F},
                            {{0, 0.1F, -0.19F}, {0.76F, 0.44F}, 0.1F, steel * 0.35F}});
    const Clay trim =
        loft({{{0, 0.48F, -0.02F}, {0.76F, 0.78F}, 0.12F, gold}, {{0, 0.38F, -0.02F}, {0.76F, 0.78F}, 0.12F, gold}}) +
        gem({0.12F, 0.36F, 0.08F}, gold).at({0, 0.41F, 0.365F}) +
        gem({0.14F, 0.24F, 0.14F}, gold).at({0, 0.75F, -0.02F});
    const Clay horn = tube({{{0.3F, 0.54F, 0}, 0.11F},
                            {{0.5F, 0.6F, 0.02F}, 0.095F},
                            {{0.6F, 0.77F, 0.06F}, 0.06F},
                            {{0.54F, 0.98F, 0.1F}, 0}},
                           bone, 6)
                          .fading_to(old_bone);
    return metal(dome) + gilded(trim) + horn.paired();
}

Clay circlet() {
    const Clay band = lathe(
        {{0.35F, 0.45F, gold}, {0.36F, 0.54F, gold}, {0.4F, 0.54F, gold}, {0.39F, 0.45F, gold}, {0.35F, 0.45F, gold}},
        10, 0.8F);
    const Clay leaf = gem({0.13F, 0.24F, 0.06F}, gold).at({0, 0.56F, 0.38F});
    return gilded(band + leaf.around(10) + gem({0.26F, 0.38F, 0.08F}, gold).at({0, 0.56F, 0.39F})) +
           glowing(gem({0.14F, 0.2F, 0.1F}, cobalt), frost * 0.6F).at({0, 0.55F, 0.425F});
}

Clay buckler() {
    const Clay face =
        lathe({{0.1F, 0.05F, crimson}, {0.17F, 0.04F, crimson}, {0.17F, 0.04F, wood}, {0.25F, 0.02F, wood * 0.8F}},
              12) +
        lathe({{0.28F, -0.02F, dark_wood}, {0, -0.02F, dark_wood}}, 12);
    const Clay fittings =
        lathe({{0, 0.13F, steel}, {0.07F, 0.11F, steel}, {0.11F, 0.04F, steel}}, 8) +
        lathe({{0.24F, 0.02F, steel}, {0.27F, 0.05F, steel}, {0.3F, 0.02F, steel}, {0.28F, -0.02F, iron}}, 12, 0.7F) +
        gem(Vec3{0.05F}, steel).at({0, 0.035F, 0.205F}).around(6);
    return (face + metal(fittings)).turned({tau / 4, 0, 0}).at({0.03F, 0.04F, 0.1F});
}

Clay shield() {
    const Outline kite{{0, -0.48F}, {0.24F, -0.15F}, {0.31F, 0.28F}, {0, 0.39F}, {-0.31F, 0.28F}, {-0.24F, -0.15F}};
    const Clay star = relief(oval({0.15F, 0.56F}, 4), 0.025F, 0.05F, gold, gold) +
                      relief(oval({0.4F, 0.15F}, 4), 0.025F, 0.05F, gold, gold).at({0, 0.03F, 0});
    return (metal(plate(kite, 0.07F, 0.025F, steel, steel * 0.6F)) +
            relief(inset(kite, 0.055F), 0.025F, 0.04F, cobalt, cobalt * 0.5F).at({0, 0, 0.035F}) +
            gilded(star).at({0, 0.02F, 0.06F}))
        .at({0.04F, 0.04F, 0.11F});
}

Clay lantern() {
    const Vec3 brass = gold * 0.55F;
    const Clay frame =
        lathe({{0, -0.08F, brass}, {0.06F, -0.09F, brass}, {0.18F, -0.19F, brass}, {0, -0.2F, brass}}, 6, 0.5F) +
        lathe({{0, -0.43F, brass}, {0.15F, -0.43F, brass}, {0.16F, -0.48F, brass}, {0, -0.48F, brass}}, 6, 0.5F) +
        tube({{{0, -0.19F, 0.15F}, 0.02F}, {{0, -0.44F, 0.125F}, 0.02F}}, iron, 3).around(6) +
        tube({{{0.03F, -0.1F, 0}, 0.018F}, {{0.08F, -0.02F, 0}, 0.018F}, {{0, 0.05F, 0}, 0.018F}}, iron, 4).paired();
    return metal(frame) + glowing(lathe({{0.14F, -0.19F, gold}, {0.115F, -0.44F, gold}}, 6), candlelight);
}

}  // namespace

Named<ModelData> gear() {
    return {{"sword", still(sword())},     {"axe", still(axe())},         {"crossbow", still(crossbow())},
            {"staff", still(staff())},     {"hood", still(hood())},       {"helm", still(helm())},
            {"circlet", still(circlet())}, {"buckler", still(buckler())}, {"shield", still(shield())},
            {"lantern", still(lantern())}};
}

}  // namespace art
