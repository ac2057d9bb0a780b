#include <algorithm>

#include <tactus/platform/sensors.hpp>

namespace tactus {

SensorReadings Sensors::poll() {
    const os::MachineState state = os::read_machine_state(root_);
    SensorReadings readings{.conditions = state.conditions, .process_memory_bytes = state.process_memory_bytes};
    const std::optional<os::CpuTimes>& times = state.cpu_times;
    if (times && last_times_ && times->total > last_times_->total) {
        const auto share = [&](double ticks) {
            return std::clamp(ticks / (times->total - last_times_->total), 0., 1.);
        };
        readings.conditions.cpu_load = 1 - share(times->idle - last_times_->idle);
        if (times->process && last_times_->process) {
            readings.process_cpu_load = share(*times->process - *last_times_->process);
        }
    }
    last_times_ = times;
    return readings;
}

}  // namespace tactus
