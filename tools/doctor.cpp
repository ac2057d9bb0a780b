#include <algorithm>
#include <array>
#include <cstdio>
#include <thread>

#include <SDL3/SDL_gamepad.h>
#include <SDL3/SDL_init.h>

#include <tactus/gpu/gpu.hpp>
#include <tactus/platform/platform.hpp>
#include <tactus/platform/sensors.hpp>

#ifdef TACTUS_AUDIO
#include <tactus/audio/desktop_audio_device.hpp>
#endif

#include "commands.hpp"

namespace tactus::tools {
namespace {

using namespace std::chrono_literals;

constexpr const char* doctor_usage = R"(usage: tactus doctor
Reports what this machine offers a game, and what to do about anything that is missing.
The exit code is 1 if nothing can draw here.
)";

/// With advice, it is something that is missing.
void say(std::string_view subject, std::string_view finding, std::string_view advice = {}) {
    std::puts(text("{:<8}{:<12}{}", advice.empty() ? "ok" : "missing", subject, finding).c_str());
    if (!advice.empty()) std::puts(text("{:20}{}", "", advice).c_str());
    std::fflush(stdout);
}

bool examine_adapter(const Log& log) {
    constexpr const char* install =
        "Install your GPU's Vulkan driver: on Debian or Ubuntu, mesa-vulkan-drivers or NVIDIA's.";
    const auto made = Gpu::create({}, log);
    if (!made) {
        say("adapter", made.error().message, install);
        return false;
    }
    const Gpu& gpu = **made;
    if (gpu.is_software()) {
        say("adapter", text("no GPU; {} draws on the processor, slowly", gpu.adapter_name()), install);
    } else {
        say("adapter", gpu.adapter_name());
    }
    if (gpu.has_timestamps()) {
        say("GPU timers", "each pass is timed");
    } else {
        say("GPU timers", "none, so the governor learns more slowly, from whole frames",
            "A newer driver may have them.");
    }
    return true;
}

void examine_clock() {
    const SystemClock clock;
    std::array<Duration, 21> overshoots{};
    for (Duration& overshoot : overshoots) {
        const Duration start = clock.now();
        std::this_thread::sleep_for(1ms);
        overshoot = clock.now() - start - 1ms;
    }
    std::ranges::sort(overshoots);
    const Duration usual = overshoots[overshoots.size() / 2];
    say("CPU timers",
        text("a sleep ends {:.2f} ms late, on {} threads", to_milliseconds(usual), std::thread::hardware_concurrency()),
        usual < 2ms ? "" : "Frames will be uneven. Close busy programs, or leave the power-saving mode.");
}

void examine_display() {
    const auto window = platform::open_window({.title = "tactus doctor", .width = 64, .height = 64});
    if (!window) {
        return say("display", "no window can be opened", "Set DISPLAY or WAYLAND_DISPLAY, or give a game --headless.");
    }
    const WindowState& state = (*window)->state();
    say("display", text("{}, at a scale of {}",
                        state.refresh_hz > 0 ? text("{:.4g} Hz", state.refresh_hz) : "an unknown rate", state.scale));
}

void examine_sound([[maybe_unused]] const Log& log) {
#ifdef TACTUS_AUDIO
    const std::unique_ptr<AudioDevice> device = make_desktop_audio_device(log);
    for (int look = 0; look < 500 && device->poll().state == audio::Status::State::opening; ++look) {
        std::this_thread::sleep_for(10ms);
    }
    const audio::Status status = device->poll();
    if (status.state == audio::Status::State::playing)
        return say("sound", status.headphones ? "headphones" : "the default output");
    say("sound", "no device, so games are silent",
        "Connect one, and start PipeWire or PulseAudio. ALSOFT_LOGLEVEL=3 shows what was tried.");
#else
    say("sound", "this build has none", "Configure Tactus with TACTUS_AUDIO=ON.");
#endif
}

void examine_gamepads() {
    if (!SDL_InitSubSystem(SDL_INIT_GAMEPAD))
        return say("gamepads", SDL_GetError(), "Check that udev is installed and running.");
    int count = 0;
    SDL_JoystickID* ids = SDL_GetJoysticks(&count);
    for (const SDL_JoystickID id : std::span(ids, count)) {
        const char* name = SDL_GetJoystickNameForID(id);
        say("gamepads", name ? name : "one with no name",
            SDL_IsGamepad(id) ? "" : "Its layout is unknown. Give its mapping in SDL_GAMECONTROLLERCONFIG.");
    }
    if (count == 0)
        say("gamepads", "none",
            "If one is connected, you need the right to read /dev/input/event*, as the group `input` has.");
    SDL_free(ids);
    SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
}

void examine_sensors() {
    Sensors sensors;
    sensors.poll();
    std::this_thread::sleep_for(100ms);
    const control::Conditions now = sensors.poll().conditions;
    if (now.temperature_celsius || now.gpu_temperature_celsius) {
        const auto degrees = [](std::optional<double> celsius) {
            return celsius ? text("{:.0f} °C", *celsius) : "unknown";
        };
        say("heat", text("CPU {}, GPU {}", degrees(now.temperature_celsius), degrees(now.gpu_temperature_celsius)));
    } else {
        say("heat", "no sensor, so the governor cannot ease off before the processor throttles",
            "Load the module coretemp (Intel) or k10temp (AMD). A virtual machine has neither.");
    }
    say("power", !now.on_battery ? "no battery" : *now.on_battery ? "on battery" : "on mains, with a battery");
    if (now.cpu_load && now.memory_load) {
        say("load", text("processor {:.0f}%, memory {:.0f}%{}", *now.cpu_load * 100, *now.memory_load * 100,
                         now.gpu_load ? text(", GPU {:.0f}%", *now.gpu_load * 100) : ""));
    } else {
        say("load", "unknown, so the governor cannot tell when memory runs short", "Mount /proc.");
    }
}

}  // namespace

int doctor(int argc, char** argv) {
    if (argc > 1)
        return asks_for_help(argv[1]) ? print(doctor_usage) : misused("doctor", "it takes no arguments", doctor_usage);
    // The findings say all that the engine's notes would.
    const Log quiet([](Severity, std::string_view) {});
    const bool draws = examine_adapter(quiet);
    examine_clock();
    examine_display();
    examine_sound(quiet);
    examine_gamepads();
    examine_sensors();
    return draws ? success : failure;
}

}  // namespace tactus::tools
