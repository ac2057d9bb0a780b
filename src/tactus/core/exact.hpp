#pragma once

#include <concepts>
#include <type_traits>

#include <tactus/core/math.hpp>

/// The functions of <cmath> whose last bit differs between C libraries, made of + - * / and square roots alone. They
/// give the same bits on every platform, within 2 ulp of the truth, so they are the ones for a tick. `std::sqrt`,
/// `abs`, `floor`, `round`, `fmod` and `remainder` are exact already.
namespace tactus::exact {

double sin(double radians);
double cos(double radians);
double tan(double radians);
double asin(double x);
double acos(double x);
double atan(double x);
double atan2(double y, double x);
double exp(double x);
double exp2(double x);
double log(double x);
double log2(double x);
double log10(double x);
double pow(double base, double exponent);
double hypot(double x, double y);

// Floats give a float. Any other mixture of numbers counts as doubles.
#define TACTUS_FOR_FLOATS(name)                              \
    template <std::same_as<float>... Floats>                 \
    float name(Floats... numbers) {                          \
        return static_cast<float>(name(double{numbers}...)); \
    }
TACTUS_FOR_FLOATS(sin)
TACTUS_FOR_FLOATS(cos)
TACTUS_FOR_FLOATS(tan)
TACTUS_FOR_FLOATS(asin)
TACTUS_FOR_FLOATS(acos)
TACTUS_FOR_FLOATS(atan)
TACTUS_FOR_FLOATS(atan2)
TACTUS_FOR_FLOATS(exp)
TACTUS_FOR_FLOATS(exp2)
TACTUS_FOR_FLOATS(log)
TACTUS_FOR_FLOATS(log2)
TACTUS_FOR_FLOATS(log10)
TACTUS_FOR_FLOATS(pow)
TACTUS_FOR_FLOATS(hypot)
#undef TACTUS_FOR_FLOATS

/// As `glm::angleAxis`. The axis has length 1.
Quat angle_axis(float radians, Vec3 axis);

/// As `glm::slerp`: the short way round, at a steady rate.
template <class Real>
glm::qua<Real> slerp(glm::qua<Real> from, glm::qua<Real> to, std::type_identity_t<Real> share) {
    const Real cosine = glm::dot(from, to), nearness = cosine < 0 ? -cosine : cosine;
    if (cosine < 0) to = -to;
    if (nearness > 1 - std::numeric_limits<Real>::epsilon()) return from * (1 - share) + to * share;
    const Real angle = acos(nearness);
    return (from * sin((1 - share) * angle) + to * sin(share * angle)) / sin(angle);
}

}  // namespace tactus::exact
