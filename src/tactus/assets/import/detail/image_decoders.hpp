#pragma once

#include <cstdint>
#include <span>

#include <tactus/assets/detail/canvas.hpp>
#include <tactus/assets/importers.hpp>

namespace tactus::importer {

/// Reads the largest level of an image, whatever the file is called. It is `high_range` if the file is, or else `srgb`.
Result<ImageData> decode_image(std::span<const std::uint8_t> file, Allowance& allowance);

/// The same for one of a model's images, of which `source` hears.
Result<ImageData> decode_texture(std::span<const std::uint8_t> file, ColourSpace space, Allowance& allowance,
                                 ImportSource& source);

void decode_radiance(Canvas& canvas);
void decode_exr(Canvas& canvas);

}  // namespace tactus::importer
