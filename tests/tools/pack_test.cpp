#include <gmock/gmock.h>

#include "assets/pack_folder.hpp"
#include "run_tactus.hpp"
#include "support/scene_text.hpp"

#ifdef TACTUS_UI
#include "ui/screen.hpp"
#endif

namespace tactus::tests {
namespace {

using testing::HasSubstr;

TEST(PackCommand, ShowsItsProgressAndWritesThePackBesideTheFolder) {
    const PackFolder folder;
    folder.write_figure();
    folder.write("about.txt", "Made by Ann");
    const Outcome first = run_tactus({"pack", folder.root / ""});
    EXPECT_EQ(first.exit_code, 0);
    EXPECT_EQ(first.errors, "[1/3] about.txt\n[2/3] figure.gltf\n[3/3] skin.png\n");
    EXPECT_THAT(first.output, HasSubstr("assets.pack: 3 cooked, 0 unchanged"));
    EXPECT_THAT(run_tactus({"pack", folder.root}).output, HasSubstr("0 cooked, 3 unchanged"));

    const std::string file = folder.scratch / "assets.pack";
    EXPECT_THAT(run_tactus({"pack", "--check", file}).output, testing::ContainsRegex("model +[0-9]+  \"figure.gltf\""));
    std::filesystem::resize_file(file, 500);
    const Outcome cut = run_tactus({"pack", "--check", file});
    EXPECT_EQ(cut.exit_code, 1);
    EXPECT_THAT(cut.errors, HasSubstr("assets.pack: it is truncated"));
}

#ifdef TACTUS_UI
TEST(PackCommand, AGameFindsItsScenesAndFontsInThePackAsInTheFolder) {
    const PackFolder folder;
    folder.write("parts/gate.scene", "\xEF\xBB\xBF" + scene_of(R"({"id": 1, "Transform": {"position": [1, 2, 3]}})"));
    folder.write("level 1.scene", scene_of(R"({"id": 7, "instance": "parts/gate.scene"})"));
    folder.write("parts/wide.ttf", read_file(TACTUS_BOLD_FONT));
    ASSERT_EQ(run_tactus({"pack", folder.root, "--output", folder.file}).exit_code, 0);
    const Bytes cooked = folder.packed();

    std::vector<float> widths;
    for (const std::filesystem::path& root : {folder.root, folder.file}) {
        Settings settings = Screen::sized(800, 600);
        settings.asset_root = root;
        Screen screen({provide_dry_gpu}, settings);
        auto& scenes = screen.all.resource<Scenes>();
        ASSERT_TRUE(scenes.open("parts/../level 1.scene"));
        EXPECT_EQ(screen.all.get<Transform>(scenes.find("7")).position, Vec3(1, 2, 3));
        EXPECT_EQ(scenes.save("level 2.scene").has_value(), root == folder.root);

        const ui::Element label = ui::root(screen.all).label("The quick brown fox jumps over the lazy dog");
        for (const char* font : {"", "parts/wide.ttf"}) {
            screen.all.resource<ui::Theme>().font = font;
            screen.run();
            widths.push_back(screen.state.rect(label).size().x);
        }
    }
    EXPECT_GT(widths[1], widths[0]);
    EXPECT_EQ(widths[3], widths[1]);
    EXPECT_EQ(folder.packed(), cooked);
}
#endif

TEST(PackCommand, AMissingFolderExitsWith1AndWrongUsageWith2) {
    const ScratchFolder scratch;
    EXPECT_EQ(run_tactus({"pack", scratch / "absent"}).exit_code, 1);
    EXPECT_EQ(run_tactus({"pack"}).exit_code, 2);
    EXPECT_EQ(run_tactus({"pack", scratch.path, "--output"}).exit_code, 2);
}

}  // namespace
}  // namespace tactus::tests
