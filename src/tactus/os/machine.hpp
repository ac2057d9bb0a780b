#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include <tactus/control/settings.hpp>

namespace tactus::os {

/// Since the machine started, summed over all cores, in a unit of the system's own.
struct CpuTimes {
    double total = 0, idle = 0;
    std::optional<double> process;
};

/// What the system does not offer stays absent. Windows offers neither heat nor the GPU's load.
struct MachineState {
    /// Without `cpu_load`, which takes two readings of `cpu_times`.
    control::Conditions conditions;
    std::optional<CpuTimes> cpu_times;
    std::optional<std::uint64_t> process_memory_bytes;
};

/// On Linux, `root` is the folder that holds `sys` and `proc`. A driver can take milliseconds to answer.
MachineState read_machine_state(const std::filesystem::path& root);

}  // namespace tactus::os
