// The libraries that decode images and sounds, for the importers and for packs. The browser has none of them.
#pragma once

#include <tactus/assets/detail/canvas.hpp>
#include <tactus/assets/importers.hpp>

namespace tactus::detail {

/// Decodes a PNG, JPEG or WebP file, and returns false for any other kind. As glTF requires, it ignores any gamma or
/// colour profile.
bool decode_picture(importer::Canvas& canvas);

struct DecodedSound {
    SoundData sound;
    /// In the file. More than two are mixed down.
    std::uint32_t stored_channels = 0;
};

/// WAV, Ogg, FLAC or MP3, told apart by content. A streamed sound keeps `file`, and a long one is always streamed.
Result<DecodedSound> decode_sound(Bytes file, bool streamed, float gain = 1);
/// Returns whether it is an MP3 file. One that does not state its length gets a first frame that does, since libsndfile
/// would guess it from the file's size and stop there.
bool state_mp3_length(Bytes& file);
/// Taggers put one before FLAC too.
std::span<const std::uint8_t> after_id3_tags(std::span<const std::uint8_t> file);

}  // namespace tactus::detail
