// A pack is a header, its pieces end to end, and an index. Every number has a fixed width and is little-endian.
// web/pack.js reads the header, the list of pieces and the header of a sound too.
#pragma once

#include <algorithm>
#include <array>

#include <tactus/assets/detail/block_formats.hpp>
#include <tactus/assets/detail/pack_pieces.hpp>

namespace tactus::detail {

/// Rises with any change to a layout.
inline constexpr std::uint32_t pack_version = 2;
inline constexpr std::uint64_t most_index_bytes = 64 << 20;

struct PackHeader {
    /// The last byte is a line end, which shows up a transfer as text.
    std::array<std::uint8_t, 8> signature{'T', 'A', 'C', 'T', 'P', 'A', 'K', '\n'};
    std::uint32_t version = pack_version, index_size = 0;
    /// Of the whole pack.
    std::uint64_t size = 0;
    std::uint64_t index_checksum = 0;
};
static_assert(sizeof(PackHeader) == 32);

/// Whether these could be the first bytes of a pack.
inline bool starts_like_pack(std::span<const std::uint8_t> start) {
    constexpr PackHeader header;
    const std::size_t size = std::min(start.size(), header.signature.size());
    return std::ranges::equal(start.first(size), std::span(header.signature).first(size));
}

void transfer_index(auto& io, std::uint32_t version, auto& cooked_by, auto& pieces, auto& entries) {
    io.words(cooked_by);
    io.list(pieces, [&](auto& piece) {
        io.number(piece.size);
        io.number(piece.checksum);
        if (version > 1) io.choice(piece.encoding, Pack::Encoding::sound);
        if (piece.encoding == Pack::Encoding::deflated) io.number(piece.inflated_size);
    });
    io.list(entries, [&](auto& entry) {
        io.words(entry.path);
        io.choice(entry.kind, Pack::Kind::sound);
        io.list(entry.pieces, [&](auto& piece) { io.number(piece); });
        io.list(entry.sources, [&](auto& source) {
            io.words(source.path);
            io.number(source.checksum);
        });
    });
}

/// The pieces of images that are not kept as pictures.
Bytes pack_pixels(const ImageData& image);
Bytes pack_blocks(const BlockImage& image);
/// Gives the largest level.
Result<ImageData> unpack_image(EntryReader& entry, std::size_t place, ColourSpace space);

/// The first piece of a model's entry, which holds all but its images. One for each image follows, or two in version 1.
Bytes pack_model(ModelData model);
Result<ModelData> unpack_model(EntryReader& entry);

struct PackedSoundHeader {
    /// The file may state another rate than the sound has.
    std::uint32_t channels, sample_rate, file_rate;
    /// What the file's largest sample stands for. A sound of floats can go past 1.
    float gain;
    std::uint64_t frames, loop_start, loop_end;
};
static_assert(sizeof(PackedSoundHeader) == 40);

Result<SoundData> unpack_sound(EntryReader& entry, bool streamed);

/// In version 1 an image is two pieces: its size and largest level, and its other levels, which depend on the colour
/// space. An image's entry has the first, and then the second for sRGB and for linear.
Result<ImageData> unpack_image_v1(EntryReader& entry, std::size_t largest, std::size_t smaller, ColourSpace space);
Result<SoundData> unpack_sound_v1(Bytes piece, bool streamed);

// The work of libraries on the desktop, and of the browser's decoders there. The piece has passed its checksum.
Result<> inflate_piece(const Pack::Piece& piece, std::span<const std::uint8_t> stored, std::span<std::uint8_t> into);
void decode_picture_piece(const Pack::Piece& piece, importer::Canvas& canvas);
Result<SoundData> decode_sound_piece(const Pack::Piece& piece, const PackedSoundHeader& header, Bytes file,
                                     bool streamed);

}  // namespace tactus::detail
