#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include <tactus/control/settings.hpp>
#include <tactus/os/machine.hpp>

namespace tactus {

/// What the machine says of itself. Loads are averages since the poll before, so the first poll has none.
struct SensorReadings {
    control::Conditions conditions;
    /// This process's share of all cores, from 0 to 1.
    std::optional<double> process_cpu_load;
    std::optional<std::uint64_t> process_memory_bytes;
};

/// Heat, power, load and memory, from Linux's /sys and /proc or from Windows. What a machine does not offer stays
/// absent.
class Sensors {
public:
    /// On Linux, `root` is the folder that holds `sys` and `proc`.
    explicit Sensors(std::filesystem::path root = "/") : root_(std::move(root)) {}

    /// Reads some dozens of files, and a driver can take milliseconds to answer: keep it off the frame thread.
    SensorReadings poll();

private:
    std::filesystem::path root_;
    std::optional<os::CpuTimes> last_times_;
};

}  // namespace tactus
