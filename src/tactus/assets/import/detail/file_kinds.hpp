#pragma once

#include <tactus/assets/pack.hpp>

namespace tactus::importer {

/// What a file looks like, whether or not it can be read as that. By the content, as the importers go, and then by the
/// name, so that a broken file or a foreign format is found out now and not in play.
Pack::Kind kind_of(const std::filesystem::path& path, std::span<const std::uint8_t> bytes);

}  // namespace tactus::importer
