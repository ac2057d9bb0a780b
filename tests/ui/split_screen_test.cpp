#include <tactus/scene/split_screen.hpp>

#include "screen.hpp"

namespace tactus::tests {
namespace {

TEST(SplitScreen, PartsFillAnyWindowWithoutOverlapping) {
    Random random(3);
    for (int trial = 0; trial < 200; ++trial) {
        const Viewport window{static_cast<std::uint32_t>(random.integer(200, 4000)),
                              static_cast<std::uint32_t>(random.integer(200, 4000))};
        const int count = random.integer(1, 8);
        std::vector<Rect> parts;
        float covered = 0;
        for (int index = 0; index < count; ++index) {
            const ScreenArea area = split_screen_area(index, count, window);
            const Rect part{{area.left, area.top}, {area.left + area.width, area.top + area.height}};
            EXPECT_EQ(part.within(Rect{{0, 0}, {1, 1}}.grown(1e-5F)), part);
            for (const Rect& other : parts) EXPECT_TRUE(part.within(other).empty());
            parts.push_back(part);
            covered += area.width * area.height;
        }
        EXPECT_GT(covered, count == 1 ? 0.9999F : 0.9F);
    }
}

TEST(SplitScreen, TwoLieSideBySideInAWideWindowAndStackedInATallOne) {
    EXPECT_EQ(split_screen_area(1, 2, {1920, 1080}).height, 1);
    EXPECT_EQ(split_screen_area(1, 2, {1080, 1920}).width, 1);
    EXPECT_NEAR(split_screen_area(3, 4, {1920, 1080}).left, 0.5F, 0.002F);
    EXPECT_NEAR(split_screen_area(3, 4, {1920, 1080}).top, 0.5F, 0.002F);
    EXPECT_THROW(split_screen_area(2, 2, {1920, 1080}), Misuse);
}

TEST(SplitScreen, APartOfTheUiCoversItsAreaAndPromptsItsPlayer) {
    Screen screen;
    auto& input = screen.all.resource<Input>();
    input.bind("right", {Key::d, {Key::a, -1}, Key::right, {Key::left, -1}});
    ASSERT_TRUE(input.seat_players(2));
    const ui::Element part = blackboard(screen.all).part({0.25F, 0.5F, 0.5F, 0.25F}), row = part.row();
    const ui::Element prompt = row.prompt("{-right} {-wrong}").with(ui::Prompt{1}), plain = row.label("Left {-wrong}");
    screen.run(2);
    EXPECT_EQ(screen.state.rect(part), (Rect{{200, 300}, {600, 450}}));
    EXPECT_EQ(screen.state.rect(prompt).size(), screen.state.rect(plain).size());
}

}  // namespace
}  // namespace tactus::tests
