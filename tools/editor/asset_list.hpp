#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <tactus/ecs/description.hpp>

namespace tactus::editor {

struct AssetFile {
    std::string path;
    Hint::Meaning kind;
};

/// The files that the engine can load, in the order of their paths, and then the built-in shapes. It looks at no
/// more than 50,000 files.
std::vector<AssetFile> list_assets(const std::filesystem::path& root);

}  // namespace tactus::editor
