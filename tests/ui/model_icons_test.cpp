#include <tactus/ui/model_icons.hpp>

#include "screen.hpp"

namespace tactus::tests {
namespace {

/// The share of a square of the picture that is bright.
float lit_share(const Picture2D& picture, int left, int side) {
    int lit = 0;
    for (int y = 0; y < side; ++y) {
        for (int x = left; x < left + side; ++x) lit += picture.red(x, y) > 100 ? 1 : 0;
    }
    return static_cast<float>(lit) / static_cast<float>(side * side);
}

TEST(ModelIcons, FillTheirSquaresInADarkSceneCostNothingOnceDrawnAndSurviveALostDevice) {
    Screen screen({}, Screen::sized(96, 48));
    screen.all.resource<Sky>() = Sky::plain(Vec3{0});
    screen.all.spawn(Camera{});
    const ui::Element row = blackboard(screen.all).row({.gap = 0});
    for (const std::string_view model : {shapes::sphere, shapes::capsule})
        row.image(ui::icon_of(screen.all, model), {.width = 48, .height = 48});
    EXPECT_EQ(ui::icon_of(screen.all, shapes::sphere), ui::icon_of(screen.all, shapes::sphere));

    for (int device = 0; device < 2; ++device) {
        screen.run(6);
        const Picture2D picture(screen);
        EXPECT_NEAR(lit_share(picture, 0, 48), 0.72F, 0.05F) << "a disc that nearly touches the sides";
        EXPECT_THAT(lit_share(picture, 48, 48), testing::AllOf(testing::Gt(0.3F), testing::Lt(0.67F)));
        EXPECT_EQ(picture.hex(1, 1), 0);
        EXPECT_EQ(screen.all.resource<RenderStats>().views_drawn, 1);
        EXPECT_EQ(screen.all.count<PointLight>() + screen.all.count<Model>(), 0);
        screen.all.resource<Gpu>().lose_device();
    }
}

TEST(Colours, BecomeLinear) {
    const Vec3 linear = ui::rgb(0xff8008).linear();
    EXPECT_FLOAT_EQ(linear.r, 1);
    EXPECT_NEAR(linear.g, 0.21586F, 1e-5F);
    EXPECT_NEAR(linear.b, 0.002428F, 1e-6F);
}

}  // namespace
}  // namespace tactus::tests
