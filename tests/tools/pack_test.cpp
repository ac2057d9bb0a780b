#include <gmock/gmock.h>

#include "assets/pack_folder.hpp"
#include "run_tactus.hpp"

namespace tactus::tests {
namespace {

using testing::HasSubstr;

TEST(PackCommand, ShowsItsProgressAndWritesThePackBesideTheFolder) {
    const PackFolder folder;
    folder.write_figure();
    const Outcome first = run_tactus({"pack", folder.root / ""});
    EXPECT_EQ(first.exit_code, 0);
    EXPECT_EQ(first.errors, "[1/2] figure.gltf\n[2/2] skin.png\n");
    EXPECT_THAT(first.output, HasSubstr("assets.pack: 2 cooked, 0 unchanged"));
    EXPECT_THAT(run_tactus({"pack", folder.root}).output, HasSubstr("0 cooked, 2 unchanged"));

    const std::string file = folder.scratch / "assets.pack";
    EXPECT_THAT(run_tactus({"pack", "--check", file}).output, testing::ContainsRegex("model +[0-9]+  \"figure.gltf\""));
    std::filesystem::resize_file(file, 500);
    const Outcome cut = run_tactus({"pack", "--check", file});
    EXPECT_EQ(cut.exit_code, 1);
    EXPECT_THAT(cut.errors, HasSubstr("assets.pack: it is truncated"));
}

TEST(PackCommand, AMissingFolderExitsWith1AndWrongUsageWith2) {
    const ScratchFolder scratch;
    EXPECT_EQ(run_tactus({"pack", scratch / "absent"}).exit_code, 1);
    EXPECT_EQ(run_tactus({"pack"}).exit_code, 2);
    EXPECT_EQ(run_tactus({"pack", scratch.path, "--output"}).exit_code, 2);
}

}  // namespace
}  // namespace tactus::tests
