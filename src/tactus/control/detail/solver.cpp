#include <algorithm>
#include <cmath>
#include <ranges>
#include <vector>

#include <tactus/control/detail/solver.hpp>

namespace tactus::control::detail {
namespace {

/// Differences in value below this are rounding.
constexpr double tie = 1e-9;
/// These change how soon the answer is found, and never the answer. Later cases start from the prices of the last.
constexpr int first_rounds = 20, later_rounds = 3;
constexpr double step_decay = 0.7, momentum = 0.5;

/// Any prices on the resources bound what the undecided rows can add. The best prices for the whole problem go stale
/// as rows are decided, so the search also tries these multiples of them.
constexpr int bound_count = 12;
constexpr std::array<Usage, bound_count> price_multiples{{{{1, 1, 1}},
                                                          {{0.8, 1, 1}},
                                                          {{1.25, 1, 1}},
                                                          {{1, 0.8, 1}},
                                                          {{1, 1.25, 1}},
                                                          {{1, 1, 0.5}},
                                                          {{1, 1, 2}},
                                                          {{0.3, 1, 1}},
                                                          {{1, 0.3, 1}},
                                                          {{0.7, 0.7, 0.7}},
                                                          {{2.5, 1, 1}},
                                                          {{1, 2.5, 1}}}};
using Ceilings = std::array<double, bound_count>;

struct Item {
    Usage use;
    double value = 0;
    int level = 0;
    /// How far each bound falls if this item is taken.
    Ceilings loss{};
};

struct Group {
    int row = 0;
    std::span<Item> items;
    /// The least that the groups after this one can use.
    Usage reserved;
};

/// One combination of the scalers' levels.
struct Case {
    Levels levels;
    Usage prices;
    double bound;
};

}  // namespace

struct Solver::Memory {
    std::vector<Item> items;
    std::vector<Group> groups;
    std::vector<Case> cases;
};

namespace {

class Search {
public:
    Search(Solver::Memory& buffers, Menu menu, const Room& room, const Levels& fallback, int step_limit)
        : menu_(menu),
          room_(room),
          levels_(fallback),
          items_(buffers.items),
          groups_(buffers.groups),
          cases_(buffers.cases),
          steps_left_(step_limit) {
        best_ = {fallback, total_value(menu, fallback) - room.penalty(total_usage(menu, fallback)), -HUGE_VAL};
        for (int r = 0; r < resources; ++r) per_capacity_[r] = 1 / std::max(room.capacity[r], 1e-9);
        // Sums that are equal but for their order must compare as equal.
        room_.capacity = room.capacity * (1 + 1e-13);
        std::size_t count = 0;
        for (const Row& row : menu) {
            count += std::popcount(row.allowed.bits);
            if (row.scaler >= 0) scales_[row.scaler] = true;
        }
        items_.resize(count);
    }

    Solution run() {
        // With the scalers' levels fixed, the rows are independent. The most promising case goes first, since its
        // result usually rules out the others.
        cases_.clear();
        list_cases(0);
        std::ranges::sort(cases_, std::ranges::greater{}, &Case::bound);
        for (const Case& next : cases_) {
            if (next.bound <= best_.value + tie) break;
            levels_ = next.levels;
            prices_ = next.prices;
            gather();
            double bound = next.bound;
            // A better choice makes for better prices, and those for a better choice.
            for (int round = 0; round < 2 && steps_left_ > 0 && bound > best_.value + tie; ++round) {
                round_off();
                bound = std::min(bound, tune_prices(first_rounds));
            }
            if (steps_left_ > 0) search(tune_prices(1));
            if (steps_left_ <= 0) best_.bound = std::max(best_.bound, bound);
        }
        best_.bound = std::max(best_.bound, best_.value);
        return best_;
    }

private:
    void list_cases(int row) {
        while (row < std::ssize(menu_) && !scales_[row]) ++row;
        if (row < std::ssize(menu_)) {
            for (const int level : menu_[row].allowed) {
                levels_[row] = level;
                list_cases(row + 1);
            }
        } else if (gather()) {
            const double bound = tune_prices(cases_.empty() ? first_rounds : later_rounds);
            cases_.push_back({levels_, prices_, bound});
        }
    }

