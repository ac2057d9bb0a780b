#include <cmath>
#include <ranges>

#include <tactus/assets/detail/codecs.hpp>
#include <tactus/assets/detail/pack_format.hpp>
#include <tactus/assets/detail/sound_bytes.hpp>
#include <tactus/assets/import/detail/pack_encoders.hpp>

namespace tactus::importer {
namespace {

/// Every browser decodes these rates without resampling.
constexpr std::uint32_t lowest_kept_rate = 8000, highest_kept_rate = 96'000;
/// Our own FLAC files state this, whatever the sound's rate is.
constexpr std::uint32_t nominal_rate = 48'000;

/// Calls `use` with the first frame and the samples of each stretch of the sound.
Result<> each_stretch(const SoundData& sound, const auto& use) {
    constexpr std::uint64_t stretch_frames = 4096;
    const std::unique_ptr<SoundStream> stream = sound.open_stream ? sound.open_stream() : nullptr;
    std::vector<float> samples;
    for (std::uint64_t frame = 0; frame < sound.frames(); frame += stretch_frames) {
        const std::uint64_t wanted = std::min(stretch_frames, sound.frames() - frame);
        samples.resize(wanted * sound.channels);
        // An importer of the game's own may have decoded it whole.
        if (!sound.open_stream) std::copy_n(&sound.samples[frame * sound.channels], samples.size(), samples.begin());
        const std::uint64_t count = stream ? stream->read(frame, samples) : sound.open_stream ? 0 : wanted;
        if (count < wanted)
            return fail("it is damaged: only {} of its {} frames can be decoded", frame + count, sound.frames());
        use(frame, std::span<const float>(samples));
    }
    return {};
}

/// A stream of the file's own samples, if a browser would decode it to the shape of `sound`.
std::unique_ptr<SoundStream> open_if_keepable(std::span<const std::uint8_t> file, const SoundData& sound) {
    const bool is_wav = !file.empty() && file[0] == 'R';
    if (is_wav || sound.sample_rate < lowest_kept_rate || sound.sample_rate > highest_kept_rate) return nullptr;
    const Result<detail::DecodedSound> own = detail::decode_sound({file.begin(), file.end()}, true);
    const bool alike = own && own->stored_channels == sound.channels && own->sound.sample_rate == sound.sample_rate &&
                       own->sound.frames() == sound.frames();
    return alike ? own->sound.open_stream() : nullptr;
}

Result<Bytes> encode_flac(const SoundData& sound, float gain, int bits) {
    Bytes file;
    detail::SoundBytes<Bytes> output(file);
    SF_INFO info{.samplerate = nominal_rate,
                 .channels = static_cast<int>(sound.channels),
                 .format = SF_FORMAT_FLAC | (bits == 16 ? SF_FORMAT_PCM_16 : SF_FORMAT_PCM_24)};
    detail::SoundHandle handle = output.open(info);
    if (!handle) return fail("it cannot be encoded: {}", sf_strerror(nullptr));
    double smallest = 1;
    sf_command(handle.get(), SFC_SET_COMPRESSION_LEVEL, &smallest, sizeof smallest);
    const auto full_scale = static_cast<float>(1 << (bits - 1));
    std::vector<int> levels;
    const Result<> written = each_stretch(sound, [&](std::uint64_t, std::span<const float> samples) {
        levels.clear();
        for (const float sample : samples)
            levels.push_back(
                static_cast<int>(std::lrint(std::clamp(sample / gain * full_scale, -full_scale, full_scale - 1)))
                << (32 - bits));
        sf_write_int(handle.get(), levels.data(), std::ssize(levels));
    });
    handle.reset();
    return written.transform([&] { return std::move(file); });
}

}  // namespace

Result<CookedPiece> cook_sound(const Bytes& file, const SoundData& sound) {
    if (const Result<> checked = check_sound(sound); !checked) return std::unexpected(checked.error());
    if (sound.frames() == 0) return fail("it holds no samples");
    const std::span<const std::uint8_t> untagged = detail::after_id3_tags(file);
    std::unique_ptr<SoundStream> own = open_if_keepable(untagged, sound);
    float peak = 1;
    bool fits_16_bits = true, fits_24_bits = true;
    std::vector<float> own_samples;
    const Result<> read = each_stretch(sound, [&](std::uint64_t frame, std::span<const float> samples) {
        own_samples.resize(samples.size());
        if (own && (own->read(frame, own_samples) == 0 || !std::ranges::equal(own_samples, samples))) own = nullptr;
        for (const float sample : samples) {
            peak = std::max(peak, std::abs(sample));
            fits_16_bits = fits_16_bits && sample * 0x1p15F == std::floor(sample * 0x1p15F);
            fits_24_bits = fits_24_bits && sample * 0x1p23F == std::floor(sample * 0x1p23F);
        }
    });
    if (!read) return std::unexpected(read.error());

    const detail::PackedSoundHeader header{sound.channels,
                                           sound.sample_rate,
                                           own ? sound.sample_rate : nominal_rate,
                                           own ? 1 : std::min(peak, SoundData::loudest_sample),
                                           sound.frames(),
                                           sound.loop_start,
                                           sound.loop_end};
    const Result<Bytes> body = own ? Bytes(untagged.begin(), untagged.end())
                                   : encode_flac(sound, header.gain, fits_24_bits && !fits_16_bits ? 24 : 16);
    return body.transform([&](const Bytes& bytes) {
        detail::PieceWriter writer;
        writer.raw(std::bit_cast<std::array<std::uint8_t, sizeof header>>(header));
        writer.raw(bytes);
        return CookedPiece{std::move(writer.bytes), Pack::Encoding::sound};
    });
}

}  // namespace tactus::importer
