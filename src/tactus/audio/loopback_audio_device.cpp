#include <tactus/audio/detail/mixer.hpp>
#include <tactus/audio/loopback_audio_device.hpp>

namespace tactus {

static_assert(LoopbackAudioDevice::sample_rate == audio::mix_rate);

LoopbackAudioDevice::LoopbackAudioDevice() : mixer_(std::make_unique<audio::Mixer>()) {}

LoopbackAudioDevice::~LoopbackAudioDevice() = default;

Result<std::unique_ptr<LoopbackAudioDevice>> LoopbackAudioDevice::open() {
    std::unique_ptr<LoopbackAudioDevice> device(new LoopbackAudioDevice);
    return device->mixer_->open().transform([&] { return std::move(device); });
}

void LoopbackAudioDevice::render(std::span<float> samples) {
    if (samples.size() % 2 != 0)
        misuse("a stereo mix cannot fill an odd number of samples, such as {}", samples.size());
    mixer_->render(samples);
}

audio::Status LoopbackAudioDevice::poll() {
    // It mixes when it is asked to and has no deadline to miss, so it reports no load.
    return {.state = audio::Status::State::playing, .time = mixer_->time()};
}

void LoopbackAudioDevice::play(const audio::Mix& mix) { mixer_->submit(mix); }

}  // namespace tactus
