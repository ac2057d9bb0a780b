#include <tactus/app/detail/engine_parts.hpp>
#include <tactus/app/detail/user_folders.hpp>
#include <tactus/assets/assets.hpp>
#include <tactus/assets/import/import.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/workers.hpp>
#include <tactus/frame/frame_history.hpp>
#include <tactus/frame/telemetry.hpp>
#include <tactus/platform/platform.hpp>

namespace tactus::detail {

Result<> provide_services_but_gpu(Services& services, const Settings& settings) {
    const Log& log = services.provide_default<Log>();
    const Clock& clock = services.find<Clock>() ? services.get<Clock>() : services.adopt(platform::make_clock());
    Workers& workers = services.provide_default<Workers>(settings.threads);
    if (Result<> provided = provide_user_folder(services, settings); !provided) return provided;
    services.provide_default<Quality>().set_preset(settings.quality);
    services.provide_default<FrameHistory>();
    auto& telemetry = services.provide_default<Telemetry>();
    if (!settings.trace.empty()) {
        auto trace = Trace::open(settings.trace, clock.now());
        if (!trace) return std::unexpected(trace.error());
        telemetry.trace = std::move(*trace);
    }
    if (!services.find<Assets>()) {
        AssetSettings assets{.importers = standard_importers(), .confined = settings.confine_assets};
        if (!settings.asset_root.empty()) assets.root = settings.asset_root;
        services.provide<Assets>(workers, log, std::move(assets));
    }
    return services.get<Assets>().status();
}

}  // namespace tactus::detail
