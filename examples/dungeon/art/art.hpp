// The dungeon's models, images and sounds, which are all made by code. Sizes are in metres, +Y is up and +Z the front.
#pragma once

#include "art/collection.hpp"
#include "art/facets.hpp"
#include "art/puppet.hpp"

namespace art {

namespace palette {
inline const Vec3 stone = hex(0x8D96AB), pale_stone = hex(0xA4A9B8), slate = hex(0x565E78), mortar = hex(0x2F3345);
inline const Vec3 wood = hex(0xB07A45), dark_wood = hex(0x6E4429), leather = hex(0x86502E), moss = hex(0x648F52);
inline const Vec3 iron = hex(0x606878), steel = hex(0xC9D6E6), rust = hex(0xB5683A), gold = hex(0xFFC233);
inline const Vec3 bone = hex(0xF0E6CB), old_bone = hex(0xBFAE8A), ink = hex(0x1A1422), white{1};
inline const Vec3 crimson = hex(0xB5232F), wine = hex(0x701626), violet = hex(0x7A3CC2), cobalt = hex(0x2F68CC);

/// Light that things give off. Much brighter, and tone mapping would wash the colours out.
inline const Vec3 fire{1.6F, 0.36F, 0}, candlelight{2, 1.15F, 0.05F}, frost{0.02F, 1.2F, 2};
inline const Vec3 sorcery{0.75F, 0.08F, 1.9F}, venom{0.25F, 1.7F, 0.02F}, bloodshot{1.3F, 0, 0};
}  // namespace palette

/// Only partly metallic, since a true metal is black where there is no sky to mirror.
inline Clay metal(const Clay& clay) { return clay.made_of({0.45F, 0.42F}); }
/// Metal that glimmers even in the dark.
inline Clay gilded(const Clay& clay) { return clay.made_of({0.5F, 0.35F, {0.16F, 0.08F, 0.005F}}); }
inline Clay glowing(const Clay& clay, Vec3 light) { return clay.made_of({0, 0.5F, light}); }
/// Turns what faces +Z to face up, with its top towards -Z.
inline Clay laid_flat(const Clay& clay) { return clay.turned({-tau / 4, 0, 0}); }
/// With its mirror image across Z.
inline Clay front_and_back(const Clay& clay) { return clay + clay.scaled({1, 1, -1}); }

/// A little lighter or darker, and warmer or cooler.
inline Vec3 varied(Vec3 colour, int seed) {
    const Vec3 change = scatter(seed);
    return colour * (1 + 0.24F * change.y) * Vec3{1 + 0.12F * change.x, 1, 1 - 0.1F * change.x};
}

/// Stands on the origin, `size` high and wide. Its eyes burn if they are given a light.
Clay skull(float size, Vec3 eye_light = Vec3{0});
/// Along Y, around the origin.
Clay long_bone(float length);
Clay candle(float height);
/// Faces +Z.
Clay gold_coin(float width);

Named<ModelData> masonry();
Named<ModelData> fixtures();
Named<ModelData> furniture();
Named<ModelData> monuments();
Named<ModelData> monsters();
Named<ModelData> gear();
Named<ModelData> items();
ModelData hero();
ModelData king();
Named<ImageData> sprites();
Named<SoundData> effects();
Named<SoundData> music();

}  // namespace art
