#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <stdexcept>

#include <tactus/control/governor.hpp>

namespace tactus::control {

// A first controller: it scales the guesses by measurement and moves one step a frame, all on the frame side.
struct Governor::Sides {
    struct Limits {
        int floor = 0, ceiling = 0, pin = -1;
    };
    Settings settings;
    double interval = 0.05;
    std::deque<Knob> knobs;
    std::array<Limits, max_knobs> limits;
    std::array<int, max_knobs> levels{};
    std::vector<Decision> journal;
    std::uint64_t frame = 0;
    Cost mean;
    int fresh = 0;

    bool has(int knob, int level = 0) const {
        return knob >= 0 && knob < int(knobs.size()) && level >= 0 && level < int(knobs[knob].levels.size());
    }
    void move(int knob, int to, Cause cause, double load) {
        if (to == levels[knob]) return;
        if (journal.size() < journal_capacity)
            journal.push_back(
                {frame, knob, levels[knob], to, cause, false, 0, float(load), float(1000 / settings.frame_rate)});
        levels[knob] = to;
        fresh = 0;
    }
};

Governor::Governor(const Settings& settings) : sides_(std::make_unique<Sides>()) {
    if (!set_settings(settings)) throw std::invalid_argument("the governor's settings are out of range");
    sides_->interval = 1 / settings.think_rate;
    sides_->journal.reserve(journal_capacity);
}
Governor::~Governor() = default;

int Governor::add_knob(Knob knob) {
    const int index = knob_count(), count = int(knob.levels.size());
    if (index == max_knobs || count == 0 || count > max_levels) throw std::invalid_argument("bad knob " + knob.name);
    int lowest = 0;
    while (lowest + 1 < count && knob.levels[lowest].last_resort) ++lowest;
    sides_->limits[index] = {lowest, count - 1};
    sides_->levels[index] = lowest;
    sides_->knobs.push_back(std::move(knob));
    return index;
}
int Governor::knob_count() const noexcept { return int(sides_->knobs.size()); }
const Knob& Governor::knob(int index) const { return sides_->knobs.at(index); }
const Settings& Governor::settings() const noexcept { return sides_->settings; }
bool Governor::set_settings(const Settings& settings) noexcept {
    if (!(settings.frame_rate > 0 && settings.think_rate > 0)) return false;
    sides_->settings = settings;
    return true;
}
void Governor::set_conditions(const Conditions&) noexcept {}

std::span<const int> Governor::choose(std::span<const Workload>) noexcept {
    Sides& s = *sides_;
    const double load =
        s.settings.shared_cores ? s.mean.cpu_ms + s.mean.gpu_ms : std::max(s.mean.cpu_ms, s.mean.gpu_ms);
    const double share = load * s.settings.frame_rate / 1000;
    const int step = s.fresh < 4 ? 0 : share > 0.9 ? -1 : share < 0.6 ? 1 : 0;
    for (int k = 0; k < knob_count(); ++k) {
        const Sides::Limits& limits = s.limits[k];
        const int to = limits.pin >= 0 ? limits.pin : std::clamp(s.levels[k] + step, limits.floor, limits.ceiling);
        s.move(k, to, limits.pin >= 0 || step == 0 ? Cause::game : step > 0 ? Cause::room : Cause::cpu_and_gpu, load);
    }
    ++s.frame;
    return levels();
}
bool Governor::settle(int knob) noexcept { return sides_->has(knob); }
std::span<const int> Governor::revise(std::span<const Workload>) noexcept { return levels(); }
void Governor::report(const FrameReport& frame) noexcept {
    Cost total = frame.other;
    for (const Sample& sample : frame.knobs) {
        total.cpu_ms += sample.cost.cpu_ms;
        if (frame.gpu_timing == GpuTiming::per_knob) total.gpu_ms += sample.cost.gpu_ms;
    }
    if (!frame.teaches || !std::isfinite(total.cpu_ms + total.gpu_ms)) return;
    sides_->mean = {(sides_->mean.cpu_ms + total.cpu_ms) / 2, (sides_->mean.gpu_ms + total.gpu_ms) / 2};
    ++sides_->fresh;
}
std::span<const int> Governor::levels() const noexcept { return {sides_->levels.data(), sides_->knobs.size()}; }
Budget Governor::budget() const noexcept { return {sides_->mean, 1000 / sides_->settings.frame_rate, 1}; }
int Governor::importance_shift(int) const noexcept { return 0; }

bool Governor::pin(int knob, int level) noexcept {
    if (!sides_->has(knob, level)) return false;
    sides_->limits[knob].pin = level;
    return true;
}
bool Governor::unpin(int knob) noexcept {
    if (!sides_->has(knob)) return false;
    sides_->limits[knob].pin = -1;
    return true;
}
bool Governor::set_floor(int knob, int level) noexcept {
    if (!sides_->has(knob, level)) return false;
    Sides::Limits& limits = sides_->limits[knob];
    limits = {level, std::max(level, limits.ceiling), limits.pin};
    return true;
}
bool Governor::set_ceiling(int knob, int level) noexcept {
    if (!sides_->has(knob, level)) return false;
    Sides::Limits& limits = sides_->limits[knob];
    limits = {std::min(level, limits.floor), level, limits.pin};
    return true;
}
bool Governor::set_weight(int, double) noexcept { return false; }
bool Governor::announce(int, const Workload&, int) noexcept { return false; }
bool Governor::reserve(const Cost&, int) noexcept { return false; }

std::uint64_t Governor::decision_count() const noexcept { return sides_->journal.size(); }
std::vector<Decision> Governor::journal(std::uint64_t first) const {
    return {sides_->journal.begin() + std::ptrdiff_t(std::min(first, decision_count())), sides_->journal.end()};
}
std::string Governor::explain(const Decision& d) const {
    return knob(d.knob).name + " " + std::to_string(d.from) + " → " + std::to_string(d.to) + ": measured " +
           std::to_string(d.predicted) + " ms";
}
void Governor::replay(std::vector<Decision>) { throw std::invalid_argument("this controller cannot replay"); }

void Governor::think(double) {}
double Governor::think_interval_seconds() const noexcept { return sides_->interval; }
void Governor::sense(const Conditions&) noexcept {}
std::expected<void, std::string> Governor::save_profile(const std::string&) { return {}; }
std::expected<void, std::string> Governor::load_profile(const std::string&) { return {}; }

}  // namespace tactus::control
