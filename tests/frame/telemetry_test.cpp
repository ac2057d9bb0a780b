#include <algorithm>
#include <cmath>
#include <random>
#include <thread>

#include <gmock/gmock.h>

#include <tactus/frame/telemetry.hpp>

namespace tactus::tests {
namespace {

TEST(Histogram, PercentilesAreWithinTheStatedErrorOverItsWholeRange) {
    std::mt19937 random(5);
    Telemetry telemetry;
    std::vector<double> values(4000);
    for (double& value : values) {
        value = std::pow(10, std::uniform_real_distribution(-6.0, 12.0)(random));
        telemetry.histogram("path length").add(value);
    }
    std::ranges::sort(values);
    const Histogram& histogram = telemetry.histograms().at("path length");
    EXPECT_EQ(histogram.count(), values.size());
    EXPECT_EQ(histogram.max(), values.back());
    for (std::size_t sixteenths = 1; sixteenths <= 16; ++sixteenths) {
        const double exact = values[values.size() * sixteenths / 16 - 1];
        EXPECT_NEAR(histogram.percentile(static_cast<double>(sixteenths) / 16) / exact, 1, 0.004) << sixteenths;
    }
}

TEST(Histogram, DropsNaNAndCountsWhatIsNegativeAsZero) {
    Histogram histogram;
    histogram.add(std::nan(""));
    EXPECT_EQ(histogram.count(), 0U);
    EXPECT_EQ(histogram.percentile(0.5), 0);
    for (const double value : {-5.0, 0.0, 8.0, HUGE_VAL}) histogram.add(value);
    EXPECT_EQ(histogram.percentile(0.5), 0);
    EXPECT_NEAR(histogram.percentile(0.75), 8, 0.03);
}

TEST(Histogram, ThreadsThatAskForOneNameAddToOneHistogram) {
    Telemetry telemetry;
    const Histogram& first = telemetry.histogram("shared");
    {
        std::vector<std::jthread> threads(3);
        for (int number = 0; std::jthread& thread : threads) {
            thread = std::jthread([&telemetry, value = ++number] {
                for (int i = 0; i < 1000; ++i) telemetry.histogram("shared").add(value);
            });
        }
    }
    EXPECT_EQ(first.count(), 3000U);
    EXPECT_EQ(first.max(), 3);
    EXPECT_EQ(telemetry.histogram("another").count(), 0U);
}

}  // namespace
}  // namespace tactus::tests
