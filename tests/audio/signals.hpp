#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <tactus/assets/sound_data.hpp>

namespace tactus::tests {

inline constexpr int rate = 48000;
using Samples = std::span<const float>;

/// A mono sine wave that starts at zero.
SoundData tone(double hertz, double seconds = 1, double amplitude = 0.5, std::uint32_t sample_rate = rate);
/// The same on every run, and different at every frame and in each channel.
SoundData noise(std::size_t frames, std::uint32_t channels = 1);
/// The bytes of a file in one of libsndfile's formats.
std::string encode(const SoundData& sound, int format, const char* title = nullptr);

double loudness(Samples samples);
/// Of the part that has this frequency, in a whole number of its cycles.
double amplitude_at(Samples samples, double hertz);
/// Of a single tone.
double frequency(Samples samples);
/// The largest second difference. A slow wave has next to none, and a click has as much as its height.
double roughness(Samples samples);
double largest_difference(Samples a, Samples b);
/// By how many frames `late` follows `early`.
int lag(Samples early, Samples late);

}  // namespace tactus::tests
