#include "art/tape.hpp"

#include <algorithm>
#include <cmath>

#include "art/clay.hpp"

namespace art {
namespace {

std::size_t samples_in(float seconds) { return static_cast<std::size_t>(seconds * Tape::rate); }

/// The cycles that a pitch goes through in one sample, after it is bent by some semitones.
float step_of(int pitch, float bend) {
    return std::min(440 * std::exp2((static_cast<float>(pitch - 69) + bend) / 12) / Tape::rate, 0.45F);
}

/// The sum of all harmonics, each `ratio` times as loud as the one below, in closed form.
float harmonics(float phase, float ratio) {
    return (1 - ratio * ratio) * std::sin(tau * phase) / (1 - 2 * ratio * std::cos(tau * phase) + ratio * ratio);
}

}  // namespace

Tape::Tape(float seconds) : sound_{std::vector<float>(samples_in(seconds)), 1, rate} {}

float Tape::white_noise() { return static_cast<float>(random_() % 2001) / 500 - 2; }

Tape& Tape::mix(float start_seconds, float seconds, const std::function<float(float)>& wave) {
    const std::size_t first = samples_in(start_seconds);
    for (std::size_t i = 0; static_cast<float>(i) < seconds * rate; ++i)
        sound_.samples[(first + i) % sound_.samples.size()] += wave(static_cast<float>(i) / rate);
    return *this;
}

Tape& Tape::note(float start_seconds, int pitch, float volume, const Voice& voice) {
    // An overtone that is not a whole multiple is part of the way through a cycle when the phase wraps.
    float phase = 0, overtone_lead = 0, hiss = 0;
    return mix(start_seconds, 7 / voice.decay, [&](float time) {
        const float fade = std::exp(-voice.decay * time);
        const float step = step_of(pitch, voice.glide * time + voice.vibrato * std::sin(35 * time));
        if (phase + step >= 1) overtone_lead = glm::fract(overtone_lead + voice.overtone);
        phase = std::fmod(phase + step, 1.0F);
        hiss += std::min(1.0F, 4 * step) * (white_noise() - hiss);
        const float overtone = std::sin(tau * voice.overtone * phase + tau * overtone_lead);
        const float tone = std::sin(tau * phase) + voice.brightness * fade * fade * overtone;
        return volume * fade * std::min(1.0F, time * 300) * std::lerp(tone, hiss, voice.noise);
    });
}

Tape& Tape::run(const std::vector<int>& pitches, float gap_seconds, float volume, const Voice& voice) {
    float start = -gap_seconds;
    for (const int pitch : pitches) note(start += gap_seconds, pitch, volume, voice);
    return *this;
}

Tape& Tape::hold(float start_seconds, float seconds, int pitch, float volume, const Drone& drone) {
    Vec3 phases{0, 0.31F, 0.73F};
    const Vec3 ratios{1, std::exp2(drone.detune / 12), std::exp2(-drone.detune / 15)};
    return mix(start_seconds, seconds + drone.release_seconds, [&](float time) {
        phases = glm::fract(phases + ratios * step_of(pitch, drone.glide * time + drone.vibrato * std::sin(31 * time)));
        const float level = glm::smoothstep(0.0F, drone.attack_seconds, time) *
                            (1 - glm::smoothstep(seconds, seconds + drone.release_seconds, time));
        // Quiet is also dull, as it is in real instruments.
        const float ratio = drone.brightness * (0.6F + 0.4F * level);
        const float flutter = 1 - drone.growl * (0.5F + 0.5F * std::sin(190 * time + 3 * std::sin(23 * time)));
        const float tone = 2 * harmonics(phases.x, ratio) + harmonics(phases.y, ratio) + harmonics(phases.z, ratio);
        return volume * level * flutter * tone / 3;
    });
}

// A state-variable filter, in the trapezoidal form that stays stable while it sweeps.
Tape& Tape::rush(float start_seconds, float seconds, float volume, const Rush& rush) {
    float band_state = 0, low_state = 0;
    return mix(start_seconds, seconds, [&](float time) {
        const float part = time / seconds, hertz = rush.from_hertz * std::pow(rush.to_hertz / rush.from_hertz, part);
        const float gain = std::tan(tau / 2 * hertz / rate);
        const float band = (band_state + gain * (white_noise() - low_state)) / (1 + gain * (gain + 1 / rush.resonance));
        band_state = 2 * band - band_state;
        low_state += 2 * gain * band;
        const float left = std::min(1.0F, (1 - part) / (1 - rush.swell));
        const float evenness = 0.5F / std::sqrt(gain * rush.resonance);
        return volume * glm::smoothstep(0.0F, rush.swell, part) * left * left * left * band * evenness;
    });
}

// Damped comb filters side by side. The tape goes through them twice, so that the echoes of its end reach its start.
Tape& Tape::reverberate(float wet, float seconds) {
    const std::vector<float> dry = sound_.samples;
    for (const std::size_t delay : {601, 743, 887, 1051, 1213, 1429, 1613, 1871}) {
        const float feedback = std::pow(0.001F, static_cast<float>(delay) / rate / seconds);
        std::vector<float> line(delay);
        float damped = 0;
        for (std::size_t i = 0; i < 2 * dry.size(); ++i) {
            float& slot = line[i % delay];
            damped += 0.6F * (slot - damped);
            // The offset keeps the dying echoes from becoming subnormal numbers, which are slow.
            slot = dry[i % dry.size()] + feedback * damped + 1e-12F;
            if (i >= dry.size()) sound_.samples[i - dry.size()] += wet * damped / 4;
        }
    }
    return *this;
}

Tape& Tape::normalise(float peak) {
    const auto [low, high] = std::ranges::minmax(sound_.samples);
    for (float& sample : sound_.samples) sample *= peak / std::max(-low, high);
    return *this;
}

Tape& Tape::cut(float seconds) {
    sound_.samples.resize(samples_in(seconds));
    for (std::size_t i = 0; i < sound_.samples.size(); ++i)
        sound_.samples[i] *= 1 - glm::smoothstep(0.7F * seconds, seconds, static_cast<float>(i) / rate);
    return *this;
}

}  // namespace art
