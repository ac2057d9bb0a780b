// The entity component system beside EnTT, which runs each case in every way that might suit it best.
#include <algorithm>
#include <chrono>
#include <numeric>
#include <optional>
#include <random>

#include <entt/entity/registry.hpp>

#include <tactus/ecs/world.hpp>

#include "common/suite.hpp"

namespace tactus::bench {
namespace {

constexpr std::size_t million = 1'000'000;

struct Position {
    float x, y, z;
};
struct Velocity {
    float x, y, z;
};
struct Health {
    int points;
};
struct Stunned {
    static constexpr bool switchable = true;
};
template <std::size_t number>
struct Trait {
    int value;
};

Position position_of(std::size_t i) { return {static_cast<float>(i % 1000), 1, 2}; }
Velocity velocity_of(std::size_t i) { return {static_cast<float>(i % 7), 2, 3}; }

constexpr auto advance = [](Position& position, const Velocity& velocity) {
    position = {position.x + velocity.x * 0.25F, position.y + velocity.y * 0.25F, position.z + velocity.z * 0.25F};
};

/// Calls `add(Trait<bit>{})` for each of the low seven bits of `kind`.
template <class Add>
void each_trait(std::size_t kind, Add add) {
    [&]<std::size_t... bit>(std::index_sequence<bit...>) {
        (((kind >> bit & 1) != 0 ? add(Trait<bit>{}) : void()), ...);
    }(std::make_index_sequence<7>{});
}

struct OurSide {
    std::optional<World> world;
    std::vector<Entity> ids;

    void empty(std::size_t count) {
        world.emplace();
        ids.resize(count);
    }
    void create() {
        for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = world->spawn(position_of(i), velocity_of(i));
    }
    double sum() const {
        double total = 0;
        world->each([&](const Position& position) { total += position.x + position.z; });
        return total;
    }
};

struct EnttSide {
    /// An owning group keeps the two arrays in step, which makes iterating cheaper and everything else dearer.
    bool grouped = false;
    std::optional<entt::registry> registry;
    std::vector<entt::entity> ids;

    std::string name() const { return grouped ? "EnTT owning group" : "EnTT view"; }
    void empty(std::size_t count) {
        registry.emplace();
        if (grouped) registry->group<Position, Velocity>();
        ids.resize(count);
    }
    void create() {
        for (std::size_t i = 0; i < ids.size(); ++i) {
            ids[i] = registry->create();
            registry->emplace<Position>(ids[i], position_of(i));
            registry->emplace<Velocity>(ids[i], velocity_of(i));
        }
    }
    double sum() const {
        double total = 0;
        registry->view<Position>().each([&](const Position& position) { total += position.x + position.z; });
        return total;
    }
};

/// One case: the same work on our world, and on two of EnTT's.
struct Sides {
    OurSide ours;
    std::array<EnttSide, 2> theirs{{{.grouped = false}, {.grouped = true}}};

    void fill(std::size_t count = million) {
        ours.empty(count);
        ours.create();
        for (EnttSide& side : theirs) {
            side.empty(count);
            side.create();
        }
    }

