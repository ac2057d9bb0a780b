// What is done to decoded pixels, whatever they came from.
#pragma once

#include <array>

#include <tactus/assets/model_data.hpp>

namespace tactus::detail {

/// Between 8-bit codes and 14-bit amounts of light, which is fine enough to keep the darkest sRGB codes apart.
struct Transfer {
    static constexpr unsigned full = 16383;
    std::array<std::uint16_t, 256> decode{};
    std::array<std::uint8_t, full + 1> encode{};

    explicit Transfer(ColourSpace space);
    /// Of `srgb` or `linear`.
    static const Transfer& of(ColourSpace space);

    float light(std::uint8_t code) const { return static_cast<float>(decode[code]) * (1.0F / full); }
    /// `light` must not be negative. Above 1 it is clamped.
    std::uint8_t code(float light) const {
        return encode[static_cast<std::size_t>(std::min(light * full + 0.5F, 1.0F * full))];
    }
};

/// Gives an image another colour space. Codes of 8 bits stay as they are, or count as sRGB on their way to
/// `high_range`. On the way from it, light is clamped at 1.
void convert_image(ImageData& image, ColourSpace space);

/// Whether alpha says how much of a pixel there is, so that its colour counts only that much, or is one more number.
enum class Alpha : std::uint8_t { coverage, data };

/// Extends the chain of a checked image down to 1×1.
void make_mips(ImageData& image, Alpha alpha);
/// The same for all of a checked model's. Alpha is coverage only in the base colour of a material that is not opaque.
Result<> finish_images(ModelData& model);

/// The bytes of the first `levels` levels.
std::size_t chain_size(const ImageData& image, std::uint32_t levels);
std::uint32_t full_levels(const ImageData& image);

}  // namespace tactus::detail
