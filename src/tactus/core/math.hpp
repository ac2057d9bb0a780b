#pragma once

#include <limits>

#include <glm/common.hpp>
#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/quaternion_geometric.hpp>
#include <glm/ext/quaternion_trigonometric.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

/// Space is glTF's: right-handed, in metres and radians, with +Y up. Cameras and lights look along their -Z.
namespace tactus {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Quat = glm::quat;
using Mat4 = glm::mat4;

/// The top three rows of a 4×4 matrix: (x axis, y axis, z axis, translation) run down the columns.
/// In WGSL it is a `mat3x4f` that is applied as `vec4f(point, 1) * m`.
struct alignas(16) Affine {
    Vec4 rows[3] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};

    static Affine from_matrix(const Mat4& matrix);
    /// Scales, then rotates, then translates.
    static Affine from_parts(Vec3 translation, Quat rotation, Vec3 scale);

    Mat4 matrix() const;
    Affine inverse() const;

    /// Where the x (0), y (1) or z (2) axis ends up, with its scale.
    Vec3 axis(int index) const { return {rows[0][index], rows[1][index], rows[2][index]}; }
    Vec3 position() const { return axis(3); }
    Vec3 direction(Vec3 v) const { return apply({v, 0}); }
    Vec3 point(Vec3 p) const { return apply({p, 1}); }

    friend Affine operator*(const Affine& outer, const Affine& inner);
    friend bool operator==(const Affine&, const Affine&) = default;

private:
    Vec3 apply(Vec4 v) const { return {glm::dot(rows[0], v), glm::dot(rows[1], v), glm::dot(rows[2], v)}; }
};

/// An axis-aligned box. It starts empty.
struct Bounds {
    Vec3 min{std::numeric_limits<float>::max()};
    Vec3 max{std::numeric_limits<float>::lowest()};

    bool empty() const { return min.x > max.x; }
    Vec3 centre() const { return (min + max) * 0.5F; }
    Vec3 size() const { return max - min; }
    void include(Vec3 point) { include(Bounds{point, point}); }
    void include(const Bounds& other) { *this = {glm::min(min, other.min), glm::max(max, other.max)}; }
    /// The smallest box around this one after `transform`.
    Bounds transformed(const Affine& transform) const;
};

}  // namespace tactus
