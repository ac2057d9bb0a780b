// In version 1 sounds are 16-bit, in blocks that decode by themselves. A block holds each channel in turn, as the
// errors of a prediction from the samples before, in as few bits as the largest of them needs.
#include <algorithm>
#include <array>

#include <tactus/assets/detail/pack_format.hpp>

namespace tactus::detail {
namespace {

constexpr std::size_t block_frames = 256;
constexpr unsigned highest_order = 3, widest_error = 20;
constexpr float full_scale = 32768;

struct SoundHeader {
    std::uint32_t channels, sample_rate;
    std::uint64_t frames;
    /// What the largest sample stands for. A file of floats can go past 1.
    float peak;
    std::uint32_t unused;
};

struct RunHeader {
    std::uint8_t order, error_bits;
    /// The samples just before the run, the nearest first.
    std::array<std::int16_t, highest_order> before;
};
static_assert(sizeof(SoundHeader) == 24 && sizeof(RunHeader) == 8);

constexpr std::size_t run_bytes(const RunHeader& run) { return sizeof(RunHeader) + block_frames / 8 * run.error_bits; }

template <class Header>
Header header_at(const Bytes& piece, std::size_t offset) {
    Header header;
    std::memcpy(&header, &piece[offset], sizeof header);
    return header;
}

/// A polynomial through the last `order` samples.
class Predictor {
public:
    explicit Predictor(const RunHeader& run) : weights_(all_weights[run.order]), before_(run.before) {}

    int guess() const { return weights_[0] * before_[0] + weights_[1] * before_[1] + weights_[2] * before_[2]; }
    void learn(std::int16_t sample) { before_ = {sample, before_[0], before_[1]}; }

private:
    static constexpr std::array<std::array<int, 3>, 4> all_weights{{{0, 0, 0}, {1, 0, 0}, {2, -1, 0}, {3, -3, 1}}};

    std::array<int, 3> weights_;
    std::array<std::int16_t, 3> before_;
};

/// A checked piece, with the start of each block.
struct PackedSound {
    Bytes piece;
    SoundHeader header;
    std::vector<std::size_t> blocks;
};

class PackedStream final : public SoundStream {
public:
    explicit PackedStream(std::shared_ptr<const PackedSound> sound) : sound_(std::move(sound)) {}

    std::size_t read(std::uint64_t frame, std::span<float> samples) override {
        const std::size_t channels = sound_->header.channels;
        const std::uint64_t end = std::min(sound_->header.frames, frame + samples.size() / channels);
        std::size_t done = 0;
        for (std::uint64_t at = frame; at < end; at = frame + done) {
            decode(static_cast<std::size_t>(at / block_frames));
            const auto first = static_cast<std::size_t>(at % block_frames);
            const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(block_frames - first, end - at));
            std::copy_n(&block_[first * channels], count * channels, &samples[done * channels]);
            done += count;
        }
        return done;
    }

private:
    void decode(std::size_t block) {
        if (decoded_ == block) return;
        decoded_ = block;
        const std::size_t channels = sound_->header.channels;
        const float scale = sound_->header.peak / full_scale;
        std::size_t offset = sound_->blocks[block];
        for (std::size_t channel = 0; channel < channels; ++channel) {
            const auto run = header_at<RunHeader>(sound_->piece, offset);
            const std::uint8_t* errors = &sound_->piece[offset + sizeof run];
            const std::uint32_t mask = (1U << run.error_bits) - 1;
            Predictor predictor(run);
            for (std::size_t i = 0, bit = 0; i < block_frames; ++i, bit += run.error_bits) {
                std::uint32_t word = 0;
                std::memcpy(&word, errors + bit / 8, sizeof word);
                const auto folded = static_cast<int>(word >> bit % 8 & mask);
                const auto sample = static_cast<std::int16_t>(predictor.guess() + (folded >> 1 ^ -(folded & 1)));
                predictor.learn(sample);
                block_[i * channels + channel] = static_cast<float>(sample) * scale;
            }
            offset += run_bytes(run);
        }
    }

    std::shared_ptr<const PackedSound> sound_;
    std::size_t decoded_ = SIZE_MAX;
    std::array<float, block_frames * 2> block_{};
};

/// A whole word is read for each error, so the last one needs some bytes after it.
constexpr std::size_t padding_bytes = 4;

}  // namespace

Result<SoundData> unpack_sound_v1(Bytes piece, bool streamed) {
    if (piece.size() < sizeof(SoundHeader) + padding_bytes) return fail("it ends too soon");
    const auto header = header_at<SoundHeader>(piece, 0);
    SoundData sound{.channels = header.channels, .sample_rate = header.sample_rate};
    if (const Result<> checked = check_sound(sound); !checked) return std::unexpected(checked.error());
    if (header.frames == 0 || header.frames > SoundData::longest_seconds * header.sample_rate) {
        return fail("it holds no samples, or is over the limit of 24 hours");
    }
    if (!(header.peak >= 1 && header.peak <= SoundData::loudest_sample)) return fail("its peak is out of range");

    const auto packed = std::make_shared<PackedSound>(std::move(piece), header);
    const std::size_t end = packed->piece.size() - padding_bytes;
    std::size_t offset = sizeof header;
    for (std::uint64_t frame = 0; frame < header.frames; frame += block_frames) {
        packed->blocks.push_back(offset);
        for (std::uint32_t channel = 0; channel < header.channels; ++channel) {
            if (offset + sizeof(RunHeader) > end) return fail("it ends too soon");
            const auto run = header_at<RunHeader>(packed->piece, offset);
            if (run.order > highest_order || run.error_bits > widest_error) return fail("a block's header is wrong");
            offset += run_bytes(run);
        }
    }
    if (offset != end) return fail("its blocks do not fill it");

    if (streamed || header.frames * header.channels > SoundData::most_decoded_samples) {
        sound.open_stream = [packed] { return std::make_unique<PackedStream>(packed); };
        sound.streamed_frames = header.frames;
    } else {
        sound.samples.resize(static_cast<std::size_t>(header.frames * header.channels));
        PackedStream(packed).read(0, sound.samples);
    }
    return sound;
}

}  // namespace tactus::detail
