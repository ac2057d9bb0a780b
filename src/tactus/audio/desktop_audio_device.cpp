#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include <tactus/audio/desktop_audio_device.hpp>
#include <tactus/audio/detail/mixer.hpp>
#include <tactus/audio/detail/output.hpp>
#include <tactus/core/log.hpp>

namespace tactus::audio {
namespace {

using namespace std::chrono_literals;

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
