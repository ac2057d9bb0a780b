#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <string_view>
#include <utility>

#include <sndfile.h>

#include <tactus/assets/import/detail/sound_decoder.hpp>

namespace tactus::importer {
namespace {

/// libsndfile over a file in memory.
class SoundFile final : public SoundStream {
public:
    explicit SoundFile(std::shared_ptr<const Bytes> bytes) : bytes_(std::move(bytes)) {
        SF_VIRTUAL_IO io{.get_filelen = [](void* file) { return self(file).size(); },
                         .seek = seek_bytes,
                         .read = read_bytes,
                         .tell = [](void* file) { return self(file).offset_; }};
        handle_.reset(sf_open_virtual(&io, SFM_READ, &info_, this));
    }
    /// The library holds its address.
    SoundFile(SoundFile&&) = delete;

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
        const sf_count_t count = sf_readf_float(handle_.get(), samples.data(), std::ssize(samples) / info_.channels);
        next_frame_ = first + count;
        // A file of floats can hold anything, and one NaN would stay in the mixer's filters.
        for (float& sample : samples)
            sample = std::isnan(sample) ? 0 : std::clamp(sample, -SoundData::loudest_sample, SoundData::loudest_sample);
        return static_cast<std::size_t>(count);
    }

private:
    static SoundFile& self(void* file) { return *static_cast<SoundFile*>(file); }
    sf_count_t size() const { return std::ssize(*bytes_); }

    static sf_count_t seek_bytes(sf_count_t offset, int whence, void* opaque) {
        SoundFile& file = self(opaque);
        const sf_count_t origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? file.offset_ : file.size();
        if (offset < -origin || offset > SF_COUNT_MAX - origin) return -1;
        return file.offset_ = origin + offset;
    }

    static sf_count_t read_bytes(void* to, sf_count_t wanted, void* opaque) {
        SoundFile& file = self(opaque);
        const sf_count_t count = std::min(wanted, file.size() - file.offset_);
        if (count <= 0) return 0;
        std::copy_n(file.bytes_->begin() + file.offset_, count, static_cast<std::uint8_t*>(to));
        file.offset_ += count;
        return count;
    }

    std::shared_ptr<const Bytes> bytes_;
    sf_count_t offset_ = 0, next_frame_ = 0;
    SF_INFO info_{};
    std::unique_ptr<SNDFILE, decltype([](SNDFILE* handle) { sf_close(handle); })> handle_;
};

bool has_signature(std::span<const std::uint8_t> bytes, std::string_view signature) {
    return std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()).starts_with(signature);
}

/// The library would take what is left of a WAV or Ogg file for a shorter sound.
bool is_cut_short(std::span<const std::uint8_t> bytes) {
    if (has_signature(bytes, "RIFF") && bytes.size() >= 8) {
        std::uint32_t declared = 0;
        for (int i = 7; i >= 4; --i) declared = declared << 8 | bytes[i];
        // A program that writes to a pipe declares a huge size, and some count the first 8 bytes too.
        return declared > bytes.size() && declared < 1U << 30;
    }
    constexpr std::size_t page_header = 27;
    while (has_signature(bytes, "OggS")) {
        if (bytes.size() < page_header || bytes.size() < page_header + bytes[page_header - 1]) return true;
        const auto segments = bytes.subspan(page_header, bytes[page_header - 1]);
        const std::size_t page = std::accumulate(segments.begin(), segments.end(), page_header + segments.size());
        if (page > bytes.size()) return true;
        bytes = bytes.subspan(page);
    }
    return false;
}

/// Taggers put one before FLAC too.
std::size_t id3_tag_size(std::span<const std::uint8_t> bytes) {
    if (!has_signature(bytes, "ID3") || bytes.size() < 10) return 0;
    std::size_t size = 0;
    for (const std::uint8_t seven_bits : bytes.subspan(6, 4)) size = size << 7 | (seven_bits & 0x7FU);
    return std::min(size + 10, bytes.size());
}

}  // namespace

Result<SoundData> decode_sound(Bytes file, bool streamed) {
    file.erase(file.begin(), file.begin() + static_cast<std::ptrdiff_t>(id3_tag_size(file)));
    if (std::ranges::none_of(std::array{"RIFF", "RF64", "OggS", "fLaC"},
                             [&](const char* signature) { return has_signature(file, signature); })) {
        return fail("it is not a WAV, Ogg or FLAC file");
    }
    if (is_cut_short(file)) return fail("it is truncated after {} bytes", file.size());
    const auto bytes = std::make_shared<const Bytes>(std::move(file));
    SoundFile reader(bytes);
    if (!reader.is_open()) return fail("it cannot be decoded: {}", sf_strerror(nullptr));

    SoundData sound{.channels = static_cast<std::uint32_t>(reader.info().channels),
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
        sound.open_stream = [bytes] { return std::make_unique<SoundFile>(bytes); };
        sound.streamed_frames = frames;
        return sound;
    }
    sound.samples.resize(frames * sound.channels);
    if (const std::size_t read = reader.read(0, sound.samples); read != frames) {
        return fail("it is damaged or truncated: only {} of its {} frames can be decoded", read, frames);
    }
    return sound;
}

}  // namespace tactus::importer
