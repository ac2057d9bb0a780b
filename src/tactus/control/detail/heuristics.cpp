#include <algorithm>
#include <cmath>
#include <utility>

#include <tactus/control/detail/heuristics.hpp>

namespace tactus::control::detail {
namespace {

/// An interval this much longer than the frame has missed a refresh; timers and displays jitter by less.
constexpr double missed_refresh = 1.25;

float reading(std::optional<double> value, double least, double most) {
    return value && *value >= least && *value <= most ? float(*value) : Readings::absent;
}

double refresh_ms(const Settings& settings) {
    return 1000 / (settings.refresh_rate > 0 ? settings.refresh_rate : settings.frame_rate);
}

int refreshes_for(double ms, const Settings& settings) {
    return ms <= 1000 / settings.frame_rate ? 0 : int(std::ceil(std::min(ms, 1000.0) / refresh_ms(settings)));
}

}  // namespace

Readings Readings::from(const Conditions& conditions) noexcept {
    const float limit = reading(conditions.temperature_limit_celsius, 40, 150);
    return {.degrees_to_limit = (std::isnan(limit) ? 95 : limit) - reading(conditions.temperature_celsius, -50, 150),
            .battery_charge = reading(conditions.battery_charge, 0, 1),
            .cpu_load = reading(conditions.cpu_load, 0, 1.5),
            .gpu_load = reading(conditions.gpu_load, 0, 1.5),
            .memory_load = reading(conditions.memory_load, 0, 1),
            .on_battery = conditions.on_battery.value_or(false)};
}

double Heat::usable_share(const Readings& readings) {
    const bool warm = warm_(-readings.degrees_to_limit), hot = hot_(-readings.degrees_to_limit);
    return hot ? 0.7 : warm ? 0.85 : 1;
}

double Battery::usable_share(const Readings& readings) {
    return low_(readings.on_battery ? -readings.battery_charge : Readings::absent) ? 0.75 : 1;
}

void Stutter::add(double work_ms, double interval_ms, double frame_ms, double late_share) {
    const bool stutter = interval_ms > missed_refresh * frame_ms && interval_ms < 2.5 * frame_ms &&
                         work_ms <= frame_ms && work_ms > 0.7 * frame_ms;
    debt_ = std::clamp(debt_ + (stutter ? 1 : 0) - late_share, 0.0, 12.0);
}

double Stutter::usable_share() const { return 1 - 0.02 * std::max(0.0, debt_ - 2); }

void Trend::add(double change, double seconds, double deviation) {
    const double window = std::max(5.0, 60 * seconds);
    if (std::abs(change) < deviation) mean_ += (change - mean_ * seconds) / window;
    // What noise alone would do to the mean is taken off.
    const double chance = 0.75 * deviation / window;
    slope_ = std::abs(mean_) > chance ? mean_ - chance * chance / mean_ : 0;
}

double Envelope::follow(double amount, double elapsed_seconds) {
    hold_seconds_ *= std::exp(-elapsed_seconds / 6);
    calm_seconds_ += elapsed_seconds;
    if (amount > 1.04 * std::exchange(last_, amount)) {
        if (calm_seconds_ < 2) hold_seconds_ = std::min(2 * hold_seconds_ + 0.02, 4.0);
        calm_seconds_ = 0;
    }
    // Two buckets make a sliding maximum.
    if ((bucket_seconds_ += elapsed_seconds) >= hold_seconds_) {
        older_ = elapsed_seconds >= hold_seconds_ ? 0 : newer_;
        newer_ = bucket_seconds_ = 0;
    }
    newer_ = std::max(newer_, amount);
    const double peak = std::max(older_, newer_);
    if (hold_seconds_ < 0.3) {
        mean_ = amount;
        squares_ = cubes_ = 0;
        return peak;
    }
    // The highest of many random peaks is rarely reached again, so a typical one is enough.
    const double share = std::min(elapsed_seconds / hold_seconds_, 1.0), excess = std::max(amount - mean_, 0.0);
    mean_ += share * (amount - mean_);
    squares_ += share * (excess * excess - squares_);
    cubes_ += share * (excess * excess * excess - cubes_);
    return squares_ > 0 ? std::min(peak, mean_ + cubes_ / squares_) : peak;
}

bool Dwell::operator()(bool holds, double now_seconds, double seconds) {
    if (looks_ == 0) since_seconds_ = now_seconds;
    looks_ = holds ? std::min(looks_ + 1, 3) : 0;
    return looks_ == 3 && now_seconds - since_seconds_ >= seconds;
}

void RateDivisor::update(double floor_ms, const Settings& settings, double now_seconds) {
    const int needed = refreshes_for(1.02 * floor_ms, settings), comfortable = refreshes_for(1.12 * floor_ms, settings);
    if (too_slow_(needed > refreshes_, now_seconds, 0.5)) refreshes_ = needed;
    if (roomy_(comfortable < refreshes_, now_seconds, 1)) refreshes_ = comfortable;
}

double RateDivisor::frame_ms(const Settings& settings) const {
    return std::max(1000 / settings.frame_rate, refreshes_ * refresh_ms(settings));
}

double BlindGpu::correction(double predicted_ms, double cpu_ms, double interval_ms, double frame_ms) {
    if (cpu_ms > std::max(frame_ms, interval_ms - frame_ms)) return 0;
    if (interval_ms <= missed_refresh * frame_ms) {
        late_run_ = 0;
        if (predicted_ms < 1e-3 * frame_ms) return 0;
        return std::min(std::log(frame_ms / predicted_ms), -hope_per_second_ * interval_ms / 1000);
    }
    if (++late_run_ < 2) return 0;
    if (late_run_ == 2) hope_per_second_ = std::max(hope_per_second_ / 8, 0.003);
    // Under vsync the work may have ended up to a refresh before the interval did.
    return std::max(0.0, std::log(std::max(1.1 * frame_ms, interval_ms - frame_ms) / predicted_ms));
}

void Overruns::add(bool late, double frame_ms) noexcept {
    if (hold_frames_ > 0) --hold_frames_;
    run_ = late ? run_ + 1 : 0;
    if (run_ < 12 || run_ * frame_ms < 300) return;
    run_ = 0;
    hold_frames_ = int(std::max(12.0, 1000 / frame_ms));
}

}  // namespace tactus::control::detail
