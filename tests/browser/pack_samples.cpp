// Writes a file of each kind that a pack keeps in its own way into the folder that it is given.
#include <sndfile.h>

#include "assets/encoders.hpp"
#include "assets/ktx2_builder.hpp"
#include "assets/pack_folder.hpp"
#include "audio/loop_tags.hpp"
#include "audio/signals.hpp"

int main(int argc, char** argv) {
    using namespace tactus;
    using namespace tactus::tests;
    if (argc != 2) return 2;
    const PackFolder folder;
    folder.write_figure();
    const std::string noise = arbitrary_bytes(std::size_t{4100} * 3 * 4);
    const Bytes pixels(noise.begin(), noise.end());
    folder.write("wide.png", folder.png(4100, 3, pixels));
    folder.write("tall.webp", webp_of(3, 4100, pixels));
    // Its Exif data says to turn it.
    const std::string exif(
        "\xFF\xE1\0\x22"
        "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0",
        36);
    folder.write("turned.jpg", jpeg_of(24, 8, pixels).insert(2, exif));
    folder.write("sky.hdr", "#?RADIANCE\n\n-Y 5 +X 7\n" + noise.substr(0, 140));
    folder.write("blocks.ktx2", Ktx2Builder{Ktx2Builder::bc7, 16, 16, noise.substr(0, 256)}.file());
    folder.write("words.txt", std::string(1000, 'a'));

    SoundData stereo = tone(220, 0.5, 0.5, 24000);
    stereo.channels = 2;
    folder.write("loud.wav", with_sampler_chunk(encode(tone(50, 4, 2, 4000), SF_FORMAT_WAV | SF_FORMAT_FLOAT), 5, 900));
    folder.write("vorbis.ogg", encode(stereo, SF_FORMAT_OGG | SF_FORMAT_VORBIS));
    folder.write("tone.opus", encode(tone(220, 0.5), SF_FORMAT_OGG | SF_FORMAT_OPUS));
    folder.write("tone.mp3", encode(stereo, SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III));
    stereo.samples.resize(SoundData::most_decoded_samples + 2);
    folder.write("long.flac", encode(stereo, SF_FORMAT_FLAC | SF_FORMAT_PCM_16));
    std::filesystem::remove_all(argv[1]);
    std::filesystem::copy(folder.root, argv[1]);
}
