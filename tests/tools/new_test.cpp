// tests/package builds and runs what is written here.
#include <gmock/gmock.h>

#include "run_tactus.hpp"
#include "support/scratch_folder.hpp"

namespace tactus::tests {
namespace {

using testing::HasSubstr;

TEST(NewGame, NeverWritesWhereThereIsSomethingAlready) {
    const ScratchFolder scratch;
    write_file(scratch / "main.cpp", "mine");
    for (const std::string& place : {scratch / "", scratch / "main.cpp", scratch / "main.cpp/game"}) {
        const Outcome outcome = run_tactus({"new", place});
        EXPECT_EQ(outcome.exit_code, 1);
        EXPECT_THAT(outcome.errors, HasSubstr(scratch.path.string()));
    }
    EXPECT_EQ(read_file(scratch / "main.cpp"), "mine");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path), {}), 1);
    EXPECT_EQ(run_tactus({"new"}).exit_code, 2);
}

TEST(NewGame, AnyNameStaysText) {
    const ScratchFolder scratch;
    const std::string name = R"(Bob's "Big" ${HOME} \ @NAME@; 世界)";
    const Outcome outcome = run_tactus({"new", scratch / name});
    ASSERT_EQ(outcome.exit_code, 0) << outcome.errors;
    EXPECT_THAT(outcome.output, HasSubstr(R"(/Bob'\''s "Big")"));
    EXPECT_THAT(read_file(scratch.path / name / "main.cpp"), HasSubstr(R"("Bob's \"Big\" ${HOME} \\ @NAME@; 世界")"));
    EXPECT_THAT(
        read_file(scratch.path / name / "CMakeLists.txt"),
        HasSubstr(
            R"(tactus_game(bob_s_big_home_name SOURCES main.cpp ASSETS assets TITLE "Bob's \"Big\" \${HOME} \\ \@NAME\@; 世界"))"));
}

TEST(NewGame, ANameThatCMakeKeepsForItselfOrThatHasNoLatinLettersStillGivesATarget) {
    const ScratchFolder scratch;
    for (const auto& [name, target] : {std::pair{"test", "project(my_test "}, {"世界", "project(game_"}}) {
        ASSERT_EQ(run_tactus({"new", scratch / name}).exit_code, 0);
        EXPECT_THAT(read_file(scratch.path / name / "CMakeLists.txt"), HasSubstr(target));
    }
}

TEST(NewGame, ItsEnvironmentHasTheEnginesLibrariesAndNotItsTestTools) {
    const ScratchFolder scratch;
    std::filesystem::create_directory(scratch / ".git");
    ASSERT_EQ(run_tactus({"new", scratch.path}).exit_code, 0);
    const std::string pins = read_file(scratch / "environment.yml");
    EXPECT_THAT(pins, testing::AllOf(HasSubstr("gxx_linux-64="), HasSubstr("wgpu-native="), HasSubstr("libsndfile=")));
    EXPECT_FALSE(pins.contains("gtest") || pins.contains("clang"));
}

}  // namespace
}  // namespace tactus::tests
