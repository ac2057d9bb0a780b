#include <cstdlib>

#include <tactus/audio/detail/openal.hpp>
#include <tactus/os/environment.hpp>
#include <tactus/os/sound.hpp>

namespace tactus::audio {
namespace {

/// The environment is the only way to keep OpenAL Soft off standard error, and before main no thread is reading it.
[[gnu::constructor]] void quieten_openal() { os::set_default_variable("ALSOFT_LOGLEVEL", "0"); }

}  // namespace

std::unique_ptr<Context> Context::open_output(std::initializer_list<ALCint> attributes) {
    const char* level = std::getenv("ALSOFT_LOGLEVEL");
    if (!level || *level == '0') os::quieten_sound_library();
    return adopt(alcOpenDevice(nullptr), attributes);
}

std::unique_ptr<Context> Context::open_loopback(std::initializer_list<ALCint> attributes) {
    return adopt(alcLoopbackOpenDeviceSOFT(nullptr), attributes);
}

std::unique_ptr<Context> Context::adopt(ALCdevice* device, std::initializer_list<ALCint> attributes) {
    if (!device) return nullptr;
    if (ALCcontext* context = alcCreateContext(device, attributes.begin())) {
        return std::unique_ptr<Context>(new Context(device, context));
    }
    alcCloseDevice(device);
    return nullptr;
}

Context::~Context() {
    alcDestroyContext(context_);
    alcCloseDevice(device_);
}

ALCint Context::integer(ALCenum name) const {
    ALCint value = 0;
    alcGetIntegerv(device_, name, 1, &value);
    return value;
}

ALuint make_pulling_source(int channels, int sample_rate, ALBUFFERCALLBACKTYPESOFT pull, void* user) {
    ALuint buffer = 0, source = 0;
    alGenBuffers(1, &buffer);
    alBufferCallbackSOFT(buffer, channels == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32, sample_rate, pull,
                         user);
    alGenSources(1, &source);
    alSourcei(source, AL_BUFFER, static_cast<ALint>(buffer));
    alSourcef(source, AL_ROLLOFF_FACTOR, 0);
    if (channels == 2) alSourcei(source, AL_DIRECT_CHANNELS_SOFT, AL_REMIX_UNMATCHED_SOFT);
    return source;
}

}  // namespace tactus::audio
