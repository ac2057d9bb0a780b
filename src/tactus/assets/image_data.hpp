#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <tactus/core/error.hpp>
#include <tactus/core/math.hpp>

namespace tactus {

/// Colours are stored as sRGB. Normals, roughness and other numbers are linear. Alpha is linear in both.
/// `high_range` is for light, such as a sky's: the four bytes of a pixel are RGB9E5, which is linear and has no alpha.
enum class ColourSpace : std::uint8_t { srgb, linear, high_range };

/// The most that a channel of a `high_range` pixel holds.
inline constexpr float brightest_high_range = 65408;

/// The `high_range` pixel that is nearest to this light. What is negative or not a number becomes 0.
std::array<std::uint8_t, 4> pack_high_range(Vec3 light);
Vec3 unpack_high_range(std::span<const std::uint8_t, 4> pixel);

/// One level of a mip chain.
struct ImageLevel {
    std::uint32_t width = 0, height = 0;
    std::span<const std::uint8_t> pixels;
};

/// RGBA, 8 bits a channel, with straight alpha, unless it is `high_range`. Rows run from the top and have no padding.
struct ImageData {
    /// Core WebGPU stops at half of this, so a renderer may have to start from the second level.
    static constexpr std::uint32_t longest_side = 16384;

    std::uint32_t width = 0, height = 0;
    /// Every level, largest first. Each is half the size of the one before, rounded down.
    std::vector<std::uint8_t> pixels;
    ColourSpace space = ColourSpace::srgb;
    std::uint32_t levels = 1;

    ImageLevel level(std::uint32_t index) const;
};

/// Whether the sides and the number of bytes fit together.
Result<> check_image(const ImageData& image);
/// Checks an image and extends its chain down to 1×1, averaging light rather than sRGB codes. In an sRGB
/// image a colour counts as much as its alpha. `Assets::add` calls this.
Result<> finish_image(ImageData& image);

}  // namespace tactus
