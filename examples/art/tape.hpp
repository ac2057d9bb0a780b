// A small synthesiser: instruments played onto a mono tape.
#pragma once

#include <functional>
#include <random>
#include <vector>

#include <tactus/assets/sound_data.hpp>

namespace art {

/// Something struck.
struct Voice {
    /// How fast it dies away, per second.
    float decay = 8;
    /// An overtone that dies three times as fast, which gives the strike its colour.
    float overtone = 4, brightness = 0.25F;
    /// Semitones a second.
    float glide = 0;
    /// The share of it that is noise, filtered at its pitch.
    float noise = 0;
    float vibrato = 0;
};

/// Something bowed, blown or sung: three detuned voices.
struct Drone {
    float attack_seconds = 0.3F, release_seconds = 0.5F;
    /// How loud each harmonic is beside the one below it.
    float brightness = 0.5F;
    /// In semitones, and semitones a second.
    float detune = 0.08F, vibrato = 0, glide = 0;
    /// How deeply its loudness flutters, from 0 to 1.
    float growl = 0;
};

/// Noise through a band-pass filter that sweeps.
struct Rush {
    float from_hertz = 1000, to_hertz = 1000;
    /// The share of its length in which it swells. It dies away over the rest.
    float swell = 0.02F;
    /// The filter's Q.
    float resonance = 1;
};

/// Pitches are MIDI notes. What runs past the end comes round to the start, so that a loop has no seam.
class Tape {
public:
    static constexpr std::uint32_t rate = 22050;

    explicit Tape(float seconds);

    Tape& note(float start_seconds, int pitch, float volume, const Voice& voice);
    /// Notes one after another, from the start.
    Tape& run(const std::vector<int>& pitches, float gap_seconds, float volume, const Voice& voice);
    Tape& hold(float start_seconds, float seconds, int pitch, float volume, const Drone& drone);
    Tape& rush(float start_seconds, float seconds, float volume, const Rush& rush);
    /// Adds the echoes of a hall, which fall by 60 dB in `seconds`.
    Tape& reverberate(float wet, float seconds);
    /// Scales it so that its loudest sample is `peak`.
    Tape& normalise(float peak);
    /// Keeps the first `seconds`, and fades their end out.
    Tape& cut(float seconds);

    const tactus::SoundData& sound() const { return sound_; }

private:
    /// Adds `wave(seconds from its start)`, which is asked for each sample in turn.
    Tape& mix(float start_seconds, float seconds, const std::function<float(float)>& wave);
    float white_noise();

    tactus::SoundData sound_;
    std::minstd_rand random_;
};

}  // namespace art
