#include <cmath>
#include <numbers>
#include <utility>

#include <tactus/animation/easing.hpp>
#include <tactus/core/exact.hpp>

namespace tactus {
namespace {

/// A ball that is dropped at 0, lands at 4/11, and keeps half its speed in each of three bounces.
double bounce_out(double t) {
    const double time = t * 2.75;
    double top = 0, half_flight = 1;
    while (time > top + half_flight && half_flight > 0.125) {
        top += 1.5 * half_flight;
        half_flight /= 2;
    }
    return 1 - half_flight * half_flight + (time - top) * (time - top);
}

/// The `in` form of each family. The others are its reflections.
double ease_in(Ease family, double t) {
    const double growth = (exact::exp2(10 * t) - 1) / 1023;
    // It makes the curve dip by a tenth.
    constexpr double overshoot = 1.70158;
    switch (family) {
        case Ease::in_sine: return 1 - exact::cos(t * std::numbers::pi / 2);
        case Ease::in_quad: return t * t;
        case Ease::in_cubic: return t * t * t;
        case Ease::in_quart: return t * t * t * t;
        case Ease::in_quint: return t * t * t * t * t;
        case Ease::in_expo: return growth;
        case Ease::in_circ: return 1 - std::sqrt(1 - t * t);
        case Ease::in_back: return t * t * (t + overshoot * (t - 1));
        case Ease::in_elastic: return growth * exact::cos((1 - t) * 2 * std::numbers::pi / 0.3);
        default: return 1 - bounce_out(1 - t);
    }
}

}  // namespace

double eased(Ease ease, double progress) {
    if (!(progress > 0)) return 0;
    if (progress >= 1) return 1;
    if (ease == Ease::linear) return progress;
    const int form = (std::to_underlying(ease) - 1) % 3;
    const auto family = static_cast<Ease>(std::to_underlying(ease) - form);
    if (form == 0) return ease_in(family, progress);
    if (form == 1) return 1 - ease_in(family, 1 - progress);
    return progress < 0.5 ? ease_in(family, 2 * progress) / 2 : 1 - ease_in(family, 2 - 2 * progress) / 2;
}

}  // namespace tactus
