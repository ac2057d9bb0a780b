#include <algorithm>
#include <cmath>

#include <tactus/control/detail/sensors.hpp>

namespace tactus::control::detail {
namespace {

float reading(std::optional<double> value, double least, double most) {
    return value && *value >= least && *value <= most ? float(*value) : Readings::absent;
}

float degrees_over(std::optional<double> celsius, std::optional<double> stated_limit) {
    const float limit = reading(stated_limit, 40, 150);
    return reading(celsius, -50, 150) - (std::isnan(limit) ? float(tuning::sensors::usual_limit_celsius) : limit);
}

}  // namespace

Readings Readings::from(const Conditions& c) noexcept {
    return {.degrees_over_limit = {degrees_over(c.temperature_celsius, c.temperature_limit_celsius),
                                   degrees_over(c.gpu_temperature_celsius, c.gpu_temperature_limit_celsius)},
            .battery_charge = reading(c.battery_charge, 0, 1),
            .memory_load = reading(c.memory_load, 0, 1),
            .on_battery = c.on_battery.value_or(false)};
}

void SensorLimits::update(const Readings& readings) noexcept {
    for (int p = 0; p < processors; ++p) {
        warm_[p].update(readings.degrees_over_limit[p]);
        hot_[p].update(readings.degrees_over_limit[p]);
    }
    on_battery_ = readings.on_battery;
    low_battery_.update(on_battery_ ? 1 - readings.battery_charge : Readings::absent);
    full_memory_.update(readings.memory_load);
}

double SensorLimits::usable_share(int processor) const {
    using namespace tuning::sensors;
    return std::min({hot_[processor].on ? hot_share : 1, warm_[processor].on ? warm_share : 1,
                     low_battery_.on ? low_battery_share : 1});
}

}  // namespace tactus::control::detail
