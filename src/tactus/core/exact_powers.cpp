#include <tactus/core/detail/double_double.hpp>
#include <tactus/core/exact.hpp>

namespace tactus::exact {
namespace {

using detail::Wide;

constexpr Wide log_of_two{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56},
    log_of_ten{0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53};
constexpr double infinite = std::numeric_limits<double>::infinity(),
                 undefined = std::numeric_limits<double>::quiet_NaN();
/// Beyond this exponent, e to it is infinite or zero.
constexpr double greatest_exponent = 1000;

/// e to the power of `factor` times `other`.
double exp_of_product(Wide factor, double other) {
    static constexpr auto terms = detail::inverse_factorials<13>(2, 1);
    const double roughly = factor.high * other;
    if (std::isnan(roughly)) return undefined;
    if (std::abs(roughly) > greatest_exponent) return roughly > 0 ? infinite : 0;
    const double doublings = std::round(roughly / log_of_two.high);
    const Wide rest = factor * Wide{other} - log_of_two * Wide{doublings};
    const Wide most = detail::sum(1, rest.high);
    const double higher_terms = rest.high * rest.high * detail::polynomial(terms, rest.high);
    return std::ldexp(most.high + (most.low + (higher_terms + rest.low * most.high)), static_cast<int>(doublings));
}

/// Of a positive and finite number, to about 64 bits, since a power multiplies its error by up to 700.
Wide wide_log(double x) {
    static constexpr auto terms = detail::inverse_odd_numbers<12>(5);
    constexpr double root_of_half = 0.7071;
    int doublings = 0;
    double mantissa = std::frexp(x, &doublings);
    if (mantissa < root_of_half) {
        mantissa *= 2;
        --doublings;
    }
    // The logarithm is twice the inverse hyperbolic tangent of this.
    const Wide ratio = Wide{mantissa - 1} / detail::sum(mantissa, 1), square = ratio * ratio;
    const Wide series = Wide{1} / Wide{3} + square * Wide{detail::polynomial(terms, square.high)};
    const Wide half = ratio + ratio * square * series;
    return log_of_two * Wide{static_cast<double>(doublings)} + (half + half);
}

double log_over(double x, Wide log_of_base) {
    if (x > 0 && x < infinite) return (wide_log(x) / log_of_base).high;
    return x == 0 ? -infinite : x == infinite ? infinite : undefined;
}

}  // namespace

double exp(double x) { return exp_of_product({1}, x); }

double exp2(double x) { return exp_of_product(log_of_two, x); }

double log(double x) { return log_over(x, {1}); }

double log2(double x) { return log_over(x, log_of_two); }

double log10(double x) { return log_over(x, log_of_ten); }

double pow(double base, double exponent) {
    if (exponent == 0 || base == 1) return 1;
    if (std::isnan(base) || std::isnan(exponent)) return undefined;
    const bool whole = std::floor(exponent) == exponent, odd = whole && std::floor(exponent / 2) != exponent / 2;
    const double size = std::abs(base), sign = odd ? std::copysign(1.0, base) : 1;
    if (size == 0 || size == infinite) return (size == 0) == (exponent < 0) ? sign * infinite : sign * 0;
    if (base < 0 && !whole) return undefined;
    return size == 1 ? sign : sign * exp_of_product(wide_log(size), exponent);
}

double hypot(double x, double y) {
    if (std::isinf(x) || std::isinf(y)) return infinite;
    if (std::isnan(x) || std::isnan(y)) return undefined;
    int exponent = 0;
    std::frexp(std::fmax(std::abs(x), std::abs(y)), &exponent);
    x = std::ldexp(x, -exponent);
    y = std::ldexp(y, -exponent);
    return std::ldexp(detail::square_root(detail::product(x, x) + detail::product(y, y)).high, exponent);
}

}  // namespace tactus::exact
