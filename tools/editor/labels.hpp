#pragma once

#include <string>
#include <string_view>

#include <tactus/ecs/world.hpp>

namespace tactus::editor {

/// Its name, or else the most telling thing about it.
std::string label_of(const World& world, Entity entity);
/// "Old crate" for "props/old_crate.glb".
std::string asset_label(std::string_view path);
/// "Near plane" for "near_plane", and "Point Light" for "PointLight".
std::string spelled_out(std::string_view identifier);
/// Whether `words` has `wanted` in it, whatever the case of its ASCII letters.
bool matches(std::string_view words, std::string_view wanted);

}  // namespace tactus::editor
