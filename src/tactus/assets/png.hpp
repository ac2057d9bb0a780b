#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include <tactus/core/error.hpp>

namespace tactus {

/// Writes sRGB pixels of four bytes each, in unpadded rows from the top.
Result<> write_png(const std::filesystem::path& file, std::uint32_t width, std::uint32_t height,
                   std::span<const std::uint8_t> rgba);

}  // namespace tactus
