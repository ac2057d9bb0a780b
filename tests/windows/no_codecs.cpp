// Takes the place of the libraries that a cross build cannot link. Packs then hold only plain pieces.
#include <tactus/assets/detail/pack_format.hpp>
#include <tactus/assets/import/detail/image_decoders.hpp>
#include <tactus/assets/import/detail/pack_encoders.hpp>

namespace tactus {

constexpr const char* no_codecs = "this build has no codecs";

Result<> detail::inflate_piece(const Pack::Piece&, std::span<const std::uint8_t>, std::span<std::uint8_t>) {
    return fail("{}", no_codecs);
}
void detail::decode_picture_piece(const Pack::Piece&, importer::Canvas&) { throw importer::Refusal(no_codecs); }
Result<SoundData> detail::decode_sound_piece(const Pack::Piece&, const PackedSoundHeader&, Bytes, bool) {
    return fail("{}", no_codecs);
}

Result<ImageData> importer::decode_image(std::span<const std::uint8_t>, Allowance&) { return fail("{}", no_codecs); }
void importer::deflate_piece(CookedPiece&) {}
std::optional<importer::CookedPiece> importer::keep_image(std::span<const std::uint8_t>) { return std::nullopt; }
Result<importer::CookedPiece> importer::cook_sound(const Bytes&, const SoundData&) { return fail("{}", no_codecs); }

}  // namespace tactus
