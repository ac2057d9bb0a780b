#include <atomic>
#include <thread>

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <tactus/assets/shapes.hpp>

#include "asset_folder.hpp"
#include "gltf_builder.hpp"

namespace tactus::tests {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string triangle_file(float size = 1) { return GltfBuilder().triangle(size).glb(model_json()); }

/// Runs frames until `done`, or gives up after far longer than any load here takes.
bool update_until(Assets& assets, FunctionRef<bool()> done) {
    for (int frame = 0; frame < 20'000 && !done(); ++frame) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        assets.update();
    }
    return done();
}

void run_updates(Assets& assets, int count) {
    update_until(assets, [&] { return count-- <= 0; });
}

TEST(Assets, ALoadShowsOnlyInAnUpdate) {
    AssetFolder folder;
    folder.write("robot.glb", triangle_file());
    const Asset<ModelData> robot = folder.assets.model("robot.glb");
    std::atomic<bool> loaded = false;
    folder.workers.background([&] { loaded = true; });
    while (!loaded) std::this_thread::yield();
    EXPECT_EQ(robot.get(), nullptr);
    EXPECT_EQ(robot.state(), AssetState::loading);
    EXPECT_EQ(folder.assets.pending(), 1);

    folder.assets.update();
    ASSERT_EQ(robot.state(), AssetState::ready);
    EXPECT_EQ(robot->triangles(), 1);
    EXPECT_EQ(robot.version(), folder.assets.version());
    EXPECT_EQ(folder.assets.pending(), 0);
}

TEST(Assets, WaitingDoesNotQueueBehindOtherBackgroundWork) {
    std::atomic<bool> released = false;
    AssetFolder folder;
    folder.write("a.glb", triangle_file());
    folder.write("b.wgsl", "fn main() {}");
    folder.workers.background([&] { released.wait(false); });
    Assets& assets = folder.assets;
    const Asset<std::string> shader = assets.text("b.wgsl");
    EXPECT_EQ(assets.wait(assets.model("a.glb")).triangles(), 1);
    EXPECT_EQ(assets.pending(), 1);
    assets.wait_all();
    EXPECT_EQ(*shader, "fn main() {}");
    released = true;
    released.notify_all();
}

TEST(Assets, EverySpellingOfAPathGivesOneCopy) {
    AssetFolder folder;
    folder.write("models/röbot ❤.glb", triangle_file());
    std::filesystem::create_directory_symlink("models", folder.root / "linked");
    const Asset<ModelData> robot = folder.assets.model("./models//röbot ❤.glb");
    for (const std::string& spelling : std::vector<std::string>{
             "models/röbot ❤.glb", "models\\röbot ❤.glb", "nowhere/../models/röbot ❤.glb", "linked/röbot ❤.glb",
             "../assets/models/röbot ❤.glb", folder.root / "models/röbot ❤.glb"}) {
        EXPECT_TRUE(folder.assets.model(spelling) == robot) << spelling;
    }
    EXPECT_EQ(robot.path(), "models/röbot ❤.glb");
    EXPECT_EQ(folder.assets.wait(robot).triangles(), 1);
    EXPECT_EQ(folder.assets.size(), 1);
}

TEST(Assets, AMissingOrBrokenAssetGivesOneMessageAndAPlaceholder) {
    AssetFolder folder;
    folder.write("broken.glb", triangle_file().substr(0, 50));
    const Asset<ModelData> broken = folder.assets.model("broken.glb");
    folder.assets.wait(broken);
    const Asset<ImageData> missing = folder.assets.image("missing.png");
    folder.assets.wait(missing);
    for (int frame = 0; frame < 20; ++frame) {
        folder.assets.model("./broken.glb");
        run_updates(folder.assets, 1);
    }
    EXPECT_THAT(folder.messages, ElementsAre(AllOf(HasSubstr("broken.glb"), HasSubstr("truncated")),
                                             AllOf(HasSubstr("missing.png"), HasSubstr("no such file"))));
    EXPECT_EQ(folder.assets.errors(), 2);
    EXPECT_EQ(broken.state(), AssetState::failed);
    EXPECT_EQ(broken->triangles(), 12);
    EXPECT_EQ(missing->pixels, make_placeholder_image().pixels);
}

TEST(Assets, PathsCannotLeaveTheRoot) {
    AssetFolder folder;
    folder.write("../assets-private/secret.txt", "secret");
    std::filesystem::create_directory_symlink("../assets-private", folder.root / "link");
    for (const std::string& path : std::vector<std::string>{
             "../assets-private/secret.txt", "..\\assets-private\\secret.txt", "a/../../assets-private/secret.txt",
             "link/secret.txt", "nowhere/../link/secret.txt", folder.scratch.path / "assets-private/secret.txt"}) {
        folder.messages.clear();
        EXPECT_EQ(folder.assets.wait(folder.assets.text(path)), "") << path;
        EXPECT_THAT(folder.messages, ElementsAre(HasSubstr("outside the asset root"))) << path;
    }
}

TEST(Assets, AModelMayReferOutsideTheRootOnlyWhenUnconfined) {
    const GltfBuilder builder = GltfBuilder().triangle();
    for (const bool confined : {true, false}) {
        AssetFolder folder(confined);
        folder.write("../outside.bin", builder.binary);
        EXPECT_THAT(folder.refusal(builder.json(model_json(), "%2E%2E/outside.bin")),
                    HasSubstr(confined ? "outside the asset root" : "it loaded"));
    }
}

TEST(Assets, OnlyRegularFilesOfAStatedSizeAreRead) {
    AssetFolder folder;
    ASSERT_EQ(mkfifo((folder.root / "pipe").c_str(), 0600), 0);
    folder.write("huge", "");
    std::filesystem::resize_file(folder.root / "huge", (1U << 30) + 1);
    for (const char* path : {"pipe", "", "huge"}) folder.assets.wait(folder.assets.model(path));
    EXPECT_THAT(folder.messages, ElementsAre(HasSubstr("not a regular file"), HasSubstr("not a regular file"),
                                             HasSubstr("over the limit of 1073741824")));
}

TEST(Assets, TextIsTheSameHoweverItWasSaved) {
    AssetFolder folder;
    folder.write("windows.wgsl",
                 "\xEF\xBB\xBF"
                 "fn a() {}\r\n// é\r\n");
    EXPECT_EQ(folder.assets.wait(folder.assets.text("windows.wgsl")), "fn a() {}\n// é\n");
    folder.write("wide.wgsl", std::string("\xFF\xFE"
                                          "f\0n\0",
                                          6));
    folder.assets.wait(folder.assets.text("wide.wgsl"));
    EXPECT_THAT(folder.messages, ElementsAre(HasSubstr("UTF-16")));
}

TEST(Assets, AModelReloadsWhenAFileThatItRefersToChanges) {
    AssetFolder folder;
    const GltfBuilder small = GltfBuilder().triangle(1);
    folder.write("data/robot.bin", small.binary);
    folder.write("skin.png", folder.png(1, 1, {1, 2, 3, 255}));
    folder.write("models/robot.gltf", small.json(model_json() + R"(,"images":[{"uri":"../skin.png"}],
        "textures":[{"source":0}],"materials":[{"emissiveTexture":{"index":0}}])",
                                                 "../data/robot.bin"));
    const Asset<ModelData> robot = folder.assets.model("models/robot.gltf");
    folder.assets.wait(robot);
    const std::shared_ptr<const ModelData> first = robot.share();
    const std::uint64_t first_version = robot.version();
    run_updates(folder.assets, 20);
    EXPECT_EQ(robot.version(), first_version);

