#include "rig.hpp"

#include <algorithm>

namespace tactus::bench {
namespace {

struct Scripted final : App {
    explicit Scripted(Rig& owner) : rig(owner) {}
    void update(World& world) override {
        if (rig.update) rig.update(world);
    }
    Rig& rig;
};

}  // namespace

Rig::Rig(Extent size, const std::filesystem::path& asset_root) {
    Settings settings{.window = {.width = size.width, .height = size.height},
                      .headless = true,
                      .quality = Quality::Preset::max,
                      .inline_governor = true,
                      .virtual_fps = 60};
    settings.asset_root = asset_root.string();
    const auto bootstrap = [](Bootstrap& boot) {
        boot.services.provide<Log>([](Severity severity, std::string_view message) {
            if (severity == Severity::error) Log().write(severity, message);
        });
    };
    auto started = Engine::start(settings, {bootstrap, [this] { return std::make_unique<Scripted>(*this); }});
    if (!started) throw std::runtime_error(started.error().message);
    engine_ = std::move(*started);
}

void Rig::run(int frames) {
    for (int frame = 0; frame < frames; ++frame) engine_->tick();
}

Rig::Times Rig::measure(int frames) {
    run(std::max(frames / 10, 4));
    const auto before = world().resource<Telemetry>().pass_timings();
    const std::uint64_t first_frame = world().resource<Telemetry>().frames;
    std::construct_at(&world().resource<Telemetry>().gpu_ms);
    std::vector<double> intervals;
    for (int frame = 0; frame < frames; ++frame) {
        const auto start = std::chrono::steady_clock::now();
        engine_->tick();
        intervals.push_back(to_milliseconds(std::chrono::steady_clock::now() - start));
    }
    std::ranges::sort(intervals);

    Times times{intervals[intervals.size() / 2], intervals[intervals.size() * 99 / 100],
                world().resource<Telemetry>().gpu_ms.percentile(0.5),
                world().resource<Telemetry>().gpu_ms.percentile(0.99)};
    const auto timed = static_cast<double>(world().resource<Telemetry>().frames - first_frame);
    for (const auto& [name, timing] : world().resource<Telemetry>().pass_timings()) {
        const Duration total = timing.total - (before.contains(name) ? before.at(name).total : Duration{});
        if (total > Duration{}) times.pass_ms[name] = to_milliseconds(total) / timed;
    }
    return times;
}

Screenshot Rig::shoot() { return world().resource<Gpu>().screenshot().value(); }

}  // namespace tactus::bench
