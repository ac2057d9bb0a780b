#pragma once

#include <tactus/assets/assets.hpp>
#include <tactus/assets/detail/files.hpp>

namespace tactus::detail {

/// As `Assets::files`.
std::vector<Assets::File> list_files(const AssetRoot& root, std::string_view folder);

/// As `Assets::checksums`.
std::vector<std::pair<std::string, std::uint64_t>> source_checksums(const AssetRoot& root, std::size_t most);

}  // namespace tactus::detail
