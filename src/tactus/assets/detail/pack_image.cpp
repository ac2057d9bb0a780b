// An image is one piece, which holds its largest level: a picture's file, or else pixels or blocks after a header.
#include <tactus/assets/detail/pack_format.hpp>
#include <tactus/assets/detail/pixels.hpp>

namespace tactus::detail {
namespace {

enum class PixelLayout : std::uint8_t { codes, light, blocks };

/// Gives the top eight bits of each RGB9E5 mantissa a byte, so that neighbours differ little in every byte.
std::uint32_t align_mantissas(std::uint32_t pixel) {
    std::uint32_t aligned = pixel & 0xF8000000;
    for (unsigned c = 0; c < 3; ++c)
        aligned |= (pixel >> (9 * c + 1) & 255) << 8 * c | (pixel >> 9 * c & 1) << (24 + c);
    return aligned;
}

std::uint32_t restore_mantissas(std::uint32_t aligned) {
    std::uint32_t pixel = aligned & 0xF8000000;
    for (unsigned c = 0; c < 3; ++c)
        pixel |= (aligned >> 8 * c & 255) << (9 * c + 1) | (aligned >> (24 + c) & 1) << 9 * c;
    return pixel;
}

void change_pixels(std::span<std::uint8_t> pixels, std::uint32_t (*change)(std::uint32_t)) {
    for (std::size_t at = 0; at < pixels.size(); at += 4) {
        std::uint32_t pixel = 0;
        std::memcpy(&pixel, &pixels[at], 4);
        pixel = change(pixel);
        std::memcpy(&pixels[at], &pixel, 4);
    }
}

PieceWriter start_image(std::uint32_t width, std::uint32_t height, PixelLayout layout) {
    PieceWriter writer;
    writer.number(width);
    writer.number(height);
    writer.choice(layout, PixelLayout::blocks);
    return writer;
}

void read_pixels(PieceReader& reader, importer::Canvas& canvas) {
    std::uint32_t width = 0, height = 0;
    PixelLayout layout{};
    reader.number(width);
    reader.number(height);
    reader.choice(layout, PixelLayout::blocks);
    if (layout == PixelLayout::blocks) {
        BlockFormat format{};
        reader.choice(format, BlockFormat::bc7);
        const Bytes blocks = reader.rest();
        if (reader.finish()) decode_blocks({width, height, format, blocks}, canvas);
        return;
    }
    if (!reader.spend(0, std::uint64_t{width} * height / (group_bytes * 2))) return;
    canvas.allocate(width, height, importer::Canvas::any_compression);
    reader.columns(canvas.image.pixels.data(), std::size_t{width} * height, 4);
    if (layout == PixelLayout::codes) return;
    change_pixels(canvas.image.pixels, restore_mantissas);
    canvas.image.space = ColourSpace::high_range;
}

}  // namespace

Bytes pack_pixels(const ImageData& image) {
    const bool is_light = image.space == ColourSpace::high_range;
    PieceWriter writer = start_image(image.width, image.height, is_light ? PixelLayout::light : PixelLayout::codes);
    Bytes pixels(image.level(0).pixels.begin(), image.level(0).pixels.end());
    if (is_light) change_pixels(pixels, align_mantissas);
    writer.columns(pixels.data(), pixels.size() / 4, 4);
    return std::move(writer.bytes);
}

Bytes pack_blocks(const BlockImage& image) {
    PieceWriter writer = start_image(image.width, image.height, PixelLayout::blocks);
    writer.choice(image.format, BlockFormat::bc7);
    writer.raw(image.blocks);
    return std::move(writer.bytes);
}

Result<ImageData> unpack_image(EntryReader& entry, std::size_t place, ColourSpace space) {
    PieceReader reader = entry.piece(place);
    const bool is_picture = reader.piece().encoding == Pack::Encoding::picture;
    const Bytes file = is_picture ? reader.rest() : Bytes();
    importer::Canvas canvas{file, entry.pixels};
    try {
        if (!is_picture) read_pixels(reader, canvas);
        if (is_picture && reader.finish()) decode_picture_piece(reader.piece(), canvas);
    } catch (const importer::Refusal& refusal) {
        reader.refuse(refusal.message);
    }
    return reader.finish().transform([&] {
        convert_image(canvas.image, space);
        return std::move(canvas.image);
    });
}

}  // namespace tactus::detail
