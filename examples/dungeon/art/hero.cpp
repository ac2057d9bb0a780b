// The player. The hands and the head are upright at rest, so gear that is modelled upright sits right on them.
#include <cmath>

#include "art.hpp"

namespace art {
using namespace palette;
namespace {

const Vec3 complexion = hex(0xFFC7A0), hair = hex(0xA64B22);

/// In the order in which they are added.
enum HeroPart : std::uint32_t {
    hips,
    chest,
    tabard,
    head,
    left_arm,
    left_hand,
    left_leg,
    right_arm,
    right_hand,
    right_leg
};

Clay hero_head() {
    const Clay eye = decal(oval({0.125F, 0.165F}, 10), white) +
                     decal(oval({0.09F, 0.135F}, 10), hex(0x22304F)).at({-0.01F, 0, 0.003F}) +
                     decal(oval(Vec2{0.036F}, 6), white).at({0.005F, 0.03F, 0.006F});
    const Clay side = eye.at({0.115F, 0.26F, 0.262F}) +
                      decal(oval({0.08F, 0.045F}, 6), hex(0xFF9484)).at({0.165F, 0.15F, 0.262F}) +
                      box({0.12F, 0.028F, 0.02F}, hair * 0.5F).turned({0, 0, 0.15F}).at({0.115F, 0.365F, 0.262F}) +
                      ball({0.09F, 0.14F, 0.1F}, complexion, 6).at({0.3F, 0.23F, 0.03F});
    const Clay skin = loft({{{0, 0.5F, 0}, {0.58F, 0.52F}, 0.08F, complexion},
                            {{0, 0.08F, 0}, {0.58F, 0.52F}, 0.08F, complexion},
                            {{0, 0, 0.01F}, {0.4F, 0.4F}, 0.08F, complexion * 0.8F}})
                          .shaded(0.9F);
    Clay locks = loft({{{0, 0.62F, -0.02F}, {0.36F, 0.34F}, 0.1F, hair * 1.3F},
                       {{0, 0.55F, -0.01F}, {0.6F, 0.56F}, 0.13F, hair * 1.1F},
                       {{0, 0.43F, -0.01F}, {0.65F, 0.6F}, 0.11F, hair}}) +
                 block({0.64F, 0.4F, 0.3F}, 0.08F, hair * 0.8F).at({0, 0.3F, -0.16F}) +
                 tube({{{0.28F, 0.46F, 0.15F}, 0.07F}, {{0.3F, 0.24F, 0.15F}, 0.01F}}, hair, 4).paired();
    for (int lock = 0; lock < 4; ++lock) {
        const float x = 0.135F * static_cast<float>(lock) - 0.22F;
        locks +=
            tube({{{x * 0.6F, 0.56F, 0.04F}, 0.06F}, {{x, 0.51F, 0.23F}, 0.095F}, {{x + 0.07F, 0.39F, 0.31F}, 0}},
                 varied(hair * 1.3F, lock), 4) +
            tube({{{x * 0.6F, 0.56F, -0.04F}, 0.06F}, {{x, 0.48F, -0.25F}, 0.095F}, {{x * 1.1F, 0.22F, -0.33F}, 0}},
                 varied(hair * 1.1F, lock + 4), 4);
    }
    return skin + locks + side.paired() + ball({0.075F, 0.06F, 0.07F}, hex(0xF5A583), 6).at({0, 0.18F, 0.265F}) +
           decal({{-0.06F, 0.125F}, {-0.03F, 0.092F}, {0.03F, 0.092F}, {0.06F, 0.125F}}, wine).at({0, 0, 0.262F});
}

Clay hero_tabard() {
    const Vec3 cloth{0.9F};
    Clay clay =
        loft({{{0, 0.47F, 0}, {0.36F, 0.26F}, 0.07F, cloth},
              {{0, 0.36F, 0}, {0.5F, 0.36F}, 0.1F, cloth},
              {{0, 0.06F, 0}, {0.42F, 0.32F}, 0.09F, cloth * 0.85F},
              {{0, -0.15F, 0}, {0.54F, 0.42F}, 0.12F, cloth}}) +
        lathe({{0.14F, 0.53F, cloth}, {0.25F, 0.5F, cloth}, {0.28F, 0.43F, cloth}, {0.2F, 0.37F, cloth * 0.6F}}, 8);
    for (int pleat = -2; pleat <= 2; ++pleat) {
        const auto x = static_cast<float>(pleat);
        const Vec3 colour = cloth * (pleat % 2 == 0 ? 1 : 0.78F);
        clay +=
            loft({{{0.08F * x, 0.47F, -0.17F}, {0.12F, 0.06F}, 0, colour},
                  {{0.115F * x, 0.2F, 0.012F * x * x - 0.33F}, {0.16F, 0.07F}, 0.025F, colour},
                  {{0.155F * x, 0.015F * x * x - 0.28F, 0.025F * x * x - 0.52F}, {0.2F, 0.07F}, 0.03F, colour * 0.9F}});
    }
    return clay.made_of({0, 0.9F});
}

Puppet hero_at_rest() {
    Puppet hero(0.7F);
    hero.part("Hips", box({0.36F, 0.16F, 0.26F}, dark_wood).at({0, -0.04F, 0}), {0, 0.58F, 0});
    const Clay belt =
        loft({{{0, 0.12F, 0}, {0.46F, 0.36F}, 0.1F, dark_wood}, {{0, 0.02F, 0}, {0.48F, 0.38F}, 0.1F, dark_wood}}) +
        block({0.13F, 0.15F, 0.12F}, 0.03F, leather).at({0.22F, 0, 0.13F}) +
        box({0.07F, 0.42F, 0.03F}, leather).turned({0.06F, 0, 0.7F}).at({0, 0.25F, 0.17F}) +
        gilded(block({0.13F, 0.12F, 0.05F}, 0.02F, gold).at({0, 0.07F, 0.19F}));
    hero.part("Body", belt, Vec3{0}, hips);
    hero.part("Tabard", hero_tabard(), Vec3{0}, chest);
    hero.part("Head", hero_head(), {0, 0.5F, 0.01F}, chest);
    const Clay arm =
        tube({{{0, 0, 0}, 0.08F}, {{0.07F, -0.2F, 0}, 0.075F}, {{0.085F, -0.25F, 0.08F}, 0.07F}}, hex(0xE8DCC0), 6) +
        tube({{{0.08F, -0.235F, 0.05F}, 0.095F}, {{0.1F, -0.29F, 0.17F}, 0.07F}}, leather, 6) +
        lathe({{0, 0.11F, steel}, {0.1F, 0.08F, steel}, {0.145F, -0.03F, steel * 0.7F}, {0, -0.03F, iron}}, 8, 0.7F)
            .turned({0, 0, -0.5F})
            .at({0.03F, 0, 0});
    const Clay leg =
        tube({{{0, 0, 0}, 0.1F}, {{0, -0.28F, 0}, 0.08F}}, hex(0x454058), 6) +
        tube({{{0, -0.24F, 0}, 0.115F}, {{0, -0.32F, 0}, 0.105F}, {{0, -0.44F, 0}, 0.085F}}, leather * 1.3F, 6) +
        block({0.19F, 0.14F, 0.3F}, 0.045F, leather).at({0, -0.45F, 0.045F});
    for (const float sign : {1.0F, -1.0F}) {
        const std::string side = sign > 0 ? "Left" : "Right";
        const auto shoulder = hero.part(side + "Arm", arm.scaled({sign, 1, 1}), {0.28F * sign, 0.37F, 0}, chest);
        hero.part(side + "Hand", block(Vec3{0.155F}, 0.04F, complexion), {0.11F * sign, -0.3F, 0.22F}, shoulder);
        hero.part(side + "Leg", leg, {0.12F * sign, -0.06F, 0}, hips);
    }
    return hero;
}

/// The face is tipped towards a camera above, and the weapon is held out of its way.
void stand(Parts& parts) {
    parts[head].angles.x = -0.2F;
    parts[right_hand].angles = {0.8F, -0.85F, 0};
    parts[left_hand].angles.y = 0.45F;
}

/// Straightens the right arm forwards, with what it holds in line, as `amount` goes from 0 to 1.
void reach(Parts& parts, float amount, float heading) {
    parts[right_arm].angles = Vec3{-1, heading, 0} * amount;
    parts[right_hand].angles = glm::mix(parts[right_hand].angles, Vec3{0.9F + tau / 4, 0, 0}, amount);
}

/// Rises from 0 to 1 by the phase `in`, and falls again from `out`.
float plateau(float phase, float in, float out) {
    return glm::smoothstep(0.0F, in, phase) * (1 - glm::smoothstep(out, 1.0F, phase));
}

void idle(float phase, Parts& parts) {
    const float breath = std::sin(tau * phase);
    parts[chest] = {{0.02F * breath, 0, 0}, {0, 0.012F * breath, 0}};
    parts[head].angles.y = 0.12F * std::cos(tau * phase);
    parts[left_arm].angles = {0.06F * breath, 0, 0.05F};
    parts[right_arm].angles = {0.06F * breath, 0, -0.05F};
    parts[left_leg].angles = {0, 0.2F, 0.06F};
    parts[right_leg].angles = {0, -0.2F, -0.06F};
}

void run(float phase, Parts& parts) {
    const float swing = std::sin(tau * phase), lift = std::cos(tau * phase);
    parts[hips] = {{0.2F, 0, 0.04F * lift}, {0, 0.02F - 0.045F * std::cos(2 * tau * phase), 0}};
    parts[chest].angles.y = 0.22F * swing;
    parts[head].angles = {-0.32F, -0.18F * swing, 0};
    parts[left_arm].angles = {0.7F * swing - 0.1F, 0, 0.15F};
    parts[left_hand].angles.x = -0.5F * swing;
    parts[right_arm].angles = {-0.6F * swing - 0.1F, 0, -0.15F};
    parts[right_hand].angles.x += 0.3F * swing;
    parts[left_leg] = {{-0.1F - swing, 0, 0}, {0, 0.12F * std::max(0.0F, lift), 0}};
    parts[right_leg] = {{-0.1F + swing, 0, 0}, {0, 0.12F * std::max(0.0F, -lift), 0}};
}

void slash(float phase, Parts& parts) {
    const float sweep = 2 * glm::smoothstep(0.16F, 0.52F, phase) - 1, amount = plateau(phase, 0.16F, 0.68F);
    reach(parts, amount, sweep - 0.1F);
    parts[chest].angles = Vec3{0.08F, 0.8F * sweep, 0} * amount;
    parts[head].angles.y = -0.55F * sweep * amount;
    parts[left_arm].angles = Vec3{0.4F * sweep, 0, 0.4F} * amount;
}

void shoot(float phase, Parts& parts) {
    const float amount = plateau(phase, 0.15F, 0.75F);
    const Vec3 recoil = eased(phase, {{0.2F, Vec3{0}}, {0.32F, Vec3{1}}, {0.7F, Vec3{0}}});
    reach(parts, amount, -0.45F);
    parts[right_arm].angles.x -= 0.25F * recoil.x;
    parts[chest].angles = Vec3{0, 0.45F, 0} * amount - Vec3{0.12F, 0, 0} * recoil;
    parts[head].angles.y = -0.4F * amount;
    parts[left_arm].angles = Vec3{0.3F, 0, 0.2F} * amount;
}

void spin(float phase, Parts& parts) {
    const float amount = plateau(phase, 0.12F, 0.85F);
    reach(parts, amount, -1.2F);
    parts[hips] = {{0, tau * glm::smoothstep(0.0F, 1.0F, phase), 0}, {0, 0.14F * std::sin(tau / 2 * phase), 0}};
    parts[left_arm].angles.z = 1.1F * amount;
    parts[left_leg].angles = Vec3{0.5F, 0, 0.3F} * amount;
    parts[right_leg].angles.z = -0.15F * amount;
}

void dash(float phase, Parts& parts) {
    const float amount = plateau(phase, 0.2F, 0.7F);
    parts[hips] = {{0.95F * amount, 0, 0}, {0, -0.1F * amount, 0}};
    parts[head].angles.x -= 0.5F * amount;
    parts[left_arm].angles = Vec3{1, 0, 0.4F} * amount;
    reach(parts, amount, -0.5F);
    parts[right_arm].angles.x -= 0.9F * amount;
    parts[left_leg].angles.x = -1.5F * amount;
    parts[right_leg].angles.x = 0.45F * amount;
}

void fall(float phase, Parts& parts) {
    const auto topple = [&](Vec3 flung, Vec3 lying) {
        return eased(phase, {{0, Vec3{0}}, {0.35F, flung}, {0.75F, lying}, {0.87F, lying * 0.94F}, {1, lying}});
    };
    parts[hips] = {topple({-0.7F, 0, 0}, {-1.5F, 0, 0}), topple({0, 0.15F, 0}, {0, -0.36F, 0.15F})};
    parts[head].angles = topple({0.3F, 0, 0}, {0.1F, 0.5F, 0});
    parts[left_arm].angles = topple({-1.2F, 0, 0.5F}, {0.7F, 0, 1.2F});
    parts[right_arm].angles = topple({-1.2F, 0, -0.5F}, {0.7F, 0, -1.1F});
    parts[right_hand].angles *= 1 - 2 * phase;
    parts[left_leg].angles = topple({-0.6F, 0, 0}, {0.1F, 0, 0.3F});
    parts[right_leg].angles = topple({-0.2F, 0, 0}, {0.1F, 0, -0.2F});
}

void cheer(float phase, Parts& parts) {
    const float jump = std::sin(tau / 2 * phase);
    parts[hips].shift.y = 0.3F * jump;
    parts[head].angles.x = -0.25F - 0.2F * jump;
    parts[left_arm].angles = {-1.3F - 0.7F * jump, 0, -0.6F};
    parts[right_arm].angles = {-1.5F - 0.7F * jump, 0, 0.6F};
    parts[left_hand].angles = {1.3F + 0.7F * jump, 0, 0};
    parts[right_hand].angles = {1.6F + 0.7F * jump, 0, 0};
    parts[left_leg].angles = Vec3{0.4F, 0, 0.25F} * jump;
    parts[right_leg].angles = Vec3{-0.3F, 0, -0.25F} * jump;
}

}  // namespace

ModelData hero() {
    Puppet hero = hero_at_rest();
    const auto add = [&](const char* name, float seconds, void (*pose)(float, Parts&)) {
        hero.keys_per_second = seconds > 1 ? 12 : 40;
        hero.clip(name, seconds, [&](float phase, Parts& parts) {
            stand(parts);
            pose(phase, parts);
        });
    };
    add("Idle", 2, idle);
    add("Run", 0.5F, run);
    add("Swing", 0.4F, slash);
    add("Shoot", 0.4F, shoot);
    add("Spin", 0.5F, spin);
    add("Dash", 0.3F, dash);
    add("Down", 0.5F, fall);
    add("Cheer", 0.6F, cheer);
    hero.drop_still_channels();
    return hero.model;
}

}  // namespace art
