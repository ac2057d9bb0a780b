#include <windows.h>
// After windows.h, which it needs.
#include <psapi.h>

#include <tactus/os/machine.hpp>

namespace tactus::os {
namespace {

double ticks_in(const FILETIME& time) {
    return static_cast<double>(std::uint64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime);
}

std::optional<CpuTimes> read_cpu_times() {
    FILETIME idle{}, kernel{}, user{}, started{}, ended{};
    if (!GetSystemTimes(&idle, &kernel, &user)) return std::nullopt;
    // The kernel's time includes the idle time.
    CpuTimes times{.total = ticks_in(kernel) + ticks_in(user), .idle = ticks_in(idle)};
    if (GetProcessTimes(GetCurrentProcess(), &started, &ended, &kernel, &user))
        times.process = ticks_in(kernel) + ticks_in(user);
    return times;
}

void read_power(control::Conditions& conditions) {
    SYSTEM_POWER_STATUS power{};
    // The flag for "unknown" has this bit too.
    if (!GetSystemPowerStatus(&power) || (power.BatteryFlag & BATTERY_FLAG_NO_BATTERY) != 0) return;
    conditions.on_battery = power.ACLineStatus == AC_LINE_OFFLINE;
    if (power.BatteryLifePercent <= 100) conditions.battery_charge = power.BatteryLifePercent / 100.0;
}

}  // namespace

MachineState read_machine_state(const std::filesystem::path& /*root*/) {
    MachineState state{.cpu_times = read_cpu_times()};
    read_power(state.conditions);
    if (MEMORYSTATUSEX memory{.dwLength = sizeof(MEMORYSTATUSEX)}; GlobalMemoryStatusEx(&memory)) {
        state.conditions.memory_load =
            1 - static_cast<double>(memory.ullAvailPhys) / static_cast<double>(memory.ullTotalPhys);
    }
    if (PROCESS_MEMORY_COUNTERS own{}; K32GetProcessMemoryInfo(GetCurrentProcess(), &own, sizeof own))
        state.process_memory_bytes = own.WorkingSetSize;
    return state;
}

}  // namespace tactus::os
