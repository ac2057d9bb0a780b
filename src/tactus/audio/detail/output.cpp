#include <tactus/audio/detail/output.hpp>

namespace tactus::audio {

Result<std::unique_ptr<Output>> Output::open(Mixer& mixer) {
    std::unique_ptr<Context> context =
        Context::open_output({ALC_FREQUENCY, mix_rate, ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE, 0});
    if (!context) return fail("there is no sound device");
    std::unique_ptr<Output> output(new Output(mixer, std::move(context)));
    const Context::Use use(*output->context_);
    alSourcePlay(make_pulling_source(2, mix_rate, pull, output.get()));
    if (alGetError() != AL_NO_ERROR) return fail("the sound device cannot play");
    return output;
}

Output::~Output() {
    const std::scoped_lock lock(rendering_);
    context_.reset();
}

bool Output::headphones() const {
    // Left to itself, OpenAL turns its HRTF on for headphones. The mix goes past that, as it is not panned there.
    return context_->integer(ALC_HRTF_SOFT) != 0;
}

ALsizei Output::pull(void* output, void* samples, ALsizei bytes) noexcept {
    Output& self = *static_cast<Output*>(output);
    const std::unique_lock lock(self.rendering_, std::try_to_lock);
    if (!lock) return 0;
    self.mixer_.render({static_cast<float*>(samples), static_cast<std::size_t>(bytes) / sizeof(float)});
    return bytes;
}

}  // namespace tactus::audio
