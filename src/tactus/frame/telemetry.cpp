#include <tactus/frame/telemetry.hpp>

namespace tactus {

template <class T>
T& Telemetry::named(Named<T>& map, std::string_view name) {
    const std::scoped_lock lock(mutex_);
    if (const auto known = map.find(name); known != map.end()) return known->second;
    auto& [key, made] = *map.try_emplace(std::string(name)).first;
    if constexpr (std::is_same_v<T, Timing>) made.name = key;
    return made;
}

Counter& Telemetry::counter(std::string_view name) { return named(counters_, name); }
Gauge& Telemetry::gauge(std::string_view name) { return named(gauges_, name); }
Histogram& Telemetry::histogram(std::string_view name) { return named(histograms_, name); }
Timing& Telemetry::timing(std::string_view name) { return named(timings_, name); }
Timing& Telemetry::pass_timing(std::string_view name) { return named(pass_timings_, name); }

const Timing* Telemetry::dearest() const {
    const Timing* found = nullptr;
    for (const auto& [name, timing] : timings_) {
        if (timing.frame != frame || timing.runs == 0 || timing.encloses_others) continue;
        if (!found || timing.latest > found->latest) found = &timing;
    }
    return found;
}

}  // namespace tactus
