#pragma once

#include <tactus/assets/importers.hpp>

namespace tactus::importer {

/// WAV, Ogg or FLAC, told apart by content. A streamed sound keeps `file`, and a long one is always streamed.
Result<SoundData> decode_sound(Bytes file, bool streamed);

}  // namespace tactus::importer
