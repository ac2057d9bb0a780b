#include <cmath>
#include <fstream>
#include <random>

#include <sndfile.h>

#include "studio.hpp"
#include "support/misuse.hpp"
#include "support/scratch_folder.hpp"

namespace tactus::tests {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr int wav = SF_FORMAT_WAV | SF_FORMAT_PCM_16, float_wav = SF_FORMAT_WAV | SF_FORMAT_FLOAT;
constexpr int flac = SF_FORMAT_FLAC | SF_FORMAT_PCM_16, vorbis = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
constexpr int opus = SF_FORMAT_OGG | SF_FORMAT_OPUS;

struct SoundFiles : testing::Test, Studio {
    Asset<SoundData> load(std::string_view bytes, bool streamed = false) {
        const std::string name = text("pièce 音 {}", ++files);
        folder.write(name, bytes);
        const Asset<SoundData> sound = assets.sound(name, streamed);
        assets.wait(sound);
        return sound;
    }
    /// The one message about a file that must not load.
    std::string complaint(std::string_view bytes, bool streamed = false) {
        log.clear();
        const Asset<SoundData> sound = load(bytes, streamed);
        EXPECT_EQ(sound->frames(), 0);
        EXPECT_THAT(log, ElementsAre(HasSubstr(sound.path())));
        return log.empty() ? "" : log.back();
    }
    int files = 0;
};

struct EachFormat : SoundFiles, testing::WithParamInterface<int> {};
INSTANTIATE_TEST_SUITE_P(Sound, EachFormat,
                         testing::Values(wav, float_wav, SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, flac, vorbis, opus));

TEST_P(EachFormat, DecodesToWhatWasEncoded) {
    const SoundData original = tone(440, 0.3, 0.5, 24000);
    const Asset<SoundData> sound = load(encode(original, GetParam()));
    EXPECT_EQ(sound->sample_rate, 24000);
    EXPECT_EQ(sound->channels, 1);
    const bool lossy = (GetParam() & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
    ASSERT_EQ(sound->frames(), original.frames());
    // The lossy formats smear the tone's sudden start and end.
    const std::size_t edge = lossy ? 1000 : 0, middle = original.frames() - 2 * edge;
    EXPECT_LT(largest_difference(Samples(sound->samples).subspan(edge, middle),
                                 Samples(original.samples).subspan(edge, middle)),
              lossy ? 0.1 : 1e-4);
    EXPECT_EQ(assets.sound("./" + sound.path()), sound);
}

TEST_P(EachFormat, StreamsInAGaplessLoopAndComesBackAtTheRightSample) {
    const std::string bytes = encode(noise(15013, 2), GetParam());
    const Asset<SoundData> whole = load(bytes), streamed = load(bytes, true);
    ASSERT_EQ(streamed->frames(), 15013);
    EXPECT_TRUE(streamed->samples.empty());
    // Opus only converges after a seek.
    const double tolerance = GetParam() == opus ? 0.02 : 1e-5;
    const auto expect_in_time_from = [&](std::size_t first) {
        for (std::size_t i = first; i < right.size(); ++i) {
            ASSERT_NEAR(right[i], whole->samples[i % 15013 * 2 + 1], tolerance) << i;
        }
    };
    world.spawn(Sound{.path = streamed.path(), .loop = true, .stream = true});
    run(45);
    expect_in_time_from(0);
    for (const int silent_frames : {3, 7, 11, 16}) {
        audio().volume = 0;
        run(silent_frames);
        audio().volume = 1;
        run(8);
        expect_in_time_from(right.size() - 7 * block);
    }
}

TEST_P(EachFormat, ATruncatedFileIsRefused) {
    const std::string bytes = encode(noise(20000), GetParam());
    for (const bool streamed : {false, true}) {
        EXPECT_THAT(complaint(bytes.substr(0, bytes.size() * 3 / 4), streamed), HasSubstr("truncated"));
        for (const std::size_t size : {0, 4, 11, 30, 60}) complaint(bytes.substr(0, size), streamed);
    }
}

TEST_P(EachFormat, ADamagedFileIsRefusedOrPlaysHarmlessly) {
    const std::string bytes = encode(noise(3000), GetParam());
    std::minstd_rand random(3);
    for (int i = 0; i < 40; ++i) {
        std::string damaged = bytes;
        for (int j = 0; j < 3; ++j) damaged[random() % (j == 0 ? 64 : bytes.size())] = static_cast<char>(random());
        const bool streamed = i % 2 == 0;
        const Entity entity =
            world.spawn(Sound{.path = load(damaged, streamed).path(), .loop = true, .stream = streamed});
        run(4);
        world.despawn(entity);
    }
    EXPECT_TRUE(std::isfinite(loudness(left)));
}

TEST_F(SoundFiles, AFileThatIsNoSoundOrPastALimitIsNamedWithTheCause) {
    EXPECT_THAT(complaint("<html>Not found</html>"), HasSubstr("not a WAV, Ogg or FLAC"));
    EXPECT_THAT(complaint(encode(noise(10, 6), wav)), HasSubstr("6 channels"));
    EXPECT_THAT(complaint(encode(tone(1, 1, 1, 500), wav)), HasSubstr("500 Hz"));
    EXPECT_THAT(complaint(encode(noise(0), wav)), HasSubstr("no samples"));

    // The top four bits of the length in a FLAC header.
    std::string boastful = encode(noise(1000), flac);
    boastful[21] |= 0x0F;
    EXPECT_THAT(complaint(boastful), HasSubstr("24 hours"));
    boastful[21] &= ~0x0F;
    boastful[22] = 0x7F;
    EXPECT_THAT(complaint(boastful), HasSubstr("truncated"));
}

TEST_F(SoundFiles, FilesAsOtherProgramsSaveThemLoadTheSame) {
    const SoundData original = noise(1000);
    const std::string tag("ID3\3\0\0\0\0\0\5title", 15);
    std::string piped = encode(original, wav);
    piped.replace(4, 4, "\xFF\xFF\xFF\xFF").replace(40, 4, "\xFF\xFF\xFF\xFF");
    for (const std::string& bytes : {piped, tag + encode(original, flac), encode(original, wav) + tag}) {
        EXPECT_LT(largest_difference(load(bytes)->samples, original.samples), 1e-4);
    }
}

TEST_F(SoundFiles, StreamedPartsOfOnePieceStayTogether) {
    const SoundData piece = noise(rate);
    const std::string path = load(encode(piece, float_wav), true).path();
    for (int i = 0; i < 8; ++i) world.spawn(Sound{.path = path, .stream = true, .volume = 0.125F});
    run(3);
    EXPECT_LT(largest_difference(left, Samples(piece.samples).first(left.size())), 1e-6);
    audio().volume = 0;
    run(3);
    audio().volume = 1;
    listen();
    EXPECT_LT(largest_difference(left, Samples(piece.samples).subspan(10 * block, left.size())), 1e-6);
}

TEST_F(SoundFiles, ALongFileIsStreamedWithoutBeingAsked) {
    const Asset<SoundData> sound = load(encode({.samples = std::vector<float>(std::size_t{100} * rate)}, flac));
    EXPECT_EQ(sound->seconds(), 100);
    EXPECT_TRUE(sound->samples.empty());
}

TEST_F(SoundFiles, ASoundMadeByCodeIsCheckedAndPlaysAsMusicToo) {
    EXPECT_THAT(refusal([&] { assets.add("bad", SoundData{.samples = {0, std::nanf("")}}); }),
                AllOf(HasSubstr("'bad'"), HasSubstr("sample 1")));
    EXPECT_THAT(refusal([&] { assets.add("bad", SoundData{.channels = 0}); }), HasSubstr("0 channels"));
    assets.add("made", SoundData::generate(1, [](double seconds) { return std::sin(2000 * seconds); }));
    world.spawn(Sound{.path = "made", .stream = true});
    listen();
    EXPECT_NEAR(frequency(left), 318.3, 0.1);
}

struct Counts {
    std::uint64_t channels = 0, sample_rate = 0, frames = 0;
};

/// Read from the file's own headers, with no decoder.
Counts counts_in_headers(const std::string& bytes) {
    const auto number = [&](std::size_t at, int size) {
        std::uint64_t value = 0;
        while (size-- > 0) value = value << 8 | static_cast<std::uint8_t>(bytes.at(at + size));
        return value;
    };
    if (bytes.starts_with("OggS")) {
        const std::size_t header = bytes.find("\1vorbis");
        return {number(header + 11, 1), number(header + 12, 4), number(bytes.rfind("OggS") + 6, 8)};
    }
    const std::size_t format = bytes.find("fmt ");
    return {number(format + 10, 2), number(format + 12, 4), number(bytes.find("data") + 4, 4) / number(format + 20, 2)};
}

TEST_F(SoundFiles, ThePublicSoundsDecodeWithTheirCountsAndPlay) {
    const char* models = std::getenv("TACTUS_MODELS");
    if (!models) GTEST_SKIP() << "TACTUS_MODELS is not set";
    std::ifstream list(std::filesystem::path(models) / "SOUNDS.tsv");
    std::string line;
    std::getline(list, line);
    while (std::getline(list, line)) {
        SCOPED_TRACE(line);
        const std::string bytes = read_file(std::filesystem::path(models) / line.substr(0, line.find('\t')));
        const Asset<SoundData> sound = load(bytes);
        const Counts counts = counts_in_headers(bytes);
        EXPECT_EQ(sound->channels, counts.channels);
        EXPECT_EQ(sound->sample_rate, counts.sample_rate);
        EXPECT_EQ(sound->frames(), counts.frames);

        left.clear();
        right.clear();
        const Entity entity = world.spawn(Sound{sound.path()});
        run(static_cast<int>(sound->seconds() * 60) + 7);
        EXPECT_FALSE(world.alive(entity));
        const double heard =
            (std::pow(loudness(left), 2) + std::pow(loudness(right), 2)) / 2 * static_cast<double>(left.size()) / rate;
        EXPECT_NEAR(heard / (std::pow(loudness(sound->samples), 2) * sound->seconds()), 1, 0.3);
    }
    EXPECT_GT(files, 0);
    EXPECT_THAT(log, ElementsAre());
}

}  // namespace
}  // namespace tactus::tests
