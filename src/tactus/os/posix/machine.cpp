#include <algorithm>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include <tactus/os/machine.hpp>

namespace tactus::os {
namespace {

using Path = std::filesystem::path;

std::string first_line(const Path& file) {
    std::string line;
    std::getline(std::ifstream(file), line);
    return line;
}

std::optional<double> number_in(const Path& file) {
    double number = 0;
    return std::ifstream(file) >> number ? std::optional(number) : std::nullopt;
}

/// The number after `label`, in a file of lines such as "MemTotal: 16000 kB".
std::optional<double> labelled_number(const Path& file, std::string_view label) {
    std::ifstream stream(file);
    double number = 0;
    for (std::string word; stream >> word;) {
        if (word == label && stream >> number) return number;
    }
    return std::nullopt;
}

std::vector<Path> entries_of(const Path& folder) {
    std::vector<Path> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        entries.push_back(at->path());
    }
    return entries;
}

/// A processor's temperature and its limit, in Conditions.
struct Heat {
    std::optional<double>&celsius, &limit;
};

/// Nothing for a drive or a radio: a hot one is no reason to lower quality, and asking a drive can wake it.
std::optional<Heat> heat_measured_by(std::string_view name, control::Conditions& conditions) {
    const auto has_any = [&](std::initializer_list<std::string_view> parts) {
        return std::ranges::any_of(parts, [&](std::string_view part) { return name.contains(part); });
    };
    if (has_any({"gpu", "nouveau", "radeon", "i915"}))
        return Heat{conditions.gpu_temperature_celsius, conditions.gpu_temperature_limit_celsius};
    if (has_any({"cpu", "soc", "coretemp", "k10temp", "zenpower", "x86_pkg", "acpitz"}))
        return Heat{conditions.temperature_celsius, conditions.temperature_limit_celsius};
    return std::nullopt;
}

/// Drivers give 0, -273 or 65,535 degrees for a sensor or a limit that they do not have.
std::optional<double> celsius_in(const Path& file) {
    const double celsius = number_in(file).value_or(0) / 1000;
    return celsius > 0 && celsius < 150 ? std::optional(celsius) : std::nullopt;
}

/// Keeps the sensor that is nearest to its own limit.
void offer_heat(const Heat& kept, std::optional<double> celsius, std::optional<double> limit) {
    constexpr double usual_limit = 95;
    if (!celsius) return;
    const double room = limit.value_or(usual_limit) - *celsius;
    if (kept.celsius && kept.limit.value_or(usual_limit) - *kept.celsius <= room) return;
    kept.celsius = celsius;
    kept.limit = limit;
}

void read_hardware_monitors(const Path& folder, control::Conditions& conditions) {
    for (const Path& chip : entries_of(folder)) {
        const std::optional<Heat> heat = heat_measured_by(first_line(chip / "name"), conditions);
        if (!heat) continue;
        for (const Path& file : entries_of(chip)) {
            const std::string name = file.filename().string();
            if (!name.starts_with("temp") || !name.ends_with("_input")) continue;
            const std::string sensor = name.substr(0, name.find('_'));
            const std::optional<double> critical = celsius_in(chip / (sensor + "_crit"));
            offer_heat(*heat, celsius_in(file), critical ? critical : celsius_in(chip / (sensor + "_max")));
        }
    }
}

void read_thermal_zones(const Path& folder, control::Conditions& conditions) {
    for (const Path& zone : entries_of(folder)) {
        const std::optional<Heat> heat = heat_measured_by(first_line(zone / "type"), conditions);
        if (!heat) continue;
        std::optional<double> limit;
        for (int trip = 0;; ++trip) {
            const std::string point = "trip_point_" + std::to_string(trip);
            const std::string type = first_line(zone / (point + "_type"));
            if (type.empty()) break;
            const std::optional<double> celsius = celsius_in(zone / (point + "_temp"));
            // An active trip point only starts a fan.
            if (type != "active" && celsius && (!limit || *celsius < *limit)) limit = celsius;
        }
        offer_heat(*heat, celsius_in(zone / "temp"), limit);
    }
}

void read_power(const Path& folder, control::Conditions& conditions) {
    double charge = 0, batteries = 0;
    for (const Path& supply : entries_of(folder)) {
        // The scope "Device" marks the battery of a mouse or a gamepad.
        if (first_line(supply / "type") != "Battery" || first_line(supply / "scope") == "Device") continue;
        if (number_in(supply / "present") == 0) continue;
        conditions.on_battery = conditions.on_battery.value_or(false) || first_line(supply / "status") == "Discharging";
        if (const std::optional<double> percent = number_in(supply / "capacity")) {
            charge += std::clamp(*percent / 100, 0.0, 1.0);
            conditions.battery_charge = charge / ++batteries;
        }
    }
}

std::optional<CpuTimes> read_cpu_times(const Path& root) {
    CpuTimes times;
    std::istringstream machine(first_line(root / "proc/stat"));
    std::string word;
    machine >> word;
    // user, nice, system, idle, iowait, irq, softirq, steal; the later columns repeat parts of these.
    double ticks = 0;
    for (int column = 0; column < 8 && machine >> ticks; ++column) {
        times.total += ticks;
        if (column == 3 || column == 4) times.idle += ticks;
    }
    if (times.total == 0) return std::nullopt;

    // The program's name, in brackets, may itself hold spaces and brackets.
    const std::string line = first_line(root / "proc/self/stat");
    std::istringstream process(line.substr(line.rfind(')') + 1));
    for (int skipped = 0; skipped < 11; ++skipped) process >> word;
    if (double user = 0, system = 0; process >> user >> system) times.process = user + system;
    return times;
}

}  // namespace

MachineState read_machine_state(const Path& root) {
    MachineState state{.cpu_times = read_cpu_times(root)};
    control::Conditions& conditions = state.conditions;
    read_hardware_monitors(root / "sys/class/hwmon", conditions);
    read_thermal_zones(root / "sys/class/thermal", conditions);
    read_power(root / "sys/class/power_supply", conditions);
    for (const Path& card : entries_of(root / "sys/class/drm")) {
        const std::optional<double> percent = number_in(card / "device/gpu_busy_percent");
        if (percent) conditions.gpu_load = std::max(conditions.gpu_load.value_or(0), std::min(*percent / 100, 1.0));
    }

    const std::optional<double> total = labelled_number(root / "proc/meminfo", "MemTotal:");
    const std::optional<double> available = labelled_number(root / "proc/meminfo", "MemAvailable:");
    if (total > 0 && available) conditions.memory_load = std::clamp(1 - *available / *total, 0.0, 1.0);
    if (const std::optional<double> kibibytes = labelled_number(root / "proc/self/status", "VmRSS:")) {
        state.process_memory_bytes = static_cast<std::uint64_t>(*kibibytes * 1024);
    }
    return state;
}

}  // namespace tactus::os
