#pragma once

#include <tactus/assets/importers.hpp>

namespace tactus {

/// glTF 2.0 and GLB for models; PNG, JPEG and WebP for images; WAV, Ogg and FLAC for sounds. Link Tactus::import.
Importers standard_importers();

}  // namespace tactus
