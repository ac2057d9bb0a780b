#include <algorithm>
#include <stdexcept>

#include <tactus/control/detail/checks.hpp>
#include <tactus/control/detail/frame_side.hpp>
#include <tactus/control/detail/thinking_side.hpp>
#include <tactus/control/governor.hpp>

namespace tactus::control {

using detail::KnobState;

struct Governor::Sides {
    explicit Sides(const Settings& settings) : frame(channels, settings), thinking(channels, settings) {}

    /// Changes what the game has set for a knob, if it has this level.
    bool limit(int knob, int level, auto change) noexcept {
        KnobState* state = frame.find(knob, level);
        if (!state) return false;
        change(*state);
        frame.update_rules(*state);
        return true;
    }

    detail::Channels channels;
    alignas(detail::cache_line) detail::FrameSide frame;
    alignas(detail::cache_line) detail::ThinkingSide thinking;
};

Governor::Governor(const Settings& settings) : sides_(std::make_unique<Sides>(settings)) {}
Governor::~Governor() = default;

int Governor::add_knob(Knob knob) { return sides_->frame.add_knob(std::move(knob)); }
int Governor::knob_count() const noexcept { return int(sides_->frame.knobs().size()); }

const Knob& Governor::knob(int index) const {
    if (!sides_->frame.find(index)) throw std::out_of_range("the governor has no knob " + std::to_string(index));
    return *sides_->frame.knobs()[index].knob;
}

const Settings& Governor::settings() const noexcept { return sides_->frame.settings(); }
bool Governor::set_settings(const Settings& settings) noexcept { return sides_->frame.set_settings(settings); }
void Governor::set_conditions(const Conditions& conditions) noexcept { sides_->frame.set_conditions(conditions); }

std::span<const int> Governor::choose(std::span<const Workload> workloads) noexcept {
    sides_->frame.choose(workloads);
    return levels();
}

bool Governor::settle(int knob) noexcept {
    KnobState* state = sides_->frame.find(knob);
    if (state) state->settled = true;
    return state != nullptr;
}

std::span<const int> Governor::revise(std::span<const Workload> workloads) noexcept {
    sides_->frame.revise(workloads);
    return levels();
}

void Governor::report(const FrameReport& frame) noexcept { sides_->frame.report(frame); }
std::span<const int> Governor::levels() const noexcept { return sides_->frame.levels(); }
Budget Governor::budget() const noexcept { return sides_->frame.budget(); }

Cost Governor::expected_cost(int knob, int level) const noexcept {
    return sides_->frame.find(knob, level) ? sides_->frame.expected_cost(knob, level) : Cost{};
}

int Governor::pinned(int knob) const noexcept {
    const KnobState* state = sides_->frame.find(knob);
    return state ? state->pin : -1;
}

int Governor::importance_shift(int knob) const noexcept { return sides_->frame.importance_shift(knob); }

bool Governor::pin(int knob, int level) noexcept {
    return sides_->limit(knob, level, [&](KnobState& state) { state.pin = level; });
}

bool Governor::unpin(int knob) noexcept {
    return sides_->limit(knob, 0, [](KnobState& state) { state.pin = -1; });
}

bool Governor::set_floor(int knob, int level) noexcept {
    return sides_->limit(knob, level, [&](KnobState& state) {
        state.floor = level;
        state.ceiling = std::max(state.ceiling, level);
    });
}

bool Governor::set_ceiling(int knob, int level) noexcept {
    return sides_->limit(knob, level, [&](KnobState& state) {
        state.ceiling = level;
        state.floor = std::min(state.floor, level);
    });
}

bool Governor::set_weight(int knob, double weight) noexcept {
    return weight >= 0 && weight <= 1e9 && sides_->limit(knob, 0, [&](KnobState& state) { state.weight = weight; });
}

void Governor::set_preset(Preset preset) noexcept { sides_->frame.set_preset(preset); }
Preset Governor::preset() const noexcept { return sides_->frame.preset(); }

bool Governor::set_run_rate(int knob, double runs_a_second) noexcept {
    return runs_a_second >= 0 && runs_a_second <= 1e9 &&
           sides_->limit(knob, 0, [&](KnobState& state) { state.runs_a_second = runs_a_second; });
}

bool Governor::announce(int knob, const Workload& workload, int frames) noexcept {
    KnobState* state = sides_->frame.find(knob);
    if (!state || frames < 0 || !detail::is_valid(workload)) return false;
    state->announced = workload;
    state->announced_frames = frames;
    return true;
}

bool Governor::reserve(const Cost& cost, int frames) noexcept {
    if (frames < 0 || !detail::is_time(cost)) return false;
    sides_->frame.reserve(cost, frames);
    return true;
}

std::uint64_t Governor::decision_count() const noexcept { return sides_->frame.journal().count(); }
std::vector<Decision> Governor::journal(std::uint64_t first) const { return sides_->frame.journal().since(first); }
std::string Governor::explain(const Decision& decision) const {
    return detail::describe(decision, knob(decision.knob));
}
void Governor::replay(std::vector<Decision> journal) { sides_->frame.replay(std::move(journal)); }

void Governor::think(double now_seconds) { sides_->thinking.think(now_seconds); }
double Governor::think_interval_seconds() const noexcept { return sides_->thinking.interval_seconds(); }
void Governor::sense(const Conditions& conditions) noexcept { sides_->thinking.sense(conditions); }

std::expected<void, std::string> Governor::save_profile(const std::string& path) {
    sides_->thinking.collect();
    return detail::write_profile(path, sides_->thinking.save());
}

std::expected<void, std::string> Governor::load_profile(const std::string& path) {
    auto profile = detail::read_profile(path);
    if (!profile) return std::unexpected(profile.error());
    sides_->thinking.restore(std::move(*profile));
    return {};
}

}  // namespace tactus::control
