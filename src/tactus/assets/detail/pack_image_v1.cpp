// In version 1 a level is stored row by row, as the differences from the row above.
#include <algorithm>

#include <tactus/assets/detail/pack_format.hpp>
#include <tactus/assets/detail/pixels.hpp>
#include <tactus/os/memory.hpp>

namespace tactus::detail {
namespace {

static_assert(std::size_t{ImageData::longest_side} * 4 <= PieceReader::chunk_bytes);

/// Filling fresh memory a small page at a time would take longer than all the rest of the load.
void ask_for_huge_pages(Bytes& bytes) {
    constexpr std::size_t huge_page = 2 << 20;
    void* start = bytes.data();
    std::size_t size = bytes.capacity();
    if (std::align(huge_page, huge_page, start, size))
        os::ask_for_huge_pages({static_cast<std::byte*>(start), size - size % huge_page});
}

void read_level(PieceReader& reader, ImageData& image, std::uint32_t level) {
    Bytes row(std::size_t{4} * std::max(1U, image.width >> level));
    for (std::uint32_t y = 0; y < std::max(1U, image.height >> level); ++y) {
        reader.add_groups(row);
        image.pixels.insert(image.pixels.end(), row.begin(), row.end());
    }
}

}  // namespace

Result<ImageData> unpack_image_v1(EntryReader& entry, std::size_t largest, std::size_t smaller, ColourSpace space) {
    ImageData image{.space = space};
    PieceReader reader = entry.piece(largest);
    reader.number(image.width);
    reader.number(image.height);
    const std::uint32_t longest = std::max(image.width, image.height);
    if (std::min(image.width, image.height) == 0 || longest > ImageData::longest_side) {
        reader.refuse(
            text("it is {}×{}, and a side must be 1 to {}", image.width, image.height, ImageData::longest_side));
    }
    image.levels = full_levels(image);
    const std::size_t size = chain_size(image, image.levels);
    if (reader.spend(size, std::uint64_t{image.height} * mask_bytes(groups_in(std::size_t{image.width} * 4)))) {
        image.pixels.reserve(size);
        ask_for_huge_pages(image.pixels);
        read_level(reader, image, 0);
    }
    if (const Result<> finished = reader.finish(); !finished) return std::unexpected(finished.error());

    PieceReader mips = entry.piece(smaller);
    for (std::uint32_t level = 1; level < image.levels; ++level) read_level(mips, image, level);
    return mips.finish().transform([&] { return std::move(image); });
}

}  // namespace tactus::detail
