#pragma once

#include <tactus/assets/importers.hpp>

namespace tactus {

/// glTF 2.0, GLB, FBX and OBJ for models; PNG, JPEG, WebP, KTX2, Radiance HDR and EXR for images; WAV, Ogg, FLAC and
/// MP3 for sounds. They are the library Tactus::import. A shipped game, and one in the browser, links Tactus::no_import
/// instead, which gives none.
Importers standard_importers();

}  // namespace tactus
