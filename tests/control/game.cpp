#include "game.hpp"

#include <algorithm>
#include <cmath>

namespace tactus::control {

Knob ladder(std::string name, int levels, Cost step) {
    Knob knob{.name = std::move(name)};
    for (int i = 1; i <= levels; ++i)
        knob.levels.push_back({.quality = std::sqrt(i), .cost = {step.cpu_ms * i, step.gpu_ms * i}});
    return knob;
}

int Game::add(const Knob& truth, const Knob& guess) {
    knobs.push_back(truth);
    workloads.emplace_back();
    return governor.add_knob(guess);
}

void Game::add_usual_knobs() {
    add(ladder("resolution", 10, {0, 2}));
    add(ladder("crowd", 10, {2, 0}));
}

void Game::add_ticks(double cpu_ms) {
    tick_knob_ = add({"ticks", {{.fixed = {cpu_ms, 0}}}});
    governor.set_run_rate(tick_knob_, 60);
    ticks_run_ = std::floor(60 * seconds);
}

Game::Tally Game::play(double duration) {
    Tally tally;
    for (const double end = seconds + duration; seconds < end;) play_frame(tally);
    return tally;
}

Game::Tally Game::play_frames(int frames) {
    Tally tally;
    while (tally.frames < frames) play_frame(tally);
    return tally;
}

Cost Game::cost_of(int knob) {
    const Level& l = knobs[knob].levels[level(knob)];
    const double first = std::pow(workloads[knob].first, exponent), second = std::pow(workloads[knob].second, exponent);
    const auto driver = std::ranges::find(knobs, knobs[knob].scaled_by.knob, &Knob::name);
    const double factor = driver == knobs.end() ? 1 : driver->levels[level(int(driver - knobs.begin()))].factor;
    return {l.fixed.cpu_ms + l.cost.cpu_ms * first + l.second_cost.cpu_ms * second,
            l.fixed.gpu_ms + (l.cost.gpu_ms * first + l.second_cost.gpu_ms * second) * factor};
}

void Game::play_frame(Tally& tally) {
    if (script) script();
    if (thinks && seconds >= next_thought_seconds_) {
        governor.think(seconds);
        next_thought_seconds_ = seconds + governor.think_interval_seconds() - 1e-6;
    }
    for (; pending_.size() > report_delay; pending_.pop_front()) {
        auto& [samples, report] = pending_.front();
        if (tamper) tamper(samples, report);
        report.knobs = samples;
        governor.report(report);
    }
    const std::uint64_t decisions = governor.decision_count();
    governor.choose(workloads);

    const auto measure = [&](Cost cost) {
        std::lognormal_distribution<double> jitter(0, noise);
        return Cost{cost.cpu_ms * slowdown.cpu_ms * jitter(random),
                    cost.gpu_ms * slowdown.gpu_ms * jitter(random) / driver.clock()};
    };
    FrameReport report{.other = measure(other), .gpu_timing = gpu_timing, .teaches = teaches};
    last_cost = report.other;
    std::vector<Sample> samples(knobs.size());
    // A little is added, so that rounding does not move a tick to the next frame.
    const double ticks_due = std::floor(60 * seconds + 0.2), ticks = std::min(ticks_due - ticks_run_, 8.0);
    ticks_run_ = ticks_due;
    for (int k = 0; k < std::ssize(knobs); ++k) {
        const double runs = k == tick_knob_ ? ticks : 1;
        if (!workloads[k].runs || runs == 0) continue;
        samples[k] = {level(k), workloads[k], measure(cost_of(k))};
        last_cost = {last_cost.cpu_ms + runs * samples[k].cost.cpu_ms, last_cost.gpu_ms + samples[k].cost.gpu_ms};
        if (gpu_timing != GpuTiming::per_knob) samples[k].cost.gpu_ms = 0;
    }
    if (gpu_timing != GpuTiming::per_knob) report.other.gpu_ms = gpu_timing == GpuTiming::total ? last_cost.gpu_ms : 0;

    const Settings& settings = governor.settings();
    const double work_ms =
        settings.shared_cores ? last_cost.cpu_ms + last_cost.gpu_ms : std::max(last_cost.cpu_ms, last_cost.gpu_ms);
    const double paced_ms = governor.budget().frame_ms, refresh_ms = 1000 / settings.frame_rate;
    report.interval_ms = std::max(paced_ms, vsync ? std::ceil(work_ms / refresh_ms) * refresh_ms : work_ms);
    driver.account(last_cost.gpu_ms, report.interval_ms);
    seconds += report.interval_ms / 1000;
    pending_.emplace_back(std::move(samples), report);
    ++tally.frames;
    tally.late += work_ms > paced_ms ? 1 : 0;
    tally.changes += int(governor.decision_count() - decisions);
}

}  // namespace tactus::control
