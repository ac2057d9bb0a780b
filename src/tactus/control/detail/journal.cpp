#include <algorithm>
#include <cmath>

#include <tactus/control/detail/journal.hpp>

namespace tactus::control::detail {
namespace {

/// Whatever the locale. `unit` is 10 for one decimal, 100 for two and so on.
std::string decimal(float value, long long unit) {
    const long long scaled =
        std::llround(std::clamp(std::isnan(value) ? 0.0 : double(value), 0.0, 1e14) * double(unit));
    return std::to_string(scaled / unit) + '.' + std::to_string(unit + scaled % unit).substr(1);
}

/// With enough decimals to show an excess.
std::string figures_of(const Decision& decision) {
    long long unit = 10;
    while (unit < 10'000 && decision.predicted > decision.available &&
           decimal(decision.predicted, unit) == decimal(decision.available, unit))
        unit *= 10;
    return "predicted " + decimal(decision.predicted, unit) +
           (decision.cause == Cause::memory ? " MiB of " : " ms of ") + decimal(decision.available, unit);
}

double quality_of(const Knob& knob, int level) {
    return level >= 0 && level < std::ssize(knob.levels) ? knob.levels[level].quality : 0;
}

std::string level_name(const Knob& knob, int level) {
    const bool named = level >= 0 && level < std::ssize(knob.levels) && !knob.levels[level].name.empty();
    return named ? knob.levels[level].name : std::to_string(level);
}

std::string why(const Decision& decision, const Knob& knob) {
    const std::string figures = figures_of(decision);
    const double gain = quality_of(knob, decision.to) - quality_of(knob, decision.from);
    switch (decision.cause) {
        case Cause::start: return "the first level";
        case Cause::room:
            if (decision.predicted > decision.available) return "it adds next to nothing to a full frame, " + figures;
            return "there is room, " + figures;
        case Cause::trade:
            if (gain == 0) return "it looks the same and fits better, " + figures;
            return (gain > 0 ? "another knob gave up time for it, " : "the time is better spent elsewhere, ") + figures;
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
    return knob.name + ' ' + from + level_name(knob, decision.to) + ": " + why(decision, knob) +
           (decision.same_frame ? ", in the same frame" : "");
}

}  // namespace tactus::control::detail
