// OpenAL reads its configuration once, so each of these runs in a new process, with a driver of the test's own.
#include <csignal>
#include <cstring>
#include <fstream>
#include <iostream>
#include <thread>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tactus/audio/desktop_audio_device.hpp>

#include "studio.hpp"
#include "support/scratch_folder.hpp"

namespace tactus::tests {
namespace {

/// A game whose device writes a WAV file of floats, or is an ALSA card that does not exist.
class Desk {
public:
    explicit Desk(const char* driver, std::string_view more_settings = "") {
        const std::filesystem::path settings = scratch_.path / "openal.conf", alsa = scratch_.path / "alsa.conf";
        std::ofstream(settings) << "[general]\nrt-prio=0\nchannels=stereo\nsample-type=float32\n"
                                << more_settings << "\n[wave]\nfile=" << file.string() << '\n';
        std::ofstream(alsa) << '\n';
        setenv("ALSOFT_DRIVERS", driver, 1);
        setenv("ALSOFT_CONF", settings.c_str(), 1);
        setenv("ALSA_CONFIG_PATH", alsa.c_str(), 1);
        game.emplace(make_desktop_audio_device(log_));
        game->assets.add("tone", tone(500));
    }

    audio::Status status() { return game->services.get<AudioDevice>().poll(); }

    void run_until(FunctionRef<bool()> done) {
        for (int i = 0; i < 3000 && !done(); ++i) {
            game->run(1);
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        ASSERT_TRUE(done());
    }
    void run_until(audio::Status::State state) {
        run_until([&] { return status().state == state; });
    }
    void play_for(Duration duration) {
        run_until([&, end = status().time + duration] { return status().time >= end; });
    }

    /// Ends the game, and gives the left channel of the file.
    std::vector<float> finish() {
        game->schedule.shutdown();
        game.reset();
        const std::string bytes = read_file(file);
        std::vector<float> left;
        for (std::size_t at = bytes.find("data") + 8; at + 8 <= bytes.size(); at += 8) {
            std::memcpy(&left.emplace_back(), &bytes[at], sizeof(float));
        }
        return left;
    }

private:
    ScratchFolder scratch_;
    Log log_;

public:
    std::filesystem::path file = scratch_.path / "out.wav";
    std::optional<Studio> game;
};

/// `body` must pass, and write nothing to standard error but what the pattern allows.
void in_new_process(void (*body)(), const char* standard_error) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto run = [&] {
        body();
        const testing::TestResult& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
        for (int i = 0; i < result.total_part_count(); ++i) std::cerr << result.GetTestPartResult(i);
        std::_Exit(testing::Test::HasFailure() ? 1 : 0);
    };
    EXPECT_EXIT(run(), testing::ExitedWithCode(0), testing::MatchesRegex(standard_error));
}

/// Looks at a tenth of a second, shortly before the device was closed.
void expect_tone(Samples recording) {
    while (!recording.empty() && recording.back() == 0) recording = recording.first(recording.size() - 1);
    ASSERT_GT(recording.size(), rate / 5);
    const Samples samples = recording.last(rate / 5).first(rate / 10);
    EXPECT_NEAR(amplitude_at(samples, 500), 0.5, 0.005);
    EXPECT_LT(roughness(samples), 0.003);
}

constexpr const char* one_note = "[^\n]*there is no sound device, so the game is silent\n";
using enum audio::Status::State;
using namespace std::chrono_literals;

TEST(DesktopSound, PlaysTheMixUnchangedAndKnowsOfHeadphones) {
    const auto body = [] {
        Desk desk("wave", "stereo-mode=headphones");
        desk.game->run(5);
        EXPECT_FALSE(std::filesystem::exists(desk.file));
        desk.game->world.spawn(Sound{.path = "tone", .loop = true});
        desk.play_for(400ms);
        EXPECT_TRUE(desk.status().headphones);
        EXPECT_GT(desk.status().load, 0);
        expect_tone(desk.finish());
    };
    in_new_process(body, "");
}

TEST(DesktopSound, WithNoDeviceThereIsOneNoteAndSoundsStillEnd) {
    const auto body = [] {
        Desk desk("alsa");
        const Entity entity = desk.game->world.spawn(Sound{"tone"});
        desk.run_until(silent);
        desk.game->run(70);
        EXPECT_FALSE(desk.game->world.alive(entity));
    };
    in_new_process(body, one_note);
}

TEST(DesktopSound, NoFrameWaitsForItToOpenAndAfterUnpluggingSoundMovesToTheNext) {
    const auto body = [] {
        // The device is a pipe. It cannot open until that has a reader, and it is lost with the reader.
        std::signal(SIGPIPE, SIG_IGN);
        Desk desk("wave");
        ASSERT_EQ(mkfifo(desk.file.c_str(), 0600), 0);
        desk.game->world.spawn(Sound{.path = "tone", .loop = true});
        desk.game->run(100);
        EXPECT_EQ(desk.status().state, opening);

        const int reader = open(desk.file.c_str(), O_RDONLY);
        desk.run_until(playing);
        EXPECT_FALSE(desk.status().headphones);
        std::filesystem::remove(desk.file);
        close(reader);
        desk.run_until(silent);

        desk.run_until(playing);
        desk.play_for(400ms);
        expect_tone(desk.finish());
    };
    in_new_process(body, "");
}

}  // namespace
}  // namespace tactus::tests
