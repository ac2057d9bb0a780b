#include <algorithm>
#include <cmath>

#include <tactus/assets/sound_data.hpp>

namespace tactus {

SoundData SoundData::generate(double seconds, const std::function<double(double)>& wave) {
    if (!(seconds >= 0 && seconds <= 3600)) misuse("a generated sound lasts from 0 to 3600 seconds, not {}", seconds);
    SoundData sound;
    sound.samples.resize(static_cast<std::size_t>(std::llround(seconds * sound.sample_rate)));
    for (std::size_t i = 0; i < sound.samples.size(); ++i) {
        sound.samples[i] = static_cast<float>(wave(static_cast<double>(i) / sound.sample_rate));
    }
    return sound;
}

double SoundData::looped(double frame) const {
    const auto start = static_cast<double>(loop_start), end = static_cast<double>(end_of_loop());
    return frame < end || end == 0 ? frame : start + std::fmod(frame - start, end - start);
}

Result<> check_sound_format(const SoundData& sound) {
    if (sound.channels < 1 || sound.channels > 2) {
        return fail("it has {} channels, and only mono and stereo are supported", sound.channels);
    }
    if (sound.sample_rate < 1000 || sound.sample_rate > 192'000) {
        return fail("its sample rate of {} Hz is not between 1000 and 192000", sound.sample_rate);
    }
    if (sound.samples.size() % sound.channels != 0) return fail("it is stereo, but has an odd number of samples");
    if (sound.loop_end > sound.frames() || (sound.loop_start != 0 && sound.loop_start >= sound.end_of_loop())) {
        return fail("its loop from {} to {} is not a part of its {} frames", sound.loop_start, sound.end_of_loop(),
                    sound.frames());
    }
    return {};
}

Result<> check_sound(const SoundData& sound) {
    if (Result<> checked = check_sound_format(sound); !checked) return checked;
    const auto bad = std::ranges::find_if(sound.samples, [](float sample) { return !std::isfinite(sample); });
    if (bad != sound.samples.end()) return fail("sample {} is {}", bad - sound.samples.begin(), *bad);
    return {};
}

}  // namespace tactus
