#include <algorithm>
#include <array>
#include <cmath>

#include <tactus/render/image_upload.hpp>

namespace tactus {
namespace {

/// What an sRGB code is multiplied by, in 255ths, to multiply its light by an alpha.
std::uint8_t code_for_alpha(std::uint8_t alpha) {
    static const std::array<std::uint8_t, 256> codes = [] {
        std::array<std::uint8_t, 256> table{};
        for (std::size_t i = 0; i < table.size(); ++i) {
            table[i] = static_cast<std::uint8_t>(std::lround(255 * std::pow(static_cast<double>(i) / 255, 1 / 2.2)));
        }
        return table;
    }();
    return codes[alpha];
}

}  // namespace

ImageUpload::ImageUpload(gpu::Device& device, const char* name, const ImageData& image, Reads reads) : reads_(reads) {
    constexpr std::array formats{WGPUTextureFormat_RGBA8UnormSrgb, WGPUTextureFormat_RGBA8Unorm,
                                 WGPUTextureFormat_RGB9E5Ufloat};
    const ColourSpace space = reads == Reads::image   ? image.space
                              : reads == Reads::light ? ColourSpace::srgb
                                                      : ColourSpace::linear;
    const std::uint32_t oversized = std::max(image.width, image.height) > gpu::max_texture_side ? 1 : 0;
    const std::uint32_t first =
        std::min(oversized + (reads == Reads::codes ? 0 : device.dropped_mip_levels()), image.levels - 1);
    texture_ = device.texture(name, {.size = {image.level(first).width, image.level(first).height},
                                     .format = formats[std::to_underlying(space)],
                                     .usage = WGPUTextureUsage_CopyDst,
                                     .mip_levels = image.levels - first});
}

std::span<const std::uint8_t> ImageUpload::multiplied(std::span<const std::uint8_t> rows,
                                                      std::vector<std::uint8_t>& pixels) {
    pixels.assign_range(rows);
    for (std::size_t i = 0; i < pixels.size(); i += 4) {
        const std::uint8_t alpha = pixels[i + 3];
        if (alpha == 255) continue;
        translucent_ = translucent_ || (level_ == 0 && alpha != 0);
        const int factor = reads_ == Reads::light ? code_for_alpha(alpha) : alpha;
        for (std::size_t channel = i; channel < i + 3; ++channel)
            pixels[channel] = static_cast<std::uint8_t>((pixels[channel] * factor + 127) / 255);
    }
    return pixels;
}

void ImageUpload::advance(gpu::Device& device, const ImageData& image, gpu::UploadBudget& budget) {
    std::vector<std::uint8_t> copy;
    while (!complete()) {
        const std::uint64_t piece = budget.next_piece();
        if (piece == 0) return;
        const ImageLevel level = image.level(image.levels - texture_.description.mip_levels + level_);
        const std::uint32_t row_bytes = level.width * 4;
        const auto rows =
            static_cast<std::uint32_t>(std::min<std::uint64_t>(level.height - row_, piece / row_bytes + 1));
        std::span pixels = level.pixels.subspan(std::size_t{row_} * row_bytes, std::size_t{rows} * row_bytes);
        if (reads_ != Reads::image) pixels = multiplied(pixels, copy);
        device.write_rows(texture_, level_, row_, row_bytes, std::as_bytes(pixels));
        budget.spend(pixels.size());
        row_ = (row_ + rows) % level.height;
        if (row_ == 0) ++level_;
    }
}

}  // namespace tactus
