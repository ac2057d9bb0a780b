// What Tactus itself reads of a sound file: its loop points, and the frames of an MP3.
#include <tactus/assets/detail/codecs.hpp>
#include <tactus/assets/import/detail/loop_points.hpp>

#include "audio/loop_tags.hpp"
#include "target.hpp"

namespace tactus::fuzz {
namespace {

Result<> read_loop(std::string_view file) {
    if (Bytes bytes(file.begin(), file.end()); detail::state_mp3_length(bytes)) return {};
    SoundData sound{.samples = std::vector<float>(1000)};
    set_loop_points(sound,
                    importer::find_loop_points({reinterpret_cast<const std::uint8_t*>(file.data()), file.size()}));
    require(check_sound(sound) && sound.looped(12'345) < 1000);
    if (sound.loop_start == 0) return fail("it has no intro");
    return {};
}

std::vector<std::string> tagged_sounds() {
    const auto page = [](const std::string& packet) {
        return "OggS" + std::string(22, '\0') + '\1' + static_cast<char>(packet.size()) + packet;
    };
    const std::string comments = tests::comment_list({"LOOPSTART=20", "LOOPLENGTH=500"});
    const std::string mp3_frame = "\xFF\xF3\x14\xC0" + std::string(20, '\0');
    return {mp3_frame + "junk" + mp3_frame + mp3_frame, tests::with_sampler_chunk("RIFFsizeWAVE", 10, 900),
            tests::flac_with_comments(std::string("fLaC\0\0\0\x22", 8) + std::string(34, '\0'),
                                      {"loop_start=5", "LOOPEND=50"}),
            page("\1vorbis") + page("\3vorbis" + comments), page("OpusHead") + page("OpusTags" + comments)};
}

}  // namespace

Target sound() { return {read_loop, tagged_sounds, mutate_bytes}; }

}  // namespace tactus::fuzz
