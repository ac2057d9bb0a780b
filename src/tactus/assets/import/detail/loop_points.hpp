#pragma once

#include <tactus/assets/sound_data.hpp>

namespace tactus::importer {

/// Frames, of which `end` is the first after the loop. An end of 0 is the sound's own.
struct LoopPoints {
    std::uint64_t start = 0, end = 0;
};

/// The first loop of a WAV file's `smpl` chunk, or that of the comments LOOPSTART and LOOPLENGTH or LOOPEND in an Ogg
/// or FLAC file. What is damaged counts as absent.
LoopPoints find_loop_points(std::span<const std::uint8_t> file);
/// An end past the sound's is its end, and a loop that is then empty is passed over.
void set_loop_points(SoundData& sound, LoopPoints points);

}  // namespace tactus::importer
