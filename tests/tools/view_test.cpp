#include <gmock/gmock.h>

#include "assets/asset_folder.hpp"
#include "assets/gltf_builder.hpp"
#include "run_tactus.hpp"

namespace tactus::tests {
namespace {

TEST(View, FramesAModelOfAnySizeAnywhereTheRightWayUp) {
    AssetFolder folder;
    for (const char* placement :
         {R"("scale":[0.001,0.001,0.001])", R"("scale":[500,500,500],"translation":[9000,0,-9000])"}) {
        folder.write(
            "red.glb",
            GltfBuilder().triangle().glb(
                mesh_json(R"("attributes":{"POSITION":0},"material":0)") + R"(,"nodes":[{"mesh":0,)" + placement +
                R"(}],"materials":[{"pbrMetallicRoughness":{"baseColorFactor":[1,0,0,1],"metallicFactor":0}}])"));
        const std::string shot = text("{}.png", std::string_view(placement).size());
        const Outcome outcome =
            run_tactus({"view", folder.root / "red.glb", "--headless", "--size", "64x64", "--frames", "1", "--yaw", "0",
                        "--pitch", "0", "--screenshot", folder.root / shot});
        ASSERT_EQ(outcome.exit_code, 0) << outcome.errors;
        const ImageData picture = folder.assets.wait(folder.assets.image(shot));
        ASSERT_EQ(picture.width, 64);
        const auto is_red = [&](std::size_t x, std::size_t y) {
            const std::uint8_t* pixel = &picture.pixels[(y * 64 + x) * 4];
            return pixel[0] > 150 && pixel[1] < 80;
        };
        EXPECT_TRUE(is_red(7, 56) && is_red(7, 14) && is_red(49, 56)) << placement;
        EXPECT_FALSE(is_red(40, 24) || is_red(0, 56) || is_red(7, 63)) << placement;
    }
}

TEST(View, PlaysTheFirstClipThatMovesOrTheOneAskedFor) {
    AssetFolder folder;
    const auto clip = [](const char* name, int output) {
        return text(R"({{"name":"{}","samplers":[{{"input":1,"output":{}}}],)"
                    R"("channels":[{{"sampler":0,"target":{{"node":0,"path":"scale"}}}}]}})",
                    name, output);
    };
    GltfBuilder builder;
    builder.triangle()
        .accessor("SCALAR", {0, 1})
        .accessor("VEC3", {1, 1, 1, 1, 1, 1})
        .accessor("VEC3", {1, 1, 1, 0, 0, 0});
    folder.write(
        "red.glb",
        builder.glb(model_json(R"("attributes":{"POSITION":0},"material":0)") +
                    R"(,"materials":[{"pbrMetallicRoughness":{"baseColorFactor":[1,0,0,1],"metallicFactor":0}}],)" +
                    text(R"("animations":[{},{}])", clip("still", 2), clip("shrink", 3))));
    const auto view = [&](const std::string& flag, const std::string& value) {
        return run_tactus({"view", folder.root / "red.glb", "--headless", "--size", "64x64", "--frames", "1",
                           "--virtual-fps", "2", "--yaw", "0", "--pitch", "0", flag, value, "--screenshot",
                           folder.root / (value + ".png")});
    };
    const auto red_pixels = [&](const std::string& flag, const std::string& value) {
        EXPECT_EQ(view(flag, value).exit_code, 0);
        const ImageData picture = folder.assets.wait(folder.assets.image(value + ".png"));
        double count = 0;
        for (std::size_t at = 0; at < std::size_t{64} * 64 * 4; at += 4)
            count += picture.pixels[at] > picture.pixels[at + 1] + 50;
        return count;
    };
    const double whole = red_pixels("--clip", "0");
    EXPECT_NEAR(red_pixels("--clip", "shrink") / whole, 0.25, 0.04);
    EXPECT_NEAR(red_pixels("--time", "0.25") / whole, 0.5625, 0.04);
    const Outcome refused = view("--clip", "grow");
    EXPECT_EQ(refused.exit_code, 1);
    EXPECT_THAT(refused.errors, testing::HasSubstr("no clip called 'grow'. Choose from 'still', 'shrink', 'none'"));
}

TEST(View, AModelThatCannotBeLoadedExitsWith1AndNoModelWith2) {
    const AssetFolder folder;
    folder.write("broken.gltf", "{");
    const Outcome outcome = run_tactus({"view", folder.root / "broken.gltf", "--headless", "--size", "16x16"});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.errors, testing::HasSubstr("broken.gltf: its JSON is broken"));
    EXPECT_EQ(run_tactus({"view", "--headless"}).exit_code, 2);
}

}  // namespace
}  // namespace tactus::tests
