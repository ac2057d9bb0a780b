#pragma once

#include <cstdlib>

#include <gmock/gmock.h>

#include <tactus/audio/audio_plugin.hpp>
#include <tactus/audio/loopback_audio_device.hpp>
#include <tactus/scene/camera.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene/scene_plugin.hpp>

#include "assets/asset_folder.hpp"
#include "signals.hpp"
#include "support/scheduled_world.hpp"

namespace tactus::tests {

/// Even for a loopback device OpenAL starts its drivers, and the tests have no business with the machine's own.
inline const int no_sound_drivers = setenv("ALSOFT_DRIVERS", "null", 1);

/// A world whose sound is recorded: each frame is followed by a sixtieth of a second of mixing.
struct Studio : ScheduledWorld {
    static constexpr std::size_t block = rate / 60;
    enum Level { few, many, hrtf };

    /// With no `replacement`, the device is the loopback.
    explicit Studio(std::unique_ptr<AudioDevice> replacement = nullptr) {
        if (!replacement) replacement = LoopbackAudioDevice::open().value();
        loopback = dynamic_cast<LoopbackAudioDevice*>(&services.adopt(std::move(replacement)));
        schedule.add_plugin<ScenePlugin>();
        schedule.add_plugin<AudioPlugin>();
        set_level(many);
    }

    void set_level(int level) { quality.pin(entries::audio, level); }
    Audio& audio() { return world.resource<Audio>(); }

    void record(std::size_t frames) {
        std::vector<float> samples(2 * frames);
        loopback->render(samples);
        for (std::size_t i = 0; i < frames; ++i) {
            left.push_back(samples[2 * i]);
            right.push_back(samples[2 * i + 1]);
        }
    }

    void run(int frames) {
        for (int i = 0; i < frames; ++i) {
            assets.wait_all();
            assets.update();
            frame();
            if (loopback) record(block);
        }
    }

    /// Lets changes settle, and records a tenth of a second afresh.
    void listen() {
        run(4);
        left.clear();
        right.clear();
        run(6);
    }

    /// Only for writing files: the world has a service of its own over the folder.
    AssetFolder folder;
    Assets& assets = services.provide<Assets>(
        services.get<Workers>(), services.get<Log>(),
        AssetSettings{.root = folder.root, .importers = standard_importers(), .watch = false, .linger_updates = 3});
    LoopbackAudioDevice* loopback = nullptr;
    std::vector<float> left, right;
};

}  // namespace tactus::tests
