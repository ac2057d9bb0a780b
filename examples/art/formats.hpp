// The file formats that the examples' generators write.
#pragma once

#include <string>

#include <tactus/assets/model_data.hpp>
#include <tactus/assets/sound_data.hpp>

namespace art {

/// Binary glTF of the model's nodes, meshes with vertex colours, plain materials and linear clips. Every node without
/// a parent is in the scene. Names are written as they are, so keep them to letters.
std::string glb(const tactus::ModelData& model);

/// 16-bit PCM.
std::string wav(const tactus::SoundData& sound);

}  // namespace art
