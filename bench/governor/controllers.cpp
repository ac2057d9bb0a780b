#include "controllers.hpp"

#include <tactus/control/governor.hpp>

namespace tactus::bench {
namespace {

class Tactus : public Controller {
public:
    Tactus(const Plant& plant, bool gpu_total_only)
        : governor_({.frame_rate = 1000 / plant.frame_ms, .late_share = late_share}), total_only_(gpu_total_only) {
        for (const auto& guesses : plant.guess) {
            control::Knob knob{.name = "knob" + std::to_string(governor_.knob_count())};
            for (const Level& level : guesses)
                knob.levels.push_back({.quality = level.quality, .cost = {level.cost.cpu, level.cost.gpu}});
            governor_.add_knob(std::move(knob));
        }
    }
    Levels choose(const PerKnob<double>& workload) override {
        PerKnob<control::Workload> workloads;
        for (int k = 0; k < knob_count; ++k) workloads[k].first = workload[k];
        Levels levels{};
        std::ranges::copy(governor_.choose(workloads), levels.begin());
        return levels;
    }
    void report(const Report& r) override {
        PerKnob<control::Sample> samples;
        for (int k = 0; k < knob_count; ++k)
            samples[k] = {r.levels[k], {r.workload[k]}, {r.knobs[k].cpu, total_only_ ? 0 : r.knobs[k].gpu}};
        governor_.report({.knobs = samples,
                          .other = {r.other.cpu, total_only_ ? r.total.gpu : r.other.gpu},
                          .gpu_timing = total_only_ ? control::GpuTiming::total : control::GpuTiming::per_knob});
    }
    void think(double now_seconds) override { governor_.think(now_seconds); }

private:
    control::Governor governor_;
    bool total_only_;
};

struct Preset : Controller {
    explicit Preset(const Levels& preset) : levels(preset) {}
    Levels choose(const PerKnob<double>&) override { return levels; }

    Levels levels;
};

struct ResolutionOnly : Preset {
    ResolutionOnly(const Plant& plant, const Levels& preset)
        : Preset(preset), top(int(plant.guess[render].size()) - 1), budget(plant.frame_ms) {}
    void report(const Report& r) override {
        if (r.levels != levels) return;
        calm = r.total.gpu < 0.7 * budget ? calm + 1 : 0;
        if (r.total.gpu > 0.9 * budget) {
            levels[render] = std::max(0, levels[render] - 2);
        } else if (calm >= 3) {
            levels[render] = std::min(top, levels[render] + 1);
            calm = 0;
        }
    }

    int top, calm = 0;
    double budget;
};

struct Stepper : Preset {
    Stepper(const Plant& plant, const Levels& preset) : Preset(preset), menu(plant.guess), budget(plant.frame_ms) {
        for (int k = knob_count - 1; k >= 0; --k) shed.insert(shed.end(), menu[k].size() - 1 - preset[k], k);
    }
    void report(const Report& r) override { mean = mean * 0.98 + r.total * 0.02; }
    void think(double now) override {
        const double load = mean.frame() / budget;
        if (load < 0.75 && now >= last + 10 && !shed.empty()) ++levels[shed.back()], shed.pop_back(), last = now;
        if (load <= 0.9 || now < last + (load > 1.3 ? 2 : 4)) return;
        int best = -1;
        double best_gain = 0;
        for (int k = 0; k < knob_count; ++k) {
            if (levels[k] == 0) continue;
            const Level &at = menu[k][levels[k]], &below = menu[k][levels[k] - 1];
            const Cost saved = at.cost - below.cost;
            const double gain = (mean.cpu > mean.gpu ? saved.cpu : saved.gpu) / (at.quality - below.quality);
            if (gain > best_gain) best = k, best_gain = gain;
        }
        if (best >= 0) --levels[best], shed.push_back(best), last = now;
    }

