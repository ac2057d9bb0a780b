// Each test runs game/main.cpp as a process of its own, with one fault.
#include <gmock/gmock.h>

#include <tactus/input/recording.hpp>

#include "assets/gltf_builder.hpp"
#include "support/run_program.hpp"
#include "support/scratch_folder.hpp"
#include "support/x_server.hpp"

namespace tactus::tests {
namespace {

using Words = std::vector<std::string>;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Fault : public testing::Test {
protected:
    static constexpr int all_frames = 12;
    inline static const Words dry{"--headless", "--dry", "--frames", "12"}, drawn{"--headless", "--frames", "12"},
        dry_and_endless{"--headless", "--dry"};

    void start(const std::string& fault, const Words& flags) {
        std::filesystem::create_directory(folder / "assets");
        write_file(folder / "assets/triangle.glb", GltfBuilder().triangle().glb(model_json()));
        std::filesystem::remove(folder / "report.json");
        std::filesystem::remove(folder / "run.rec");
        // What wgpu held when it aborted is leaked.
        Words words{"env",
                    "-C",
                    folder.path,
                    "ASAN_OPTIONS=detect_leaks=0",
                    "RUST_BACKTRACE=0",
                    "XDG_CACHE_HOME=" + folder / "cache",
                    "XDG_DATA_HOME=" + folder / "data"};
        words.append_range(Words{text("{}/faulty_game", TACTUS_PROGRAMS), "--fault", fault, "--size", "64x36",
                                 "--virtual-fps", "60", "--quality", "max", "--report", "report.json", "--record",
                                 "run.rec"});
        words.append_range(flags);
        outcome = run_program(words);
        report = read_file(folder / "report.json");
    }

    /// Expects what holds after every fault: the game's `shutdown` has run, and its files are whole.
    void play(const std::string& fault, const Words& flags, int exit_code) {
        start(fault, flags);
        SCOPED_TRACE(fault + ": " + outcome.errors);
        EXPECT_EQ(outcome.exit_code, exit_code);
        EXPECT_THAT(outcome.output, HasSubstr("shut down"));
        ASSERT_THAT(report, testing::EndsWith("}\n"));
        const Result<Recording> recording = Recording::load(folder / "run.rec");
        ASSERT_TRUE(recording && recording->complete());
        EXPECT_EQ(recording->ticks(), number("ticks"));
        EXPECT_GE(recording->ticks(), 5U);
    }

    /// The first value of this name in the report, after `place`.
    std::string field(const std::string& name, const std::string& place = "") const {
        const std::size_t start = report.find('"' + name + "\": ", report.find(place));
        if (start == std::string::npos) return "-1";
        const std::size_t value = start + name.size() + 4;
        return report.substr(value, report.find_first_of(",\n", value) - value);
    }
    int number(const std::string& name, const std::string& place = "") const { return std::stoi(field(name, place)); }

    ScratchFolder folder;
    Outcome outcome{};
    std::string report;
};

TEST_F(Fault, ALaneThatFailsOrThrowsInAnyStepIsNamedAndACheaperOneTakesOver) {
    play("lanes", dry, 0);
    EXPECT_EQ(number("frames"), all_frames);
    report.erase(0, report.find("\"agents\""));
    for (const std::string_view step : {"initialize", "prepare", "execute", "cleanup"}) {
        for (int manner = 0; manner < 3; ++manner) {
            const std::string agent = text("{} {}", step, manner);
            EXPECT_THAT(outcome.errors, testing::ContainsRegex(agent + ": [^\n]*'faulty'")) << agent;
            // A lane whose clean-up fails has done that frame's work, and is tried again after 1, 2 and 4 frames.
            EXPECT_EQ(number("frames", agent), step == "cleanup" ? all_frames - 4 : all_frames) << agent;
        }
    }
}

TEST_F(Fault, ASystemThatThrowsIsNamedAndTheGameShutsDownInOrder) {
    for (const char* fault : {"system-throws", "tick-throws"}) {
        play(fault, dry, 1);
        EXPECT_THAT(outcome.errors, HasSubstr("in 'saboteur': the injected fault"));
    }
    play("system-throws-a-number", dry, 1);
    EXPECT_THAT(outcome.errors, AllOf(HasSubstr("in 'saboteur'"), HasSubstr("not a std::exception")));
}

TEST_F(Fault, AnExceptionFromUpdateAPassOrShutdownEndsTheGameInOrder) {
    for (const char* fault : {"update-throws", "pass-throws", "shutdown-throws"}) {
        play(fault, fault == std::string_view("pass-throws") ? drawn : dry, 1);
        EXPECT_THAT(outcome.errors, HasSubstr("the injected fault"));
    }
}

TEST_F(Fault, TheRecordingOfARunThatFailedReplays) {
    play("system-throws", dry, 1);
    const std::string hash = field("state_hash");
    std::filesystem::rename(folder / "run.rec", folder / "failed.rec");
    play("none", {"--headless", "--dry", "--replay", "failed.rec"}, 0);
    EXPECT_EQ(field("state_hash"), hash);
}

TEST_F(Fault, ALostDeviceIsReplacedAndTheWorldIsUntouched) {
    play("none", dry, 0);
    const std::string hash = field("state_hash");
    play("lost-in-create", drawn, 0);
    EXPECT_THAT(outcome.errors, HasSubstr("the GPU device was lost; rebuilding"));
    EXPECT_EQ(number("objects_drawn"), 2);
    EXPECT_EQ(field("state_hash"), hash);
}

TEST_F(Fault, ALossOnWhichWgpuAbortsEndsTheGameInOrder) {
    for (const char* fault : {"lost-in-submit", "lost-in-wait"}) {
        play(fault, drawn, 1);
        EXPECT_THAT(outcome.errors, HasSubstr("the GPU failed"));
    }
    play("lost-in-wait", {"--headless", "--no-timestamps", "--frames", "12"}, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("the GPU failed"));
}

TEST_F(Fault, AnAbortThatIsNotWgpusStillEndsTheProcess) {
    start("aborts", drawn);
    EXPECT_EQ(outcome.exit_code, -1);
    EXPECT_EQ(Recording::load(folder / "run.rec").value().ticks(), 5U);
}

TEST_F(Fault, InAWindowALossIsMendedOrEndsTheGameInOrder) {
    if (!XServer::installed()) GTEST_SKIP() << "this test needs Xvfb and xdotool";
    const XServer server;
    play("lost-in-create", {"--frames", "12"}, 0);
    EXPECT_EQ(number("objects_drawn"), 2);
    for (const char* fault : {"lost-in-acquire", "lost-in-present"}) {
        play(fault, {"--frames", "12"}, 1);
        EXPECT_THAT(outcome.errors, HasSubstr("the GPU failed"));
    }
}

TEST_F(Fault, WhenGpuMemoryRunsShortTheGameGoesOnWithSmallerTextures) {
    play("memory-short", drawn, 0);
    EXPECT_THAT(outcome.errors, AllOf(HasSubstr("out of memory"), Not(HasSubstr("WebGPU"))));
    EXPECT_EQ(number("frames"), all_frames);
    EXPECT_EQ(number("objects_drawn"), 2);
}

TEST_F(Fault, WhenNoGpuMemoryIsToBeHadTheGameShutsDownInOrder) {
    play("memory-gone", drawn, 1);
    EXPECT_THAT(outcome.errors, AllOf(HasSubstr("out of memory"), HasSubstr("error: the GPU refused to open")));
    play("memory-hoarded", drawn, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("error: the GPU is out of memory, even with textures at 1/8"));
}

TEST_F(Fault, AStalledGovernorIsNamedAndHoldsUpNeitherTheFramesNorTheShutdown) {
    play("governor-stalls", dry_and_endless, 0);
    EXPECT_THAT(outcome.errors, HasSubstr("the governor has stalled"));
    EXPECT_GT(number("frames"), all_frames);
}

TEST_F(Fault, AnExceptionOnTheGovernorsThreadEndsTheGameInOrder) {
    play("governor-throws", dry_and_endless, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("the injected fault"));
}

TEST_F(Fault, AnAssetThatVanishesIsNamedOnceAndItsLastVersionStays) {
    play("asset-vanishes", {"--headless"}, 0);
    EXPECT_THAT(outcome.errors, AllOf(HasSubstr("triangle.glb"), HasSubstr("the last good version stays")));
    EXPECT_THAT(outcome.output, HasSubstr("\n1 triangles"));
    EXPECT_EQ(number("asset_errors"), 1);
    EXPECT_EQ(number("objects_drawn"), 1);
}

TEST_F(Fault, SigintAndSigtermEndTheGameInOrderAfterTheirFrame) {
    for (const std::string signal : {"INT", "TERM"}) {
        play(signal, dry, 0);
        EXPECT_THAT(outcome.errors, HasSubstr("SIG" + signal));
        EXPECT_EQ(number("frames"), 6);
    }
}

// The `timeout` command signals its child, and then the child's group.
TEST_F(Fault, TwoSignalsAtOnceCountAsOne) { play("signal-twice-at-once", dry, 0); }

TEST_F(Fault, ALaterSignalEndsAGameThatIsStuckAndItsTicksAreOnRecord) {
    start("stuck", dry);
    EXPECT_EQ(outcome.exit_code, -1);
    EXPECT_EQ(Recording::load(folder / "run.rec").value().ticks(), 5U);
}

}  // namespace
}  // namespace tactus::tests
