#include <algorithm>
#include <cmath>

#include <tactus/control/detail/journal.hpp>
#include <tactus/control/detail/messages.hpp>

namespace tactus::control::detail {
namespace {

/// With one decimal, whatever the locale.
std::string tenths(float value) {
    const long long scaled = std::llround(std::clamp(std::isnan(value) ? 0.0 : double(value), 0.0, 1e15) * 10);
    return std::to_string(scaled / 10) + '.' + std::to_string(scaled % 10);
}

std::string level_name(const Knob& knob, int level) {
    const bool named = level >= 0 && level < std::ssize(knob.levels) && !knob.levels[level].name.empty();
    return named ? knob.levels[level].name : std::to_string(level);
}

std::string why(const Decision& decision) {
    const std::string figures = "predicted " + tenths(decision.predicted) +
                                (decision.cause == Cause::memory ? " MiB of " : " ms of ") + tenths(decision.available);
    switch (decision.cause) {
        case Cause::start: return "the first level";
        case Cause::room: return "there is room, " + figures;
        case Cause::trade: return "the time is better spent elsewhere, " + figures;
        case Cause::cpu: return "CPU " + figures;
        case Cause::gpu: return "GPU " + figures;
        case Cause::cpu_and_gpu: return "CPU and GPU together " + figures;
        case Cause::memory: return "GPU memory " + figures;
        case Cause::overruns: return "a run of late frames";
        case Cause::game: return "set by the game";
    }
    return "an unknown cause";
}

}  // namespace

std::vector<Decision> Journal::since(std::uint64_t first) const {
    std::vector<Decision> decisions;
    for (std::uint64_t i = std::max(first, count_ - std::min<std::uint64_t>(count_, ring_.size())); i < count_; ++i)
        decisions.push_back(ring_[i % ring_.size()]);
    return decisions;
}

std::string describe(const Decision& decision, const Knob& knob) {
    const std::string from = decision.cause == Cause::start ? "" : level_name(knob, decision.from) + " → ";
    return knob.name + ' ' + from + level_name(knob, decision.to) + ": " + why(decision) +
           (decision.same_frame ? ", in the same frame" : "");
}

Reason reason_for(const Use& use, const Use& capacity, double frame_ms, bool shared_cores) noexcept {
    constexpr double mebibyte = 1 << 20;
    if (use[memory] > capacity[memory])
        return {Cause::memory, float(use[memory] / mebibyte), float(capacity[memory] / mebibyte)};
    const Resource worst = use[gpu] * capacity[cpu] > use[cpu] * capacity[gpu] ? gpu : cpu;
    const Cause cause = shared_cores ? Cause::cpu_and_gpu : worst == gpu ? Cause::gpu : Cause::cpu;
    return {cause, float(std::min(use[worst] * std::max(frame_ms / capacity[worst], 1.0), 1e30)), float(frame_ms)};
}

}  // namespace tactus::control::detail