    Menu menu;
    std::vector<int> shed;
    Cost mean;
    double budget, last = 0;
};

struct Envelopes : Controller {
    explicit Envelopes(const Plant& plant) : menu(plant.guess), budget(plant.frame_ms) { scale.fill({1, 1}); }
    Cost price(int k, int l) const { return menu[k][l].cost * scale[k] * workload[k]; }

    Levels choose(const PerKnob<double>& now) override {
        Levels levels{};
        workload = now;
        for (int k = 0; k < knob_count; ++k)
            for (int l = 1; l < std::ssize(menu[k]); ++l)
                if (price(k, l).cpu <= envelope[k].cpu && price(k, l).gpu <= envelope[k].gpu) levels[k] = l;
        return levels;
    }
    void report(const Report& r) override {
        overruns = r.total.frame() > budget ? overruns + 1 : 0;
        if (overruns == 1 && r.total.frame() > 2 * budget) return;  // a lone hitch
        for (int k = 0; k < knob_count; ++k) {
            const Cost quote = menu[k][r.levels[k]].cost * r.workload[k];
            const Cost ratio{r.knobs[k].cpu / quote.cpu, quote.gpu > 0 ? r.knobs[k].gpu / quote.gpu : 1};
            scale[k] = scale[k] * 0.9 + ratio * 0.1;
        }
        other = other * 0.9 + r.other * 0.1;
        mean = mean * 0.9 + r.total * 0.1;
    }
    void think(double now) override {
        const bool urgent = overruns >= 3, drifted = mean.frame() > 0.95 * budget || mean.frame() < 0.8 * budget;
        if (!urgent && now < last + (drifted ? 0.25 : 2)) return;
        last = now;
        Levels plan{};
        Cost total = other;
        for (int k = 0; k < knob_count; ++k) total = total + price(k, 0);
        for (int k = 0; (k = best_upgrade(plan, total)) >= 0; ++plan[k])
            total = total + price(k, plan[k] + 1) - price(k, plan[k]);
        const Cost planned = total - other, slack = Cost{budget, budget} - total;
        const Cost room{1 + 0.8 * std::max(0.0, slack.cpu) / planned.cpu,
                        1 + 0.8 * std::max(0.0, slack.gpu) / planned.gpu};
        for (int k = 0; k < knob_count; ++k) envelope[k] = price(k, plan[k]) * room;
    }
    int best_upgrade(const Levels& plan, Cost total) const {
        int best = -1;
        double best_gain = 0;
        for (int k = 0; k < knob_count; ++k) {
            if (plan[k] + 1 == std::ssize(menu[k])) continue;
            const Cost more = price(k, plan[k] + 1) - price(k, plan[k]);
            const double gain =
                (menu[k][plan[k] + 1].quality - menu[k][plan[k]].quality) / std::max(more.frame(), 1e-6);
            if ((total + more).frame() <= 0.9 * budget && gain > best_gain) best = k, best_gain = gain;
        }
        return best;
    }

    Menu menu;
    PerKnob<double> workload{1, 1, 1, 1, 1, 1};
    PerKnob<Cost> scale, envelope;
    Cost other, mean;
    double budget, last = -9;
    int overruns = 0;
};

}  // namespace

std::unique_ptr<Controller> make_tactus(const Plant& plant, bool gpu_total_only) {
    return std::make_unique<Tactus>(plant, gpu_total_only);
}
std::unique_ptr<Controller> make_preset(const Levels& preset) { return std::make_unique<Preset>(preset); }
std::unique_ptr<Controller> make_resolution_only(const Plant& plant, const Levels& preset) {
    return std::make_unique<ResolutionOnly>(plant, preset);
}
std::unique_ptr<Controller> make_stepper(const Plant& plant, const Levels& preset) {
    return std::make_unique<Stepper>(plant, preset);
}
std::unique_ptr<Controller> make_envelopes(const Plant& plant) { return std::make_unique<Envelopes>(plant); }

}  // namespace tactus::bench
