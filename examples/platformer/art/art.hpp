// The platformer's models, icons and sounds, which are all made by code.
#pragma once

#include "art/collection.hpp"
#include "art/puppet.hpp"

namespace art {

namespace palette {
inline const Vec3 grass = hex(0x7CD45A), moss = hex(0x3FB565), pine = hex(0x1FA98C), blossom = hex(0xFF9CC2);
inline const Vec3 sand = hex(0xF7C98B), brick = hex(0xE8926B), rose = hex(0xC4708F), dusk = hex(0x8672C9);
inline const Vec3 cream = hex(0xFFF3DC), wood = hex(0xE3A15A), bark = hex(0xA5623F), stone = hex(0xD9D2EE);
inline const Vec3 fur = hex(0xFF7F2A), teal = hex(0x19B8C9), coral = hex(0xFF5A5F), gold = hex(0xFFC926);
inline const Vec3 plum = hex(0x9B5DE5), ink = hex(0x33264D), white{1};
}  // namespace palette

Named<ModelData> creatures();
Named<ModelData> props();
Named<ModelData> scenery();
Named<ImageData> icons();
Named<SoundData> sounds();

}  // namespace art
