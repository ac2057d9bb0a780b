#pragma once

#include <span>

#include <tactus/audio/audio_device.hpp>

namespace tactus {

namespace audio {
class Mixer;
}

/// Mixes into memory when it is asked to, for tests and for recording. Its clock moves only then.
class LoopbackAudioDevice final : public AudioDevice {
public:
    static constexpr int sample_rate = 48000;

    static Result<std::unique_ptr<LoopbackAudioDevice>> open();
    ~LoopbackAudioDevice() override;

    /// Fills `samples` with the next frames, left before right. One thread at a time may call it, and any will do.
    void render(std::span<float> samples);

    audio::Status poll() override;
    void play(const audio::Mix& mix) override;

private:
    LoopbackAudioDevice();
    std::unique_ptr<audio::Mixer> mixer_;
};

}  // namespace tactus
