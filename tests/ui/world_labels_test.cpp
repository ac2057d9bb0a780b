#include <tactus/ecs/snapshot.hpp>

#include "ui/screen.hpp"

namespace tactus::tests {
namespace {

TEST(WorldLabels, AWallHidesThoseThatAskInTheViewsFromWhichItIsInTheWay) {
    Screen screen({}, Screen::sized(128, 64));
    World& world = screen.all;
    world.spawn(Camera{.area = {0, 0, 0.5F, 1}}, Transform::at({0, 0, 10}));
    world.spawn(Camera{.area = {0.5F, 0, 0.5F, 1}}, Transform::looking_at({0, 0, -10}, {0, 0, 0}));
    const Entity wall = world.spawn(Model{shapes::cube}, Transform{.position = {0, 0, 2}, .scale = {9, 9, 0.1F}});
    ui::above(world, {.behind_walls = true}, {.width = 10, .height = 10}).with(plain(0xff0000));
    ui::above(world, {.offset = {0, -2, 0}}, {.width = 4, .height = 4}).with(plain(0x00ff00));
    screen.run(2);
    const Picture2D picture(screen);
    EXPECT_NE(picture.hex(32, 27), 0xff0000U);
    EXPECT_EQ(picture.hex(96, 27), 0xff0000U);
    EXPECT_EQ(picture.count(0x00ff00), 32);
    world.get<Transform>(wall).position.z = 0.2F;
    EXPECT_EQ(Picture2D(screen).count(0xff0000), 200) << "it is within the clearance";
}

TEST(WorldLabels, FadeAsTheyNearTheirRange) {
    Screen screen({}, Screen::sized(64, 64));
    const Entity camera = screen.all.spawn(Camera{.background = Camera::Background::colour});
    ui::above(screen.all, {.range = 20}, {.width = 10, .height = 10}).with(plain(0xff0000));
    for (const auto& [distance, red] : {std::pair{16.0F, 255}, {18.5F, 127}, {21.0F, 0}}) {
        screen.all.get<Transform>(camera).position.z = distance;
        EXPECT_NEAR(Picture2D(screen).red(32, 27), red, 2) << distance;
    }
}

TEST(WorldLabels, ANameplateFollowsItsComponentThroughChangesAndRestoresAndGoesWithIt) {
    Screen screen;
    World& world = screen.all;
    screen.run();
    const std::size_t others = world.count<ui::Node>();
    const auto shown = [&] {
        screen.run(9);
        std::vector<std::string> found;
        world.each([&](Entity node, const ui::Label& label) {
            if (!screen.state.rect(node).empty()) found.push_back(label.text);
        });
        world.each([&](Entity node, const ui::ProgressBar& bar) {
            if (!screen.state.rect(node).empty()) found.push_back(text("{}", bar.value));
        });
        return found;
    };
    const Entity orc = world.spawn(Simulated{}, ui::Nameplate{"Orc", 0.5F});
    EXPECT_THAT(shown(), testing::ElementsAre("Orc", "0.5"));
    const Snapshot snapshot = Snapshot::take(world).value();
    world.get<ui::Nameplate>(orc) = {"Chief"};
    EXPECT_THAT(shown(), testing::ElementsAre("Chief"));
    world.add(orc, Hidden{});
    EXPECT_THAT(shown(), testing::IsEmpty());
    world.despawn(orc);
    screen.run();
    EXPECT_EQ(world.count<ui::Node>(), others);
    snapshot.restore(world);
    EXPECT_THAT(shown(), testing::ElementsAre("Orc", "0.5"));
    world.remove<ui::Nameplate>(orc);
    screen.run();
    EXPECT_EQ(world.count<ui::Node>(), others);
}

}  // namespace
}  // namespace tactus::tests
