// Random operations on a World, against a map that does the same in the plainest way.
#include <map>
#include <random>
#include <set>

#include <gmock/gmock.h>

#include "ecs/components.hpp"

namespace tactus::tests {
namespace {

struct Expected {
    std::optional<int> health;
    std::optional<std::string> label;
    bool enemy = false, stunned = false;

    friend bool operator==(const Expected&, const Expected&) = default;
};

class Twins {
public:
    explicit Twins(unsigned seed) : random_(seed) {}

    void step(bool growing) {
        const int value = static_cast<int>(random_() % 1'000'000);
        const std::string words = std::string(20, 'x') + std::to_string(value);
        if (ids_.empty() || random_() % 10 < (growing ? 5U : 1U)) return spawn(value, words);

        const std::size_t pick = random_() % ids_.size();
        const Entity entity = ids_[pick];
        Expected& expected = model_.at(entity);
        switch (random_() % (growing ? 9 : 30)) {
            case 0: world_.add(entity, Health{value}), expected.health = value, changed_.insert(entity); break;
            case 1: world_.remove<Health>(entity), expected.health.reset(), changed_.erase(entity); break;
            case 2: world_.add(entity, Label{words}), expected.label = words; break;
            case 3: world_.remove<Label>(entity), expected.label.reset(); break;
            case 4: (expected.enemy ^= true) ? world_.add(entity, Enemy{}) : world_.remove<Enemy>(entity); break;
            case 5: (expected.stunned ^= true) ? world_.add(entity, Stunned{}) : world_.remove<Stunned>(entity); break;
            case 6:
                if (auto* health = world_.find<Health>(entity))
                    expected.health = health->points = value, changed_.insert(entity);
                break;
            case 7: world_.maintain({.rows_moved = 40, .pages_released = 1}); break;
            default:
                world_.despawn(entity);
                EXPECT_FALSE(world_.alive(entity));
                model_.erase(entity);
                changed_.erase(entity);
                ids_[pick] = ids_.back();
                ids_.pop_back();
        }
    }

    void check() {
        std::map<Entity, Expected> actual;
        world_.each([&](Entity entity, const Health* health, const Label* label, const Enemy* enemy,
                        const Stunned* stunned) {
            EXPECT_EQ(world_.find<const Health>(entity), health);
            actual[entity] = {health ? std::optional(health->points) : std::nullopt,
                              label ? std::optional(label->words) : std::nullopt, enemy != nullptr, stunned != nullptr};
        });
        ASSERT_TRUE(actual == model_);

        std::size_t awake = 0;
        world_.each([&](const Health&, Without<Stunned>) { ++awake; });
        EXPECT_EQ(awake,
                  std::ranges::count_if(model_, [](auto& pair) { return pair.second.health && !pair.second.stunned; }));
        EXPECT_EQ(world_.count<Stunned>(),
                  std::ranges::count_if(model_, [](auto& pair) { return pair.second.stunned; }));

        std::set<Entity> reported;
        changes_.each([&](Entity entity) { reported.insert(entity); });
        ASSERT_TRUE(reported == std::exchange(changed_, {}));
        check_mirror();
    }

private:
    void spawn(int value, const std::string& words) {
        const auto kind = random_() % 8;
        const Entity entity = kind == 0  ? world_.spawn(Health{value}, Label{words}, Stunned{})
                              : kind < 4 ? world_.spawn(Health{value}, Simulated{})
                                         : world_.spawn(Health{value});
        ASSERT_TRUE(used_.insert(entity).second);
        model_[entity] = kind == 0 ? Expected{value, words, false, true} : Expected{value};
        changed_.insert(entity);
        ids_.push_back(entity);
    }

    /// A copy of the pages that is fed by a watcher alone, as the renderer's is.
    void check_mirror() {
        moves_.drain([&](const PageView& page, const RowMask& rows) {
            std::vector<int>& copy = mirror_[page.index()];
            copy.resize(page.size());
            rows.each([&](std::uint32_t row) { copy.at(row) = page.column<Health>()[row].points; });
            if (copy.empty()) mirror_.erase(page.index());
        });
        std::map<std::uint32_t, std::vector<int>> pages;
        world_.each_page<Health>([&](const PageView& page) {
            for (const Health& health : page.column<Health>()) pages[page.index()].push_back(health.points);
        });
        ASSERT_TRUE(pages == mirror_);
    }

    std::mt19937 random_;
    World world_;
    Query<Changed<Health>> changes_ = world_.query<Changed<Health>>();
    Watcher moves_ = world_.watch<Health>({.moves = true});
    std::map<Entity, Expected> model_;
    std::set<Entity> changed_, used_;
    std::vector<Entity> ids_;
    std::map<std::uint32_t, std::vector<int>> mirror_;
};

TEST(WorldProperty, RandomOperationsAgreeWithASimpleModel) {
    for (const unsigned seed : {1U, 2U, 3U}) {
        SCOPED_TRACE(seed);
        Twins twins(seed);
        for (int round = 0; round < 16 && !HasFailure(); ++round) {
            for (int i = 0; i < 3500; ++i) twins.step(round % 8 < 5);
            twins.check();
        }
    }
}

TEST(WorldProperty, CosmeticEntitiesAndMaintenanceChangeNothingThatATickSees) {
    const auto run = [](bool with_cosmetics) {
        World world;
        std::mt19937 game(1), sparks(2);
        const auto changed = world.query<Changed<Health>>();
        std::vector<Entity> seen;
        for (int tick = 0; tick < 24; ++tick) {
            const bool growing = tick % 8 < 4;
            world.run_tick([&] {
                for (int i = 0; growing && i < 1500; ++i) world.spawn(Health{i}, Simulated{});
                world.each([&](Entity entity, const Health&) {
                    seen.push_back(entity);
                    if (game() % 16 == 0) world.add(entity, Enemy{});
                    if (game() % 8 < (growing ? 1U : 5U)) world.commands().despawn(entity);
                });
                changed.each([&](Entity entity) { seen.push_back(entity); });
            });
            if (!with_cosmetics) continue;
            for (auto i = sparks() % 3000; i > 0; --i)
                i % 2 != 0 ? world.spawn(Health{}) : world.spawn(Health{}, Enemy{});
            world.each([&](Entity entity, Without<Simulated>) {
                if (sparks() % 3 != 0) world.despawn(entity);
            });
            world.maintain();
        }
        return seen;
    };
    EXPECT_TRUE(run(false) == run(true));
}

TEST(RowMaskProperty, RunsCoverExactlyTheSetRows) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 200; ++trial) {
        RowMask mask = RowMask::first(static_cast<std::uint32_t>(trial * 64 % 1088)), rebuilt;
        for (int flips = trial % 9 * 20; flips > 0; --flips)
            mask.assign(static_cast<std::uint32_t>(random() % page_rows), random() % 2 != 0);
        std::uint32_t rows = 0;
        mask.each_run([&](std::uint32_t first, std::uint32_t count) {
            EXPECT_TRUE(first == 0 || !mask.test(first - 1));
            for (std::uint32_t row = first; row < first + count; ++row, ++rows) rebuilt.set(row);
        });
        EXPECT_TRUE(rebuilt == mask);
        EXPECT_EQ(rows, mask.count());
    }
}

}  // namespace
}  // namespace tactus::tests
