// The two inner steps of propagation, four floats at a time. The compiler's own vector type makes them SSE, NEON
// or WebAssembly SIMD.
#pragma once

#include <cstddef>
#include <cstring>

#include <tactus/scene/transform.hpp>

/// Compiles a function a second time for AVX2, which needs a third fewer instructions for the same results, and picks
/// one as the program loads. That is too early for a sanitizer's checks.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__) && \
    !defined(__SANITIZE_ADDRESS__)
#define TACTUS_ALSO_FOR_AVX2 [[gnu::target_clones("avx2", "default")]]
#else
#define TACTUS_ALSO_FOR_AVX2
#endif

namespace tactus::detail {

using Floats = float __attribute__((vector_size(16)));

/// An Affine in registers.
struct Rows {
    Floats x, y, z;
};

template <int a, int b, int c, int d>
[[gnu::always_inline]] inline Floats pick(Floats low, Floats high) {
    return __builtin_shufflevector(low, high, a, b, c, d);
}
template <int a, int b, int c, int d>
[[gnu::always_inline]] inline Floats pick(Floats values) {
    return pick<a, b, c, d>(values, values);
}

[[gnu::always_inline]] inline Floats load_floats(const void* object, std::size_t first = 0) {
    Floats values;
    std::memcpy(&values, static_cast<const std::byte*>(object) + first * sizeof(float), sizeof values);
    return values;
}

[[gnu::always_inline]] inline void store(Affine& affine, const Rows& rows) {
    std::memcpy(&affine.rows[0].x, &rows.x, sizeof rows.x);
    std::memcpy(&affine.rows[1].x, &rows.y, sizeof rows.y);
    std::memcpy(&affine.rows[2].x, &rows.z, sizeof rows.z);
}

/// As Transform::affine.
[[gnu::always_inline]] inline Rows rows_of(const Transform& transform) {
    static_assert(sizeof(Transform) == 10 * sizeof(float) && offsetof(Quat, w) == 3 * sizeof(float));
    const Floats position = load_floats(&transform), q = load_floats(&transform, 3),
                 scale = pick<1, 2, 3, 3>(load_floats(&transform, 6));
    // The nine numbers of the rotation matrix come in threes: the diagonal, and the sums and differences of pairs.
    const Floats twice = q + q, squares = q * twice;
    const Floats diagonal = (1 - pick<1, 0, 0, 0>(squares) - pick<2, 2, 1, 1>(squares)) * scale;
    const Floats products = pick<0, 1, 2, 2>(q) * pick<1, 2, 0, 0>(twice);     // xy, yz, zx
    const Floats twists = pick<2, 0, 1, 1>(q) * pick<3, 3, 3, 3>(twice);       // zw, xw, yw
    const Floats sums = (products + twists) * scale;                           // m10, m21, m02
    const Floats differences = (products - twists) * pick<1, 2, 0, 0>(scale);  // m01, m12, m20
    return {pick<0, 2, 4, 6>(pick<0, 0, 4, 4>(diagonal, differences), pick<2, 2, 4, 4>(sums, position)),
            pick<0, 2, 4, 6>(pick<0, 0, 5, 5>(sums, diagonal), pick<1, 1, 5, 5>(differences, position)),
            pick<0, 2, 4, 6>(pick<2, 2, 5, 5>(differences, sums), pick<2, 2, 6, 6>(diagonal, position))};
}

[[gnu::always_inline]] inline Rows operator*(const Affine& outer, const Rows& inner) {
    const auto times = [&](const Vec4& outer_row) {
        return (outer_row.x * inner.x + outer_row.y * inner.y) +
               (outer_row.z * inner.z + load_floats(&outer_row) * Floats{0, 0, 0, 1});
    };
    return {times(outer.rows[0]), times(outer.rows[1]), times(outer.rows[2])};
}

/// Tells at the end of a loop, for next to nothing inside it, whether any number in it was not finite.
class FiniteCheck {
public:
    void add(const Rows& rows) { zero_or_nan_ += (rows.x + rows.y + rows.z) * 0; }
    bool passed() const { return zero_or_nan_[0] + zero_or_nan_[1] + zero_or_nan_[2] + zero_or_nan_[3] == 0; }

private:
    Floats zero_or_nan_{};
};

}  // namespace tactus::detail
