#include <cmath>
#include <random>

#include <gmock/gmock.h>

#include <tactus/control/detail/solver.hpp>

namespace tactus::control::detail {
namespace {

struct Puzzle {
    std::vector<Row> menu;
    Room room;
    Levels floors{};

    /// Costs in no order, some of them zero, with gaps in the allowed levels and some rows coupled.
    Puzzle(unsigned seed, int rows, int levels) : menu(rows) {
        std::mt19937 random(seed);
        const auto some = [&] { return random() % 5 == 0 ? 0 : double(random() % 1000) / 1000; };
        for (int k = 0; k < rows; ++k) {
            Row& row = menu[k];
            const auto first_draw = random(), second_draw = random();
            row.allowed.bits = (std::uint32_t(first_draw | second_draw) & LevelSet::range(0, levels - 1).bits) | 1;
            if (k > 1 && random() % 3 == 0) row.scaler = int(random() % 2);
            for (const int level : row.allowed) {
                const double size = level + some();
                row.options[level] = {Usage{{some(), some(), some()}} * size, Usage{{0, some()}} * size,
                                      std::sqrt(size) + some(), 0.5 + some()};
            }
        }
        room.capacity = total_usage(menu, floors) + Usage{{some(), some(), some()}} * (rows * levels / 3.0);
        room.free = room.capacity * 0.8;
        if (seed % 2 == 0) room.steepness = {{some(), some()}};
    }

    double worth(const Levels& levels) const {
        const Usage use = total_usage(menu, levels);
        return use.within(room.capacity + Usage{{1e-12, 1e-12, 1e-12}}) ? total_value(menu, levels) - room.penalty(use)
                                                                        : -HUGE_VAL;
    }

    double brute_force(Levels& levels, std::size_t row = 0) const {
        if (row == menu.size()) return worth(levels);
        double best = -HUGE_VAL;
        for (const int level : menu[row].allowed) {
            levels[row] = level;
            best = std::max(best, brute_force(levels, row + 1));
        }
        return best;
    }
};

TEST(Solver, AgreesWithBruteForce) {
    for (unsigned seed = 0; seed < 400; ++seed) {
        const Puzzle puzzle(seed, 1 + int(seed % 6), 5);
        const Solution solution = Solver().solve(puzzle.menu, puzzle.room, puzzle.floors, 25'000);
        Levels scratch{};
        ASSERT_NEAR(puzzle.worth(solution.levels), puzzle.brute_force(scratch), 1e-8) << seed;
        ASSERT_NEAR(solution.value, puzzle.worth(solution.levels), 1e-8) << seed;
        ASSERT_EQ(solution.bound, solution.value) << seed;
    }
}

TEST(Solver, StatesATrueBoundWhenItRunsOutOfSteps) {
    int cut_short = 0;
    for (unsigned seed = 0; seed < 40; ++seed) {
        const Puzzle puzzle(seed, 12, 8);
        const Solution hurried = Solver().solve(puzzle.menu, puzzle.room, puzzle.floors, 100);
        const Solution exact = Solver().solve(puzzle.menu, puzzle.room, puzzle.floors, 100'000'000);
        EXPECT_NEAR(hurried.value, puzzle.worth(hurried.levels), 1e-8);
        EXPECT_LE(hurried.value, exact.value + 1e-8);
        EXPECT_GE(hurried.bound, exact.value - 1e-8);
        cut_short += hurried.bound > hurried.value ? 1 : 0;
    }
    EXPECT_GT(cut_short, 20);
}

}  // namespace
}  // namespace tactus::control::detail
