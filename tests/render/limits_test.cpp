#include "stage.hpp"

namespace tactus::tests {
namespace {

/// Behind the camera, each with a model of its own.
void spawn_distinct_cards(Stage& stage, int count, FunctionRef<Vec4(int)> colour_of) {
    for (int i = 0; i < count; ++i) {
        const Model model{stage.assets.add(text("card {}", i), Stage::card(colour_of(i)))};
        stage.world.spawn(model, Transform::at({0, 0, 50}));
    }
    stage.assets.wait_all();
}

TEST(Limits, AsManyModelsAsAreStatedReachTheGpuAndTheRestAreNamed) {
    Stage stage({.software = true, .dry_run = true});
    spawn_distinct_cards(stage, 66'000, [](int) { return Vec4{1}; });
    stage.draw();
    EXPECT_EQ(stage.world.resource<RenderStats>().models, 65'535U);
    EXPECT_THAT(std::exchange(stage.log, {}), testing::ElementsAre(testing::HasSubstr("65,535 other models")));
}

TEST(Limits, ModelsPastThatOfMaterialsAreLeftOutAndHoldNoLoadingUp) {
    Stage stage({.software = true, .dry_run = true});
    const auto& stats = stage.world.resource<RenderStats>();
    spawn_distinct_cards(stage, 33'000, [](int i) { return Vec4{static_cast<float>(i) / 65'536, 0, 0, 1}; });
    stage.draw();
    // One more is glTF's default, which they all share.
    EXPECT_EQ(stats.models, 32'767U);
    EXPECT_EQ(stats.models_pending, 0U);
    EXPECT_THAT(std::exchange(stage.log, {}), testing::ElementsAre(testing::HasSubstr("32,768 other materials")));
}

TEST(NoCamera, IsNotedOnceWhenThereIsSomethingToDraw) {
    Stage stage({.software = true, .dry_run = true});
    stage.world.get<Camera>(stage.camera).active = false;
    stage.draw();
    EXPECT_THAT(stage.log, testing::IsEmpty());
    stage.world.spawn(Model{shapes::cube});
    for (int frame = 0; frame < 3; ++frame) stage.draw();
    EXPECT_THAT(std::exchange(stage.log, {}), testing::ElementsAre(testing::HasSubstr("no Camera is active")));
}

}  // namespace
}  // namespace tactus::tests
