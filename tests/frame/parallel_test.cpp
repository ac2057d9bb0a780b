#include <latch>
#include <random>

#include <gmock/gmock.h>

#include "support/scheduled_world.hpp"

namespace tactus::tests {
namespace {

template <int number>
struct Cell {
    std::uint32_t value = number;
    TACTUS_REFLECT(Cell, value)
};

TEST(ParallelSchedule, SystemsThatDoNotConflictRunAtOnce) {
    ScheduledWorld game(2);

    std::latch both(2);
    game.schedule.add("a", [&](Query<Cell<0>, const Cell<2>>) { both.arrive_and_wait(); }).isolated();
    game.schedule.add("b", [&](Query<Cell<1>, const Cell<2>>) { both.arrive_and_wait(); }).isolated();
    game.frame();
    EXPECT_TRUE(both.try_wait());
}

TEST(ParallelSchedule, LambdasThatCaptureAreKeptApart) {
    ScheduledWorld game(4);
    game.schedule.parallel_threshold = Duration::min();
    std::string record;
    for (const char letter : std::string("abcdefgh"))
        game.schedule.add({letter}, [&record, letter](const Time&) { record += letter; });
    game.frame();
    EXPECT_EQ(record, "abcdefgh");
}

/// Mixes one component into another in a way that depends on the order, and spawns, despawns and sends by the result.
template <int written, int read>
SystemSource mixer(std::uint32_t salt) {
    return [salt](const Query<Cell<written>, const Cell<read>>& cells) {
        const auto mix = [salt](Entity entity, Cell<written>& target, const Cell<read>& source, Commands& commands) {
            target.value = target.value * 31 + source.value + salt + entity.index;
            if (target.value % 97 == 0) commands.despawn(entity);
            if (target.value % 89 == 0) commands.spawn(Simulated{}, target, source);
            if (target.value % 83 == 0) commands.send(target.value);
        };
        salt % 2 == 0 ? cells.each(mix) : cells.parallel_each(mix);
    };
}

SystemSource random_system(std::mt19937& random) {
    const auto salt = static_cast<std::uint32_t>(random() >> 4);
    switch (random() % 7) {
        case 0: return mixer<0, 1>(salt);
        case 1: return mixer<1, 2>(salt);
        case 2: return mixer<3, 2>(salt);
        case 3: return mixer<4, 1>(salt);
        case 4: return [salt](Events<std::uint32_t>& events, const Cell<0>& total) { events.send(total.value + salt); };
        case 5:
            return [](EventReader<std::uint32_t> events, Cell<0>& total) {
                events.each([&](std::uint32_t event) { total.value = total.value * 33 + event; });
            };
        default: return [salt](World& world) { world.spawn(Simulated{}, Cell<2>{salt}, Cell<3>{}); };
    }
}

std::pair<std::uint64_t, std::uint32_t> run_random_schedule(unsigned seed, unsigned threads) {
    ScheduledWorld game(threads);
    game.schedule.parallel_threshold = Duration::min();
    game.world.add_resource<Cell<0>>();
    game.world.events<std::uint32_t>();
    for (int i = 0; i < 1100; ++i) game.world.spawn(Simulated{}, Cell<0>{}, Cell<1>{}, Cell<2>{}, Cell<3>{}, Cell<4>{});

    std::mt19937 random(seed);
    const std::string_view phase = seed % 2 == 0 ? phases::tick : phases::observe;
    for (unsigned i = 0; i < 14; ++i) {
        Entry& entry = game.schedule.add(std::to_string(i), random_system(random)).in(phase).isolated();
        entry.priority(static_cast<int>(random() % 3));
        if (i > 0 && random() % 4 == 0) entry.after(std::to_string(random() % i));
    }
    for (int i = 0; i < 4; ++i) game.frame();
    return {game.world.state_hash(), game.world.resource<Cell<0>>().value};
}

TEST(ParallelSchedule, RandomSchedulesGiveTheSerialResult) {
    for (unsigned seed = 1; seed <= 12; ++seed) {
        const auto serial = run_random_schedule(seed, 1);
        EXPECT_EQ(run_random_schedule(seed, 2 + seed % 3), serial) << "seed " << seed;
        EXPECT_NE(run_random_schedule(seed + 100, 1), serial);
    }
}

TEST(ParallelSchedule, AnExceptionOnAWorkerReachesTheCaller) {
    ScheduledWorld game(3);
    game.schedule.add("fine", [](Query<Cell<0>>) {});
    game.schedule.add("broken", [](Query<Cell<1>>) { throw std::runtime_error("boom"); });
    EXPECT_THROW(game.frame(), std::runtime_error);
    EXPECT_EQ(game.schedule.failed_entry(), "broken");
    game.schedule.remove("broken");
    EXPECT_NO_THROW(game.frame());
}

}  // namespace
}  // namespace tactus::tests
