#include "showcase.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <random>

#include <tactus/control/governor.hpp>

namespace tactus::bench::showcase {
namespace {

enum Agent { physics, debris, shadows, render, post, swarm, agent_count };
constexpr double frame_ms = 1000 / 60.0, megapixels = 2.07;
constexpr std::size_t delay_frames = 2;

constexpr std::array scales{0.25, 0.5, 1 / 3.0, 0.42, 0.5, 0.6, 0.71, 0.85, 1.0};
constexpr std::array debris_shares{0.3, 0.5, 1.0};
/// The trace lacks workloads, so these are inferred from how the governor's predictions moved.
constexpr std::array counted_shares{0.55, 0.96, 0.7, 0.83, 0.96, 1.0, 1.0, 1.0, 1.0};

/// GPU milliseconds when calm, and at the height of a surge.
using Span = std::array<double, 2>;
constexpr std::array<Span, 5> shadow_ms{{{0, 0}, {0.65, 2.39}, {1.6, 5.35}, {1.72, 5.7}, {3.37, 10.4}}};
constexpr std::array<Span, 9> render_ms{
    {{1, 4}, {1.4, 5.5}, {2, 8}, {2.35, 9.5}, {2.75, 10.95}, {3.2, 12.15}, {3.7, 13.8}, {4.4, 15.9}, {5.4, 18.6}}};

std::vector<control::Knob> offers() {
    std::vector<control::Knob> knobs{{"physics"}, {"debris"}, {"shadows"}, {"render"}, {"post", {}, {"render"}},
                                     {"swarm"}};
    knobs[physics].levels = {{.cost = {2}, .second_cost = {20}}};
    for (int l = 0; const double quality : {0.0, 0.35, 0.5}) {
        const double share = debris_shares[l++];
        knobs[debris].levels.push_back({"", quality, {2.5 * share}, {std::max(share, 0.5)}});
    }
    knobs[shadows].levels = {{},
                             {"", 0.1, {0, 0.6}, {0.005, 0.012}, {0.03, 0.08}},
                             {"", 0.15, {0, 0.6}, {0.005, 0.024}, {0.03, 0.17}},
                             {"", 0.18, {0, 1.2}, {0.005, 0.036}, {0.03, 0.27}},
                             {"", 0.2, {0, 1.2}, {0.005, 0.048}, {0.03, 0.97}}};
    for (int l = 0; l < std::ssize(scales); ++l) {
        const double pixels = scales[l] * scales[l];
        const bool lit = l > 1;
        knobs[render].levels.push_back(
            {"", 0.05 * l, {0, 0.6 + 0.6 * scales[l]}, {0, (lit ? 1.2 : 0.35) * pixels}, {0.05, 0.1}, 0, pixels, !lit});
    }
    for (int l = 0; const double each : {0.2, 0.5, 0.7, 1.1}) {
        knobs[post].levels.push_back({"", 0.05 * l, {0, each}, {}, {0.02, l > 0 ? 0.3 : 0.15}});
        ++l;
    }
    knobs[swarm].levels = {{}, {.quality = 0.04}};
    return knobs;
}

double smooth_step(double from, double to, double x) {
    const double t = std::clamp((x - from) / (to - from), 0.0, 1.0);
    return t * t * (3 - 2 * t);
}

/// What the GPU would take for each level in one frame.
struct Gpu {
    double surge = 0, slowdown = 1, view = 1;

