#include <gmock/gmock.h>

#include <tactus/core/error.hpp>
#include <tactus/core/exact.hpp>
#include <tactus/frame/random.hpp>

namespace tactus::tests {
namespace {

struct Function {
    const char* name;
    double (*ours)(double, double);
    long double (*truth)(long double, long double);
    float (*for_floats)(float, float);
};

#define OF_ONE(name)                                                                                               \
    Function {                                                                                                     \
        #name, [](double x, double) { return exact::name(x); },                                                    \
            [](long double x, long double) { return std::name(x); }, [](float x, float) { return exact::name(x); } \
    }
#define OF_TWO(name)                                                      \
    Function {                                                            \
        #name, [](double x, double y) { return exact::name(x, y); },      \
            [](long double x, long double y) { return std::name(x, y); }, \
            [](float x, float y) { return exact::name(x, y); }            \
    }
const std::array functions{OF_ONE(sin),   OF_ONE(cos),   OF_ONE(tan),  OF_ONE(asin), OF_ONE(acos),
                           OF_ONE(atan),  OF_ONE(exp),   OF_ONE(exp2), OF_ONE(log),  OF_ONE(log2),
                           OF_ONE(log10), OF_TWO(atan2), OF_TWO(pow),  OF_TWO(hypot)};

/// Infinite where the two are of different kinds or signs.
template <class Real>
double ulps_between(Real ours, long double truth) {
    const auto rounded = static_cast<Real>(truth);
    if (std::isnan(rounded) || std::isnan(ours)) return std::isnan(rounded) == std::isnan(ours) ? 0 : HUGE_VAL;
    if (std::signbit(ours) != std::signbit(rounded)) return HUGE_VAL;
    if (std::isinf(rounded) || std::isinf(ours)) return ours == rounded ? 0 : HUGE_VAL;
    const Real size = std::abs(rounded), below = std::nextafter(size, Real{0});
    return static_cast<double>(std::abs(ours - truth) /
                               std::max(size - below, std::numeric_limits<Real>::denorm_min()));
}

TEST(ExactMaths, IsWithinTwoUlpForNumbersOfEverySize) {
    Random random(1);
    const auto draw = [&] {
        const double mantissa = static_cast<double>(static_cast<std::int64_t>(random.bits())) * 0x1p-63;
        switch (random.integer(0, 4)) {
            case 0: return std::ldexp(mantissa, random.integer(-1070, 1023));
            case 1: return 1 + std::ldexp(mantissa, random.integer(-50, 0));
            case 2: return random.integer(-2'000'000, 2'000'000) * std::numbers::pi / 2;
            default: return std::ldexp(mantissa, random.integer(-3, 10));
        }
    };
    for (const Function& function : functions) {
        double worst = 0, worst_of_floats = 0;
        for (int trial = 0; trial < 30'000; ++trial) {
            const double x = draw(), y = draw();
            worst = std::max(worst, ulps_between(function.ours(x, y), function.truth(x, y)));
            ASSERT_LE(worst, 2) << std::hexfloat << function.name << " of " << x << ", " << y;
            if (std::abs(x) > 1e38 || std::abs(y) > 1e38) continue;
            const auto a = static_cast<float>(x), b = static_cast<float>(y);
            worst_of_floats = std::max(worst_of_floats, ulps_between(function.for_floats(a, b), function.truth(a, b)));
            ASSERT_LE(worst_of_floats, 1.01) << std::hexfloat << function.name << " of " << a << ", " << b;
        }
        RecordProperty(function.name, text("{:.2f} {:.2f}", worst, worst_of_floats));
    }
}

TEST(ExactMaths, TreatsZerosInfinitiesAndWholeNumbersAsTheStandardDoes) {
    const std::array special{0.0, 0.5, 1.0, 2.0, 3.0, 1e300, 5e-324, HUGE_VAL, std::nan(""), 0x1.6ac5b262ca1ffp+849};
    for (const Function& function : functions) {
        for (std::size_t i = 0; i < 4 * special.size() * special.size(); ++i) {
            const double x = special[i / 4 % special.size()] * (i % 2 == 0 ? 1 : -1),
                         y = special[i / 4 / special.size()] * (i % 4 < 2 ? 1 : -1);
            EXPECT_LE(ulps_between(function.ours(x, y), function.truth(x, y)), 2)
                << function.name << " of " << x << ", " << y;
        }
    }
    EXPECT_EQ(exact::pow(10, 15), 1e15);
    EXPECT_EQ(exact::exp2(-20), 0x1p-20);
    EXPECT_EQ(exact::log2(1024), 10);
    EXPECT_EQ(exact::log10(1000), 3);
    EXPECT_EQ(exact::hypot(3.0F, 4.0F), 5);
}

TEST(ExactMaths, TurnsAsGlmDoes) {
    Random random(2);
    for (int trial = 0; trial < 200; ++trial) {
        const Vec3 axis = random.direction();
        const float angle = random.between(-9, 9), share = random.between(0, 1);
        const Quat to = exact::angle_axis(angle, axis), from = exact::angle_axis(1, random.direction());
        EXPECT_LT(glm::length(to - glm::angleAxis(angle, axis)), 1e-6F);
        EXPECT_LT(glm::length(exact::slerp(from, to, share) - glm::slerp(from, to, share)), 1e-5F);
    }
}

}  // namespace
}  // namespace tactus::tests
