#include "studio.hpp"
#include "support/allocations.hpp"

namespace tactus::tests {
namespace {

TEST(SoundInASteadyFrame, NothingIsAllocatedAsSoundsMoveStartEndAndChangeLevel) {
    if (!allocations_are_counted) GTEST_SKIP() << "the sanitizers bring allocators of their own";
    Studio studio;
    World& world = studio.world;
    studio.audio().headphones = true;
    studio.assets.add("a loop with a name that is too long to be kept inline", tone(100));
    studio.assets.add("blip", tone(400, 0.05));
    for (int i = 0; i < 100; ++i) {
        world.spawn(Sound{.path = "a loop with a name that is too long to be kept inline", .loop = true},
                    Transform::at({i, 0, 0}));
    }
    const Entity camera = world.spawn(Camera{});
    const auto allocations_in_frames = [&](int frames) {
        std::size_t total = 0;
        for (int i = 0; i < frames; ++i) {
            const std::size_t before = allocations_here();
            studio.set_level(i / 5 % 3);
            world.get<Transform>(camera).position.x = static_cast<float>(i);
            world.spawn(Sound{"blip"}, Transform::at({i, 1, 0}));
            world.each([&](Sound& sound) { sound.volume = i % 2 == 0 ? 1 : 0.9F; });
            studio.frame();
            total += allocations_here() - before;
            studio.record(Studio::block);
        }
        return total;
    };
    EXPECT_GT(allocations_in_frames(30), 0);
    EXPECT_EQ(allocations_in_frames(90), 0);
}

}  // namespace
}  // namespace tactus::tests
