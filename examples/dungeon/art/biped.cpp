#include "biped.hpp"

#include <cmath>

namespace art {

Puppet Biped::puppet() const {
    const Vec3 mirror{-1, 1, 1};
    Puppet puppet;
    puppet.keys_per_second = 30;
    puppet.part("Body", torso.clay, torso.pivot);
    puppet.part("Head", face.clay, face.pivot, body);
    puppet.part("LeftArm", arm.clay, arm.pivot, body);
    puppet.part("RightArm", (arm.clay + weapon).scaled(mirror), arm.pivot * mirror, body);
    puppet.part("LeftLeg", leg.clay, leg.pivot);
    puppet.part("RightLeg", leg.clay.scaled(mirror), leg.pivot * mirror);

    const float hip = leg.pivot.y;
    // The head is tipped back, so that a camera above sees the face.
    const Vec3 gaze{-0.22F, 0, 0};
    puppet.clip("Idle", 2 * stride_seconds + 0.4F, [&](float phase, Parts& parts) {
        const float sway = std::sin(tau * phase), breath = std::cos(tau * phase) - 1;
        parts[body] = {{-0.025F * breath, 0, 0.03F * sway}, {0, 0.02F * hip * breath, 0}};
        parts[head].angles = gaze + Vec3{0, 0.2F, -0.07F} * sway;
        parts[left_arm].angles = {0.06F * breath, 0, 0.1F};
        parts[right_arm].angles = guard + Vec3{0.05F * breath, 0, 0};
    });
    puppet.clip("Run", stride_seconds, [&](float phase, Parts& parts) {
        const float swing = std::sin(tau * phase), lift = std::cos(tau * phase);
        const Vec3 bounce{0, 0.07F * hip * std::cos(2 * tau * phase), 0};
        parts[body] = {{0.16F, 0.16F * swing, 0.07F * lift}, bounce};
        parts[head].angles = gaze + Vec3{-0.12F, -0.12F * swing, -0.1F * lift};
        parts[left_arm].angles = {-0.2F + 0.7F * swing, 0, 0.15F};
        parts[right_arm].angles = guard + Vec3{-0.3F - 0.3F * swing, 0, 0};
        parts[left_leg] = {{-0.75F * swing, 0, 0}, {0, 0.18F * hip * std::max(0.0F, lift), 0}};
        parts[right_leg] = {{0.75F * swing, 0, 0}, {0, 0.18F * hip * std::max(0.0F, -lift), 0}};
    });
    puppet.clip("Attack", attack_seconds, [&](float phase, Parts& parts) {
        const float impact = impact_seconds / attack_seconds, poised = impact - 0.11F / attack_seconds;
        const auto blow = [&](Vec3 rest, Vec3 raised, Vec3 struck) {
            return eased(phase, {{0, rest},
                                 {0.7F * poised, glm::mix(rest, raised, 0.93F)},
                                 {poised, raised},
                                 {impact, struck},
                                 {impact + 0.08F, struck},
                                 {1, rest}});
        };
        const Vec3 none{0};
        parts[body] = {blow(none, {-0.3F, -0.4F, 0}, {bow, 0.35F, 0}),
                       hip * blow(none, {0, 0.04F, -0.1F}, {0, -0.1F, 0.18F})};
        parts[head].angles = blow(gaze, {0.05F, 0.3F, 0}, {-bow, -0.25F, 0});
        parts[left_arm].angles = blow({0, 0, 0.1F}, {-0.9F, 0, 0.5F}, {0.5F, 0, 0.5F});
        parts[right_arm].angles = blow(guard, {-2.6F, 0, 0.25F}, {-0.3F, 0, 0});
        parts[left_leg].angles = blow(none, {-0.2F, 0, 0}, {0.4F, 0, 0});
        parts[right_leg] = {blow(none, {0.1F, 0, 0}, {-0.35F, 0, 0}), hip * blow(none, none, {0, -0.04F, 0.15F})};
    });
    return puppet;
}

}  // namespace art
