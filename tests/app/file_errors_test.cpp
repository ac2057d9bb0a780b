// Every reader says by its error's kind whether a file is missing, unreadable or damaged.
#include <gmock/gmock.h>

#include <tactus/app/detail/preferences_file.hpp>
#include <tactus/assets/pack.hpp>
#include <tactus/input/recording.hpp>
#include <tactus/navigation/navigation.hpp>
#include <tactus/simulation/difference.hpp>
#include <tactus/simulation/simulation.hpp>

#include "support/scene_text.hpp"
#include "support/scratch_folder.hpp"
#include "support/test_engine.hpp"

namespace tactus::tests {
namespace {

using enum Error::Kind;

template <class T>
Error::Kind kind_of(const Result<T>& result) {
    return result ? other : result.error().kind;
}

class FileErrors : public testing::Test {
protected:
    FileErrors() {
        for (const char* prefix : {"", "user/saves/"}) {
            std::filesystem::create_directories(folder / text("{}folder.scene", prefix));
            write_file(folder / text("{}damaged.scene", prefix), "{\"cut\": [");
        }
    }

    Settings settings() const {
        Settings made = test_settings();
        made.asset_root = folder.path;
        made.user_folder = folder / "user";
        return made;
    }

    /// `read` gets a name within the folder.
    static void expect_each_kind(std::string_view reader, FunctionRef<Error::Kind(const std::string&)> read) {
        SCOPED_TRACE(reader);
        EXPECT_EQ(read("absent.scene"), missing);
        EXPECT_EQ(read("folder.scene"), unreadable);
        EXPECT_EQ(read("damaged.scene"), damaged);
    }

    ScratchFolder folder;
};

TEST_F(FileErrors, HaveTheirKindFromReadersThatNeedNoGame) {
    const auto path = [&](const std::string& name) { return folder / name; };
    expect_each_kind("read_file", [&](const auto& name) { return kind_of(tactus::read_file(path(name), 4)); });
    expect_each_kind("pack", [&](const auto& name) { return kind_of(Pack::open(path(name))); });
    expect_each_kind("recording", [&](const auto& name) { return kind_of(Recording::load(path(name))); });
    expect_each_kind("bindings", [&](const auto& name) { return kind_of(Bindings().load(path(name))); });
    expect_each_kind("preferences", [&](const auto& name) {
        Preferences preferences;
        return kind_of(detail::read_preferences(path(name), preferences));
    });
    write_file(folder / "state", "TACTUSST");
    expect_each_kind("states", [&](const auto& name) { return kind_of(file_difference(path("state"), path(name))); });
}

TEST_F(FileErrors, HaveTheirKindFromAGamesReaders) {
    TestEngine game({provide_dry_gpu}, settings());
    auto& scenes = game.world().resource<Scenes>();
    auto& assets = game.world().resource<Assets>();
    expect_each_kind("open", [&](const auto& name) { return kind_of(scenes.open(name)); });
    expect_each_kind("spawn", [&](const auto& name) { return kind_of(scenes.spawn(name)); });
    expect_each_kind("preload", [&](const auto& name) {
        scenes.preload(name);
        return kind_of(scenes.open(name));
    });
    expect_each_kind("saved game", [&](const std::string& name) {
        return kind_of(scenes.load_game(name.substr(0, name.find('.'))));
    });
    const auto failure_of = [&](const auto& asset) {
        assets.wait(asset);
        return asset.failure();
    };
    expect_each_kind("model", [&](const auto& name) { return failure_of(assets.model(name)); });
    expect_each_kind("image", [&](const auto& name) { return failure_of(assets.image(name)); });
    EXPECT_EQ(kind_of(game.world().resource<Simulation>().read("TACTUSST", "cut")), damaged);
    const auto& navigation = game.world().resource<Navigation>();
    EXPECT_EQ(kind_of(navigation.bake(folder / "damaged.scene")), damaged);
    EXPECT_EQ(kind_of(navigation.bake(folder / "folder.scene")), unreadable);
}

// Otherwise a game would take its player's save for absent, and write over it.
TEST_F(FileErrors, AreDamageWhenWhatIsMissingIsAFileThatTheOneAskedForNames) {
    TestEngine game({provide_dry_gpu}, settings());
    auto& scenes = game.world().resource<Scenes>();
    write_file(folder / "level.scene", scene_of(R"({"id": 1})"));
    write_file(folder / "outer.scene", scene_of(R"({"id": 1, "instance": "level.scene"})"));
    ASSERT_TRUE(scenes.open("level.scene") && scenes.save_game("slot", Saving::blocking));
    scenes.close();
    std::filesystem::remove(folder / "level.scene");
    EXPECT_EQ(kind_of(scenes.load_game("slot")), damaged);
    EXPECT_EQ(kind_of(scenes.open("outer.scene")), damaged);
    EXPECT_EQ(kind_of(scenes.spawn("outer.scene")), damaged);
}

}  // namespace
}  // namespace tactus::tests
