#include <glm/matrix.hpp>

#include <tactus/core/math.hpp>

namespace tactus {

Affine Affine::from_matrix(const Mat4& matrix) {
    const Mat4 transposed = glm::transpose(matrix);
    return {{transposed[0], transposed[1], transposed[2]}};
}

Affine Affine::from_parts(Vec3 translation, Quat rotation, Vec3 scale) {
    const float x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    const Vec4 scales{scale, 1};
    return {{Vec4{1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y), translation.x} * scales,
             Vec4{2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x), translation.y} * scales,
             Vec4{2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y), translation.z} * scales}};
}

Mat4 Affine::matrix() const { return glm::transpose(Mat4{rows[0], rows[1], rows[2], {0, 0, 0, 1}}); }

Affine Affine::inverse() const { return from_matrix(glm::inverse(matrix())); }

Affine operator*(const Affine& outer, const Affine& inner) {
    Affine product;
    for (int i = 0; i < 3; ++i) {
        const Vec4 row = outer.rows[i];
        product.rows[i] = row.x * inner.rows[0] + row.y * inner.rows[1] + row.z * inner.rows[2] + Vec4{0, 0, 0, row.w};
    }
    return product;
}

Bounds Bounds::transformed(const Affine& transform) const {
    if (empty()) return {};
    const Vec3 middle = transform.point(centre()), half = size() * 0.5F;
    Vec3 reach{0};
    for (int i = 0; i < 3; ++i) reach += glm::abs(transform.axis(i)) * half[i];
    return {middle - reach, middle + reach};
}

}  // namespace tactus
