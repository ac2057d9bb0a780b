#pragma once

#include <string>
#include <vector>

#include <tactus/assets/assets.hpp>
#include <tactus/ecs/description.hpp>

namespace tactus::editor {

struct AssetFile {
    std::string path;
    Hint::Meaning kind;
};

/// The files that the engine can load, in the order of their paths, and then the built-in shapes.
std::vector<AssetFile> list_assets(const Assets& assets);

}  // namespace tactus::editor
