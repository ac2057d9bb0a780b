// How long the GPU worked, from drivers and browsers that are modelled on their sources.
#include <deque>
#include <random>

#include <gmock/gmock.h>

#include <tactus/control/governor.hpp>
#include <tactus/gpu/detail/gpu_clocks.hpp>

namespace tactus::gpu {
namespace {

using namespace std::chrono_literals;

TEST(Timestamps, OfEmptyPassesAreZeroOnMetalAndAreLeftOut) {
    TimestampReader reader;
    std::array<GpuPassTime, 3> passes;
    const std::array<std::uint64_t, 6> ticks{0, 0, 9'000'000'000, 9'001'000'000, 0, 9'004'000'000};
    EXPECT_EQ(reader.read(ticks, passes, 10ms), 4ms);
    EXPECT_EQ(std::tuple(passes[0].time, passes[1].time, passes[2].time), std::tuple(1ms, 0ms, 3ms));
}

TEST(Timestamps, ThatAreStaleOrImpossibleAreNotBelievedAndInTheEndNotAskedFor) {
    TimestampReader reader;
    std::array<GpuPassTime, 1> pass;
    using Ticks = std::array<std::uint64_t, 4>;
    EXPECT_EQ(reader.read(Ticks{1000, 2000, 2000, 5000}, pass, 1ms), 4000ns);
    EXPECT_EQ(reader.read(Ticks{1000, 12'000, 12'000, 15'000}, pass, 1ms), 3000ns) << "the first was not written";
    EXPECT_EQ(reader.read(Ticks{20'000, 20'000, 20'000, 900'000'000}, pass, 10ms), std::nullopt);
    EXPECT_FALSE(reader.broken());
    for (int frame = 0; frame < 30; ++frame) EXPECT_EQ(reader.read(Ticks{}, pass, 1ms), std::nullopt);
    EXPECT_TRUE(reader.broken());
}

/// A page on a display of 60 Hz, with the real governor. Its one script runs a frame at a refresh, and hears from the
/// GPU only between frames. Chromium answers at once. Firefox answers after a later submission, or on a timer of 100
/// ms.
struct Page {
    bool firefox, timestamps;
    /// At the top level.
    double cpu_ms, gpu_ms;

    struct Score {
        double quality = 0, late = 0;
    };
    Score play() const;
};

Page::Score Page::play() const {
    constexpr int levels = 10, refreshes = 3600, settling = 600;
    constexpr double period = 1000.0 / 60, rounding_ns = 65'536;
    control::Governor governor({.frame_rate = 60, .refresh_rate = 60});
    control::Knob knob{"resolution"};
    for (int level = 1; level <= levels; ++level)
        knob.levels.push_back({text("{}", level), 0.1 * level, {0, 0.5 * level}});
    governor.add_knob(knob);

    struct Frame {
        int level;
        double start, submitted, begun, done, interval = 0;
    };
    std::deque<Frame> in_flight;
    std::vector<double> submissions;
    TimestampReader by_timestamps;
    CompletionReader by_completions(false);
    std::mt19937 random(1);
    std::normal_distribution<double> noise(1, 0.03);
    const auto at = [](double ms) { return from_seconds(ms / 1000); };
    double script_free = 0, gpu_free = 0, last_start = 0, last_submitted = 0, due = 0, frames = 0;
    Score score;
    const auto heard_at = [&](const Frame& frame) {
        double sent = frame.done;
        if (firefox) {
            const auto later = std::ranges::lower_bound(submissions, frame.done);
            sent = std::min(std::ceil(frame.done / 100) * 100, later == submissions.end() ? 1e9 : *later) + 0.5;
        }
        return sent > last_start && sent < script_free ? script_free + 0.1 : sent;
    };

    for (int refresh = 1; refresh < refreshes; ++refresh) {
        const double now = refresh * period;
        if (now < script_free) continue;
        for (; !in_flight.empty() && heard_at(in_flight.front()) <= now; in_flight.pop_front()) {
            const Frame& frame = in_flight.front();
            const auto tick = [&](double ms) {
                return static_cast<std::uint64_t>(std::floor(ms * 1e6 / rounding_ns) * rounding_ns);
            };
            const std::array ticks{tick(frame.begun), tick(frame.begun), tick(frame.begun), tick(frame.done)};
            std::array<GpuPassTime, 1> pass;
            const double heard = heard_at(frame);
            const std::optional<Duration> time =
                timestamps ? by_timestamps.read(ticks, pass, at(heard - frame.submitted))
                           : by_completions.read(at(frame.submitted), at(heard),
                                                 at(heard >= last_submitted ? last_submitted : frame.submitted));
            const double measured = to_milliseconds(time.value_or(Duration{}));
            const control::Sample sample{frame.level, {}, {0, timestamps ? measured : 0}};
            using enum control::GpuTiming;
            governor.report({{&sample, 1},
                             {frame.submitted - frame.start, timestamps ? 0 : measured},
                             !time        ? none
                             : timestamps ? per_knob
                                          : total,
                             frame.interval > 0 ? frame.interval : now - frame.start});
        }
        if (refresh % 3 == 0) governor.think(now / 1000);
        if (now < due - period / 2) continue;
        if (in_flight.size() >= 2) {
            submissions.push_back(now);
            continue;
        }
        const control::Workload workload;
        const int level = governor.choose({&workload, 1})[0];
        if (refresh > settling) {
            ++frames;
            score.quality += (level + 1.0) / levels;
            score.late += now - last_start > 1.5 * period ? 1 : 0;
        }
        if (!in_flight.empty()) in_flight.back().interval = now - last_start;
        last_start = now;
        due = now + period * governor.budget().rate_divisor;
        last_submitted = script_free = now + cpu_ms * noise(random);
        const double begun = std::max(gpu_free, last_submitted);
        gpu_free = begun + gpu_ms * (level + 1) / levels * noise(random);
        in_flight.push_back({level, now, last_submitted, begun, gpu_free});
        submissions.push_back(last_submitted);
    }
    return {score.quality / frames, score.late / frames};
}

TEST(Browsers, KeepTheQualityThatFits) {
    for (const bool firefox : {false, true}) {
        for (const bool timestamps : {false, true}) {
            for (const auto& [cpu_ms, gpu_ms] : {std::pair{1.0, 3.0}, {3.0, 3.0}, {12.0, 8.0}}) {
                const Page::Score score = Page{firefox, timestamps, cpu_ms, gpu_ms}.play();
                SCOPED_TRACE(text("Firefox {}, timestamps {}, {} + {} ms", firefox, timestamps, cpu_ms, gpu_ms));
                EXPECT_GE(score.quality, 0.95);
                EXPECT_LE(score.late, 0.003);
            }
        }
    }
}

TEST(Browsers, GiveUpTheQualityThatDoesNotFit) {
    for (const bool firefox : {false, true}) {
        for (const bool timestamps : {false, true}) {
            const Page::Score score = Page{firefox, timestamps, 4, 30}.play();
            SCOPED_TRACE(text("Firefox {}, timestamps {}", firefox, timestamps));
            EXPECT_THAT(score.quality, testing::AllOf(testing::Ge(0.35), testing::Le(0.56)));
            EXPECT_LE(score.late, timestamps ? 0.003 : 0.01);
        }
    }
}

}  // namespace
}  // namespace tactus::gpu
