#pragma once

#include <map>
#include <string>
#include <vector>

#include <tactus/assets/model_data.hpp>
#include <tactus/assets/sound_data.hpp>

namespace art {

/// By the name of the file, without its extension.
template <class T>
using Named = std::map<std::string, T>;

/// Everything that is generated for a game.
struct Collection {
    std::vector<Named<tactus::ModelData>> models;
    Named<tactus::ImageData> images;
    Named<tactus::SoundData> sounds;
};

/// Each game's art defines this.
Collection collection();

}  // namespace art