    /// Puts the ids of all sides in one random order.
    void shuffle(std::uint64_t seed) {
        std::ranges::shuffle(ours.ids, std::mt19937_64(seed));
        for (EnttSide& side : theirs) std::ranges::shuffle(side.ids, std::mt19937_64(seed));
    }
};

/// The first contender is ours, and the quickest of the next `peers` is the peer. Returns the nanoseconds of each.
std::vector<double> compare(Suite& suite, const std::string& name, std::size_t operations,
                            const std::vector<Contender>& contenders, int rounds, std::size_t peers = 2) {
    std::vector<double> times = race(contenders, rounds);
    for (double& time : times) time /= static_cast<double>(operations);
    const auto best =
        static_cast<std::size_t>(std::ranges::min_element(std::span(times).subspan(1, peers)).base() - times.data());
    suite.add({name, "ns", times[0], contenders[best].name, times[best]});
    return times;
}

void iterate(Suite& suite, const std::string& name, std::size_t archetypes) {
    if (!suite.wants(name)) return;
    Sides sides;
    sides.fill();
    std::vector<Position> positions(million);
    std::vector<Velocity> velocities(million);
    for (std::size_t i = 0; i < million; ++i) {
        positions[i] = position_of(i);
        velocities[i] = velocity_of(i);
        each_trait(i % archetypes, [&]<class T>(T trait) {
            sides.ours.world->add(sides.ours.ids[i], trait);
            for (EnttSide& side : sides.theirs) side.registry->emplace<T>(side.ids[i], trait);
        });
    }
    for (int frame = 0; frame < 1000; ++frame) sides.ours.world->maintain();

    auto& [viewed, grouped] = sides.theirs;
    std::vector<Contender> contenders{
        {"Tactus", [&] { sides.ours.world->each(advance); }, {}, [&] { return sides.ours.sum(); }},
        {viewed.name(),
         [&] { viewed.registry->view<Position, const Velocity>().each(advance); },
         {},
         [&] { return viewed.sum(); }},
        {grouped.name(),
         [&] { grouped.registry->group<Position, Velocity>().each(advance); },
         {},
         [&] { return grouped.sum(); }},
        {"plain arrays",
         [&] {
             for (std::size_t i = 0; i < million; ++i) advance(positions[i], velocities[i]);
         },
         {},
         [&] {
             return std::accumulate(positions.begin(), positions.end(), 0.0,
                                    [](double sum, Position p) { return sum + (p.x + p.z); });
         }}};
    // A game iterates the same data frame after frame, so each side starts with its own in the cache.
    for (Contender& contender : contenders) contender.reset = contender.run;
    const std::vector<double> times = compare(suite, name, million, contenders, 41);
    suite.add({name + ", against plain arrays", "ns", times[0], "plain arrays", times[3]});
}

void create(Suite& suite, const std::string& name, std::size_t count) {
    if (!suite.wants(name)) return;
    Sides sides;
    std::vector<Contender> contenders{
        {"Tactus", [&] { sides.ours.create(); }, [&] { sides.ours.empty(count); }, [&] { return sides.ours.sum(); }}};
    for (EnttSide& side : sides.theirs) {
        contenders.push_back(
            {side.name(), [&] { side.create(); }, [&] { side.empty(count); }, [&] { return side.sum(); }});
    }
    compare(suite, name, count, contenders, 9);
}

void destroy(Suite& suite, const std::string& name, bool shuffled) {
    if (!suite.wants(name)) return;
    Sides sides;
    const auto refill = [&](auto& side) {
        side.empty(million + 10);
        side.create();
        if (shuffled) std::ranges::shuffle(side.ids, std::mt19937_64(suite.seed()));
        side.ids.resize(million);  // the checksum is of the ten that are left
    };
    OurSide& ours = sides.ours;
    std::vector<Contender> contenders{{"Tactus",
                                       [&] {
                                           for (const Entity id : ours.ids) ours.world->despawn(id);
                                       },
                                       [&] { refill(ours); }, [&] { return ours.sum(); }}};
    for (EnttSide& side : sides.theirs) {
        contenders.push_back({side.name(),
                              [&] {
                                  for (const entt::entity id : side.ids) side.registry->destroy(id);
                              },
                              [&] { refill(side); }, [&] { return side.sum(); }});
    }
    compare(suite, name, million, contenders, 5);
}

/// Runs `ours(world, id)` and `theirs(registry, id)` for every id, and sums what they return.
template <class Ours, class Theirs>
void by_id(Suite& suite, const std::string& name, bool shuffled, std::size_t operations_each, Ours ours,
           Theirs theirs) {
    if (!suite.wants(name)) return;
    Sides sides;
    sides.fill();
    if (shuffled) sides.shuffle(suite.seed());
    std::array<double, 3> sums{};
    std::vector<Contender> contenders{
        {"Tactus", [&] { sums[0] = ours(*sides.ours.world, sides.ours.ids); }, {}, [&] { return sums[0]; }}};
    for (EnttSide& side : sides.theirs) {
        double& sum = sums[contenders.size()];
        contenders.push_back({side.name(), [&] { sum = theirs(*side.registry, side.ids); }, {}, [&] { return sum; }});
    }
    compare(suite, name, million * operations_each, contenders, 9);
}

template <class T>
void add_and_remove(Suite& suite, const std::string& name) {
    const auto ours = [](World& world, const std::vector<Entity>& ids) {
        for (const Entity id : ids) world.add(id, T{});
        const std::size_t with = world.count<T>();
        for (const Entity id : ids) world.remove<T>(id);
        return static_cast<double>(with - world.count<T>());
    };
    const auto theirs = [](entt::registry& registry, const std::vector<entt::entity>& ids) {
        for (const entt::entity id : ids) registry.emplace<T>(id);
        const std::size_t with = registry.storage<T>().size();
        for (const entt::entity id : ids) registry.erase<T>(id);
        return static_cast<double>(with - registry.storage<T>().size());
    };
    by_id(suite, name, false, 2, ours, theirs);
}

void get(Suite& suite, const std::string& name) {
    const auto ours = [](World& world, const std::vector<Entity>& ids) {
        double sum = 0;
        for (const Entity id : ids) sum += world.get<const Position>(id).x;
        return sum;
    };
    const auto theirs = [](entt::registry& registry, const std::vector<entt::entity>& ids) {
        double sum = 0;
        for (const entt::entity id : ids) sum += registry.get<Position>(id).x;
        return sum;
    };
    by_id(suite, name, true, 1, ours, theirs);
}

void maintain(Suite& suite, const std::string& name) {
    if (!suite.wants(name)) return;
    OurSide ours;
    ours.empty(million);
    ours.create();
    const auto before = static_cast<double>(ours.world->page_bytes());
    for (std::size_t i = 0; i < million; ++i) {
        if (i % 100 != 0) ours.world->despawn(ours.ids[i]);
    }
    std::vector<double> microseconds;
    for (std::size_t held = 0; std::exchange(held, ours.world->page_bytes()) != ours.world->page_bytes();) {
        const auto start = std::chrono::steady_clock::now();
        ours.world->maintain();
        microseconds.push_back(
            std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
    }
    suite.add({name + ": longest frame", "us", std::ranges::max(microseconds)});
    suite.add({name + ": frames", "frames", static_cast<double>(microseconds.size())});
    suite.add({name + ": pages still held", "%", 100 * static_cast<double>(ours.world->page_bytes()) / before});
}

void run(Suite& suite) {
    iterate(suite, "iterate 1,000,000 in one archetype", 1);
    iterate(suite, "iterate 1,000,000 in 128 archetypes", 128);
    create(suite, "create 100,000", million / 10);
    create(suite, "create 1,000,000", million);
    destroy(suite, "destroy 1,000,000 in order", false);
    destroy(suite, "destroy 1,000,000 at random", true);
    get(suite, "get by random id");
    add_and_remove<Stunned>(suite, "switch a tag on or off");
    add_and_remove<Health>(suite, "add or remove a data component");
    maintain(suite, "maintain after 990,000 despawns");
}

}  // namespace
}  // namespace tactus::bench

int main(int argc, char** argv) {
    return tactus::bench::Suite::main(argc, argv, "The entity component system, beside EnTT",
                                      [](auto& suite) { tactus::bench::run(suite); });
}
