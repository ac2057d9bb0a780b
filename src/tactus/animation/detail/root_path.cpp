#include <cmath>

#include <tactus/animation/detail/root_path.hpp>
#include <tactus/core/exact.hpp>

namespace tactus::animation {
namespace {

Vec3 turned(Vec3 vector, float angle) { return angle == 0 ? vector : exact::angle_axis(angle, Vec3{0, 1, 0}) * vector; }

}  // namespace

Travel Travel::then(const Travel& next) const { return {offset + turned(next.offset, turn), turn + next.turn}; }

Travel Travel::inverse() const { return {turned(-offset, -turn), -turn}; }

RootPath::RootPath(const Rig& rig, const BoneCurves& curves, bool turns)
    : curves_(curves), rest_(rig.bones[curves.bone].rest), start_(sample(0)), turns_(turns) {
    const std::uint32_t parent = rig.bones[curves.bone].parent;
    if (parent == no_index) return;
    parent_ = rig.bones[parent].rest_in_model;
    const Vec3 x = parent_.rows[0], y = parent_.rows[1], z = parent_.rows[2], vertical = glm::cross(z, x);
    const float determinant = glm::dot(y, vertical);
    if (!std::isnormal(determinant)) return;
    handedness_ = determinant < 0 ? -1 : 1;
    up_ = glm::normalize(vertical) * handedness_;
}

Transform RootPath::sample(float seconds) const {
    Transform bone = rest_;
    Cursor cursor{};
    curves_.sample(cursor, seconds, bone);
    return bone;
}

Vec3 RootPath::level_position(const Transform& bone) const { return parent_.point(bone.position) * Vec3{1, 0, 1}; }

float RootPath::turn_of(const Transform& bone) const {
    if (!turns_) return 0;
    const Quat since = bone.rotation * glm::conjugate(start_.rotation);
    return 2 * exact::atan2(glm::dot(Vec3{since.x, since.y, since.z}, up_), since.w);
}

Travel RootPath::at(float seconds) const {
    const Transform bone = sample(seconds);
    const float turn = turn_of(bone) * handedness_;
    return {level_position(bone) - turned(level_position(start_), turn), turn};
}

void RootPath::hold_in_place(Transform& bone) const {
    bone.position = start_.position + up_ * glm::dot(bone.position - start_.position, up_);
    if (turns_) bone.rotation = exact::angle_axis(-turn_of(bone), up_) * bone.rotation;
}

}  // namespace tactus::animation
