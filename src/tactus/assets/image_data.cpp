#include <algorithm>
#include <bit>

#include <tactus/assets/detail/pixels.hpp>
#include <tactus/assets/image_data.hpp>
#include <tactus/core/error.hpp>

namespace tactus {

std::size_t detail::chain_size(const ImageData& image, std::uint32_t levels) {
    std::size_t size = 0;
    for (std::uint32_t i = 0; i < levels; ++i) {
        size += std::size_t{4} * std::max(1U, image.width >> i) * std::max(1U, image.height >> i);
    }
    return size;
}

std::uint32_t detail::full_levels(const ImageData& image) {
    return std::bit_width(std::max(image.width, image.height));
}

using detail::chain_size;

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
    const std::uint32_t levels = detail::full_levels(image);
    if (image.levels == 0 || image.levels > levels || image.pixels.size() != chain_size(image, image.levels)) {
        return fail("{} bytes are not {}×{} RGBA pixels with {} mip levels", image.pixels.size(), image.width,
                    image.height, image.levels);
    }
    return {};
}

Result<> finish_image(ImageData& image) {
    const auto alpha = image.space == ColourSpace::srgb ? detail::Alpha::coverage : detail::Alpha::data;
    return check_image(image).transform([&] { detail::make_mips(image, alpha); });
}

}  // namespace tactus
