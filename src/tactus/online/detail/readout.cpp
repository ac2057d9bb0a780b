#include <tactus/frame/telemetry.hpp>
#include <tactus/online/detail/readout.hpp>

#ifdef TACTUS_UI
#include <tactus/ui/ui.hpp>
#endif

namespace tactus::online {
namespace {

void show_on_overlay([[maybe_unused]] World& world, [[maybe_unused]] const std::string& words) {
#ifdef TACTUS_UI
    world.resource<Ui>().overlay_note = words;
#endif
}

}  // namespace

void Readout::update(World& world, const Online::Stats* stats) {
    if (!stats) {
        if (last_time_) show_on_overlay(world, "");
        *this = {};
        return;
    }
    const Duration now = world.resource<Clock>().now();
    if (!first_time_) {
        first_ = last_ = *stats;
        first_time_ = last_time_ = now;
    }
    const double seconds = to_seconds(now - *last_time_);
    if (seconds < 0.5) return;
    const auto rate = [&](std::uint64_t Online::Stats::* count) {
        return static_cast<double>(stats->*count - last_.*count) / seconds;
    };
    show_on_overlay(world, text("Ping {:.0f} ms, input delay {}, predicted {} of {} ticks\n"
                                "{:.0f} rollbacks of {:.0f} ticks, {:.1f} kB up and {:.1f} down a second",
                                stats->ping_ms, stats->input_delay, stats->predicted, stats->most_predicted,
                                rate(&Online::Stats::rollbacks), rate(&Online::Stats::repeated_ticks),
                                rate(&Online::Stats::bytes_sent) / 1000, rate(&Online::Stats::bytes_received) / 1000));
    last_ = *stats;
    last_time_ = now;

    auto& telemetry = world.resource<Telemetry>();
    const auto set = [&](std::string_view name, auto value) { telemetry.gauge(name).set(static_cast<double>(value)); };
    const double all_seconds = to_seconds(now - *first_time_);
    set("ping_ms", stats->ping_ms);
    set("input_delay", stats->input_delay);
    set("rollbacks", stats->rollbacks);
    set("repeated_ticks", stats->repeated_ticks);
    set("deepest_rollback", stats->deepest_rollback);
    set("late_inputs", stats->late_inputs);
    set("state_repairs", stats->repairs);
    set("bytes_sent_a_second", static_cast<double>(stats->bytes_sent - first_.bytes_sent) / all_seconds);
    set("bytes_received_a_second", static_cast<double>(stats->bytes_received - first_.bytes_received) / all_seconds);
}

}  // namespace tactus::online
