#include <libdeflate.h>

#include <tactus/assets/detail/codecs.hpp>
#include <tactus/assets/detail/pack_format.hpp>

namespace tactus::detail {

Result<> inflate_piece(const Pack::Piece& /*piece*/, std::span<const std::uint8_t> stored,
                       std::span<std::uint8_t> into) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> state(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!state) throw std::bad_alloc();
    if (libdeflate_deflate_decompress(state.get(), stored.data(), stored.size(), into.data(), into.size(), nullptr) ==
        LIBDEFLATE_SUCCESS) {
        return {};
    }
    return fail("it does not inflate to its {} bytes", into.size());
}

void decode_picture_piece(const Pack::Piece& /*piece*/, importer::Canvas& canvas) {
    if (!decode_picture(canvas)) importer::refuse("it is not a PNG, JPEG or WebP image");
}

#ifdef TACTUS_AUDIO
Result<SoundData> decode_sound_piece(const Pack::Piece& /*piece*/, const PackedSoundHeader& header, Bytes file,
                                     bool streamed) {
    return decode_sound(std::move(file), streamed, header.gain).transform([](DecodedSound decoded) {
        return std::move(decoded.sound);
    });
}
#else
Result<SoundData> decode_sound_piece(const Pack::Piece&, const PackedSoundHeader&, Bytes, bool) {
    return fail("this build has no decoder for sounds; turn TACTUS_AUDIO on");
}
#endif

}  // namespace tactus::detail
