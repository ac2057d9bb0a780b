#include <algorithm>
#include <cmath>

#include <tactus/control/detail/reasons.hpp>

namespace tactus::control::detail {

Reason reason_for(Resource resource, const Usage& usage, const Usage& capacity, double frame_ms,
                  bool shared_cores) noexcept {
    constexpr double mebibyte = 1 << 20, largest_float = 1e30;
    if (resource == memory) return {Cause::memory, float(usage[memory] / mebibyte), float(capacity[memory] / mebibyte)};
    Cause cause = resource == gpu ? Cause::gpu : Cause::cpu;
    if (shared_cores) cause = Cause::cpu_and_gpu;
    const double ms = usage[resource] * std::max(frame_ms / capacity[resource], 1.0);
    return {cause, float(std::min(ms, largest_float)), float(frame_ms)};
}

Resource overdrawn(const Usage& usage, const Usage& capacity, const Usage& saved) noexcept {
    if (usage[memory] > capacity[memory]) return memory;
    if (usage[cpu] > capacity[cpu] && usage[gpu] > capacity[gpu]) return saved[gpu] > saved[cpu] ? gpu : cpu;
    return usage[gpu] * capacity[cpu] > usage[cpu] * capacity[gpu] ? gpu : cpu;
}

std::array<Reason, max_knobs> reasons_for(const PlannedMove& move) {
    const Usage before = total_usage(move.menu, move.from) + move.other;
    const Usage after = total_usage(move.menu, move.to) + move.other;
    const auto gain = [&](std::size_t k) {
        return move.knobs[k]->levels[move.to[k]].quality - move.knobs[k]->levels[move.from[k]].quality;
    };
    // What each knob's move saves, and what the rises take and the falls free in all.
    std::array<Usage, max_knobs> saved{};
    Usage taken, freed;
    for (std::size_t k = 0; k < move.menu.size(); ++k) {
        if (move.to[k] == move.from[k]) continue;
        Levels without = move.to;
        without[k] = move.from[k];
        saved[k] = total_usage(move.menu, without) + move.other - after;
        if (gain(k) > 0) taken = taken - saved[k];
        if (gain(k) < 0) freed += saved[k];
    }

    std::array<Reason, max_knobs> reasons{};
    const double rounding_ms = move.frame_ms / 1000;
    const bool forced = !before.within(move.stay);
    for (std::size_t k = 0; k < move.menu.size(); ++k) {
        const Resource most_moved = std::abs(saved[k][gpu]) > std::abs(saved[k][cpu]) ? gpu : cpu;
        // Levels that could stay are also left when their risk of lateness outweighs their quality.
        const bool risky = taken[most_moved] < rounding_ms && !before.within(move.safe);
        Reason& reason = reasons[k];
        if (gain(k) < 0 && (forced || risky)) {
            const Usage& capacity = forced ? move.stay : move.safe;
            reason =
                reason_for(overdrawn(before, capacity, saved[k]), before, capacity, move.frame_ms, move.shared_cores);
        } else {
            reason = reason_for(most_moved, after, move.stay, move.frame_ms, move.shared_cores);
            const bool needs_no_trade = freed[most_moved] < rounding_ms || reason.predicted > reason.available;
            reason.cause = move.to[k] == move.from[k] || (gain(k) > 0 && needs_no_trade) ? Cause::room : Cause::trade;
        }
    }
    return reasons;
}

}  // namespace tactus::control::detail