    folder.write("data/robot.bin", GltfBuilder().triangle(2).binary);
    ASSERT_TRUE(update_until(folder.assets, [&] { return robot.version() > first_version; }));
    EXPECT_EQ(robot->bounds.max.x, 2);
    EXPECT_EQ(first->bounds.max.x, 1);

    folder.write("skin.png", folder.png(1, 1, {9, 2, 3, 255}));
    EXPECT_TRUE(update_until(folder.assets, [&] { return robot->images[0].pixels[0] == 9; }));
}

TEST(Assets, AFailedReloadKeepsTheLastGoodVersionUntilTheFileIsMended) {
    AssetFolder folder;
    folder.write("robot.glb", triangle_file(1));
    const Asset<ModelData> robot = folder.assets.model("robot.glb");
    folder.assets.wait(robot);
    const std::uint64_t good = robot.version();

    folder.write("robot.glb", "{");
    ASSERT_TRUE(update_until(folder.assets, [&] { return folder.assets.errors() == 1; }));
    std::filesystem::remove(folder.root / "robot.glb");
    ASSERT_TRUE(update_until(folder.assets, [&] { return folder.assets.errors() == 2; }));
    EXPECT_THAT(folder.messages, ElementsAre(HasSubstr("last good version"), HasSubstr("no such file")));
    EXPECT_EQ(robot.version(), good);
    EXPECT_EQ(robot.state(), AssetState::ready);

    folder.write("robot.glb", triangle_file(3));
    EXPECT_TRUE(update_until(folder.assets, [&] { return robot->bounds.max.x == 3; }));
}

TEST(Assets, AMissingFileLoadsWhenItAppears) {
    AssetFolder folder;
    const Asset<std::string> shader = folder.assets.text("later/water.wgsl");
    folder.assets.wait(shader);
    folder.write("later/water.wgsl", "fn wave() {}");
    ASSERT_TRUE(update_until(folder.assets, [&] { return shader.state() == AssetState::ready; }));
    EXPECT_EQ(*shader, "fn wave() {}");
}

