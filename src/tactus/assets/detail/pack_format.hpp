// A pack is a header, its pieces end to end, and an index. Every number has a fixed width and is little-endian.
#pragma once

#include <algorithm>
#include <array>

#include <tactus/assets/detail/pack_pieces.hpp>

namespace tactus::detail {

/// Rises with any change to a layout.
inline constexpr std::uint32_t pack_version = 1;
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

void transfer_index(auto& io, auto& cooked_by, auto& pieces, auto& entries) {
    io.words(cooked_by);
    io.list(pieces, [&](auto& piece) {
        io.number(piece.size);
        io.number(piece.checksum);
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

/// An image is two pieces: its size and largest level, and its other levels, which depend on the colour space. An
/// image's entry has the first, and then the second for sRGB and for linear.
Bytes pack_largest_level(const ImageData& image);
Bytes pack_smaller_levels(const ImageData& image);
Result<ImageData> unpack_image(EntryReader& entry, std::size_t largest, std::size_t smaller, ColourSpace space);

/// A model's entry has one piece for all but its images, and then two for each image.
std::vector<Bytes> pack_model(ModelData model);
Result<ModelData> unpack_model(EntryReader& entry);

Result<Bytes> pack_sound(const SoundData& sound);
Result<SoundData> unpack_sound(Bytes piece, bool streamed);

}  // namespace tactus::detail
