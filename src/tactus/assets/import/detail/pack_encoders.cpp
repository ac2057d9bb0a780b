#include <libdeflate.h>

#include <tactus/assets/detail/pack_format.hpp>
#include <tactus/assets/import/detail/ktx2.hpp>
#include <tactus/assets/import/detail/pack_encoders.hpp>

namespace tactus::importer {
namespace {

/// Higher levels take several times as long, for about 2%.
constexpr int deflate_level = 9;

/// A browser would turn a picture as its Exif data says, which a model's texture coordinates do not expect.
Bytes jpeg_without_exif(std::span<const std::uint8_t> file) {
    constexpr std::uint8_t exif = 0xE1, start_of_scan = 0xDA;
    Bytes kept(file.begin(), file.begin() + 2);
    for (file = file.subspan(2); file.size() >= 4 && file[0] == 0xFF && file[1] != 0xFF && file[1] != start_of_scan;) {
        const auto segment = file.first(std::min(file.size(), 2 + file[2] * std::size_t{256} + file[3]));
        if (file[1] != exif) kept.insert(kept.end(), segment.begin(), segment.end());
        file = file.subspan(segment.size());
    }
    kept.insert(kept.end(), file.begin(), file.end());
    return kept;
}

Bytes png_without_exif(std::span<const std::uint8_t> file) {
    Bytes kept(file.begin(), file.begin() + 8);
    for (file = file.subspan(8); file.size() >= 12;) {
        std::uint32_t size = 0;
        std::memcpy(&size, file.data(), 4);
        const auto chunk = file.first(std::min<std::uint64_t>(file.size(), std::uint64_t{12} + std::byteswap(size)));
        if (std::memcmp(&chunk[4], "eXIf", 4) != 0) kept.insert(kept.end(), chunk.begin(), chunk.end());
        file = file.subspan(chunk.size());
    }
    return kept;
}

}  // namespace

void deflate_piece(CookedPiece& piece) {
    // The index has eight more bytes for a deflated piece.
    constexpr std::size_t least_saving = 9;
    if (piece.encoding != Pack::Encoding::plain || piece.bytes.size() <= least_saving) return;
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> state(
        libdeflate_alloc_compressor(deflate_level), libdeflate_free_compressor);
    if (!state) throw std::bad_alloc();
    Bytes deflated(piece.bytes.size() - least_saving);
    deflated.resize(libdeflate_deflate_compress(state.get(), piece.bytes.data(), piece.bytes.size(), deflated.data(),
                                                deflated.size()));
    if (!deflated.empty()) piece = {std::move(deflated), Pack::Encoding::deflated, piece.bytes.size()};
}

std::optional<CookedPiece> keep_image(std::span<const std::uint8_t> file) {
    const std::string_view start = as_text(file);
    if (start.starts_with(ktx2_signature)) {
        Bytes storage;
        return blocks_in_ktx2(file, storage).transform([](const detail::BlockImage& image) {
            return CookedPiece{detail::pack_blocks(image)};
        });
    }
    // Decoders round 16 bits to 8 in different ways, and a game may take heights from them.
    constexpr std::size_t png_depth = 24;
    if (start.starts_with("\x89PNG") && file[png_depth] <= 8)
        return CookedPiece{png_without_exif(file), Pack::Encoding::picture};
    if (start.starts_with("\xFF\xD8")) return CookedPiece{jpeg_without_exif(file), Pack::Encoding::picture};
    if (start.starts_with("RIFF")) return CookedPiece{{file.begin(), file.end()}, Pack::Encoding::picture};
    return std::nullopt;
}

#ifndef TACTUS_AUDIO
Result<CookedPiece> cook_sound(const Bytes&, const SoundData&) {
    return fail("this build has no encoder for sounds; turn TACTUS_AUDIO on");
}
#endif

}  // namespace tactus::importer
