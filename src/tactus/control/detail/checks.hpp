#pragma once

#include <span>

#include <tactus/control/knob.hpp>
#include <tactus/control/settings.hpp>

namespace tactus::control::detail {

/// What is wrong with the settings, or null.
const char* fault_in(const Settings& settings) noexcept;
/// Throws `std::invalid_argument` unless `knob` can join `others`.
void check(const Knob& knob, std::span<const Knob* const> others);

/// Nothing in a frame takes a minute.
inline bool is_time(double ms) noexcept { return ms >= 0 && ms <= 60'000; }
inline bool is_time(const Cost& cost) noexcept { return is_time(cost.cpu_ms) && is_time(cost.gpu_ms); }
inline bool is_valid(const Workload& workload) noexcept {
    return workload.first >= 0 && workload.first <= 1e15 && workload.second >= 0 && workload.second <= 1e15;
}

}  // namespace tactus::control::detail
