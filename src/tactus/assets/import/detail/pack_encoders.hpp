// The forms that a pack keeps things in. Each is one that a browser can decode too.
#pragma once

#include <optional>

#include <tactus/assets/pack.hpp>

namespace tactus::importer {

struct CookedPiece {
    Bytes bytes;
    Pack::Encoding encoding = Pack::Encoding::plain;
    std::uint64_t inflated_size = 0;
};

/// Deflates a plain piece, if that makes it smaller.
void deflate_piece(CookedPiece& piece);
/// For a file that `decode_image` reads: what it holds, still compressed. Nothing if only its pixels will do.
std::optional<CookedPiece> keep_image(std::span<const std::uint8_t> file);
/// Keeps `file` if it is compressed and decodes to `sound`, and otherwise makes a FLAC file. It reads all of the sound.
Result<CookedPiece> cook_sound(const Bytes& file, const SoundData& sound);

}  // namespace tactus::importer
