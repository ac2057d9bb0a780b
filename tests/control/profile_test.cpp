#include <filesystem>

#include <gmock/gmock.h>

#include <tactus/control/detail/profile.hpp>

#include "game.hpp"
#include "support/scratch_folder.hpp"

namespace tactus::control {
namespace {

namespace fs = std::filesystem;

Knob named_ladder(double step_ms) {
    Knob knob = ladder("разрешение", 10, {0, step_ms});
    for (int i = 0; i < 10; ++i) knob.levels[i].name = std::to_string(10 * i + 10) + " %";
    return knob;
}

struct Profiles : testing::Test {
    Profiles() {
        Game first;
        first.add(named_ladder(1), named_ladder(50));
        first.workloads[0].first = 2;
        first.play(5);
        EXPECT_EQ(first.level(0), 6);
        EXPECT_TRUE(first.governor.save_profile(path));
    }

    tests::ScratchFolder scratch;
    fs::path folder = scratch.path / "my profiles";
    std::string path = (folder / "游戏" / "costs").string();
    Game second;
};

TEST_F(Profiles, TheSecondStartIsRightFromItsFirstFrame) {
    ASSERT_TRUE(second.governor.load_profile(path));
    second.add(named_ladder(1), named_ladder(50));
    second.workloads[0].first = 2;
    second.play_frames(1);
    EXPECT_EQ(second.level(0), 6);
    const Game::Tally tally = second.play(5);
    EXPECT_EQ(tally.changes + tally.late, 0);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder / "游戏"), {}), 1);
}

TEST_F(Profiles, LevelsAreFoundByNameInAChangedMenu) {
    Knob truth = named_ladder(1), guess = named_ladder(0.01);
    for (Knob* knob : {&truth, &guess}) {
        knob->levels.erase(knob->levels.begin(), knob->levels.begin() + 3);
        knob->levels.back().name = "new";
    }
    second.add(ladder("new", 1, {0.1, 0}));
    second.add(truth, guess);
    second.workloads[1].first = 2;
    ASSERT_TRUE(second.governor.load_profile(path));
    second.play_frames(1);
    EXPECT_EQ(truth.levels[second.level(1)].name, "70 %");
}

TEST_F(Profiles, AKnobThatSatOutARunIsKept) {
    Governor without;
    ASSERT_TRUE(without.load_profile(path) && without.save_profile(path) && second.governor.load_profile(path));
    second.add(named_ladder(1), named_ladder(50));
    second.workloads[0].first = 2;
    second.play_frames(1);
    EXPECT_EQ(second.level(0), 6);
}

TEST_F(Profiles, AStaleOneIsCorrectedInAFewFrames) {
    second.add(named_ladder(2), named_ladder(50));
    second.workloads[0].first = 2;
    ASSERT_TRUE(second.governor.load_profile(path));
    EXPECT_LE(second.play(2).late, 4);
    EXPECT_EQ(second.level(0), 2);
}

TEST_F(Profiles, AnyDamageIsNamedAndChangesNothing) {
    std::string bytes = tests::read_file(path);
    second.add(named_ladder(1), named_ladder(50));
    const auto fault = [&](const std::string& content) {
        tests::write_file(path, content);
        return second.governor.load_profile(path).error_or("");
    };
    for (std::size_t at = 0; at < bytes.size(); at += 7) {
        std::string flipped = bytes;
        flipped[at] ^= 0x10;
        EXPECT_THAT(fault(flipped), testing::StartsWith(path + ": "));
        EXPECT_THAT(fault(bytes.substr(0, at)), testing::StartsWith(path + ": "));
    }
    EXPECT_THAT(fault(bytes + '\n'), testing::EndsWith("damaged"));
    EXPECT_THAT(fault(std::string(5 << 20, 'x')), testing::HasSubstr("4 MiB"));
    bytes[24] = 2;
    EXPECT_THAT(fault(bytes), testing::HasSubstr("version 2"));
    second.play_frames(1);
    EXPECT_EQ(second.level(0), 0);
}

TEST_F(Profiles, CostsThatNoFrameCouldHaveAreForgottenAndWhatIsSavedLoadsAgain) {
    detail::Profile absurd = detail::read_profile(path).value();
    absurd.other_ms = {9e59, 9e59};
    for (auto& [name, level] : absurd.knobs.begin()->second.levels[1]) level.terms.fill(1e300);
    ASSERT_TRUE(detail::write_profile(path, absurd) && second.governor.load_profile(path));
    second.add(named_ladder(1));
    second.workloads[0].first = 2;
    second.play(2);
    EXPECT_EQ(second.level(0), 6);
    EXPECT_TRUE(second.governor.save_profile(path) && second.governor.load_profile(path));
}

TEST_F(Profiles, AMissingOneIsNoErrorAndAnImpossiblePathIs) {
    EXPECT_TRUE(second.governor.load_profile(path + ".none"));
    EXPECT_THAT(second.governor.load_profile(folder.string()).error_or(""), testing::HasSubstr("cannot be read"));
    EXPECT_THAT(second.governor.save_profile(path + "/inside").error_or(""), testing::HasSubstr("folder"));
    EXPECT_THAT(second.governor.save_profile((folder / "游戏").string()).error_or(""),
                testing::HasSubstr("cannot be written"));
    EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

}  // namespace
}  // namespace tactus::control
