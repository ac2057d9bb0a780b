#include <cstdint>
#include <utility>

#include <tactus/core/detail/double_double.hpp>
#include <tactus/core/exact.hpp>

namespace tactus::exact {
namespace {

using detail::Wide;

constexpr Wide quarter_turn{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};

/// An angle as whole quarter turns and a rest within an eighth of a turn.
struct Reduced {
    unsigned quarters;
    Wide rest;
};

/// Payne and Hanek's: of the bits of 2/π, only those matter that land near the binary point of the product.
Reduced reduce_large(double angle) {
    static constexpr std::array<std::uint32_t, 38> two_over_pi{
        0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0, 0xDB629599, 0x3C439041, 0xFE5163AB, 0xDEBBC561,
        0xB7246E3A, 0x424DD2E0, 0x06492EEA, 0x09D1921C, 0xFE1DEB1C, 0xB129A73E, 0xE88235F5, 0x2EBB4484,
        0xE99C7026, 0xB45F7E41, 0x3991D639, 0x835339F4, 0x9C845F8B, 0xBDF9283B, 0x1FF897FF, 0xDE05980F,
        0xEF2F118B, 0x5A0A6D1F, 0x6D367ECF, 0x27CB09B7, 0x4F463F66, 0x9E5FEA2D, 0x7527BAC7, 0xEBE5F17B,
        0x3D0739F7, 0x8A5292EA, 0x6BFB5FB1, 0x1F8D5D08, 0x56033046, 0xFC7B6BAB};
    int exponent = 0;
    const auto mantissa = static_cast<std::uint64_t>(std::ldexp(std::frexp(std::abs(angle), &exponent), 53));
    const auto bit = [](int place) {
        return place < 1 ? 0U : two_over_pi[(place - 1) / 32] >> (31 - (place - 1) % 32) & 1U;
    };

    // The product modulo 4, as a fixed-point number with 190 bits of fraction. The lowest word comes first.
    std::array<std::uint32_t, 6> window{}, turns{};
    for (int i = 0; i < 192; ++i) window[i / 32] |= bit(exponent - 53 + 190 - i) << i % 32;
    for (std::size_t half = 0; half < 2; ++half) {
        std::uint64_t carry = 0;
        for (std::size_t i = half; i < turns.size(); ++i) {
            carry += (mantissa >> 32 * half & 0xFFFF'FFFF) * window[i - half] + turns[i];
            turns[i] = static_cast<std::uint32_t>(carry);
            carry >>= 32;
        }
    }
    const unsigned quarters = (turns[5] + (1U << 29)) >> 30;
    Wide fraction{static_cast<std::int32_t>(turns[5] - (quarters << 30)) * 0x1p-30};
    for (int i = 4; i >= 0; --i) fraction = fraction + Wide{std::ldexp(static_cast<double>(turns[i]), 32 * i - 190)};
    const Wide rest = fraction * quarter_turn;
    return angle < 0 ? Reduced{0 - quarters, -rest} : Reduced{quarters, rest};
}

/// Cody and Waite's: a multiple of each piece of a quarter turn but the last is exact.
Reduced reduce(double angle) {
    constexpr std::array pieces{0x1.921fb54400000p+0, 0x1.0b4611a600000p-34, 0x1.3198a2e000000p-69,
                                0x1.b839a252049c1p-104};
    if (std::abs(angle) < quarter_turn.high / 2) return {0, {angle}};
    if (!std::isfinite(angle)) return {0, {std::numeric_limits<double>::quiet_NaN()}};
    if (std::abs(angle) > 1e6) return reduce_large(angle);
    const auto whole = static_cast<int>(angle * (1 / quarter_turn.high) + (angle < 0 ? -0.5 : 0.5));
    const double quarters = whole;
    const Wide most = detail::sum(angle - quarters * pieces[0], -quarters * pieces[1]);
    return {static_cast<unsigned>(whole), most - Wide{quarters * pieces[2], quarters * pieces[3]}};
}

/// Of the rest plus this many quarter turns, by Taylor's series. The two parts of the result may overlap.
Wide sine_of(Wide rest, unsigned quarters) {
    const double x = rest.high, square = x * x;
    Wide result;
    if (quarters % 2 == 0) {
        static constexpr auto terms = detail::inverse_factorials<8>(3, 2);
        result = {x, rest.low * (1 - square / 2) - x * square * detail::polynomial(terms, -square)};
    } else {
        static constexpr auto terms = detail::inverse_factorials<8>(4, 2);
        result = detail::sum(1, -square / 2);
        result.low += square * square * detail::polynomial(terms, -square) - x * rest.low;
    }
    return quarters % 4 < 2 ? result : -result;
}

double rounded(Wide number) { return number.high + number.low; }

/// Of the point (x, y), where neither is negative and the larger is near 1.
Wide first_quadrant_angle(Wide y, Wide x) {
    static constexpr std::array<Wide, 5> angles_of_quarters{{{},
                                                             {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
                                                             {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
                                                             {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
                                                             {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}}};
    static constexpr auto terms = detail::inverse_odd_numbers<9>(3);
    const bool steep = y.high > x.high;
    if (steep) std::swap(x, y);
    // Turning back by the angle of the nearest quarter leaves a slope within an eighth.
    const auto nearest = static_cast<std::size_t>(std::round(4 * y.high / x.high));
    const Wide known{static_cast<double>(nearest) / 4}, slope = (y - known * x) / (x + known * y);
    const double square = slope.high * slope.high;
    const Wide angle =
        angles_of_quarters[nearest] + slope - Wide{slope.high * square * detail::polynomial(terms, -square)};
    return steep ? quarter_turn - angle : angle;
}

double angle_of(Wide y, Wide x) {
    const bool below = std::signbit(y.high), behind = std::signbit(x.high);
    const Wide angle = first_quadrant_angle(below ? -y : y, behind ? -x : x);
    return std::copysign((behind ? quarter_turn + quarter_turn - angle : angle).high, y.high);
}

/// The other leg of a right triangle whose hypotenuse is 1.
Wide other_leg(double leg) { return detail::square_root(detail::sum(1, -leg) * detail::sum(1, leg)); }

}  // namespace

double sin(double radians) {
    const auto [quarters, rest] = reduce(radians);
    return radians == 0 ? radians : rounded(sine_of(rest, quarters));
}

double cos(double radians) {
    const auto [quarters, rest] = reduce(radians);
    return rounded(sine_of(rest, quarters + 1));
}

double tan(double radians) {
    const auto [quarters, rest] = reduce(radians);
    const Wide sine = sine_of(rest, quarters), cosine = sine_of(rest, quarters + 1);
    return radians == 0 ? radians : (detail::sum(sine.high, sine.low) / detail::sum(cosine.high, cosine.low)).high;
}

double asin(double x) {
    return std::abs(x) <= 1 ? angle_of({x}, other_leg(x)) : std::numeric_limits<double>::quiet_NaN();
}

double acos(double x) {
    return std::abs(x) <= 1 ? angle_of(other_leg(x), {x}) : std::numeric_limits<double>::quiet_NaN();
}

double atan(double x) { return atan2(x, 1.0); }

double atan2(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) return std::numeric_limits<double>::quiet_NaN();
    if (std::isinf(x) || std::isinf(y))
        return angle_of({std::copysign(std::isinf(y) ? 1.0 : 0.0, y)}, {std::copysign(std::isinf(x) ? 1.0 : 0.0, x)});
    if (y == 0) return angle_of({y}, {std::copysign(1.0, x)});
    if (x > 0 && std::abs(y) < x * 0x1p-60) return y / x;
    int exponent = 0;
    std::frexp(std::fmax(std::abs(x), std::abs(y)), &exponent);
    return angle_of({std::ldexp(y, -exponent)}, {std::ldexp(x, -exponent)});
}

Quat angle_axis(float radians, Vec3 axis) {
    const auto [quarters, rest] = reduce(double{radians} / 2);
    return {static_cast<float>(rounded(sine_of(rest, quarters + 1))),
            axis * static_cast<float>(rounded(sine_of(rest, quarters)))};
}

}  // namespace tactus::exact
