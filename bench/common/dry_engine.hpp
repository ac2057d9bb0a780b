#pragma once

#include <tactus/gpu/gpu.hpp>
#include <tactus/tactus.hpp>

namespace tactus::bench {

/// 1080p and top quality. Unless `virtual_fps` is 0, nothing waits for the clock.
inline Settings dry_settings(unsigned threads, double virtual_fps = 60) {
    return {.window = {.width = 1920, .height = 1080},
            .headless = true,
            .quality = Quality::Preset::max,
            .threads = threads,
            .virtual_fps = virtual_fps};
}

/// The whole engine with its default schedule, leaving out only the driver and the GPU.
inline AppRecipe dry_recipe() {
    AppRecipe recipe = AppRecipe::of<App>();
    recipe.bootstrap = [](Bootstrap& bootstrap) {
        const Log& log = bootstrap.services.provide<Log>([](Severity severity, std::string_view message) {
            if (severity == Severity::error) throw std::runtime_error(std::string(message));
        });
        auto gpu = Gpu::create({.dry_run = true}, log);
        if (!gpu) throw std::runtime_error(gpu.error().message);
        bootstrap.services.adopt(std::move(*gpu));
    };
    return recipe;
}

inline std::unique_ptr<Engine> start_dry_engine(unsigned threads, double virtual_fps = 60,
                                                std::string asset_root = {}) {
    Settings settings = dry_settings(threads, virtual_fps);
    settings.asset_root = std::move(asset_root);
    auto engine = Engine::start(std::move(settings), dry_recipe());
    if (!engine) throw std::runtime_error(engine.error().message);
    return std::move(*engine);
}

}  // namespace tactus::bench
