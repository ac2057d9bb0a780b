#include "ui/screen.hpp"

namespace tactus::tests {
namespace {

TEST(SmallScreens, UnitsFitTheWidthAndStopShrinkingWhereTextWouldBeTooSmall) {
    Screen screen;
    screen.state.reference_height = 720;
    const ui::Element root = ui::root(screen.all, {.align = ui::Align::start});
    const ui::Element usual = root.label("Words"), small = root.label("Words", {.size = 15}),
                      tiny = root.label("Words", {.size = 8});
    const auto unit_at = [&](std::uint32_t width, std::uint32_t height) {
        screen.window().resize(width, height);
        screen.run();
        return screen.state.pixels_per_unit();
    };
    EXPECT_EQ(unit_at(1280, 720), 1);
    const Vec2 tiny_size = screen.state.rect(tiny).size();
    EXPECT_EQ(unit_at(420, 1440), 1);
    EXPECT_FLOAT_EQ(unit_at(568, 320), 14.0F / 18);
    EXPECT_EQ(screen.state.rect(small).size(), screen.state.rect(usual).size());
    EXPECT_EQ(screen.state.rect(tiny).size(), tiny_size);
    screen.window().set_display(60, 3);
    EXPECT_FLOAT_EQ(unit_at(1704, 960), 3 * 14.0F / 18);
}

TEST(SmallScreens, RootsKeepToTheSafeAreaUnlessTheyWantTheWholeScreen) {
    Screen screen;
    const ui::Element hud = ui::root(screen.all, {.width = ui::percent(100), .height = ui::percent(100)});
    const ui::Element corner = ui::root(screen.all, {.anchor = ui::Anchor::bottom_right, .width = 10, .height = 10});
    const ui::Element fade =
        ui::root(screen.all, {.width = ui::percent(100), .height = ui::percent(100), .whole_screen = true});
    screen.run();
    screen.window().set_safe_area({40, 10, 30, 20});
    screen.run();
    EXPECT_EQ(screen.state.rect(hud), (Rect{{40, 10}, {770, 580}}));
    EXPECT_EQ(screen.state.rect(corner), (Rect{{760, 570}, {770, 580}}));
    EXPECT_EQ(screen.state.rect(fade), (Rect{{0, 0}, {800, 600}}));
    screen.window().set_safe_area({900, 900, 900, 900});
    screen.run();
    EXPECT_EQ(screen.state.rect(hud).size(), Vec2(0));
}

TEST(SmallScreens, AMenuMadeForAWideScreenReflowsAndComesBack) {
    Screen screen({provide_dry_gpu}, Screen::sized(1280, 720));
    const ui::Element menu =
        ui::menu(screen.all, "Settings", {}, {.anchor = ui::Anchor::left, .margin = {90, 12}, .width = 940});
    const ui::Element row = menu.row(), left = row.column({.width = 420}), right = row.column({.width = 420});
    const ui::Element slider = left.slider({"Volume of the music", 0.5F});
    const ui::Element box = right.check_box({"Show the subtitles of all that is said"});
    const ui::Element button = right.button("Forget everything and start again", {});
    screen.run();
    const Rect wide = screen.state.rect(box);
    EXPECT_GT(wide.min.x, screen.state.rect(slider).max.x);

    screen.window().resize(320, 568);
    screen.run();
    EXPECT_EQ(screen.state.rect(menu).min.x, 12);
    for (const ui::Element widget : {slider, box, button}) {
        EXPECT_EQ(screen.state.rect(widget).min.x, 34);
        EXPECT_EQ(screen.state.rect(widget).max.x, 286);
        EXPECT_GT(screen.state.rect(widget).size().y, wide.size().y) << "its text has taken another line";
    }
    EXPECT_GT(screen.state.rect(box).min.y, screen.state.rect(slider).max.y);
    screen.click(screen.at(slider, {0.01F, 0.1F}));
    EXPECT_EQ(slider.get<const ui::Slider>().value, 0.5F) << "that is its caption";
    screen.click(screen.at(slider, {0.01F, 0.8F}));
    EXPECT_EQ(slider.get<const ui::Slider>().value, 0);

    screen.window().resize(1280, 720);
    screen.run();
    EXPECT_EQ(screen.state.rect(box), wide);
}

}  // namespace
}  // namespace tactus::tests
