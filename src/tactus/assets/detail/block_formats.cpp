// BC1 to BC5, as the Khronos Data Format Specification has them under the names S3TC and RGTC.
#include <cmath>
#include <cstring>

#include <tactus/assets/detail/block_formats.hpp>

namespace tactus::detail {
namespace {

std::uint64_t half_block(const std::uint8_t* bytes) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, bytes, sizeof bits);
    return bits;
}

BlockPixels decode_colours(std::uint64_t bits, BlockFormat format) {
    const auto first = static_cast<unsigned>(bits & 0xFFFF), second = static_cast<unsigned>(bits >> 16 & 0xFFFF);
    const auto widen = [](unsigned colour) {
        return std::array{(colour >> 11) * 33 >> 2, (colour >> 5 & 63) * 65 >> 4, (colour & 31) * 33 >> 2, 255U};
    };
    const bool has_four = first > second || format > BlockFormat::bc1;
    const std::array a = widen(first), b = widen(second);
    std::array<std::array<std::uint8_t, 4>, 4> palette{};
    for (std::size_t c = 0; c < 4; ++c) {
        const std::array levels{a[c], b[c], has_four ? (2 * a[c] + b[c]) / 3 : (a[c] + b[c]) / 2,
                                has_four ? (a[c] + 2 * b[c]) / 3 : 0};
        for (std::size_t i = 0; i < 4; ++i) palette[i][c] = static_cast<std::uint8_t>(levels[i]);
    }
    if (format == BlockFormat::bc1_opaque) palette[3][3] = 255;
    BlockPixels pixels{};
    for (std::size_t i = 0; i < 16; ++i) pixels[i] = palette[bits >> (32 + 2 * i) & 3];
    return pixels;
}

/// A signed channel's -1 becomes 0.
void decode_channel(std::uint64_t bits, bool is_signed, std::size_t channel, BlockPixels& pixels) {
    const unsigned flip = is_signed ? 128 : 0;
    const unsigned a = static_cast<unsigned>(bits & 255) ^ flip, b = static_cast<unsigned>(bits >> 8 & 255) ^ flip;
    std::array<unsigned, 8> levels{a, b, 0, 0, 0, 0, 0, 255};
    const unsigned steps = a > b ? 7 : 5;
    for (unsigned i = 1; i < steps; ++i) levels[i + 1] = ((steps - i) * a + i * b) / steps;
    for (std::size_t i = 0; i < 16; ++i)
        pixels[i][channel] = static_cast<std::uint8_t>(levels[bits >> (16 + 3 * i) & 7]);
}

BlockPixels decode_block(const std::uint8_t* block, BlockFormat format) {
    using enum BlockFormat;
    if (format == bc7) return decode_bc7(block);
    if (format >= bc6h) return decode_bc6h(block, format == bc6h_signed);
    const std::uint64_t first = half_block(block), last = half_block(block + block_bytes(format) - 8);
    if (format < bc4) {
        BlockPixels pixels = decode_colours(last, format);
        for (std::size_t i = 0; i < 16 && format == bc2; ++i)
            pixels[i][3] = static_cast<std::uint8_t>((first >> 4 * i & 15) * 17);
        if (format == bc3) decode_channel(first, false, 3, pixels);
        return pixels;
    }
    BlockPixels pixels{};
    const bool is_signed = format == bc4_signed || format == bc5_signed;
    decode_channel(first, is_signed, 0, pixels);
    decode_channel(last, is_signed, 1, pixels);
    for (auto& pixel : pixels) {
        const Vec2 slope = Vec2(pixel[0], pixel[1]) / 127.5F - 1.0F;
        pixel[2] =
            format < bc5
                ? pixel[0]
                : static_cast<std::uint8_t>(128 + 127.5F * std::sqrt(std::max(0.0F, 1 - glm::dot(slope, slope))));
        pixel[3] = 255;
    }
    return pixels;
}

}  // namespace

std::size_t block_bytes(BlockFormat format) {
    return format <= BlockFormat::bc1 || format == BlockFormat::bc4 || format == BlockFormat::bc4_signed ? 8 : 16;
}

void decode_blocks(const BlockImage& image, importer::Canvas& canvas) {
    const std::uint64_t blocks = (image.width + std::uint64_t{3}) / 4 * ((image.height + std::uint64_t{3}) / 4);
    const std::size_t size = block_bytes(image.format);
    if (image.blocks.size() != blocks * size) {
        importer::refuse("{} bytes are not the blocks of {}×{} pixels", image.blocks.size(), image.width, image.height);
    }
    canvas.allocate(image.width, image.height, importer::Canvas::any_compression);
    if (image.format == BlockFormat::bc6h || image.format == BlockFormat::bc6h_signed)
        canvas.image.space = ColourSpace::high_range;
    const std::uint8_t* block = image.blocks.data();
    for (std::size_t y = 0; y < image.height; y += 4) {
        for (std::size_t x = 0; x < image.width; x += 4, block += size) {
            const BlockPixels pixels = decode_block(block, image.format);
            for (std::size_t i = 0; i < 16; ++i) {
                if (x + i % 4 < image.width && y + i / 4 < image.height)
                    std::memcpy(&canvas.image.pixels[((y + i / 4) * image.width + x + i % 4) * 4], pixels[i].data(), 4);
            }
        }
    }
}

}  // namespace tactus::detail
