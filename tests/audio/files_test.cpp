#include <cmath>
#include <fstream>
#include <random>

#include <sndfile.h>

#include "assets/pack_folder.hpp"
#include "loop_tags.hpp"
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
constexpr int opus = SF_FORMAT_OGG | SF_FORMAT_OPUS, mp3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;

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
                         testing::Values(wav, float_wav, SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, flac, vorbis, opus, mp3));

TEST_P(EachFormat, DecodesToWhatWasEncoded) {
    const SoundData original = tone(440, 0.3, 0.5, 24000);
    const Asset<SoundData> sound = load(encode(original, GetParam()));
    EXPECT_EQ(sound->sample_rate, 24000);
    EXPECT_EQ(sound->channels, 1);
    const bool lossy = GetParam() == vorbis || GetParam() == opus || GetParam() == mp3;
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

TEST_P(EachFormat, ComesBackFromAPackInNoMoreRoomThanItsFile) {
    const std::string bytes = encode(tone(440, 0.5, 0.5, 24000), GetParam());
    PackFolder source;
    source.write("sound", bytes);
    source.write("sound.mp3", bytes);
    ASSERT_TRUE(source.cook()) << testing::PrintToString(source.messages);
    const auto pack = source.open();
    EXPECT_LE(pack->pieces()[pack->find("sound.mp3")->pieces[0]].size, bytes.size() + 40);
    const SoundData packed = pack->sound("sound.mp3", false).value();
    EXPECT_EQ(packed.sample_rate, 24000);
    EXPECT_LE(largest_difference(packed.samples, load(bytes)->samples), GetParam() == float_wav ? 2e-5 : 0);
}

TEST_F(SoundFiles, APackKeepsSamplesPastFullScaleAnOddRateAndLoopPoints) {
    PackFolder source;
    source.write("loud.wav", with_sampler_chunk(encode(tone(44, 0.5, 3, 96001), float_wav), 10, 19));
    ASSERT_TRUE(source.cook());
    const SoundData packed = source.open()->sound("loud.wav", false).value();
    EXPECT_EQ(std::tie(packed.sample_rate, packed.loop_start, packed.loop_end), std::tuple(96001, 10, 20));
    EXPECT_LT(largest_difference(packed.samples, tone(44, 0.5, 3, 96001).samples), 1e-4);
}

TEST_F(SoundFiles, AnMp3IsReadWithTagsAndWithoutAStatedLength) {
    const std::string bytes = encode(tone(440), mp3), tag("ID3\3\0\0\0\0\0\5title\0\0", 17);
    EXPECT_TRUE(load(tag + bytes + "TAG" + std::string(125, ' '))->samples == load(bytes)->samples);
    // Its first frame is the largest, so a guess from the file's size would be far too short.
    const std::string bare = bytes.substr(bytes.find("\xFF\xFB", bytes.find("Xing")));
    for (const bool streamed : {false, true}) EXPECT_NEAR(load(bare, streamed)->seconds(), 1.03, 0.03);
}

TEST_F(SoundFiles, SurroundIsMixedDownWithoutItsBass) {
    // One channel after another has a sample of 0.5, in the order of 5.1.
    SoundData surround{.samples = std::vector<float>(std::size_t{6} * 300), .channels = 6};
    for (std::size_t channel = 0; channel < 6; ++channel) surround.samples[(200 + channel) * 6 + channel] = 0.5F;
    const float less = 0.3536F;
    const std::vector<float> expected{0.5F, 0, 0, 0.5F, less, less, 0, 0, less, 0, 0, less};
    for (const int format : {wav, SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, flac}) {
        const Asset<SoundData> sound = load(encode(surround, format));
        ASSERT_EQ(sound->channels, 2);
        ASSERT_EQ(sound->frames(), 300);
        EXPECT_LT(largest_difference(Samples(sound->samples).subspan(400, 12), expected), 1e-3);
    }
    std::vector<float> streamed(12);
    EXPECT_EQ(load(encode(surround, wav), true)->open_stream()->read(200, streamed), 6);
    EXPECT_LT(largest_difference(streamed, expected), 1e-3);

    // The mask of 2.1, whose third channel would otherwise be the centre.
    std::string with_bass = encode({.samples = {0.25F, 0, 0.5F}, .channels = 3}, SF_FORMAT_WAVEX | SF_FORMAT_PCM_16);
    with_bass[40] = 0x0B;
    EXPECT_LT(largest_difference(load(with_bass)->samples, std::vector{0.25F, 0.0F}), 1e-3);
}

TEST_F(SoundFiles, LoopPointsComeFromTheSamplerChunkOrFromComments) {
    const auto loop_of = [&](const std::string& bytes) {
        const Asset<SoundData> sound = load(bytes);
        EXPECT_EQ(sound->frames(), 1000);
        return std::pair{sound->loop_start, sound->end_of_loop()};
    };
    using Loop = std::pair<std::uint64_t, std::uint64_t>;
    const std::string plain = encode(noise(1000), wav), lossless = encode(noise(1000), flac);
    EXPECT_EQ(loop_of(plain), Loop(0, 1000));
    EXPECT_EQ(loop_of(with_sampler_chunk(plain, 100, 299)), Loop(100, 300));
    EXPECT_EQ(loop_of(with_sampler_chunk(plain, 100, 5000)), Loop(100, 1000));
    EXPECT_EQ(loop_of(with_sampler_chunk(plain, 300, 100)), Loop(0, 1000));
    EXPECT_EQ(loop_of(flac_with_comments(lossless, {"LOOPLENGTH=50", "LOOPSTART=20"})), Loop(20, 70));
    EXPECT_EQ(loop_of(flac_with_comments(lossless, {"loop_start=20", "LoopEnd=50"})), Loop(20, 50));
    EXPECT_EQ(loop_of(flac_with_comments(lossless, {"LOOPSTART=20", "LOOPEND=0:01.5"})), Loop(20, 1000));
    for (const int format : {vorbis, opus}) {
        const std::string bytes = encode(noise(1000), format, "12345678901234567890");
        EXPECT_EQ(loop_of(ogg_with_comment(bytes, "=12345678901234567890", "LOOPSTART=0000000000000321")),
                  Loop(321, 1000));
    }
}

TEST_F(SoundFiles, ALoopPlaysItsIntroOnceAndComesBackAtTheRightSample) {
    const SoundData piece = noise(9000);
    const std::string bytes = with_sampler_chunk(encode(piece, float_wav), 2001, 5002);
    for (const bool streamed : {false, true}) {
        left.clear();
        const Entity entity =
            world.spawn(Sound{.path = load(bytes, streamed).path(), .loop = true, .stream = streamed});
        const auto expect_in_time_from = [&](std::size_t first) {
            for (std::size_t i = first; i < left.size(); ++i)
                ASSERT_NEAR(left[i], piece.samples[i < 2001 ? i : 2001 + (i - 2001) % 3002], 1e-5) << i;
        };
        run(20);
        expect_in_time_from(0);
        audio().volume = 0;
        run(7);
        audio().volume = 1;
        run(8);
        expect_in_time_from(left.size() - 7 * block);
        world.despawn(entity);
        run(4);
    }
    left.clear();
    world.spawn(Sound{load(bytes).path()});
    run(12);
    EXPECT_LT(largest_difference(Samples(left).first(9000), piece.samples), 1e-5)
        << "it plays through, unless it loops";
    EXPECT_THAT(refusal([&] { assets.add("bad", SoundData{.samples = {0, 0}, .loop_start = 2}); }),
                HasSubstr("its loop"));
}

TEST_F(SoundFiles, ASoundThatIsStillDecodingStartsFromItsBeginningOnceThatIsDone) {
    SoundData piece = noise(9000);
    bool decoding = true;
    piece.is_decoding = [&] { return decoding; };
    assets.add("late", piece);
    world.spawn(Sound{"late"});
    run(20);
    EXPECT_EQ(loudness(left), 0);
    left.clear();
    decoding = false;
    run(3);
    EXPECT_LT(largest_difference(left, Samples(piece.samples).first(left.size())), 1e-5);
}

TEST_F(SoundFiles, AFileThatIsNoSoundOrPastALimitIsNamedWithTheCause) {
    EXPECT_THAT(complaint("<html>Not found</html>"), HasSubstr("not a WAV, Ogg, FLAC or MP3"));
    EXPECT_THAT(complaint(encode(noise(10, 9), wav)), HasSubstr("9 channels"));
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
