// Changes to the files among the assets. What fails leaves them as they were.
#pragma once

#include <string>

#include <tactus/ecs/world.hpp>

namespace tactus::editor {

/// Empty if there is no such file.
std::string read_asset(const World& world, const std::string& path);
/// It refuses a file that no longer holds `before`. Empty bytes stand for no file.
Result<> replace_asset(const World& world, const std::string& path, const std::string& before,
                       const std::string& after);

/// Moves the file, and mends every scene among the assets that uses it. It refuses what would part a model from the
/// files that it refers to.
Result<> move_asset(const World& world, const std::string& from, const std::string& to);
/// A scene's bytes, with each mention of an asset changed and all else as it was.
std::string with_asset_moved(std::string_view scene, const std::string& from, const std::string& to);

}  // namespace tactus::editor
