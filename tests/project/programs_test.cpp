#include <set>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/run_program.hpp"
#include "support/scratch_folder.hpp"

namespace tactus::tests {
namespace {

using Json = nlohmann::json;
using Words = std::vector<std::string>;
using testing::AllOf;
using testing::HasSubstr;

class Program : public testing::Test {
protected:
    /// Runs an example with a cache folder of its own and no display. `wrapper` is a command to run it under.
    Outcome run(const std::string& name, const Words& flags, const Words& wrapper = {}) {
        Words words{"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "XDG_CACHE_HOME=" + folder / "cache"};
        words.append_range(wrapper);
        words.push_back(TACTUS_PROGRAMS "/" + name);
        words.append_range(flags);
        return run_program(words);
    }

    Json report_of(const std::string& name, Words flags, const Words& wrapper = {}) {
        flags.append_range(Words{"--size", "96x54", "--report", folder / "a report.json"});
        outcome = run(name, flags, wrapper);
        EXPECT_EQ(outcome.exit_code, 0) << outcome.errors;
        return Json::parse(read_file(folder / "a report.json"));
    }

    ScratchFolder folder;
    Outcome outcome{};
};

TEST_F(Program, TheFirstGameWritesItsReportScreenshotAndTrace) {
    const Json report = report_of("hello", {"--headless", "--frames", "5", "--virtual-fps", "30", "--screenshot",
                                            folder / "last.png", "--trace", folder / "trace.json"});
    EXPECT_EQ(report["frames"], 5);
    EXPECT_EQ(report["ticks"], 10);
    EXPECT_EQ(report["objects_drawn"], 1);
    EXPECT_EQ(report["asset_errors"], 0);
    for (const char* field : {"adapter", "late_frames", "state_hash", "systems", "agents", "decisions"})
        EXPECT_TRUE(report.contains(field)) << field;
    for (const char* times : {"frame_ms", "cpu_ms", "gpu_ms"}) {
        EXPECT_GT(report[times]["p50"], 0) << times;
        EXPECT_LE(report[times]["p99"], report[times]["max"]) << times;
    }
    EXPECT_THAT(read_file(folder / "last.png"), testing::StartsWith("\x89PNG"));

    std::set<std::string> traced;
    for (const Json& event : Json::parse(read_file(folder / "trace.json"))) traced.insert(event["name"]);
    EXPECT_THAT(traced, testing::IsSupersetOf(
                            Words{"propagate_transforms", "render level", "gpu_ms", report["passes"][0]["name"]}));
}

TEST_F(Program, APinOutlastsThePresetAndTheReportSaysWhichRateWasHeld) {
    const Json report = report_of(
        "hello", {"--headless", "--frames", "3", "--target-fps", "50", "--quality", "min", "--pin", "post=1"});
    for (const Json& agent : report["agents"]) {
        if (agent["levels"].size() > 1) {
            EXPECT_EQ(agent["level"], agent["name"] == "post" ? 1 : 0) << agent["name"];
        }
    }
    EXPECT_EQ(report["held_fps"], 50);
    EXPECT_EQ(report["late_frames"], report["late_frames_at_target"]);
    ASSERT_EQ(report["rates"].size(), 1U);
    EXPECT_EQ(report["rates"][0]["frames"], 3);

    outcome = run("hello", {"--headless", "--frames", "1", "--pin", "fog=1"});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("'fog'"));
}

TEST_F(Program, WrongUsageExitsWith2AndNamesTheFlag) {
    for (const Words& flags : {Words{"--size", "0x5"},
                               {"--size", "wide"},
                               {"--frames", "-1"},
                               {"--frames", "1.5"},
                               {"--target-fps", "nan"},
                               {"--quality", "best"},
                               {"--pin", "post"},
                               {"--load", "0"},
                               {"--virtual-fps", "0"},
                               {"--report"},
                               {"--colour"}}) {
        outcome = run("showcase", flags);
        EXPECT_EQ(outcome.exit_code, 2) << flags[0];
        EXPECT_THAT(outcome.errors, HasSubstr(flags[0]));
    }
    outcome = run("showcase", {"--help"});
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_THAT(outcome.output, AllOf(HasSubstr("--load"), HasSubstr("--headless")));
}

TEST_F(Program, AFailureExitsWith1AndSaysWhy) {
    outcome = run("showcase", {});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("--headless"));
    for (const char* flag : {"--report", "--screenshot", "--trace", "--record", "--replay"}) {
        outcome = run("hello", {"--headless", "--frames", "1", flag, folder / "absent/file"});
        EXPECT_EQ(outcome.exit_code, 1) << flag;
        EXPECT_THAT(outcome.errors, HasSubstr("absent/file"));
    }
}

TEST_F(Program, TheShowcaseHasOneHashAtAnyRateQualityAndThreadCount) {
    const auto hash = [&](Words flags) {
        // Into the first surge, with its debris.
        flags.append_range(Words{"--headless", "--no-draw", "--load", "0.02", "--ticks", "450"});
        const Json report = report_of("showcase", flags);
        EXPECT_EQ(report["ticks"], 450);
        return report["state_hash"];
    };
    const Json expected =
        hash({"--virtual-fps", "1", "--quality", "max", "--threads", "1", "--record", folder / "run"});
    EXPECT_THAT(outcome.errors, testing::Not(HasSubstr("replay")));
    EXPECT_EQ(hash({"--virtual-fps", "7", "--quality", "min", "--threads", "2"}), expected);
    EXPECT_EQ(hash({"--virtual-fps", "2.5", "--replay", folder / "run"}), expected);
}

TEST_F(Program, LearntCostsAreKeptInTheCacheAndADamagedProfileIsIgnoredWithANote) {
    report_of("hello", {"--headless", "--frames", "10"});
    std::vector<std::filesystem::path> profiles;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "cache/tactus")) {
        if (entry.path().extension() == ".costs") profiles.push_back(entry);
    }
    ASSERT_EQ(profiles.size(), 1U);
    write_file(profiles[0], "not a profile");
    report_of("hello", {"--headless", "--frames", "2"});
    EXPECT_THAT(outcome.errors, HasSubstr("note: " + profiles[0].string()));
    report_of("hello", {"--headless", "--frames", "2"});
    EXPECT_THAT(outcome.errors, testing::Not(HasSubstr(".costs")));
}

TEST_F(Program, ARunThatDrawsNothingKeepsNoCosts) {
    std::filesystem::create_directories(folder / "cache");
    report_of("hello", {"--headless", "--no-draw", "--frames", "20"});
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "cache"))
        EXPECT_NE(entry.path().extension(), ".costs");
}

TEST_F(Program, TheShowcaseRunsInARealWindowUntilEscapeIsPressed) {
    if (run_program({"sh", "-c", "command -v xvfb-run && command -v xdotool"}).exit_code != 0)
        GTEST_SKIP() << "this test needs Xvfb and xdotool";
    // The title has the frame rate once frames are being shown.
    const char* script =
        R"("$@" & window=$(xdotool search --sync --name fps); xdotool windowfocus --sync "$window" key Escape; wait $!)";
    const Json report = report_of("showcase", {"--load", "0.02"}, {"xvfb-run", "-a", "sh", "-c", script, "sh"});
    EXPECT_GT(report["frames"], 2);
    EXPECT_GT(report["objects_drawn"], 50);
}

}  // namespace
}  // namespace tactus::tests
