// The other end of pack.js. The browser's decoders take promises, so the page runs them before the game starts.
#include <tactus/assets/detail/pack_format.hpp>
#include <tactus/core/web/script.hpp>

// A piece is named by the address of its checksum.
TACTUS_SCRIPT(bool, pack, copy, const std::uint64_t* piece, std::uint8_t* bytes, std::size_t size)
TACTUS_SCRIPT(unsigned, pack, side, const std::uint64_t* piece, int axis)
TACTUS_SCRIPT(bool, pack, hold, const std::uint64_t* piece, int change)
TACTUS_SCRIPT(bool, pack, is_decoding, const std::uint64_t* piece)
TACTUS_SCRIPT(void, pack, read, const std::uint64_t* piece, double frame, float* samples, std::size_t count)

namespace tactus::detail {
namespace {

constexpr const char* not_decoded = "the browser has not decoded it; it decodes only the site's own pack";

/// The page keeps a long sound's samples only while something holds it.
struct PageSound {
    explicit PageSound(std::uint64_t checksum) : name(checksum), found(tactus_pack_hold(&name, 1)) {}
    PageSound(const PageSound&) = delete;
    ~PageSound() { tactus_pack_hold(&name, -1); }

    std::uint64_t name;
    bool found;
};

class PageStream final : public SoundStream {
public:
    PageStream(std::shared_ptr<const PageSound> sound, const PackedSoundHeader& header)
        : sound_(std::move(sound)), channels_(header.channels), frames_(header.frames) {}

    std::size_t read(std::uint64_t frame, std::span<float> samples) override {
        const std::uint64_t left = frames_ - std::min(frame, frames_);
        const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(samples.size() / channels_, left));
        tactus_pack_read(&sound_->name, static_cast<double>(frame), samples.data(), count * channels_);
        return count;
    }

private:
    std::shared_ptr<const PageSound> sound_;
    std::uint32_t channels_;
    std::uint64_t frames_;
};

}  // namespace

Result<> inflate_piece(const Pack::Piece& piece, std::span<const std::uint8_t> /*stored*/,
                       std::span<std::uint8_t> into) {
    if (tactus_pack_copy(&piece.checksum, into.data(), into.size())) return {};
    return fail("{}", not_decoded);
}

void decode_picture_piece(const Pack::Piece& piece, importer::Canvas& canvas) {
    const unsigned width = tactus_pack_side(&piece.checksum, 0);
    if (width == 0) throw importer::Refusal(not_decoded);
    canvas.allocate(width, tactus_pack_side(&piece.checksum, 1), importer::Canvas::any_compression);
    tactus_pack_copy(&piece.checksum, canvas.image.pixels.data(), canvas.image.pixels.size());
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the desktop's keeps the file
Result<SoundData> decode_sound_piece(const Pack::Piece& piece, const PackedSoundHeader& header, Bytes /*file*/,
                                     bool streamed) {
    const auto held = std::make_shared<const PageSound>(piece.checksum);
    if (!held->found) return fail("{}", not_decoded);
    SoundData sound{.channels = header.channels};
    if (streamed || header.frames * header.channels > SoundData::most_decoded_samples) {
        sound.open_stream = [held, header] { return std::make_unique<PageStream>(held, header); };
        sound.is_decoding = [held] { return tactus_pack_is_decoding(&held->name); };
        sound.streamed_frames = header.frames;
    } else {
        sound.samples.resize(static_cast<std::size_t>(header.frames * header.channels));
        PageStream(held, header).read(0, sound.samples);
    }
    return sound;
}

}  // namespace tactus::detail
