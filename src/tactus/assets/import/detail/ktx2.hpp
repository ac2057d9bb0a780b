#pragma once

#include <optional>

#include <tactus/assets/detail/block_formats.hpp>

namespace tactus::importer {

inline constexpr std::string_view ktx2_signature = "\xABKTX 20\xBB\r\n\x1A\n";

/// Reads the largest level.
void decode_ktx2(Canvas& canvas);
/// For a file that decodes: its blocks, if they alone give its pixels. They may lie in `storage`.
std::optional<detail::BlockImage> blocks_in_ktx2(std::span<const std::uint8_t> file,
                                                 std::vector<std::uint8_t>& storage);

}  // namespace tactus::importer
