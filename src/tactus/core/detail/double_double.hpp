// Numbers of about 106 bits, each the unevaluated sum of two doubles (Dekker, 1971), and the series that use them.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>

namespace tactus::exact::detail {

struct Wide {
    double high = 0, low = 0;
};

/// Knuth's two-sum, which is exact.
inline Wide sum(double a, double b) {
    const double high = a + b, of_b = high - a;
    return {high, (a - (high - of_b)) + (b - of_b)};
}

/// Exact, without the fused multiply-add that not every processor has.
inline Wide product(double a, double b) {
    const auto halves = [](double whole) {
        const double spread = whole * (0x1p27 + 1), high = spread - (spread - whole);
        return Wide{high, whole - high};
    };
    const Wide x = halves(a), y = halves(b);
    const double high = a * b;
    return {high, x.high * y.high - high + x.high * y.low + x.low * y.high + x.low * y.low};
}

inline Wide operator-(Wide a) { return {-a.high, -a.low}; }

inline Wide operator+(Wide a, Wide b) {
    const Wide most = sum(a.high, b.high);
    return sum(most.high, most.low + (a.low + b.low));
}

inline Wide operator-(Wide a, Wide b) { return a + -b; }

inline Wide operator*(Wide a, Wide b) {
    const Wide most = product(a.high, b.high);
    return sum(most.high, most.low + (a.high * b.low + a.low * b.high));
}

inline Wide operator/(Wide a, Wide b) {
    const double most = a.high / b.high;
    return sum(most, (a - b * Wide{most}).high / b.high);
}

inline Wide square_root(Wide a) {
    const double most = std::sqrt(a.high);
    return most == 0 ? Wide{} : sum(most, (a - product(most, most)).high / (2 * most));
}

/// The coefficients run from the constant one up.
template <std::size_t count>
double polynomial(const std::array<double, count>& coefficients, double x) {
    double result = coefficients.back();
    for (std::size_t i = count - 1; i-- > 0;) result = result * x + coefficients[i];
    return result;
}

/// 1 / first!, 1 / (first + stride)!, and so on.
template <std::size_t count>
consteval std::array<double, count> inverse_factorials(std::size_t first, std::size_t stride) {
    std::array<double, count> terms{};
    for (std::size_t i = 0; i < count; ++i) {
        double factorial = 1;
        for (std::size_t factor = 2; factor <= first + i * stride; ++factor) factorial *= static_cast<double>(factor);
        terms[i] = 1 / factorial;
    }
    return terms;
}

/// 1 / first, 1 / (first + 2), and so on.
template <std::size_t count>
consteval std::array<double, count> inverse_odd_numbers(std::size_t first) {
    std::array<double, count> terms{};
    for (std::size_t i = 0; i < count; ++i) terms[i] = 1 / static_cast<double>(first + 2 * i);
    return terms;
}

}  // namespace tactus::exact::detail
