#pragma once

#include <initializer_list>
#include <memory>

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

namespace tactus::audio {

/// An OpenAL device with its one context. Its sources and buffers go with it.
class Context {
public:
    /// Makes the context this thread's until the end of the scope. The process's own is never set, so that several
    /// engines can mix at once.
    class Use {
    public:
        explicit Use(const Context& context) { alcSetThreadContext(context.context_); }
        Use(Use&&) = delete;
        ~Use() { alcSetThreadContext(nullptr); }
    };

    /// The system's default output, or null. `attributes` ends with 0.
    static std::unique_ptr<Context> open_output(std::initializer_list<ALCint> attributes);
    /// A device that mixes into memory, or null.
    static std::unique_ptr<Context> open_loopback(std::initializer_list<ALCint> attributes);
    Context(Context&&) = delete;
    ~Context();

    ALCdevice* device() const { return device_; }
    ALCint integer(ALCenum name) const;

private:
    Context(ALCdevice* device, ALCcontext* context) : device_(device), context_(context) {}
    static std::unique_ptr<Context> adopt(ALCdevice* device, std::initializer_list<ALCint> attributes);

    ALCdevice* device_;
    ALCcontext* context_;
};

/// A new source of the current context, which pulls float samples from `pull(user, samples, bytes)` as it plays.
/// A stereo one goes straight to the left and right speakers.
ALuint make_pulling_source(int channels, int sample_rate, ALBUFFERCALLBACKTYPESOFT pull, void* user);

}  // namespace tactus::audio
