// glTF's three ways to interpolate key frames.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include <tactus/assets/model_data.hpp>
#include <tactus/core/exact.hpp>

namespace tactus::animation {

/// A place among key times. Curves with equal times share them, so one search serves most of a clip.
struct Cursor {
    const float* times;
    std::uint32_t key;
    /// Of the way to the next key, which is `gap` seconds on. It is 0 before the first key and after the last.
    float fraction, gap;
};

/// Borrows a checked AnimationCurve.
struct Curve {
    using enum AnimationCurve::Interpolation;

    std::span<const float> times;
    const float* values = nullptr;
    /// The numbers in one value.
    std::uint32_t width = 0;
    AnimationCurve::Interpolation interpolation = linear;

    explicit operator bool() const { return values != nullptr; }

    /// Does nothing if the cursor was last used with these times, so it must be for the same `seconds`.
    void seek(Cursor& cursor, float seconds) const {
        if (cursor.times == times.data()) return;
        const auto next = static_cast<std::uint32_t>(std::ranges::upper_bound(times, seconds) - times.begin());
        cursor = {times.data(), next == 0 ? 0 : next - 1, 0, 0};
        if (next == 0 || next == times.size()) return;
        cursor.gap = times[next] - times[cursor.key];
        cursor.fraction = (seconds - times[cursor.key]) / cursor.gap;
    }

    float number(const Cursor& at, std::uint32_t index) const {
        return interpolate(at, [&](const float* value) { return value[index]; });
    }
    Vec3 vector(const Cursor& at) const {
        return interpolate(at, [](const float* value) { return Vec3{value[0], value[1], value[2]}; });
    }
    Quat rotation(const Cursor& at) const {
        const auto read = [](const float* value) { return Quat::wxyz(value[3], value[0], value[1], value[2]); };
        if (interpolation != linear || at.fraction == 0) return glm::normalize(interpolate(at, read));
        const float* key = values + std::size_t{at.key} * 4;
        const Quat from = read(key), to = read(key + 4);
        const float cosine = glm::dot(from, to), t = at.fraction;
        // Most keys are this near to each other, and then two terms of the sine's series are as good as the sine.
        constexpr float near_enough = 0.98F;
        const float bend = (1 - std::abs(cosine)) / 3, left = 1 - t;
        float of_from = left * (1 - bend * left * left), of_to = t * (1 - bend * t * t);
        if (std::abs(cosine) < near_enough) {
            const float angle = exact::acos(std::abs(cosine));
            of_from = exact::sin(angle * left);
            of_to = exact::sin(angle * t);
        }
        return glm::normalize(from * of_from + to * (cosine < 0 ? -of_to : of_to));
    }

private:
    template <class Read>
    std::invoke_result_t<Read, const float*> interpolate(const Cursor& at, Read read) const {
        const auto group = [&](std::size_t index) { return read(values + index * width); };
        const float t = at.fraction;
        const std::size_t key = at.key;
        if (interpolation != cubic) {
            return interpolation == step || t == 0 ? group(key) : group(key) * (1 - t) + group(key + 1) * t;
        }
        if (t == 0) return group(3 * key + 1);
        const float arrived = t * t * (3 - 2 * t);
        return group(3 * key + 1) * (1 - arrived) + group(3 * key + 2) * (at.gap * t * (1 - t) * (1 - t)) +
               group(3 * key + 4) * arrived + group(3 * key + 3) * (at.gap * t * t * (t - 1));
    }
};

}  // namespace tactus::animation
