#pragma once

#include <stdexcept>

#include <tactus/gpu/gpu.hpp>
#include <tactus/platform/headless_window.hpp>
#include <tactus/tactus.hpp>

namespace tactus::tests {

/// A small headless engine on lavapipe, whose frames are each one tick.
inline Settings test_settings() {
    return {.window = {.width = 64, .height = 36},
            .headless = true,
            .threads = 2,
            .software_gpu = true,
            .virtual_fps = 60,
            .reload_scenes = false};
}

/// For tests of many frames whose pictures do not matter.
inline void provide_dry_gpu(Services& services) {
    services.adopt(Gpu::create({.software = true, .dry_run = true}, services.provide_default<Log>()).value());
}

/// Whether the message depends on how busy the machine is, unless the test has a clock of its own.
inline bool is_about_speed(std::string_view message) {
    return message.contains(" ms, of which '") || message.starts_with("the game fell behind") ||
           message.starts_with("not even the lowest levels fit");
}

/// A game that is made of what a test hands it, and whose log can be read.
class TestEngine {
public:
    struct Script {
        std::function<void(Services&)> bootstrap;
        std::function<void(World&)> setup, update, fixed_update;
    };

    explicit TestEngine(Script script = {}, Settings settings = test_settings()) : script_(std::move(script)) {
        const auto bootstrap = [this](Bootstrap& boot) {
            boot.services.provide<Log>([this](Severity, std::string_view message) {
                (is_about_speed(message) ? speed_log : log).emplace_back(message);
            });
            if (script_.bootstrap) script_.bootstrap(boot.services);
        };
        auto started =
            Engine::start(std::move(settings), {bootstrap, [this] { return std::make_unique<Game>(script_); }});
        if (!started) throw std::runtime_error(started.error().message);
        engine_ = std::move(*started);
    }

    Engine& engine() { return *engine_; }
    World& world() { return engine_->world(); }
    HeadlessWindow& window() { return dynamic_cast<HeadlessWindow&>(world().resource<Window>()); }

    void run(int frames = 1) {
        for (int i = 0; i < frames; ++i) {
            engine_->wait();
            engine_->tick();
        }
    }

    std::vector<std::string> log, speed_log;

private:
    struct Game final : App {
        explicit Game(const Script& given) : script(given) {}
        void setup(World& world) override { call(script.setup, world); }
        void update(World& world) override { call(script.update, world); }
        void fixed_update(World& world) override { call(script.fixed_update, world); }
        static void call(const std::function<void(World&)>& function, World& world) {
            if (function) function(world);
        }
        const Script& script;
    };

    Script script_;
    std::unique_ptr<Engine> engine_;
};

}  // namespace tactus::tests
