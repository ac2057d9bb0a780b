#pragma once

#include <tactus/assets/detail/canvas.hpp>

namespace tactus::detail {

/// The GPU's BC formats, which hold 4×4 pixels in 8 or 16 bytes.
enum class BlockFormat : std::uint8_t {
    bc1_opaque,
    bc1,
    bc2,
    bc3,
    bc4,
    bc4_signed,
    bc5,
    bc5_signed,
    bc6h,
    bc6h_signed,
    bc7
};

struct BlockImage {
    std::uint32_t width = 0, height = 0;
    BlockFormat format = BlockFormat::bc1;
    /// Row by row, from the top.
    std::span<const std::uint8_t> blocks;
};

std::size_t block_bytes(BlockFormat format);
/// Allocates the canvas and fills it. BC4 becomes grey, BC5 gets the blue of a unit normal, and BC6H is of high range.
void decode_blocks(const BlockImage& image, importer::Canvas& canvas);

using BlockPixels = std::array<std::array<std::uint8_t, 4>, 16>;
BlockPixels decode_bc6h(const std::uint8_t* block, bool is_signed);
BlockPixels decode_bc7(const std::uint8_t* block);

}  // namespace tactus::detail
