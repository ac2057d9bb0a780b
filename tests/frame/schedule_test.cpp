#include <tactus/frame/telemetry.hpp>

#include "support/misuse.hpp"
#include "support/scheduled_world.hpp"

namespace tactus::tests {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Screen {
    static constexpr bool main_thread = true;
};

class ScheduleTest : public testing::Test, public ScheduledWorld {
protected:
    /// A system that leaves its letter in the record.
    SystemSource signing(char letter) {
        return [this, letter] { record_ += letter; };
    }
    Entry& add(char letter) { return schedule.add({letter}, signing(letter)); }
    std::string run(Duration gap = 16'666'667ns) {
        frame(gap);
        return std::exchange(record_, {});
    }

private:
    std::string record_;
};

TEST_F(ScheduleTest, AChainRunsInItsOrderWhateverThePriorities) {
    schedule.add_chain(phases::mutate, {{"c", signing('c')}, {"a", signing('a')}, {"b", signing('b')}});
    schedule.entry("b").priority(10);
    add('o').importance(Importance::critical);
    EXPECT_EQ(run(), "ocab");
}

TEST_F(ScheduleTest, PhasesRunInOrderWithHooksFirstAndCustomPhasesInPlace) {
    schedule.add_phase("network", phases::observe);
    add('f').in(phases::finalize);
    add('u').in(phases::output);
    add('m').in(phases::mutate);
    add('t').in(phases::tick);
    add('n').in("network");
    add('o').importance(Importance::critical);
    add('i').in(phases::init);
    schedule.add_hook(phases::observe, "hook", signing('h'));
    EXPECT_EQ(run(), "ihontmuf");
}

TEST_F(ScheduleTest, WithNoStatedOrderItIsImportanceThenPriorityThenTheOrderOfAdding) {
    add('z');
    add('a').importance(Importance::optional).priority(9);
    add('y');
    add('p').priority(1);
    add('c').importance(Importance::critical).priority(-9);
    EXPECT_EQ(run(), "cpzya");
}

TEST_F(ScheduleTest, DependenciesOverrideTiesAndDisturbNothingElse) {
    add('a').after("c");
    add('b');
    add('c').importance(Importance::optional);
    add('d');
    add('e').before("b");
    EXPECT_EQ(run(), "caebd");
}

TEST_F(ScheduleTest, EntriesCanBeInsertedMovedReplacedAndRemoved) {
    add('a');
    add('b').after("a");
    add('c');
    schedule.insert_after("a", "x", signing('x'));
    schedule.insert_before("c", "y", signing('y'));
    EXPECT_EQ(run(), "axbyc");
    schedule.move_before("b", "a");
    schedule.replace("y", signing('Y'));
    EXPECT_EQ(run(), "baxYc");
    schedule.remove("a");
    schedule.entry("c").enabled(false);
    EXPECT_EQ(run(), "bxY");
}

TEST_F(ScheduleTest, AnEntryThatIsMovedAfterAnotherJoinsItsPhaseAndForgetsItsOldOrder) {
    add('a').before("b");
    add('b');
    add('c').after("a").priority(5);
    add('d');
    add('y').in(phases::output);
    add('z').in(phases::output);
    EXPECT_EQ(run(), "acbdyz");
    schedule.move_after("a", "b");
    EXPECT_EQ(run(), "cbadyz");
    schedule.move_after("c", "y");
    EXPECT_EQ(run(), "badycz");
    EXPECT_THAT(refusal([&] { schedule.move_after("a", "a"); }), HasSubstr("beside itself"));
    EXPECT_THAT(refusal([&] { schedule.move_after("a", "nowhere"); }), HasSubstr("'nowhere'"));
    EXPECT_EQ(run(), "badycz");
}

TEST_F(ScheduleTest, InsertingAnEntryKeepsTheEdgesThatWereWaitingForIt) {
    add('b').after("a");
    add('z');
    schedule.insert_after("z", "a", signing('a'));
    EXPECT_EQ(run(), "zab");
}

TEST_F(ScheduleTest, AnEditThatATickMakesHoldsForTheNextTickOfTheSameFrame) {
    add('p').in(phases::tick).in_mode(modes::playing);
    schedule
        .add("end",
             [&] {
                 if (time.tick != 1) return;
                 schedule.set_mode("over");
                 add('o').in(phases::tick);
             })
        .in(phases::tick);
    EXPECT_EQ(run(70ms), "ppoo");
}

TEST_F(ScheduleTest, ASystemThatChangesAServiceOfTheMainThreadRunsAlone) {
    schedule.add("paint", [](Screen&) {});
    schedule.add("look", [](const Screen&) {});
    EXPECT_THAT(schedule.describe(),
                AllOf(testing::ContainsRegex("paint +alone"), testing::ContainsRegex("look +starts")));
}

TEST_F(ScheduleTest, ASystemMayRemoveItself) {
    add('a');
    schedule.add("once", [](Schedule& own, Commands& commands) {
        own.remove("once");
        commands.spawn();
    });
    EXPECT_EQ(run() + run(), "aa");
    EXPECT_EQ(world.count<>(), 1U);
}

TEST_F(ScheduleTest, ACycleIsNamed) {
    add('a').after("b");
    add('b').after("c");
    add('c');
    add('x').after("a").before("c");
    EXPECT_THAT(refusal([&] { run(); }), HasSubstr("'a' runs after 'b' runs after 'c' runs after 'x' runs after 'a'"));
}

TEST_F(ScheduleTest, WrongNamesAreRefusedByName) {
    add('a');
    EXPECT_THAT(refusal([&] { add('a'); }), HasSubstr("already has an entry called 'a'"));
    EXPECT_THAT(refusal([&] { schedule.insert_after("typo", "b", signing('b')); }), HasSubstr("'typo'"));
    add('b').after("absent");
    EXPECT_THAT(refusal([&] { run(); }), HasSubstr("'absent'"));
    schedule.remove("b");
    add('c').in(phases::init).after("a");
    EXPECT_THAT(refusal([&] { run(); }), AllOf(HasSubstr("'c'"), HasSubstr("'init'"), HasSubstr("'observe'")));
    schedule.entry("c").in("nowhere");
    EXPECT_THAT(refusal([&] { run(); }), HasSubstr("'nowhere'"));
}

TEST_F(ScheduleTest, EachEntrySaysWhichModesItRunsIn) {
    add('a');
    add('p').in_mode(modes::playing);
    add('e').in_mode("editing").in_mode("testing");
    EXPECT_EQ(run(), "ap");
    schedule.set_mode("editing");
    EXPECT_EQ(run(), "ae");
}

TEST_F(ScheduleTest, AnOptionalEntryIsSkippedWhenTimeIsSpentButNeverStarves) {
    Duration work = 17ms;
    schedule.add("work", [&] { clock.advance(work); });
    add('o').importance(Importance::optional);
    add('n').in(phases::mutate).needs("o");
    add('t').in(phases::tick).importance(Importance::optional);
    EXPECT_EQ(run(), "t");
    EXPECT_EQ(schedule.completion("o"), Completion::skipped);
    EXPECT_EQ(schedule.completion("work"), Completion::ran);

    std::string all;
    for (int i = 1; i < 16; ++i) all += run(0ms);
    EXPECT_EQ(std::ranges::count(all, 'o'), 2);
    EXPECT_EQ(std::ranges::count(all, 'n'), 2);
    EXPECT_EQ(std::ranges::count(all, 't') + 1, time.tick);

    // The budget follows the target rate.
    quality.set_frame_rate(30);
    EXPECT_THAT(run(0ms), HasSubstr("o"));
}

TEST_F(ScheduleTest, EveryEntryIsTimed) {
    schedule.add("slow", [&] { clock.advance(3ms); }).in(phases::tick);
    run(34ms);
    const Timing* dearest = world.resource<Telemetry>().dearest();
    EXPECT_EQ(dearest->name, "slow");
    EXPECT_EQ(dearest->runs, 2U);
    EXPECT_EQ(dearest->latest, 6ms);
}

struct Score {
    int points = 0;
};
struct Bonus {
    int points = 0;
};

TEST_F(ScheduleTest, ParametersAreSuppliedAndCommandsOfATickApplyAtItsEnd) {
    world.add_resource<Score>();
    schedule
        .add("give",
             [](Commands& commands, Events<Bonus>& bonuses, const Time& now) {
                 commands.spawn(Simulated{}, Bonus{1});
                 bonuses.send({static_cast<int>(now.tick) * 100});
             })
        .in(phases::tick);
    schedule
        .add("take",
             [](const Query<const Bonus>& lying, EventReader<Bonus> sent, Score& score, const Bonus* absent) {
                 EXPECT_EQ(absent, nullptr);
                 lying.each([&](const Bonus& bonus) { score.points += bonus.points; });
                 sent.each([&](const Bonus& bonus) { score.points += bonus.points; });
             })
        .in(phases::tick);
    run(51ms);
    EXPECT_EQ(world.resource<Score>().points, (0 + 1 + 2) * 101);
}

TEST_F(ScheduleTest, UndeclaredAccessIsCaughtAndNamesTheSystemAndTheType) {
    world.spawn(Score{}, Bonus{});
    schedule.add("sly", [](World& all) { all.each([](Score&, const Bonus&) {}); }).reads<Score, Bonus>();
    EXPECT_THAT(refusal([&] { run(); }), HasSubstr("'sly' writes Score without declaring it"));
    EXPECT_EQ(schedule.failed_entry(), "sly");
    schedule.entry("sly").writes<Score>();
    EXPECT_EQ(refusal([&] { run(); }), "nothing was refused");

    schedule.add("spawner", [this](const Time&) { world.spawn(); });
    EXPECT_THAT(refusal([&] { run(); }), HasSubstr("'spawner' cannot spawn"));
}

TEST_F(ScheduleTest, ItPrintsItselfWithTheConflictsThatHaveNoStatedOrder) {
    schedule.add("write", [](Query<Score>) {});
    schedule.add("read", [](Query<const Score>) {});
    schedule.add("other", [](Query<Bonus, Without<Score>>) {});
    EXPECT_THAT(schedule.describe(),
                AllOf(testing::ContainsRegex("read +waits for write"), testing::ContainsRegex("other +starts at once"),
                      HasSubstr("no stated order: 'write' and 'read' both use Score")));
    EXPECT_EQ(schedule.ambiguities().size(), 1U);
    schedule.entry("write").after("read");
    EXPECT_THAT(schedule.ambiguities(), IsEmpty());
    EXPECT_THAT(schedule.order(phases::observe), ElementsAre("read", "write", "other"));
}

}  // namespace
}  // namespace tactus::tests
