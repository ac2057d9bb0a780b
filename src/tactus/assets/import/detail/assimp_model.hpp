#pragma once

#include <optional>

#include <tactus/assets/importers.hpp>

namespace tactus::importer {

enum class AssimpFormat : std::uint8_t { fbx, obj };

/// By the content.
std::optional<AssimpFormat> assimp_format_of(std::span<const std::uint8_t> file);
/// In metres, with Y up and the front towards +Z. It throws a Refusal.
ModelData read_with_assimp(std::span<const std::uint8_t> file, AssimpFormat format, ImportSource& source);

}  // namespace tactus::importer