    /// Lays out the items for the scalers' present levels. False if nothing can fit.
    bool gather() {
        groups_.clear();
        Item* next = items_.data();
        Usage least_total;
        for (int row = 0; row < std::ssize(menu_); ++row) {
            const double factor = coupling_factor(menu_, levels_, row);
            Item* first = next;
            Usage least{{HUGE_VAL, HUGE_VAL, HUGE_VAL}};
            for (const int level : scales_[row] ? LevelSet::only(levels_[row]) : menu_[row].allowed) {
                const Option& option = menu_[row].options[level];
                next->use = option.own + option.coupled * factor;
                next->value = option.value;
                next->level = level;
                least = smaller(least, next->use);
                ++next;
            }
            groups_.push_back({row, {first, next}, {}});
            least_total += least;
        }
        return least_total.within(room_.capacity);
    }

    /// How much of each resource is worth its penalty at these prices.
    Usage supply(const Usage& prices) const {
        Usage amounts = room_.capacity;
        for (int r = 0; r < resources; ++r)
            if (room_.steepness[r] > 0)
                amounts[r] = std::min(amounts[r], room_.free[r] + prices[r] / (2 * room_.steepness[r]));
        return amounts;
    }

    /// Projected subgradient descent, with Polyak's step, toward the prices that give the tightest bound.
    double tune_prices(int rounds) {
        Usage prices = prices_, direction;
        double least = HUGE_VAL, step_size = 1;
        for (int round = 0; round < rounds; ++round) {
            Usage spare = supply(prices);
            double bound = prices.dot(spare) - room_.penalty(spare);
            for (const Group& group : groups_) {
                const Item* pick = group.items.data();
                double most = -HUGE_VAL;
                for (const Item& item : group.items) {
                    const double profit = item.value - prices.dot(item.use);
                    if (profit <= most) continue;
                    most = profit;
                    pick = &item;
                }
                bound += most;
                spare = spare - pick->use;
            }
            if (bound < least) {
                least = bound;
                prices_ = prices;
            } else {
                step_size *= step_decay;
            }
            if (least <= best_.value + tie) break;
            for (int r = 0; r < resources; ++r) {
                const double slope = spare[r] * per_capacity_[r];
                direction[r] = prices[r] == 0 && slope > 0 ? 0 : slope + momentum * direction[r];
            }
            const double length = direction.dot(direction);
            if (length < 1e-18) break;
            const double step = step_size * (bound - best_.value) / length;
            for (int r = 0; r < resources; ++r)
                prices[r] = std::max(0.0, prices[r] - step * direction[r] * per_capacity_[r]);
        }
        return least;
    }

    /// Takes what is best at the present prices, repairs it until it fits, and fills what room is left.
    void round_off() {
        std::array<const Item*, max_knobs> picks{};
        Usage use;
        double value = 0;
        const auto profit = [&](const Item& item) { return item.value - prices_.dot(item.use); };
        const auto overdraft = [&](const Usage& amount) {
            return larger(amount - room_.capacity, {}).dot(per_capacity_);
        };
        for (const Group& group : groups_) {
            picks[group.row] = &*std::ranges::max_element(group.items, {}, profit);
            use += picks[group.row]->use;
            value += picks[group.row]->value;
        }
        for (std::size_t moves = 0; moves < 2 * groups_.size(); ++moves) {
            const double over = overdraft(use), penalty = room_.penalty(use);
            const Item* best = nullptr;
            int best_row = 0;
            double best_merit = tie;
            for (const Group& group : groups_) {
                const Item& pick = *picks[group.row];
                for (const Item& item : group.items) {
                    const Usage after = use - pick.use + item.use;
                    double merit = 0;
                    if (over > 0) {
                        merit = (over - overdraft(after)) / (std::max(profit(pick) - profit(item), 0.0) + 1e-6);
                    } else if (after.within(room_.capacity)) {
                        merit = item.value - pick.value + penalty - room_.penalty(after);
                    }
                    if (merit <= best_merit) continue;
                    best_merit = merit;
                    best = &item;
                    best_row = group.row;
                }
            }
            if (!best) break;
            use += best->use - picks[best_row]->use;
            value += best->value - picks[best_row]->value;
            picks[best_row] = best;
            steps_left_ -= int(items_.size() / 4);
        }
        for (const Group& group : groups_) levels_[group.row] = picks[group.row]->level;
        if (use.within(room_.capacity)) consider(use, value);
    }

