#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <fstream>

#include <nlohmann/json.hpp>

#include <tactus/app/detail/frame_ledger.hpp>
#include <tactus/app/detail/report.hpp>
#include <tactus/assets/assets.hpp>
#include <tactus/ecs/world.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/render/render_stats.hpp>

namespace tactus::detail {
namespace {

using Json = nlohmann::ordered_json;

Json spread(const Histogram& histogram) {
    return {{"p50", histogram.percentile(0.5)}, {"p99", histogram.percentile(0.99)}, {"max", histogram.max()}};
}

Json timings(const Telemetry::Named<Timing>& all) {
    Json list = Json::array();
    for (const auto& [name, timing] : all) {
        list.push_back(
            {{"name", name},
             {"runs", timing.runs},
             {"skips", timing.skips},
             {"mean_ms", to_milliseconds(timing.total) / static_cast<double>(std::max<std::uint64_t>(timing.runs, 1))},
             {"max_ms", to_milliseconds(timing.longest)}});
    }
    return list;
}

Json agents(const control::Governor& governor, const FrameLedger& ledger) {
    Json list = Json::array();
    for (int number = 0; number < governor.knob_count(); ++number) {
        const control::Knob& knob = governor.knob(number);
        const auto index = static_cast<std::size_t>(number);
        Json levels = Json::array();
        for (const control::Level& level : knob.levels) {
            const std::uint64_t frames =
                index < ledger.frames_at_level().size() ? ledger.frames_at_level()[index][levels.size()] : 0;
            levels.push_back({{"name", level.name}, {"quality", level.quality}, {"frames", frames}});
        }
        list.push_back({{"name", knob.name}, {"level", governor.levels()[index]}, {"levels", levels}});
    }
    return list;
}

/// To a thousandth, since intervals are whole nanoseconds.
double rate_of(Duration interval) { return std::round(1000 / to_seconds(interval)) / 1000; }

Json rates(const FrameLedger& ledger) {
    Json list = Json::array();
    for (const FrameLedger::Rate& rate : ledger.rates())
        list.push_back({{"fps", rate_of(rate.interval)}, {"frames", rate.frames}, {"late_frames", rate.late_frames}});
    return list;
}

/// The rate that was held for the longest time.
double held_rate(const FrameLedger& ledger, double target) {
    const auto longest = std::ranges::max_element(ledger.rates(), {}, [](const FrameLedger::Rate& rate) {
        return to_seconds(rate.interval) * static_cast<double>(rate.frames);
    });
    return longest == ledger.rates().end() ? target : rate_of(longest->interval);
}

Json decisions(const control::Governor& governor) {
    Json list = Json::array();
    for (const control::Decision& decision : governor.journal()) {
        list.push_back({{"frame", decision.frame},
                        {"agent", governor.knob(decision.knob).name},
                        {"from", decision.from},
                        {"to", decision.to},
                        {"reason", governor.explain(decision)}});
    }
    return list;
}

template <class Metric, class Value>
Json by_name(const Telemetry::Named<Metric>& metrics, Value value) {
    Json object = Json::object();
    for (const auto& [name, metric] : metrics) object[name] = std::invoke(value, metric);
    return object;
}

}  // namespace

Result<> write_report(const World& world, const FrameLedger& ledger, const std::string& file) {
    const auto& telemetry = world.resource<Telemetry>();
    const auto& time = world.resource<Time>();
    const control::Governor& governor = world.resource<Quality>().governor();
    const Json report{
        {"version", 1},
        {"adapter", world.resource<Gpu>().adapter_name()},
        {"target_fps", governor.settings().frame_rate},
        {"held_fps", held_rate(ledger, governor.settings().frame_rate)},
        {"frames", telemetry.frames},
        {"late_frames", telemetry.late_frames},
        {"late_frames_at_target", telemetry.late_frames_at_target},
        {"rates", rates(ledger)},
        {"ticks", time.ticks_run()},
        {"dropped_seconds", to_seconds(time.dropped)},
        {"state_hash", text("{:016x}", world.state_hash())},
        {"objects_drawn", world.resource<RenderStats>().objects_drawn},
        {"triangles_drawn", world.resource<RenderStats>().triangles_drawn},
        {"shadow_triangles_drawn", world.resource<RenderStats>().shadow_triangles_drawn},
        {"pixels_shaded", world.resource<RenderStats>().pixels_shaded},
        {"asset_errors", world.resource<Assets>().errors()},
        {"frame_ms", spread(telemetry.frame_ms)},
        {"cpu_ms", spread(telemetry.cpu_ms)},
        {"gpu_ms", spread(telemetry.gpu_ms)},
        {"systems", timings(telemetry.timings())},
        {"passes", timings(telemetry.pass_timings())},
        {"agents", agents(governor, ledger)},
        {"decisions", decisions(governor)},
        {"counters", by_name(telemetry.counters(), &Counter::value)},
        {"gauges", by_name(telemetry.gauges(), &Gauge::value)},
        {"histograms", by_name(telemetry.histograms(), spread)},
    };
    if (std::ofstream(file) << report.dump(2, ' ', false, Json::error_handler_t::replace) << '\n' << std::flush)
        return {};
    return fail("{}: the report cannot be written: {}", file, std::strerror(errno));
}

}  // namespace tactus::detail
