#pragma once

#include <string>
#include <vector>

#include <tactus/assets/model_data.hpp>

namespace tactus::fuzz {

std::string small_png();
std::vector<std::string> gltf_seeds();
/// Requires what the renderer and the animator take for granted.
void require_usable(const ModelData& model);

}  // namespace tactus::fuzz
