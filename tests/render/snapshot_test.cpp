#include <tactus/ecs/snapshot.hpp>
#include <tactus/scene/parent.hpp>

#include "stage.hpp"

namespace tactus::tests {
namespace {

TEST(RestoredWorld, IsDrawnAsItWas) {
    Stage stage;
    World& world = stage.world;
    world.spawn(Sun{});
    const Entity red = world.spawn(Transform::at({-1, 0, 0}), Model{shapes::cube}, Material{.colour = {1, 0, 0}});
    const Entity child = world.spawn(Transform::at({2, 0, 0}), Model{shapes::sphere}, Parent{red});
    const Shot before = stage.shoot();
    const Snapshot snapshot = Snapshot::take(world).value();

    world.remove<Parent>(child);
    world.despawn(red);
    for (int i = 0; i < 1500; ++i) world.spawn(Transform::at({0, 1, 0}), Model{shapes::cube}, CastsNoShadow{});
    world.resource<Picture>().exposure *= 2;
    EXPECT_GT(stage.shoot().largest_difference(before), 50);

    snapshot.restore(world);
    EXPECT_LE(stage.shoot().largest_difference(before), 1) << "with the shadow maps of movers";
    for (int frame = 0; frame < 128; ++frame) stage.draw();
    EXPECT_EQ(stage.shoot().largest_difference(before), 0);
    EXPECT_THAT(children(world, red), testing::ElementsAre(child));
}

}  // namespace
}  // namespace tactus::tests