    void consider(const Usage& use, double value) {
        value -= room_.penalty(use);
        if (value <= best_.value + tie) return;
        best_.levels = levels_;
        best_.value = value;
    }

    void search(double bound) {
        if (bound <= best_.value + tie) return;
        Ceilings ceilings{};
        for (int b = 0; b < bound_count; ++b) {
            Usage prices;
            for (int r = 0; r < resources; ++r) prices[r] = prices_[r] * price_multiples[b][r];
            ceilings[b] = prices.dot(supply(prices)) - room_.penalty(supply(prices));
            for (const Group& group : groups_) {
                double most = -HUGE_VAL;
                for (Item& item : group.items) {
                    item.loss[b] = item.value - prices.dot(item.use);
                    most = std::max(most, item.loss[b]);
                }
                for (Item& item : group.items) item.loss[b] = most - item.loss[b];
                ceilings[b] += most;
            }
        }
        for (const Group& group : groups_) std::ranges::sort(group.items, {}, [](const Item& i) { return i.loss[0]; });
        // Clear-cut rows go first, so that backtracking spends its steps on the close calls.
        std::ranges::sort(groups_, std::ranges::greater{},
                          [](const Group& g) { return g.items.size() > 1 ? g.items[1].loss[0] : HUGE_VAL; });
        // A narrow search finds a good choice early, and that makes the wider ones cheap.
        for (const double width : {1.0 / 256, 1.0 / 64, 1.0 / 16, 1.0 / 4, 1.0}) {
            loss_limit_ = width * (bound - best_.value) + tie;
            reserve_room();
            descend(0, ceilings, {}, 0);
            if (steps_left_ <= 0 || bound - best_.value <= loss_limit_) return;
        }
    }

    void reserve_room() {
        Usage reserved;
        for (auto& group : std::views::reverse(groups_)) {
            group.reserved = reserved;
            Usage least = group.items.front().use;
            for (const Item& item : group.items)
                if (item.loss[0] <= loss_limit_) least = smaller(least, item.use);
            reserved += least;
        }
    }

    void descend(std::size_t depth, const Ceilings& ceilings, const Usage& used, double value, double lost = 0) {
        if (depth == groups_.size()) return consider(used, value);
        const Group& group = groups_[depth];
        for (const Item& item : group.items) {
            if (lost + item.loss[0] > loss_limit_ || ceilings[0] - item.loss[0] <= best_.value + tie) return;
            if (--steps_left_ <= 0) return;
            const Usage use = used + item.use;
            if (!(use + group.reserved).within(room_.capacity)) continue;
            Ceilings lowered;
            double lowest = HUGE_VAL;
            for (int b = 0; b < bound_count; ++b) {
                lowered[b] = ceilings[b] - item.loss[b];
                lowest = std::min(lowest, lowered[b]);
            }
            if (lowest <= best_.value + tie) continue;
            levels_[group.row] = item.level;
            descend(depth + 1, lowered, use, value + item.value, lost + item.loss[0]);
        }
    }

    Menu menu_;
    Room room_;
    Usage per_capacity_, prices_;
    Levels levels_;
    std::array<bool, max_knobs> scales_{};
    std::vector<Item>& items_;
    std::vector<Group>& groups_;
    std::vector<Case>& cases_;
    Solution best_;
    double loss_limit_ = 0;
    int steps_left_;
};

}  // namespace

Solver::Solver() : memory_(std::make_unique<Memory>()) {
    memory_->items.reserve(std::size_t{max_knobs} * max_levels);
    memory_->groups.reserve(max_knobs);
    memory_->cases.reserve(max_scaler_combinations);
}

Solver::~Solver() = default;

Solution Solver::solve(Menu menu, const Room& room, const Levels& fallback, int step_limit) noexcept {
    return Search(*memory_, menu, room, fallback, step_limit).run();
}

}  // namespace tactus::control::detail
