#pragma once

#include <cstdint>
#include <span>

#include <tactus/assets/detail/canvas.hpp>

namespace tactus::importer {

/// Reads the largest level of an image, whatever the file is called. As glTF requires, it ignores any gamma or colour
/// profile in the file.
Result<ImageData> decode_image(std::span<const std::uint8_t> file, ColourSpace space, Allowance& allowance);

void decode_radiance(Canvas& canvas);
void decode_exr(Canvas& canvas);

}  // namespace tactus::importer
