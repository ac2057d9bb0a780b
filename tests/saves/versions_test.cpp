#include "saved_game.hpp"

namespace tactus::tests {
namespace {

class SavedGameOfVersion : public testing::TestWithParam<int> {};

TEST_P(SavedGameOfVersion, LoadsAndIsSavedAgainAsItsDifferences) {
    const ScratchFolder folder;
    write_file(folder / "yard.scene", read_file(TACTUS_SAMPLES "/yard.scene"));
    std::filesystem::create_directory(folder / "saves");
    write_file(folder / "saves/slot.scene", read_file(text("{}/version{}.scene", TACTUS_SAMPLES, GetParam())));
    GameRun game(folder);
    World& world = game.world();
    const Entity camera = world.spawn(Unsaved{}, FollowCamera{});
    game.load();
    game.save();
    EXPECT_THAT(read_file(folder / "saves/slot.scene"), testing::Not(testing::HasSubstr("Floor")));
    game.load();
    EXPECT_EQ(world.resource<Random>().bits(), Random(7).bits());
    EXPECT_EQ(game.get<Character>("Hero").ground, game.named("Floor"));
    EXPECT_EQ(game.get<Body>("Crate").mass, 6);
    EXPECT_FALSE(game.named("Coin"));

    game.run(60);
    EXPECT_EQ(game.get<Plate>("Plate").begins, 1);
    EXPECT_THAT(game.log, testing::IsEmpty());
    const bool whole = GetParam() > 1;
    EXPECT_NEAR(game.get<Transform>("Lift").position.y, whole ? 3 : 2, 0.01F);
    EXPECT_EQ(world.resource<Time>().tick, whole ? 180U : 60U);
    EXPECT_EQ(world.resource<Physics>().gravity().y, whole ? -5 : -9.81F);
    EXPECT_EQ(world.get<FollowCamera>(camera).target, whole ? game.named("Hero") : Entity{});
}

INSTANTIATE_TEST_SUITE_P(Each, SavedGameOfVersion, testing::Values(1, 2));

}  // namespace
}  // namespace tactus::tests
