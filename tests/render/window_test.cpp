#include <thread>

#include <gmock/gmock.h>

#include "support/test_engine.hpp"
#include "support/x_server.hpp"

namespace tactus::tests {
namespace {

using testing::ElementsAre;

TEST(DrawnWindow, ShowsItsFramesThroughResizesVsyncChangesAndALostDevice) {
    if (!XServer::installed()) GTEST_SKIP() << "this test needs Xvfb and xdotool";
    const XServer server;
    Settings settings = test_settings();
    settings.headless = false;
    settings.quality = Quality::Preset::min;
    TestEngine game({.setup = [](World& world) { world.resource<Picture>().tone_mapping = false; }}, settings);
    Gpu& gpu = game.world().resource<Gpu>();
    const std::uint64_t window = std::get<X11Surface>(game.world().resource<Window>().surface()).window;
    const auto resize = [&](Extent size) {
        return std::system(
            text("xdotool windowmove {0} 0 0 windowsize {0} {1} {2}", window, size.width, size.height).c_str());
    };
    const auto comes_to_show = [&](Vec3 colour, Extent size) {
        game.world().resource<Sky>() = Sky::plain(colour);
        const glm::ivec3 wanted(colour * 255.0F);
        for (int attempt = 0; attempt < 2000; ++attempt) {
            game.run();
            const auto corner = server.pixel(static_cast<int>(size.width) - 1, static_cast<int>(size.height) - 1);
            if (gpu.size() == size && corner == std::array{wanted.r, wanted.g, wanted.b}) return true;
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
        return false;
    };

    ASSERT_EQ(resize({64, 36}), 0);
    EXPECT_TRUE(comes_to_show({1, 0, 0}, {64, 36}));
    const std::vector<std::uint8_t> rgba = gpu.screenshot()->rgba;
    EXPECT_THAT(std::span(rgba).first(4), ElementsAre(255, 0, 0, 255));
    ASSERT_EQ(resize({131, 77}), 0);
    EXPECT_TRUE(comes_to_show({0, 1, 0}, {131, 77}));
    gpu.set_vsync(false);
    game.world().resource<Quality>().set_preset(Quality::Preset::max);
    EXPECT_TRUE(comes_to_show({0, 0, 1}, {131, 77}));
    gpu.lose_device();
    EXPECT_TRUE(comes_to_show({1, 1, 0}, {131, 77}));
    EXPECT_THAT(game.log, testing::Not(testing::Contains(testing::HasSubstr("WebGPU"))));
}

}  // namespace
}  // namespace tactus::tests
