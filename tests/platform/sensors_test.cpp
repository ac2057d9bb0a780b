#include <filesystem>
#include <fstream>

#include <gmock/gmock.h>

#include <tactus/platform/sensors.hpp>

#include "support/scratch_folder.hpp"

namespace tactus {
namespace {

class Machine : public testing::Test {
protected:
    void write(const std::string& folder, std::initializer_list<std::pair<const char*, const char*>> files) {
        std::filesystem::create_directories(root / folder);
        for (const auto& [name, content] : files) std::ofstream(root / folder / name) << content << '\n';
    }

    tests::ScratchFolder scratch;
    std::filesystem::path root = scratch.path;
    Sensors sensors{root};
};

TEST_F(Machine, WithNoSensorsEverythingIsAbsent) {
    sensors.poll();
    const auto [conditions, load, memory] = sensors.poll();
    EXPECT_FALSE(conditions.temperature_celsius || conditions.on_battery || conditions.battery_charge ||
                 conditions.cpu_load || conditions.gpu_load || conditions.memory_load || load || memory);
}

TEST_F(Machine, EachProcessorsSensorThatIsNearestItsOwnLimitCounts) {
    write("sys/class/hwmon/hwmon0", {{"name", "nvme"}, {"temp1_input", "84000"}, {"temp1_crit", "85000"}});
    write("sys/class/hwmon/hwmon1", {{"name", "amdgpu"}, {"temp2_input", "90000"}, {"temp2_crit", "110000"}});
    write("sys/class/hwmon/hwmon2", {{"name", "coretemp"}, {"temp1_input", "65535000"}, {"temp2_input", "junk"}});
    write("sys/class/hwmon/hwmon3", {{"name", "k10temp"}, {"temp1_input", "72000"}});
    EXPECT_EQ(sensors.poll().conditions.temperature_celsius, 72);
    EXPECT_EQ(sensors.poll().conditions.gpu_temperature_celsius, 90);
    EXPECT_EQ(sensors.poll().conditions.gpu_temperature_limit_celsius, 110);

    write("sys/class/thermal/thermal_zone0", {{"type", "cpu-thermal"},
                                              {"temp", "70000"},
                                              {"trip_point_0_type", "critical"},
                                              {"trip_point_0_temp", "105000"},
                                              {"trip_point_1_type", "active"},
                                              {"trip_point_1_temp", "50000"},
                                              {"trip_point_2_type", "passive"},
                                              {"trip_point_2_temp", "80000"}});
    const control::Conditions conditions = sensors.poll().conditions;
    EXPECT_EQ(conditions.temperature_celsius, 70);
    EXPECT_EQ(conditions.temperature_limit_celsius, 80);
}

TEST_F(Machine, OnlyItsOwnBatteryCounts) {
    write("sys/class/power_supply/mouse", {{"type", "Battery"}, {"scope", "Device"}, {"status", "Discharging"}});
    write("sys/class/power_supply/BAT0", {{"type", "Battery"}, {"status", "Charging"}, {"capacity", "25"}});
    EXPECT_EQ(sensors.poll().conditions.on_battery, false);
    write("sys/class/power_supply/BAT0", {{"status", "Discharging"}});
    EXPECT_EQ(sensors.poll().conditions.on_battery, true);
    EXPECT_EQ(sensors.poll().conditions.battery_charge, 0.25);
}

TEST_F(Machine, LoadIsMeasuredBetweenPolls) {
    write("proc", {{"stat", "cpu  100 0 100 800 0 0 0 0 0 0"}, {"meminfo", "MemTotal: 1000 kB\nMemAvailable: 250 kB"}});
    write("proc/self", {{"stat", "7 (my (game) 2) R 1 1 1 0 -1 0 5 0 0 0 30 10 0 0"}, {"status", "VmRSS:\t 8 kB"}});
    EXPECT_FALSE(sensors.poll().conditions.cpu_load);
    write("proc", {{"stat", "cpu  200 0 150 840 10 0 0 0 99 0"}});
    write("proc/self", {{"stat", "7 (my (game) 2) R 1 1 1 0 -1 0 5 0 0 0 110 30 0 0"}});
    const SensorReadings readings = sensors.poll();
    EXPECT_EQ(readings.conditions.cpu_load, 0.75);
    EXPECT_EQ(readings.process_cpu_load, 0.5);
    EXPECT_EQ(readings.conditions.memory_load, 0.75);
    EXPECT_EQ(readings.process_memory_bytes, 8192U);
}

}  // namespace
}  // namespace tactus
