#include "referee.hpp"

#include <chrono>
#include <cmath>
#include <deque>

namespace tactus::bench {
namespace {

constexpr std::size_t report_delay = 2;
constexpr double think_seconds = 0.05, settling_seconds = 5;

/// The best quality that is on time in one frame, or -1. It shares no code with the solver that it judges.
class Foresight {
public:
    Foresight(const Plant& plant, const Frame& frame, double limit_ms)
        : plant_(plant), frame_(frame), limit_ms_(limit_ms) {
        for (int k = knob_count - 1; k > 0; --k) {
            Cost least = plant.cost(frame, k, 0);
            double most = 0;
            for (int l = 0; l < std::ssize(plant.truth[k]); ++l) {
                const Cost cost = plant.cost(frame, k, l);
                least = {std::min(least.cpu, cost.cpu), std::min(least.gpu, cost.gpu)};
                most = std::max(most, plant.truth[k][l].quality);
            }
            least_after_[k - 1] = least_after_[k] + least;
            most_after_[k - 1] = most_after_[k] + most;
        }
        search(0, frame.other, 0);
    }
    double best() const { return best_; }
    const Levels& levels() const { return best_levels_; }

private:
    void search(int k, Cost cost, double quality) {
        for (int l = int(plant_.truth[k].size()) - 1; l >= 0; --l) {
            const Cost more_cost = cost + plant_.cost(frame_, k, l);
            const double more_quality = quality + plant_.truth[k][l].quality;
            if (more_quality + most_after_[k] <= best_ || (more_cost + least_after_[k]).frame() > limit_ms_) continue;
            levels_[k] = l;
            if (k + 1 < knob_count) {
                search(k + 1, more_cost, more_quality);
            } else {
                best_ = more_quality;
                best_levels_ = levels_;
            }
        }
    }

    const Plant& plant_;
    const Frame& frame_;
    double limit_ms_;
    Levels levels_{}, best_levels_{};
    PerKnob<Cost> least_after_;
    PerKnob<double> most_after_{};
    double best_ = -1;
};

struct Oracle : Controller {
    Oracle(const Plant& known, double deviations) : plant(known), margin(deviations) {}
    Levels choose(const PerKnob<double>&) override {
        const Frame& frame = plant.frames[next++];
        // A whole frame's noise is about three quarters of one knob's.
        const double limit_ms = plant.frame_ms / std::exp(margin * 0.77 * frame.noise);
        return Foresight(plant, {.scale = frame.mean_scale, .other = frame.mean_other}, limit_ms).levels();
    }

    const Plant& plant;
    double margin;
    std::size_t next = 0;
};

/// Stops counting past `enough`.
double late_frames(const Plant& plant, const Levels& levels, double enough) {
    double late = 0;
    for (const Frame& frame : plant.frames) {
        Cost total = frame.other;
        for (int k = 0; k < knob_count; ++k) total = total + plant.cost(frame, k, levels[k]);
        if (total.frame() > plant.frame_ms && ++late > enough) break;
    }
    return late;
}

Levels best_preset(const Plant& plant) {
    const auto frames = double(plant.frames.size());
    const double allowed = frames - (frames - late_frames(plant, {}, frames)) * (1 - late_share);
    Levels levels{}, best{};
    double best_quality = 0;
    // From the top down, so that few combinations beat the best so far and need playing.
    for (int k = 0; k < knob_count; ++k) levels[k] = int(plant.truth[k].size()) - 1;
    for (int carry = 0; carry >= 0;) {
        double quality = 0;
        for (int k = 0; k < knob_count; ++k) quality += plant.truth[k][levels[k]].quality;
        if (quality > best_quality && late_frames(plant, levels, allowed) <= allowed)
            best = levels, best_quality = quality;
        for (carry = knob_count - 1; carry >= 0 && --levels[carry] < 0; --carry)
            levels[carry] = int(plant.truth[carry].size()) - 1;
    }
    return best;
}

}  // namespace

Hindsight look_back(const Plant& plant) {
    Hindsight result{.preset = best_preset(plant)};
    for (const Frame& frame : plant.frames) {
        const double best = Foresight(plant, frame, plant.frame_ms).best();
        result.possible.push_back(best >= 0);
        result.quality += std::max(best, 0.0);
    }
    return result;
}

std::unique_ptr<Controller> make_oracle(const Plant& plant, double deviations) {
    return std::make_unique<Oracle>(plant, deviations);
}

void Score::add(const Score& other, double weight) {
    late += other.late * weight;
    quality += other.quality * weight;
    changes += other.changes * weight;
    frame_thread_us += other.frame_thread_us * weight;
}

Score play(const Plant& plant, const Hindsight& limit, Controller& controller) {
    std::deque<Report> pending;
    Levels previous{};
    Score sum;
    GpuDriver driver(plant.clock);
    double possible = 0, next_think = 0;
    for (std::size_t n = 0; n < plant.frames.size(); ++n) {
        const Frame& frame = plant.frames[n];
        const double now = double(n) * plant.frame_ms / 1000;
        if (now >= next_think) controller.think(now), next_think += think_seconds;

        const auto start = std::chrono::steady_clock::now();
        if (pending.size() > report_delay) controller.report(pending.front()), pending.pop_front();
        const Cost clocked{1, 1 / driver.clock()}, other = frame.other * clocked;
        Report report{controller.choose(frame.workload), frame.workload, {}, other, other};
        sum.frame_thread_us +=
            std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();

        double quality = 0;
        for (int k = 0; k < knob_count; ++k) {
            quality += plant.truth[k].at(report.levels[k]).quality;
            report.knobs[k] = plant.cost(frame, k, report.levels[k]) * clocked;
            report.total = report.total + report.knobs[k];
            if (now >= settling_seconds && report.levels[k] != previous[k]) ++sum.changes;
        }
        previous = report.levels;
        driver.account(report.total.gpu, std::max(plant.frame_ms, report.total.frame()));
        pending.push_back(report);
        if (!limit.possible[n]) continue;
        ++possible;
        if (report.total.frame() > plant.frame_ms) {
            ++sum.late;
        } else {
            sum.quality += quality;
        }
    }
    const auto frames = double(plant.frames.size());
    const double minutes = (frames * plant.frame_ms / 1000 - settling_seconds) / 60;
    return {sum.late / possible, sum.quality / limit.quality, sum.changes / minutes, sum.frame_thread_us / frames};
}

}  // namespace tactus::bench
