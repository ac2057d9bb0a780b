#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include <tactus/assets/image_data.hpp>
#include <tactus/core/error.hpp>

namespace tactus {
namespace {

/// Between 8-bit codes and 14-bit amounts of light, which is fine enough to keep the darkest sRGB codes apart.
struct Transfer {
    static constexpr unsigned full = 16383;
    std::array<std::uint16_t, 256> decode{};
    std::array<std::uint8_t, full + 1> encode{};

    explicit Transfer(ColourSpace space) {
        const auto light = [&](double code) {
            const double value = code / 255;
            if (space == ColourSpace::linear) return value * full;
            return (value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4)) * full;
        };
        unsigned amount = 0;
        for (unsigned code = 0; code < 256; ++code) {
            decode[code] = static_cast<std::uint16_t>(std::lround(light(code)));
            for (const double end = light(code + 0.5); amount <= full && amount < end; ++amount) {
                encode[amount] = static_cast<std::uint8_t>(code);
            }
        }
    }
};

/// How much of each of three source pixels a halved pixel covers, out of 256. Only odd sizes reach the third.
std::array<unsigned, 3> coverage(std::uint32_t source_size, std::uint32_t index) {
    if (source_size == 1) return {256, 0, 0};
    if (source_size % 2 == 0) return {128, 128, 0};
    const std::uint64_t half = source_size / 2;
    const auto first = static_cast<unsigned>((half - index) * 256 / source_size);
    const auto last = static_cast<unsigned>((index + std::uint64_t{1}) * 256 / source_size);
    return {first, 256 - first - last, last};
}

void halve(const ImageLevel& source, std::uint8_t* target, ColourSpace space) {
    static const Transfer srgb(ColourSpace::srgb), linear(ColourSpace::linear);
    const Transfer& colour = space == ColourSpace::srgb ? srgb : linear;
    const std::size_t row_size = std::size_t{source.width} * 4;
    std::vector<unsigned> row(row_size + 8);
    for (std::uint32_t y = 0; y < std::max(1U, source.height / 2); ++y) {
        std::ranges::fill(row, 0);
        const std::array down = coverage(source.height, y);
        for (std::size_t tap = 0; tap < 3; ++tap) {
            const unsigned weight = down[tap];
            if (weight == 0) continue;
            const std::uint8_t* codes = &source.pixels[(std::size_t{y} * 2 + tap) * row_size];
            for (std::size_t i = 0; i < row_size; i += 4) {
                for (std::size_t c = 0; c < 3; ++c) row[i + c] += weight * colour.decode[codes[i + c]];
                row[i + 3] += weight * linear.decode[codes[i + 3]];
            }
        }
        for (std::uint32_t x = 0; x < std::max(1U, source.width / 2); ++x) {
            const std::array across = coverage(source.width, x);
            const unsigned* sums = &row[std::size_t{x} * 8];
            for (std::size_t c = 0; c < 4; ++c) {
                const unsigned sum = across[0] * sums[c] + across[1] * sums[c + 4] + across[2] * sums[c + 8];
                *target++ = (c < 3 ? colour : linear).encode[(sum + 0x8000) >> 16];
            }
        }
    }
}

std::size_t chain_size(const ImageData& image, std::uint32_t levels) {
    std::size_t size = 0;
    for (std::uint32_t i = 0; i < levels; ++i) {
        size += std::size_t{4} * std::max(1U, image.width >> i) * std::max(1U, image.height >> i);
    }
    return size;
}

std::uint32_t full_levels(const ImageData& image) { return std::bit_width(std::max(image.width, image.height)); }

}  // namespace

ImageLevel ImageData::level(std::uint32_t index) const {
    if (index >= levels) misuse("an image with {} mip levels has no level {}", levels, index);
    const std::size_t start = chain_size(*this, index);
    return {std::max(1U, width >> index), std::max(1U, height >> index),
            std::span(pixels).subspan(start, chain_size(*this, index + 1) - start)};
}

Result<> check_image(const ImageData& image) {
    if (std::min(image.width, image.height) == 0 || std::max(image.width, image.height) > ImageData::longest_side) {
        return fail("it is {}×{}, and a side must be 1 to {}", image.width, image.height, ImageData::longest_side);
    }
    const std::uint32_t levels = full_levels(image);
    if (image.levels == 0 || image.levels > levels || image.pixels.size() != chain_size(image, image.levels)) {
        return fail("{} bytes are not {}×{} RGBA pixels with {} mip levels", image.pixels.size(), image.width,
                    image.height, image.levels);
    }
    return {};
}

Result<> finish_image(ImageData& image) {
    if (Result<> checked = check_image(image); !checked) return checked;
    const std::uint32_t levels = full_levels(image);
    image.pixels.resize(chain_size(image, levels));
    for (; image.levels < levels; ++image.levels) {
        halve(image.level(image.levels - 1), &image.pixels[chain_size(image, image.levels)], image.space);
    }
    return {};
}

}  // namespace tactus
