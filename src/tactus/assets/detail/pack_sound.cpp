// A sound is one piece: a header, and then an Ogg, FLAC or MP3 file.
#include <tactus/assets/detail/pack_format.hpp>

namespace tactus::detail {

Result<SoundData> unpack_sound(EntryReader& entry, bool streamed) {
    PieceReader reader = entry.piece(0);
    PackedSoundHeader header{};
    if (const std::uint8_t* start = reader.take(sizeof header)) std::memcpy(&header, start, sizeof header);
    Bytes file = reader.rest();
    const SoundData format{.channels = header.channels, .sample_rate = header.sample_rate};
    const Result<> checked = reader.finish().and_then([&] { return check_sound_format(format); });
    if (!checked) return std::unexpected(checked.error());
    if (header.frames == 0 || header.frames > SoundData::longest_seconds * header.sample_rate) {
        return fail("it holds no samples, or is over the limit of 24 hours");
    }
    if (!(header.gain >= 1 && header.gain <= SoundData::loudest_sample)) return fail("its gain is out of range");

    Result<SoundData> sound = decode_sound_piece(reader.piece(), header, std::move(file), streamed);
    if (!sound) return sound;
    if (sound->channels != header.channels || sound->frames() != header.frames) {
        return fail("its samples are not those that its header states");
    }
    sound->sample_rate = header.sample_rate;
    sound->loop_start = header.loop_start;
    sound->loop_end = header.loop_end;
    return check_sound_format(*sound).transform([&] { return std::move(*sound); });
}

}  // namespace tactus::detail
