#include <tactus/assets/detail/codecs.hpp>
#include <tactus/assets/detail/pixels.hpp>
#include <tactus/assets/import/detail/image_decoders.hpp>
#include <tactus/assets/import/detail/ktx2.hpp>

namespace tactus::importer {

Result<ImageData> decode_image(std::span<const std::uint8_t> file, Allowance& allowance) {
    Canvas canvas{file, allowance};
    const std::string_view start = as_text(file);
    try {
        if (start.starts_with("#?")) {
            decode_radiance(canvas);
        } else if (start.starts_with("v/1\1")) {
            decode_exr(canvas);
        } else if (start.starts_with(ktx2_signature)) {
            decode_ktx2(canvas);
        } else if (!detail::decode_picture(canvas)) {
            return fail(Error::Kind::damaged, "it is not a PNG, JPEG, WebP, KTX2, Radiance HDR or EXR image");
        }
    } catch (const Refusal& refusal) {
        return std::unexpected(refusal.as_damage());
    }
    return std::move(canvas.image);
}

Result<ImageData> decode_texture(std::span<const std::uint8_t> file, ColourSpace space, Allowance& allowance,
                                 ImportSource& source) {
    return decode_image(file, allowance).transform([&](ImageData image) {
        detail::convert_image(image, space);
        source.decoded_image(file, image);
        return image;
    });
}

}  // namespace tactus::importer