TEST(Assets, AnAssetIsReleasedSomeUpdatesAfterItsLastHandle) {
    AssetFolder folder;
    Assets& assets = folder.assets;
    Asset<ModelData> cube = assets.model(shapes::cube);
    const std::weak_ptr<const ModelData> data = cube.share();
    const std::uint64_t version = cube.version();
    run_updates(assets, 10);
    cube = {};
    assets.update();
    assets.update();
    EXPECT_EQ(assets.model(shapes::cube).version(), version);

    EXPECT_TRUE(update_until(assets, [&] { return data.expired(); }));
    EXPECT_EQ(assets.size(), 0);
    const Asset<ModelData> plane = assets.model(shapes::plane);
    EXPECT_EQ(plane.index(), 0);
    EXPECT_GT(plane.version(), version);
    EXPECT_EQ(assets.model(shapes::cube)->triangles(), 12);
}

TEST(Assets, AGameAddsAModelMadeByCode) {
    AssetFolder folder;
    Assets& assets = folder.assets;
    ModelData sail;
    sail.materials.push_back({.base_colour = {1, 0.9F, 0.8F, 1}, .metallic = 0, .double_sided = true});
    sail.primitives.push_back({.vertices = {{{0, 0, 0}}, {{2, 0, 0}}, {{0, 3, 0}}}, .material = 0});
    assets.add("sail", sail);
    run_updates(assets, 10);

    Asset<ModelData> found = assets.model("./sail");
    ASSERT_EQ(found.state(), AssetState::ready);
    EXPECT_EQ(found->primitives[0].vertices[0].normal, Vec3(0, 0, 1));
    const std::uint64_t version = found.version();
    assets.add("sail", *make_shape(shapes::cube));
    EXPECT_GT(found.version(), version);
    EXPECT_EQ(found->triangles(), 12);

    assets.remove("sail");
    found = {};
    EXPECT_TRUE(update_until(assets, [&] { return assets.size() == 0; }));
}

TEST(Assets, AddingWinsOverALoadOfTheSameName) {
    AssetFolder folder;
    const Asset<ImageData> early = folder.assets.image("noise");
    folder.assets.add("noise", ImageData{2, 1, {0, 0, 0, 0, 0, 0, 0, 0}});
    folder.assets.wait_all();
    run_updates(folder.assets, 5);
    EXPECT_EQ(early->levels, 2);
    EXPECT_EQ(folder.assets.errors(), 0);
}

TEST(Assets, MisuseNamesTheCulprit) {
    AssetFolder folder, other;
    const auto says = [](const char* words) { return testing::ThrowsMessage<Misuse>(HasSubstr(words)); };
    EXPECT_THAT([&] { folder.assets.add("bent", ModelData{{{.vertices = {{}, {}}, .indices = {0, 1, 2}}}}); },
                says("'bent' cannot be added: primitives[0]: vertex 2 is out of range"));
    EXPECT_THAT([&] { folder.assets.add("short", ImageData{2, 2, {0, 0, 0, 0}}); }, says("'short'"));
    EXPECT_THAT([&] { folder.assets.wait(Asset<ModelData>()); }, says("null handle"));
    EXPECT_THAT([&] { folder.assets.wait(other.assets.model(shapes::cube)); }, says("another Assets"));
}

TEST(Assets, HandlesOutliveAServiceThatEndsInTheMiddleOfLoads) {
    Asset<ModelData> cube;
    {
        AssetFolder folder;
        for (int i = 0; i < 50; ++i) folder.assets.model(text("missing{}.glb", i));
        cube = folder.assets.model(shapes::cube);
    }
    EXPECT_EQ(cube->triangles(), 12);
}

TEST(Assets, ThreadsThatAskAtOnceGetOneCopy) {
    AssetFolder folder;
    for (int i = 0; i < 8; ++i) folder.write(text("{}.glb", i), triangle_file());
    std::vector<Asset<ModelData>> handles(256);
    Workers(4).parallel_for(handles.size(),
                            [&](std::size_t i) { handles[i] = folder.assets.model(text("{}.glb", i % 8)); });
    folder.assets.wait_all();
    EXPECT_EQ(folder.assets.size(), 8);
    for (std::size_t i = 0; i < handles.size(); ++i) EXPECT_EQ(handles[i].get(), &folder.assets.wait(handles[i % 8]));
}

TEST(Assets, TheRootIsBesideTheProgramOrElseInTheWorkingDirectory) {
    const AssetFolder folder;
    EXPECT_EQ(find_asset_root(folder.scratch.path / "game"), folder.root);
    EXPECT_EQ(find_asset_root(folder.root / "game"), std::filesystem::current_path() / "assets");
    folder.write("assets.pack", "");
    EXPECT_EQ(find_asset_root(folder.root / "game"), folder.root / "assets.pack");
    folder.write("assets/a.txt", "");
    EXPECT_EQ(find_asset_root(folder.root / "game"), folder.root / "assets");
    folder.write("game.assets/a.txt", "");
    EXPECT_EQ(find_asset_root(folder.root / "game"), folder.root / "game.assets");
}

}  // namespace
}  // namespace tactus::tests
