#include <algorithm>
#include <bit>
#include <cmath>

#include <tactus/assets/detail/pixels.hpp>

namespace tactus {
namespace {

/// What one step of an RGB9E5 mantissa stands for: 2 to the power of `exponent - 24`.
float mantissa_step(std::uint32_t exponent) { return std::bit_cast<float>((exponent + 127 - 24) << 23); }

}  // namespace

std::array<std::uint8_t, 4> pack_high_range(Vec3 light) {
    for (int c = 0; c < 3; ++c) light[c] = light[c] > 0 ? std::min(light[c], brightest_high_range) : 0;
    const float largest = std::max({light.r, light.g, light.b});
    // From the float's own exponent, so that the largest mantissa has its top bit set.
    std::uint32_t exponent = std::max(std::bit_cast<std::uint32_t>(largest) >> 23, 111U) - 111;
    if (largest / mantissa_step(exponent) >= 511.5F) ++exponent;
    const glm::uvec3 mantissas(light / mantissa_step(exponent) + 0.5F);
    return std::bit_cast<std::array<std::uint8_t, 4>>(mantissas.r | mantissas.g << 9 | mantissas.b << 18 |
                                                      exponent << 27);
}

Vec3 unpack_high_range(std::span<const std::uint8_t, 4> pixel) {
    const auto bits = std::bit_cast<std::uint32_t>(std::array{pixel[0], pixel[1], pixel[2], pixel[3]});
    return Vec3(bits & 511, bits >> 9 & 511, bits >> 18 & 511) * mantissa_step(bits >> 27);
}

namespace detail {

Transfer::Transfer(ColourSpace space) {
    const auto amount_of = [&](double code) {
        const double value = code / 255;
        if (space == ColourSpace::linear) return value * full;
        return (value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4)) * full;
    };
    unsigned amount = 0;
    for (unsigned code = 0; code < 256; ++code) {
        decode[code] = static_cast<std::uint16_t>(std::lround(amount_of(code)));
        for (const double end = amount_of(code + 0.5); amount <= full && amount < end; ++amount) {
            encode[amount] = static_cast<std::uint8_t>(code);
        }
    }
}

const Transfer& Transfer::of(ColourSpace space) {
    static const Transfer srgb(ColourSpace::srgb), linear(ColourSpace::linear);
    return space == ColourSpace::srgb ? srgb : linear;
}

void convert_image(ImageData& image, ColourSpace space) {
    const bool from_light = image.space == ColourSpace::high_range, to_light = space == ColourSpace::high_range;
    image.space = space;
    if (from_light == to_light) return;
    const Transfer& transfer = Transfer::of(to_light ? ColourSpace::srgb : space);
    for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
        const std::span<std::uint8_t, 4> pixel = std::span(image.pixels).subspan(at).first<4>();
        if (to_light) {
            const Vec3 light{transfer.light(pixel[0]), transfer.light(pixel[1]), transfer.light(pixel[2])};
            std::ranges::copy(pack_high_range(light), pixel.begin());
        } else {
            const Vec3 light = unpack_high_range(pixel);
            for (int c = 0; c < 3; ++c) pixel[c] = transfer.code(light[c]);
            pixel[3] = 255;
        }
    }
}

}  // namespace detail
}  // namespace tactus
