#pragma once

#include <span>

#include <tactus/assets/detail/refusal.hpp>
#include <tactus/assets/image_data.hpp>

namespace tactus::importer {

/// The largest level of an image that is being decoded, and what it may spend.
struct Canvas {
    static constexpr std::uint64_t any_compression = std::uint64_t{1} << 32;

    std::span<const std::uint8_t> file;
    Allowance& allowance;
    ImageData image;

    /// `most_pixels_per_byte` is the best that the format can compress, which shows up a false header.
    void allocate(std::uint64_t width, std::uint64_t height, std::uint64_t most_pixels_per_byte) {
        if (std::min(width, height) == 0) refuse("it is {}×{}, so it has no pixels", width, height);
        if (std::max(width, height) > ImageData::longest_side) {
            refuse("it is {}×{}, over the limit of {} a side", width, height, ImageData::longest_side);
        }
        const auto pixels = static_cast<std::size_t>(width * height);
        if (pixels / most_pixels_per_byte > file.size()) {
            refuse("it is truncated: {} bytes cannot hold {}×{} pixels", file.size(), width, height);
        }
        image.width = static_cast<std::uint32_t>(width);
        image.height = static_cast<std::uint32_t>(height);
        const std::size_t with_mips = pixels + pixels / 3 + image.width + image.height;
        allowance.spend_or_refuse(with_mips, 4);
        image.pixels.reserve(with_mips * 4);
        image.pixels.resize(pixels * 4);
    }

    /// For an image of high range.
    void set_light(std::size_t pixel, Vec3 light) {
        std::ranges::copy(pack_high_range(light), &image.pixels[pixel * 4]);
    }
};

}  // namespace tactus::importer
