#include "signals.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdio>
#include <memory>
#include <numbers>
#include <random>
#include <stdexcept>

#include <sndfile.h>
#include <unistd.h>

namespace tactus::tests {

constexpr double turn = 2 * std::numbers::pi;

SoundData tone(double hertz, double seconds, double amplitude, std::uint32_t sample_rate) {
    SoundData sound{.samples = std::vector<float>(std::lround(seconds * sample_rate)), .sample_rate = sample_rate};
    for (std::size_t i = 0; i < sound.samples.size(); ++i) {
        sound.samples[i] =
            static_cast<float>(amplitude * std::sin(turn * hertz * static_cast<double>(i) / sample_rate));
    }
    return sound;
}

SoundData noise(std::size_t frames, std::uint32_t channels) {
    std::minstd_rand random(7);
    SoundData sound{.samples = std::vector<float>(frames * channels), .channels = channels};
    for (float& sample : sound.samples) sample = static_cast<float>(random() % 32768) / 32768 - 0.5F;
    return sound;
}

std::string encode(const SoundData& sound, int format, const char* title) {
    const std::unique_ptr<std::FILE, decltype([](std::FILE* file) { std::fclose(file); })> scratch(std::tmpfile());
    const int descriptor = fileno(scratch.get());
    SF_INFO info{.samplerate = static_cast<int>(sound.sample_rate),
                 .channels = static_cast<int>(sound.channels),
                 .format = format};
    SNDFILE* file = sf_open_fd(descriptor, SFM_WRITE, &info, SF_FALSE);
    if (!file) throw std::runtime_error(sf_strerror(nullptr));
    if (title) sf_set_string(file, SF_STR_TITLE, title);
    sf_write_float(file, sound.samples.data(), std::ssize(sound.samples));
    sf_close(file);
    std::string bytes(lseek(descriptor, 0, SEEK_END), '\0');
    bytes.resize(pread(descriptor, bytes.data(), bytes.size(), 0));
    return bytes;
}

double loudness(Samples samples) {
    double sum = 0;
    for (const double sample : samples) sum += sample * sample;
    return std::sqrt(sum / static_cast<double>(samples.size()));
}

double amplitude_at(Samples samples, double hertz) {
    std::complex<double> sum;
    for (int i = 0; i < std::ssize(samples); ++i) sum += double{samples[i]} * std::polar(1.0, turn * hertz * i / rate);
    return 2 * std::abs(sum) / static_cast<double>(samples.size());
}

double frequency(Samples samples) {
    std::vector<double> rises;
    for (int i = 1; i < std::ssize(samples); ++i) {
        if (samples[i - 1] < 0 && samples[i] >= 0)
            rises.push_back(i - double{samples[i]} / (samples[i] - samples[i - 1]));
    }
    return rises.size() < 2 ? 0 : rate * static_cast<double>(rises.size() - 1) / (rises.back() - rises.front());
}

double roughness(Samples samples) {
    float most = 0;
    for (std::size_t i = 2; i < samples.size(); ++i) {
        most = std::max(most, std::abs(samples[i] - 2 * samples[i - 1] + samples[i - 2]));
    }
    return most;
}

double largest_difference(Samples a, Samples b) {
    if (a.empty() || a.size() != b.size()) throw std::invalid_argument("the signals are empty or differ in length");
    float most = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (const float difference = std::abs(a[i] - b[i]); !(difference <= most)) most = difference;
    }
    return most;
}

int lag(Samples early, Samples late) {
    constexpr int reach = 64;
    int best = 0;
    double highest = 0;
    for (int shift = -reach; shift <= reach; ++shift) {
        double sum = 0;
        for (int i = reach; i < std::ssize(early) - reach; ++i) sum += early[i] * late[i + shift];
        if (sum > highest) highest = sum, best = shift;
    }
    return best;
}

}  // namespace tactus::tests
