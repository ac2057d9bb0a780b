#include <tactus/ecs/snapshot.hpp>

#include "studio.hpp"

namespace tactus::tests {
namespace {

TEST(RestoredWorld, KeepsItsMusicGoingBringsBackItsSoundsAndDropsLaterOnes) {
    Studio studio;
    World& world = studio.world;
    const Asset<SoundData> sound = studio.assets.add("tone", tone(440, 5));
    const Entity music = world.spawn(Sound{"tone"}), effect = world.spawn(Sound{"tone"});
    studio.run(10);
    const double then = sound_state(world, effect).value().seconds;
    const Snapshot snapshot = Snapshot::take(world).value();

    world.despawn(effect);
    const Entity later = world.spawn(Sound{"tone"});
    studio.run(30);
    snapshot.restore(world);
    studio.run(1);
    EXPECT_NEAR(sound_state(world, music).value().seconds, then + 0.5, 0.05);
    EXPECT_NEAR(sound_state(world, effect).value().seconds, then, 0.05);
    EXPECT_TRUE(sound_state(world, effect).value().real);
    EXPECT_FALSE(sound_state(world, later));
}

}  // namespace
}  // namespace tactus::tests
