#pragma once

#include <memory>
#include <mutex>

#include <tactus/audio/detail/mixer.hpp>

namespace tactus::audio {

/// The system's default device, playing what a Mixer renders. The rendering happens on OpenAL's thread for that device,
/// just as the samples are needed, so the step between adds no delay.
class Output {
public:
    /// It may take seconds.
    static Result<std::unique_ptr<Output>> open(Mixer& mixer);
    /// The mixer is no longer in use when it returns.
    ~Output();

    bool connected() const { return context_->integer(ALC_CONNECTED) != 0; }
    bool headphones() const;

private:
    Output(Mixer& mixer, std::unique_ptr<Context> context) : mixer_(mixer), context_(std::move(context)) {}
    static ALsizei pull(void* output, void* samples, ALsizei bytes) noexcept;

    Mixer& mixer_;
    /// Closing holds a lock of OpenAL's that rendering needs, and waits for the rendering thread. So it holds this
    /// first.
    std::mutex rendering_;
    std::unique_ptr<Context> context_;
};

}  // namespace tactus::audio
