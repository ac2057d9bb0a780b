#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <string_view>
#include <utility>

#include <tactus/assets/detail/codecs.hpp>
#include <tactus/assets/detail/sound_bytes.hpp>

namespace tactus::detail {
namespace {

using importer::as_text;

constexpr int most_channels = 8;

/// For each channel: Left, Right, Centre, bass (-), or a left or right one at the side or the back (l, r).
std::string speakers_of(SNDFILE* handle, const SF_INFO& info) {
    constexpr std::array<std::string_view, 6> usual{"LRC", "LRlr", "LRClr", "LRC-lr", "LRC-Clr", "LRC-lrlr"};
    constexpr std::array<std::string_view, 6> in_ogg{"LCR", "LRlr", "LCRlr", "LCRlr-", "LCRlrC-", "LCRlrlr-"};
    std::string speakers(((info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG ? in_ogg : usual)[info.channels - 3]);
    std::array<int, most_channels> map{};
    if (!sf_command(handle, SFC_GET_CHANNEL_MAP_INFO, map.data(), info.channels * int{sizeof(int)})) return speakers;
    for (std::size_t i = 0; i < speakers.size(); ++i) {
        switch (map[i]) {
            case SF_CHANNEL_MAP_INVALID: break;
            case SF_CHANNEL_MAP_LEFT:
            case SF_CHANNEL_MAP_FRONT_LEFT:
            case SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER: speakers[i] = 'L'; break;
            case SF_CHANNEL_MAP_RIGHT:
            case SF_CHANNEL_MAP_FRONT_RIGHT:
            case SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER: speakers[i] = 'R'; break;
            case SF_CHANNEL_MAP_REAR_LEFT:
            case SF_CHANNEL_MAP_SIDE_LEFT: speakers[i] = 'l'; break;
            case SF_CHANNEL_MAP_REAR_RIGHT:
            case SF_CHANNEL_MAP_SIDE_RIGHT: speakers[i] = 'r'; break;
            case SF_CHANNEL_MAP_LFE: speakers[i] = '-'; break;
            default: speakers[i] = 'C';
        }
    }
    return speakers;
}

/// How much of a channel goes to the left and to the right, as ITU-R BS.775 has it.
Vec2 shares_of(char speaker) {
    constexpr float half_power = std::numbers::sqrt2_v<float> / 2;
    switch (speaker) {
        case 'L': return {1, 0};
        case 'R': return {0, 1};
        case 'l': return {half_power, 0};
        case 'r': return {0, half_power};
        case 'C': return Vec2{half_power};
        default: return Vec2{0};
    }
}

/// libsndfile over a file in memory, in mono or stereo.
class SoundFile final : public SoundStream {
public:
    SoundFile(std::shared_ptr<const Bytes> bytes, float gain) : bytes_(std::move(bytes)), gain_(gain) {
        if (handle_ && info_.channels > 2 && info_.channels <= most_channels)
            std::ranges::transform(speakers_of(handle_.get(), info_), shares_.begin(), shares_of);
    }

    bool is_open() const { return handle_ != nullptr; }
    const SF_INFO& info() const { return info_; }

    std::size_t read(std::uint64_t frame, std::span<float> samples) override {
        if (!handle_) return 0;
        const auto first = static_cast<sf_count_t>(frame);
        if (first != next_frame_ && sf_seek(handle_.get(), first, SEEK_SET) != first) {
            // Seeking through a damaged file again for every block would starve the mixer.
            handle_.reset();
            return 0;
        }
        const sf_count_t count =
            info_.channels > 2 ? mix_down(samples)
                               : sf_readf_float(handle_.get(), samples.data(), std::ssize(samples) / info_.channels);
        next_frame_ = first + count;
        // A file of floats can hold anything, and one NaN would stay in the mixer's filters.
        for (float& sample : samples)
            sample = std::isnan(sample)
                         ? 0
                         : std::clamp(sample * gain_, -SoundData::loudest_sample, SoundData::loudest_sample);
        return static_cast<std::size_t>(count);
    }

private:
    sf_count_t mix_down(std::span<float> stereo) {
        constexpr sf_count_t frames_at_once = 128;
        std::array<float, frames_at_once * most_channels> surround{};
        sf_count_t done = 0;
        while (const sf_count_t count = sf_readf_float(handle_.get(), surround.data(),
                                                       std::min(frames_at_once, std::ssize(stereo) / 2 - done))) {
            for (sf_count_t i = 0; i < count; ++i, ++done) {
                Vec2 sum{0};
                for (int c = 0; c < info_.channels; ++c) sum += shares_[c] * surround[i * info_.channels + c];
                stereo[2 * done] = sum.x;
                stereo[2 * done + 1] = sum.y;
            }
        }
        return done;
    }

    std::shared_ptr<const Bytes> bytes_;
    float gain_;
    SoundBytes<const Bytes> input_{*bytes_};
    sf_count_t next_frame_ = 0;
    SF_INFO info_{};
    SoundHandle handle_ = input_.open(info_);
    std::array<Vec2, most_channels> shares_{};
};

/// The library would take what is left of a WAV or Ogg file for a shorter sound.
bool is_cut_short(std::span<const std::uint8_t> bytes) {
    if (as_text(bytes).starts_with("RIFF") && bytes.size() >= 8) {
        std::uint32_t declared = 0;
        for (int i = 7; i >= 4; --i) declared = declared << 8 | bytes[i];
        // A program that writes to a pipe declares a huge size, and some count the first 8 bytes too.
        return declared > bytes.size() && declared < 1U << 30;
    }
    constexpr std::size_t page_header = 27;
    while (as_text(bytes).starts_with("OggS")) {
        if (bytes.size() < page_header || bytes.size() < page_header + bytes[page_header - 1]) return true;
        const auto segments = bytes.subspan(page_header, bytes[page_header - 1]);
        const std::size_t page = std::accumulate(segments.begin(), segments.end(), page_header + segments.size());
        if (page > bytes.size()) return true;
        bytes = bytes.subspan(page);
    }
    return false;
}

}  // namespace

std::span<const std::uint8_t> after_id3_tags(std::span<const std::uint8_t> file) {
    constexpr std::size_t header = 10, has_footer = 0x10;
    while (as_text(file).starts_with("ID3") && file.size() >= header) {
        std::size_t size = 0;
        for (const std::uint8_t seven_bits : file.subspan(6, 4)) size = size << 7 | (seven_bits & 0x7FU);
        file = file.subspan(std::min(size + (file[5] & has_footer ? 2 * header : header), file.size()));
        while (!file.empty() && file[0] == 0) file = file.subspan(1);
    }
    return file;
}

Result<DecodedSound> decode_sound(Bytes file, bool streamed, float gain) {
    file.erase(file.begin(), file.end() - std::ssize(after_id3_tags(file)));
    const bool is_mp3 = state_mp3_length(file);
    if (!is_mp3 && std::ranges::none_of(std::array{"RIFF", "RF64", "OggS", "fLaC"},
                                        [&](const char* signature) { return as_text(file).starts_with(signature); })) {
        return fail("it is not a WAV, Ogg, FLAC or MP3 file");
    }
    if (is_cut_short(file)) return fail("it is truncated after {} bytes", file.size());
    const auto bytes = std::make_shared<const Bytes>(std::move(file));
    SoundFile reader(bytes, gain);
    if (!reader.is_open())
        return fail("it cannot be decoded: {}", is_mp3 ? "it has no whole MP3 frames" : sf_strerror(nullptr));

    const auto stored_channels = static_cast<std::uint32_t>(reader.info().channels);
    if (stored_channels > most_channels)
        return fail("it has {} channels, over the limit of {}", stored_channels, most_channels);
    SoundData sound{.channels = std::min(stored_channels, 2U),
                    .sample_rate = static_cast<std::uint32_t>(reader.info().samplerate)};
    if (const Result<> checked = check_sound(sound); !checked) return std::unexpected(checked.error());
    const auto frames = static_cast<std::uint64_t>(reader.info().frames);
    if (frames > SoundData::longest_seconds * sound.sample_rate) {
        return fail("it does not state its length, or that is over the limit of 24 hours");
    }
    if (frames == 0) return fail("it holds no samples");

    if (streamed || frames * sound.channels > SoundData::most_decoded_samples) {
        std::array<float, 2> last{};
        if (reader.read(frames - 1, last) == 0) return fail("it is damaged or truncated: its end cannot be decoded");
        sound.open_stream = [bytes, gain] { return std::make_unique<SoundFile>(bytes, gain); };
        sound.streamed_frames = frames;
        return DecodedSound{std::move(sound), stored_channels};
    }
    sound.samples.resize(frames * sound.channels);
    if (const std::size_t read = reader.read(0, sound.samples); read != frames) {
        return fail("it is damaged or truncated: only {} of its {} frames can be decoded", read, frames);
    }
    return DecodedSound{std::move(sound), stored_channels};
}

}  // namespace tactus::detail
