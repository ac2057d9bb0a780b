#pragma once

#include <cstdint>
#include <span>

#include <tactus/assets/image_data.hpp>
#include <tactus/assets/import/detail/refusal.hpp>

namespace tactus::importer {

/// Reads PNG, JPEG or WebP, whatever the file is called, and makes the mips. As glTF requires, it ignores
/// any gamma or colour profile in the file.
Result<ImageData> decode_image(std::span<const std::uint8_t> file, ColourSpace space, Allowance& allowance);

}  // namespace tactus::importer
