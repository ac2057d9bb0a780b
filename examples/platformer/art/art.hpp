// The platformer's models, icons and sounds, which are all made by code.
#pragma once

#include <map>
#include <string>

#include <tactus/assets/model_data.hpp>
#include <tactus/assets/sound_data.hpp>

namespace art {

template <class T>
using Named = std::map<std::string, T>;

Named<tactus::ModelData> creatures();
Named<tactus::ModelData> props();
Named<tactus::ModelData> scenery();
Named<tactus::ImageData> icons();
Named<tactus::SoundData> sounds();

}  // namespace art
