#include <csignal>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "scene_files/scene_world.hpp"

namespace tactus::tests {
namespace {

using testing::HasSubstr;

TEST(Saving, ToAFullDiskLeavesTheOldFileWhole) {
    SceneWorld scene;
    scene.open(R"({"id": 1, "Door": {}})");
    must(scene.scenes.save("level.scene"));
    const std::string before = read_file(scene.folder / "level.scene");
    scene.get<Door>("1").path.resize(10'000);

    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{4096, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const Result<> saved = scene.scenes.save("level.scene");
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    EXPECT_THAT(error_of(saved), HasSubstr("level.scene: File too large"));
    EXPECT_EQ(read_file(scene.folder / "level.scene"), before);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scene.folder.path), {}), 1);
}

TEST(Saving, ThatIsKilledHalfWayLeavesTheOldFileWhole) {
    SceneWorld scene;
    scene.open(R"({"id": 1, "Door": {}})");
    must(scene.scenes.save("level.scene"));
    must(scene.scenes.save_game("slot"));
    const std::string before = scene.saved();
    scene.get<Door>("1").path.resize(10'000);

    for (const bool game : {false, true}) {
        const pid_t child = fork();
        if (child == 0) {
            const rlimit small{4096, 4096};
            setrlimit(RLIMIT_FSIZE, &small);
            std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
            std::_Exit(game ? !scene.scenes.save_game("slot") : !scene.scenes.save("level.scene"));
        }
        int status = 0;
        ASSERT_EQ(waitpid(child, &status, 0), child);
        EXPECT_TRUE(testing::KilledBySignal(SIGKILL)(status));
    }
    EXPECT_EQ(read_file(scene.folder / "level.scene"), before);
    EXPECT_THAT(scene.scenes.saved_games(), testing::ElementsAre("slot"));
    must(scene.scenes.load_game("slot"));
    EXPECT_EQ(scene.saved(), before);

    const std::filesystem::path saves = scene.user.file("saves/slot.scene").parent_path();
    const auto files_after_saving = [&] {
        must(scene.scenes.save_game("slot"));
        return std::distance(std::filesystem::directory_iterator(saves), {});
    };
    std::ofstream(saves / ".saving-my notes") << "mine";
    EXPECT_EQ(files_after_saving(), 3) << "a fresh draft may be another program's";
    for (const auto& entry : std::filesystem::directory_iterator(saves))
        std::filesystem::last_write_time(entry, entry.last_write_time() - std::chrono::hours(2));
    EXPECT_EQ(files_after_saving(), 2);
}

}  // namespace
}  // namespace tactus::tests