    double of(const Span& span) const { return slowdown * std::lerp(span[0], span[1], surge); }
    double other() const { return of({0.11, 0.28}); }
    double shadows(int level) const { return of(shadow_ms[level]); }
    double render(int level) const { return view * of(render_ms[level]); }
    double post(int level, double scale) const {
        const double upscale = scale < 1 ? 0.62 : 0;
        return slowdown *
               (upscale + (level > 0 ? 0.46 : 0.1) + std::array{0.3, 0.9, 1.13, 1.35}[level] * scale * scale);
    }
};

/// Of the knobs that use the GPU. The CPU always has room for the others.
double best_quality(const std::vector<control::Knob>& knobs, const Gpu& gpu) {
    double best = 0;
    for (int s = 0; s < std::ssize(shadow_ms); ++s)
        for (int r = 2; r < std::ssize(render_ms); ++r)
            for (int p = 0; p < std::ssize(knobs[post].levels); ++p) {
                if (gpu.other() + gpu.shadows(s) + gpu.render(r) + gpu.post(p, scales[r]) > frame_ms) break;
                best = std::max(best, knobs[shadows].levels[s].quality + knobs[render].levels[r].quality +
                                          knobs[post].levels[p].quality);
            }
    return best;
}

void read_journal(const control::Governor& governor, Run& run) {
    std::array<std::uint64_t, agent_count> raised{};
    for (const control::Decision& decision : governor.journal()) {
        const bool raises = decision.to > decision.from;
        run.journal.push_back({decision, raises, governor.explain(decision)});
        if (decision.frame < 60) continue;
        ++run.changes;
        if (!raises && decision.frame < raised[decision.knob] + 30) ++run.undone_upgrades;
        raised[decision.knob] = raises ? decision.frame : 0;
    }
}

}  // namespace

Run play(const Setup& setup) {
    const std::vector<control::Knob> knobs = offers();
    control::Governor governor;
    for (const control::Knob& knob : knobs) governor.add_knob(knob);
    std::mt19937 random(setup.seed);
    const auto jitter = [&](double most) { return 1 + most * (double(random()) * 0x1p-31 - 1); };

    struct Frame {
        std::array<control::Sample, agent_count> samples;
        control::Cost other;
    };
    std::deque<Frame> pending;
    Run run;
    double possible = 0, pieces = 0;
    bool debris_is_warm = false;
    const int frames = int(setup.seconds * 60);
    for (int n = 0; n < frames; ++n) {
        const double now = n / 60.0, phase = std::fmod(now, 24);
        const double surge = smooth_step(5, 8, phase) - smooth_step(15, 18, phase), shapes = 5 + 15 * surge;
        pieces = surge > 0.5 ? std::min(pieces + 0.004, 0.9) : std::max(pieces - 0.004, 0.0);
        const bool counted = setup.workload_follows_level && pending.size() == delay_frames;
        const double triangles = 0.4 * shapes * (counted ? counted_shares[pending.front().samples[render].level] : 1);
        const double bodies = std::min(0.002 + 0.012 * now, 0.1);
        const std::array<control::Workload, agent_count> workloads{{{bodies},
                                                                    {pieces, bodies, pieces > 0},
                                                                    {triangles},
                                                                    {triangles, 2.4 + 1.6 * surge},
                                                                    {megapixels},
                                                                    {shapes}}};

        if (n % 3 == 0) governor.think(now);
        if (pending.size() == delay_frames) {
            governor.report(
                {.knobs = pending.front().samples, .other = pending.front().other, .interval_ms = frame_ms});
            pending.pop_front();
        }
        const std::span levels = governor.choose(workloads);

        const Gpu gpu{surge, setup.slowdown, (1 + 0.025 * std::sin(1.4 * now + setup.seed)) * jitter(0.003)};
        // The first step of the debris builds its world.
        const double debris_ms = debris_is_warm ? (0.45 + 1.2 * pieces) * debris_shares[levels[debris]] : 7;
        debris_is_warm |= pieces > 0;
        const std::array<control::Cost, agent_count> costs{{{0.06 + 4.5 * bodies},
                                                            {pieces > 0 ? debris_ms : 0},
                                                            {0.015, gpu.shadows(levels[shadows])},
                                                            {0.02, gpu.render(levels[render])},
                                                            {0.01, gpu.post(levels[post], scales[levels[render]])},
                                                            {(0.14 + 0.06 * shapes) * (levels[swarm] > 0 ? 1 : 0.73)}}};
        Frame& frame =
            pending.emplace_back(Frame{.other = {(2 + 0.8 * surge) * jitter(0.25), gpu.other() * jitter(0.05)}});
        control::Cost total = frame.other;
        double quality = 0;
        for (int k = 0; k < agent_count; ++k) {
            if (!workloads[k].runs) continue;
            const control::Cost cost{costs[k].cpu_ms * jitter(0.15), costs[k].gpu_ms * jitter(0.003)};
            frame.samples[k] = {levels[k], workloads[k], cost};
            total = {total.cpu_ms + cost.cpu_ms, total.gpu_ms + cost.gpu_ms};
            quality += knobs[k].levels[levels[k]].quality;
        }
        possible += best_quality(knobs, gpu) + knobs[swarm].levels.back().quality +
                    (pieces > 0 ? knobs[debris].levels.back().quality : 0);
        if (std::max(total.cpu_ms, total.gpu_ms) > frame_ms) {
            run.late += 1.0 / frames;
        } else {
            run.quality += quality;
        }
    }
    run.quality /= possible;
    read_journal(governor, run);
    return run;
}

}  // namespace tactus::bench::showcase
