#include "party.hpp"

namespace dungeon {
namespace {

void expect_a_whole_game(Party& party) {
    const Vec3 place = place_of(party.world(), hero_of(party.world(), 0));
    ASSERT_TRUE(party.quest().won()) << "the bot is stuck at: " << objective_from(party.world(), place).text;
    EXPECT_GT(party.most_monsters, 200);
    EXPECT_EQ(party.quest().gear.size(), all_gear.size() - 1) << "all the gear can be found";
    EXPECT_NEAR(place.y, 4, 0.1F) << "the king is on the upper floor";
    party.world().each([](const Gate& gate) { EXPECT_TRUE(gate.open); });
    party.world().each([](const Shrine& shrine) { EXPECT_TRUE(shrine.touched); });
    EXPECT_THAT(party.log, testing::IsEmpty());
}

TEST(Dungeon, IsFinishedByABotAloneAndCanBePlayedAgain) {
    Party party(1);
    party.play(900);
    expect_a_whole_game(party);

    party.step(Input::Sample().signal(signals::restart));
    EXPECT_EQ(party.quest().gold, 0);
    EXPECT_EQ(party.world().count<Hero>(), 1);
    EXPECT_EQ(party.world().count<Pickup>() + party.world().count<Projectile>(), 0);
    EXPECT_FALSE(party.quest().won());
}

TEST(Dungeon, IsFinishedByFourBotsThatReactSlowly) {
    Party party(4, 2);
    party.play(900, 30);
    expect_a_whole_game(party);
}

TEST(Dungeon, IsFinishedFromAGameThatWasSavedInABattle) {
    Party before(2);
    before.play(50);
    ASSERT_GT(before.world().count<Monster>(), 20);
    ASSERT_TRUE(before.world().resource<Scenes>().save_game(save_slot, Saving::blocking));
    const Quest saved = before.quest();
    const std::size_t monsters = before.world().count<Monster>();

    Party after(1, 1, &before);
    ASSERT_TRUE(after.world().resource<Scenes>().load_game(save_slot));
    EXPECT_EQ(after.world().count<Monster>(), monsters);
    EXPECT_EQ(after.quest().gold, saved.gold);
    after.play(900);
    EXPECT_EQ(after.world().count<Hero>(), 1) << "the hero whose player is away has gone";
    expect_a_whole_game(after);
    EXPECT_THAT(before.log, testing::IsEmpty()) << "the save left nothing out";
}

TEST(Dungeon, HasTheSameFutureForWhoeverJoinsInABattle) {
    Party host(2), guest(2);
    host.play(45);
    ASSERT_TRUE(guest.simulation().read(or_throw(host.simulation().write()), "the host's state"));
    const auto moment = host.simulation().capture();
    host.play(3);
    host.simulation().restore(moment);
    host.play(15);
    guest.play(15);
    EXPECT_EQ(guest.simulation().hash(), host.simulation().hash());
}

}  // namespace
}  // namespace dungeon
