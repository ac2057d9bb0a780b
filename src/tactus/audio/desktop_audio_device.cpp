#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include <tactus/audio/default_audio_device.hpp>
#include <tactus/audio/desktop_audio_device.hpp>
#include <tactus/audio/detail/mixer.hpp>
#include <tactus/core/log.hpp>

namespace tactus::audio {
namespace {

using namespace std::chrono_literals;

/// The system's default device, playing what a Mixer renders. The rendering happens on OpenAL's thread for that device,
/// just as the samples are needed, so the step between adds no delay.
class Output {
public:
    /// It may take seconds.
    static Result<std::unique_ptr<Output>> open(Mixer& mixer) {
        std::unique_ptr<Context> context =
            Context::open_output({ALC_FREQUENCY, mix_rate, ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE, 0});
        if (!context) return fail("there is no sound device");
        std::unique_ptr<Output> output(new Output(mixer, std::move(context)));
        const Context::Use use(*output->context_);
        alSourcePlay(make_pulling_source(2, mix_rate, pull, output.get()));
        if (alGetError() != AL_NO_ERROR) return fail("the sound device cannot play");
        return output;
    }

    /// The mixer is no longer in use when it returns.
    ~Output() {
        const std::scoped_lock lock(rendering_);
        context_.reset();
    }

    bool connected() const { return context_->integer(ALC_CONNECTED) != 0; }
    bool headphones() const {
        // Left to itself, OpenAL turns its HRTF on for headphones. The mix goes past that, as it is not panned there.
        return context_->integer(ALC_HRTF_SOFT) != 0;
    }

private:
    Output(Mixer& mixer, std::unique_ptr<Context> context) : mixer_(mixer), context_(std::move(context)) {}
    static ALsizei pull(void* output, void* samples, ALsizei bytes) noexcept {
        Output& self = *static_cast<Output*>(output);
        const std::unique_lock lock(self.rendering_, std::try_to_lock);
        if (!lock) return 0;
        self.mixer_.render({static_cast<float*>(samples), static_cast<std::size_t>(bytes) / sizeof(float)});
        return bytes;
    }

    Mixer& mixer_;
    /// Closing holds a lock of OpenAL's that rendering needs, and waits for the rendering thread. So it holds this
    /// first.
    std::mutex rendering_;
    std::unique_ptr<Context> context_;
};

class DesktopDevice final : public AudioDevice {
public:
    explicit DesktopDevice(const Log& log) : log_(log) {}

    Status poll() override {
        if (!keeper_.joinable()) {
            mixer_ = std::make_unique<Mixer>();
            keeper_ = std::jthread([this](const std::stop_token& stop) { keep_open(stop); });
        }
        return {state_, mixer_->time(), headphones_, mixer_->load()};
    }

    void play(const Mix& mix) override {
        if (mixer_) mixer_->submit(mix);
    }

private:
    /// False if it was told to stop.
    static bool sleep(const std::stop_token& stop, Duration duration) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, stop, duration, [] { return false; });
        return !stop.stop_requested();
    }

    void keep_open(const std::stop_token& stop) {
        if (const Result<> opened = mixer_->open(); !opened) return go_silent(opened.error());
        for (Duration pause{}; sleep(stop, pause);) {
            const Duration before = mixer_->time();
            if (const auto output = Output::open(*mixer_)) {
                play_until_lost(**output, stop);
            } else {
                go_silent(output.error());
            }
            mixer_->drop_voices();
            // After a device that worked, the next is tried at once.
            pause = mixer_->time() - before > 1s ? 0s : 2s;
        }
    }

    void play_until_lost(const Output& output, const std::stop_token& stop) {
        headphones_ = output.headphones();
        state_ = Status::State::playing;
        // A device can also just stop asking for samples, and the sounds' time would stop with it.
        constexpr int most_stalled_looks = 20;
        int stalled_looks = 0;
        for (Duration heard = mixer_->time(); output.connected() && stalled_looks < most_stalled_looks;) {
            if (!sleep(stop, 100ms)) return std::this_thread::sleep_for(60ms);  // for the last voices to fade out
            const Duration before = std::exchange(heard, mixer_->time());
            stalled_looks = heard == before ? stalled_looks + 1 : 0;
        }
        state_ = Status::State::silent;
    }

    void go_silent(const Error& why) {
        if (!noted_) {
            noted_ = true;
            log_.note("{}, so the game is silent", why.message);
        }
        state_ = Status::State::silent;
    }

    const Log& log_;
    std::unique_ptr<Mixer> mixer_;
    std::atomic<Status::State> state_{Status::State::opening};
    std::atomic<bool> headphones_{false};
    bool noted_ = false;
    std::jthread keeper_;
};

}  // namespace
}  // namespace tactus::audio

std::unique_ptr<tactus::AudioDevice> tactus::make_desktop_audio_device(const Log& log) {
    return std::make_unique<audio::DesktopDevice>(log);
}

std::unique_ptr<tactus::AudioDevice> tactus::make_default_audio_device(const Log& log) {
    return make_desktop_audio_device(log);
}
