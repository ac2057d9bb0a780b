#include "town.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <random>

#include <tactus/control/governor.hpp>

#include "gpu_driver.hpp"

namespace tactus::bench::town {
namespace {

enum Agent { shadows, render, post, agent_count };
using Levels = std::array<int, agent_count>;

constexpr double view_seconds = 3, megapixels = 2.07;
constexpr std::size_t delay_frames = 2;
constexpr std::array scales{0.25, 1 / 3.0, 1 / 3.0, 0.42, 0.5, 0.6, 0.71, 0.85, 1.0};

struct View {
    double triangles, lit_megapixels, shadow_triangles;
    /// GPU milliseconds at the highest clock.
    std::array<double, 9> render_ms;
    std::array<double, 5> shadow_ms;
};
constexpr std::array<View, 4> views{{
    {4.77, 2.53, 2.0, {5.93, 6.97, 9.62, 10.6, 12.1, 13, 14.6, 16.5, 18.3}, {0.49, 0.62, 1.2, 2.02, 4.06}},
    {1.2, 2.55, 0.38, {3.2, 3.62, 4.3, 4.78, 5.24, 5.59, 6.27, 7, 7.15}, {0.22, 0.3, 0.65, 1.13, 2.98}},
    {4.39, 2.24, 0.019, {5.7, 6.76, 9.2, 10.2, 12.1, 12.9, 14.3, 16.2, 17.9}, {0.05, 0.07, 0.12, 0.26, 0.82}},
    {0.003, 2.35, 0.01, {0.9, 1, 1.2, 1.35, 1.6, 1.9, 2.3, 2.9, 2.72}, {0.06, 0.09, 0.16, 0.3, 1.05}},
}};

std::vector<control::Knob> offers() {
    std::vector<control::Knob> knobs{{"shadows"}, {"render"}, {"post", {}, {"render"}}};
    constexpr std::array shadow_qualities{0.0, 0.183, 0.207, 0.241, 0.307}, megatexels{0.26, 0.52, 2.1, 4.2, 16.8};
    for (int l = 0; l < std::ssize(shadow_qualities); ++l) {
        knobs[shadows].levels.push_back(
            {"", shadow_qualities[l], {0, 0.6 * std::ldexp(1, l - 4)}, {}, {0.1, 0.05 + 0.02 * megatexels[l]}});
    }
    constexpr std::array render_qualities{0.0, 0.086, 0.163, 0.21, 0.247, 0.286, 0.328, 0.364, 0.537};
    for (int l = 0; l < std::ssize(scales); ++l) {
        const double pixels = scales[l] * scales[l];
        const bool simple = l < 2;
        knobs[render].levels.push_back({.quality = render_qualities[l],
                                        .cost = {0, (simple ? 0.7 : 1) * (0.7 + 1.5 * scales[l])},
                                        .second_cost = {0, (simple ? 0.8 : 1.2) * pixels},
                                        .fixed = {0.2, scales[l] < 1 ? 0.5 : 0.1},
                                        .factor = pixels,
                                        .last_resort = simple});
    }
    knobs[post].levels = {{"", 0, {0, 0.05}, {}, {0.03, 0.03}}, {"", 0.156, {0, 0.2}, {}, {0.15, 0.1}}};
    return knobs;
}

/// Follows the levels after each cut.
class CutWatch {
public:
    void add_frame(double now_seconds, const Levels& levels, bool late, std::vector<Cut>& cuts) {
        const auto cut = std::size_t(now_seconds / view_seconds);
        if (cut > cuts.size()) {
            cuts.emplace_back();
            lowest_ = before_ = last_;
        }
        last_ = levels;
        if (cut == 0 || now_seconds > double(cut) * view_seconds + 1) return;
        cuts.back().late_frames += late ? 1 : 0;
        cuts.back().dip = 0;
        for (int k = 0; k < agent_count; ++k) {
            lowest_[k] = std::min(lowest_[k], levels[k]);
            cuts.back().dip = std::max(cuts.back().dip, std::min(levels[k], before_[k]) - lowest_[k]);
        }
    }

private:
    Levels last_{}, before_{}, lowest_{};
};

}  // namespace

Run play(const Setup& setup) {
    const std::vector<control::Knob> knobs = offers();
    control::Governor governor({.frame_rate = setup.frame_rate});
    for (const control::Knob& knob : knobs) governor.add_knob(knob);
    ClockPolicy policy = nvidia_policy;
    policy.least_clock = setup.clock_sinks ? 0.68 : 1;
    policy.lower_window_ms = 1200;
    policy.step = 1;
    GpuDriver driver(policy);
    std::mt19937 random(setup.seed);
    const auto jitter = [&](double most) { return 1 + most * (double(random()) * 0x1p-31 - 1); };

    struct Frame {
        std::array<control::Sample, agent_count> samples;
        control::Cost other;
        double interval_ms = 0;
    };
    std::deque<Frame> pending;
    CutWatch watch;
    Run run;
    double frames = 0, next_thought = 0;
    // The cuts fall at any moment of the driver's and the governor's periods.
    driver.account(100, 100 * jitter(1));
    for (double now = 0; now < setup.seconds; ++frames) {
        const View& view = views[std::size_t(now / view_seconds) % views.size()];
        const auto sampled = [&](double triangles) { return std::max(triangles + 0.002 * (jitter(1) - 1), 0.0); };
        const std::array<control::Workload, agent_count> workloads{
            {{sampled(view.shadow_triangles)}, {sampled(view.triangles), view.lit_megapixels}, {megapixels}}};
        if (now >= next_thought) {
            governor.think(now);
            next_thought = now + governor.think_interval_seconds() * jitter(0.2) - 0.004;
        }
        if (pending.size() == delay_frames) {
            const Frame& finished = pending.front();
            governor.report({.knobs = finished.samples, .other = finished.other, .interval_ms = finished.interval_ms});
            pending.pop_front();
        }
        Levels levels{};
        std::ranges::copy(governor.choose(workloads), levels.begin());

        const double slowness = setup.slowdown / driver.clock(), pixels = std::pow(scales[levels[render]], 2);
        // Post-processing waits for memory, whose clock stays.
        const std::array gpu_ms{view.shadow_ms[levels[shadows]] * slowness, view.render_ms[levels[render]] * slowness,
                                (levels[post] > 0 ? 0.18 + 0.11 * pixels : 0.06) * std::sqrt(slowness)};
        Frame& frame = pending.emplace_back(Frame{.other = {3.5 * jitter(0.15), 0.1 * jitter(0.1)}});
        double total_ms = frame.other.gpu_ms, quality = 0;
        for (int k = 0; k < agent_count; ++k) {
            frame.samples[k] = {levels[k], workloads[k], {0.3 * jitter(0.15), gpu_ms[k] * jitter(0.004)}};
            total_ms += frame.samples[k].cost.gpu_ms;
            quality += knobs[k].levels[levels[k]].quality;
        }
        const bool late = total_ms > governor.budget().frame_ms;
        frame.interval_ms = std::max(total_ms, governor.budget().frame_ms);
        driver.account(total_ms, frame.interval_ms);
        watch.add_frame(now, levels, late, run.cuts);
        run.late += late ? 1 : 0;
        run.quality += quality;
        now += frame.interval_ms / 1000;
    }
    run.late /= frames;
    run.quality /= frames;
    for (const control::Decision& decision : governor.journal()) {
        run.changes += decision.frame > 0 ? 1 : 0;
        run.journal.push_back(std::to_string(decision.frame) + ' ' + governor.explain(decision));
    }
    return run;
}

}  // namespace tactus::bench::town
