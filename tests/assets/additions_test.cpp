// Assets::add with data that is too large to finish in a frame.
#include <cmath>

#include <gmock/gmock.h>

#include "asset_folder.hpp"
#include "support/held_background.hpp"

namespace tactus::tests {
namespace {

/// Of `side` × `side` squares.
ModelData large_grid(std::uint32_t side) {
    ModelData model;
    PrimitiveData& grid = model.primitives.emplace_back();
    for (std::uint32_t z = 0; z <= side; ++z) {
        for (std::uint32_t x = 0; x <= side; ++x) grid.vertices.push_back({{x, 0, z}, {0, 1, 0}});
    }
    for (std::uint32_t square = 0; square < side * side; ++square) {
        const std::uint32_t near = square + square / side, far = near + side + 1;
        grid.indices.insert(grid.indices.end(), {near, far, near + 1, near + 1, far, far + 1});
    }
    return model;
}

TEST(LargeAdditions, AreLeftToTheBackgroundAndShowInAnUpdate) {
    AssetFolder folder;
    Assets& assets = folder.assets;
    HeldBackground held(folder.workers);
    const auto model = assets.add("grid", large_grid(40)).without_waiting();
    const auto image = assets.add("picture", ImageData{1024, 1024, Bytes(4 << 20)}).without_waiting();
    const auto sound = assets.add("tune", SoundData{.samples = std::vector<float>(2 << 20)}).without_waiting();
    assets.update();
    EXPECT_FALSE(model.get() || image.get() || sound.get());
    EXPECT_EQ(assets.model("grid").state(), AssetState::loading);
    EXPECT_NE(assets.pending(), 0U);

    const std::uint64_t version = assets.version();
    held.release();
    finish_background(folder.workers);
    assets.update();
    ASSERT_TRUE(model.get() && image.get() && sound.get());
    EXPECT_EQ(model->triangles(), 3200U);
    EXPECT_EQ(image->levels, 11U);
    EXPECT_EQ(assets.sound("tune", true).get(), sound.get());
    EXPECT_GT(assets.version(), version);
    EXPECT_THAT(assets.models_since(version), testing::ElementsAre(model));
    EXPECT_EQ(assets.pending() + assets.errors(), 0U);
}

TEST(LargeAdditions, AreThereForWhoeverReadsTheHandleOrWaits) {
    AssetFolder folder;
    Assets& assets = folder.assets;
    const HeldBackground held(folder.workers);
    const Asset<ModelData> model = assets.add("grid", large_grid(40));
    const std::uint64_t version = model.version();
    const ModelData* data = model.get();
    EXPECT_EQ(data->triangles(), 3200U);
    assets.update();
    EXPECT_EQ(model.get(), data);
    EXPECT_EQ(model.version(), version);
    EXPECT_EQ(model.state(), AssetState::ready);

    assets.add("grid", large_grid(41));
    EXPECT_EQ(assets.wait(model.without_waiting()).triangles(), 2U * 41 * 41);
    assets.add("grid", large_grid(42));
    assets.wait_all();
    EXPECT_EQ(model.without_waiting()->triangles(), 2U * 42 * 42);
}

TEST(LargeAdditions, LeaveTheOldVersionShowingUntilTheLatestIsReady) {
    AssetFolder folder;
    Assets& assets = folder.assets;
    HeldBackground held(folder.workers);
    const Asset<ModelData> shown = assets.add("grid", large_grid(1)).without_waiting();
    const std::uint64_t version = shown.version();
    assets.add("grid", large_grid(40));
    assets.add("grid", large_grid(50));
    assets.update();
    EXPECT_EQ(shown->triangles(), 2U);
    EXPECT_EQ(shown.version(), version);
    held.release();
    finish_background(folder.workers);
    assets.update();
    EXPECT_EQ(shown->triangles(), 5000U);
    EXPECT_GT(shown.version(), version);
}

TEST(LargeAdditions, LoseToASmallOneThatComesLater) {
    AssetFolder folder;
    HeldBackground held(folder.workers);
    const Asset<ModelData> shown = folder.assets.add("grid", large_grid(40)).without_waiting();
    folder.assets.add("grid", large_grid(1));
    EXPECT_EQ(shown->triangles(), 2U);
    held.release();
    finish_background(folder.workers);
    folder.assets.update();
    EXPECT_EQ(shown->triangles(), 2U);
    EXPECT_EQ(folder.assets.pending(), 0U);
}

TEST(LargeAdditions, IncludeManySmallOnesInOneFrame) {
    AssetFolder folder;
    const HeldBackground held(folder.workers);
    folder.assets.update();
    for (int i = 0; i < 100; ++i) folder.assets.add(text("chunk {}", i), large_grid(10));
    EXPECT_GT(folder.assets.pending(), 90U);
    folder.assets.update();
    EXPECT_EQ(folder.assets.add("next", large_grid(10)).state(), AssetState::ready);
}

TEST(LargeAdditions, AreRefusedAtTheCallOrElseFailLikeAFile) {
    AssetFolder folder;
    Assets& assets = folder.assets;
    ModelData bent = large_grid(40);
    bent.primitives[0].indices.back() = 9999;
    EXPECT_THROW(assets.add("bent", bent), Misuse);
    EXPECT_THROW(assets.add("short", ImageData{1024, 1025, Bytes(4 << 20)}), Misuse);

    SoundData bad{.samples = std::vector<float>(2 << 20)};
    bad.samples.back() = std::nanf("");
    const Asset<SoundData> first = assets.add("first", bad), kept = assets.add("kept", SoundData{.samples = {1}});
    assets.add("kept", bad);
    EXPECT_TRUE(first->samples.empty());
    assets.wait_all();
    EXPECT_EQ(first.state(), AssetState::failed);
    EXPECT_THAT(kept->samples, testing::ElementsAre(1));
    EXPECT_EQ(assets.errors(), 2U);
    EXPECT_THAT(folder.messages,
                testing::UnorderedElementsAre("first: sample 2097151 is nan",
                                              "kept: sample 2097151 is nan; the last good version stays"));
}

TEST(LargeAdditions, CanBeReadAfterTheServiceHasEnded) {
    Asset<ModelData> model;
    {
        AssetFolder folder;
        const HeldBackground held(folder.workers);
        model = folder.assets.add("grid", large_grid(40));
    }
    EXPECT_EQ(model->triangles(), 3200U);
}

}  // namespace
}  // namespace tactus::tests
