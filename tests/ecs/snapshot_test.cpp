#include <array>
#include <deque>
#include <map>
#include <random>
#include <set>

#include <gmock/gmock.h>

#include <tactus/ecs/snapshot.hpp>

#include "components.hpp"
#include "support/logged_world.hpp"
#include "support/misuse.hpp"

namespace tactus::tests {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Satchel {
    std::vector<std::string> things;
    std::vector<Satchel> pockets;
};

struct Brain {
    std::unique_ptr<int> plan;
    Brain clone() const { return {std::make_unique<int>(*plan)}; }
};

/// The standard trait takes these three for copyable.
struct Herd {
    int size = 0;
    std::vector<std::unique_ptr<int>> beasts;
};
struct Farm {
    std::string name;
    std::map<int, Herd> herds;
};
struct Album {
    std::deque<Snapshot> pages;
};

struct Tally {
    int score = 0;
};
struct Preference {
    int volume = 0;
    static constexpr bool in_snapshots = false;
};
struct Knock {
    int times = 0;
};

/// Every entity with its components, in the order of a query.
std::vector<std::string> listing(World& world) {
    std::vector<std::string> lines;
    world.each([&](Entity entity, const Health* health, const Label* label, const Satchel* satchel) {
        lines.push_back(text("{} {} {} {} {} {}", to_string(entity), health ? health->points : -1,
                             label ? label->words : "-", satchel ? satchel->things.size() : 0, world.has<Enemy>(entity),
                             world.has<Stunned>(entity)));
    });
    return lines;
}

void edit_at_random(World& world, std::mt19937& random, int edits) {
    std::vector<Entity> all;
    world.each([&](Entity entity) { all.push_back(entity); });
    std::ranges::sort(all);
    for (int edit = 0; edit < edits; ++edit) {
        const int number = static_cast<int>(random() % 1000);
        const Entity some = all.empty() ? Entity{} : all[random() % all.size()];
        switch (world.alive(some) ? random() % 10 : random() % 3) {
            case 0: all.push_back(world.spawn(Health{number})); break;
            case 1: all.push_back(world.spawn(Simulated{}, Label{std::string(number % 40, 'x')})); break;
            case 2: all.push_back(world.spawn(Simulated{}, Health{number}, Enemy{})); break;
            case 3: world.add(some, Satchel{std::vector<std::string>(number % 4, "rope")}); break;
            case 4: world.add(some, Stunned{}); break;
            case 5: world.remove<Stunned>(some); break;
            case 6: world.remove<Health>(some); break;
            case 7: world.add(some, Health{number}); break;
            default: world.despawn(some);
        }
    }
}

TEST(Snapshot, ARestoredWorldIsTheSameAndGoesOnLikeOneThatNeverLeft) {
    for (unsigned seed = 0; seed < 6; ++seed) {
        World steady, wandering;
        std::mt19937 random(seed), twin(seed), other(seed + 100);
        for (int round = 0; round < 4; ++round) {
            const int edits = seed % 2 == 0 ? 8 : 2500;
            edit_at_random(steady, random, edits);
            edit_at_random(wandering, twin, edits);
            const Snapshot snapshot = Snapshot::take(wandering).value();
            for (int detour = 0; detour < 2; ++detour) {
                edit_at_random(wandering, other, edits * 2);
                if (round == 2) wandering.each([&](Entity entity) { wandering.despawn(entity); });
                wandering.maintain({.pages_released = 100});
                snapshot.restore(wandering);
                ASSERT_EQ(listing(wandering), listing(steady)) << seed;
                ASSERT_EQ(wandering.state_hash(), steady.state_hash());
                ASSERT_EQ(wandering.page_bytes(), steady.page_bytes());
            }
        }
    }
}

TEST(Snapshot, CanGoForwardAgainAfterGoingBack) {
    World world;
    const Snapshot empty = Snapshot::take(world).value();
    const Entity entity = world.spawn(Label{"a label too long for a short string"});
    world.add_resource<Tally>(3);
    const Snapshot full = Snapshot::take(world).value();

    empty.restore(world);
    EXPECT_FALSE(world.alive(entity));
    EXPECT_EQ(world.find_resource<Tally>(), nullptr);
    full.restore(world);
    EXPECT_EQ(world.get<Label>(entity).words, "a label too long for a short string");
    EXPECT_EQ(world.resource<Tally>().score, 3);
}

TEST(Snapshot, AMirrorOfThePagesEndsUpRight) {
    World world;
    Watcher watcher = world.watch<Health>({.moves = true});
    std::map<std::uint32_t, std::vector<int>> mirror;
    const auto expect_mirrored = [&] {
        watcher.drain([&](const PageView& page, const RowMask& rows) {
            mirror[page.index()].resize(page.size());
            rows.each([&](std::uint32_t row) { mirror[page.index()].at(row) = page.column<Health>()[row].points; });
        });
        std::multiset<int> mirrored, real;
        for (const auto& [index, points] : mirror) mirrored.insert(points.begin(), points.end());
        world.each([&](const Health& health) { real.insert(health.points); });
        EXPECT_EQ(mirrored, real);
    };
    std::mt19937 random(1);
    edit_at_random(world, random, 300);
    const Snapshot snapshot = Snapshot::take(world).value();
    edit_at_random(world, random, 9000);
    expect_mirrored();
    snapshot.restore(world);
    expect_mirrored();
}

TEST(Snapshot, ClonesWhatCannotBeCopiedAndNamesWhatCannotBeCloned) {
    World world;
    const Entity thinker = world.spawn(Brain{std::make_unique<int>(1)});
    const Snapshot snapshot = Snapshot::take(world).value();
    *world.get<Brain>(thinker).plan = 2;
    snapshot.restore(world);
    EXPECT_EQ(*world.get<Brain>(thinker).plan, 1);

    const auto expect_named = [&](auto component, const char* name) {
        const Entity entity = world.spawn(std::move(component));
        EXPECT_THAT(Snapshot::take(world).error().message, AllOf(HasSubstr(name), HasSubstr(to_string(entity))));
        world.despawn(entity);
        EXPECT_TRUE(Snapshot::take(world));
    };
    expect_named(Unique{}, "Unique");
    expect_named(Herd{}, "Herd");
    expect_named(Farm{}, "Farm");
}

TEST(Snapshot, ACopyThatThrowsLeavesTheWorldAsItWas) {
    struct Brittle {
        std::shared_ptr<int> copies_left;
        Brittle clone() const {
            if ((*copies_left)-- == 0) throw std::runtime_error("no more");
            return *this;
        }
    };
    World world;
    const auto copies_left = std::make_shared<int>(3);
    for (int i = 0; i < 2; ++i) world.spawn(Brittle{copies_left});
    const Snapshot snapshot = Snapshot::take(world).value();
    const Entity later = world.spawn(Health{1});
    EXPECT_THROW(snapshot.restore(world), std::runtime_error);
    EXPECT_TRUE(world.alive(later));
    EXPECT_EQ(copies_left.use_count(), 5);
}

TEST(Snapshot, CoversCopyableResourcesAndAddedPartsButNotThoseThatOptOut) {
    World world;
    auto& tally = world.add_resource<Tally>(1);
    auto& preference = world.add_resource<Preference>(1);
    int outside = 1;
    world.add_to_snapshots([&] { return remember(outside); });
    auto& album = world.add_resource<Album>();
    album.pages.push_back(Snapshot::take(world).value());

    tally.score = preference.volume = outside = 2;
    album.pages.back().restore(world);
    EXPECT_EQ(tally.score, 1);
    EXPECT_EQ(outside, 1);
    EXPECT_EQ(preference.volume, 2);
    EXPECT_EQ(album.pages.size(), 1U);
}

TEST(Snapshot, RemovesALaterResourceButLeavesNoReferenceToItDangling) {
    World world;
    const Snapshot before = Snapshot::take(world).value();
    const auto owned = std::make_shared<int>(1);
    const auto& captured = world.add_resource<std::vector<std::shared_ptr<int>>>(1, owned);
    const Snapshot after = Snapshot::take(world).value();
    using Shares = std::remove_cvref_t<decltype(captured)>;

    before.restore(world);
    EXPECT_EQ(world.find_resource<Shares>(), nullptr);
    // This, the resource, and the copy in the snapshot.
    ASSERT_EQ(owned.use_count(), 3);
    EXPECT_EQ(&world.add_resource<Shares>(2), &captured);
    EXPECT_EQ(captured.size(), 2U);
    before.restore(world);
    after.restore(world);
    EXPECT_EQ(world.find_resource<Shares>(), &captured);
    EXPECT_EQ(captured.size(), 1U);
}

TEST(Snapshot, ReadersGetTheEventsThatWereUnreadThenAndNoneFromLater) {
    World world;
    const auto unread = [](EventReader<Knock>& reader) {
        std::vector<int> knocks;
        reader.each([&](const Knock& knock) { knocks.push_back(knock.times); });
        return knocks;
    };
    const Snapshot before_any = Snapshot::take(world).value();
    EventReader<Knock> early = world.reader<Knock>();
    world.send(Knock{1});
    unread(early);
    world.send(Knock{2});
    const Snapshot snapshot = Snapshot::take(world).value();
    unread(early);
    EventReader<Knock> late = world.reader<Knock>();
    world.send(Knock{3});
    world.dispatch_events();

    snapshot.restore(world);
    world.send(Knock{4});
    EXPECT_THAT(unread(early), ElementsAre(2, 4));
    EXPECT_THAT(unread(late), ElementsAre(4));
    world.send(Knock{5});
    before_any.restore(world);
    EXPECT_THAT(unread(early), IsEmpty());
}

TEST(Snapshot, ATickSeesTheChangesThatItWouldHaveSeenAndAFrameSeesAll) {
    World world;
    const auto in_ticks = world.query<Changed<Health>>(), in_frames = world.query<Changed<Health>>();
    const auto changed = [&](const auto& query) {
        std::vector<Entity> found;
        query.each([&](Entity entity) { found.push_back(entity); });
        return found;
    };
    const auto changed_in_tick = [&] {
        std::vector<Entity> found;
        world.run_tick([&] { found = changed(in_ticks); });
        return found;
    };
    const Entity one = world.spawn(Simulated{}, Health{1}), two = world.spawn(Simulated{}, Health{2});
    changed_in_tick();
    world.get<Health>(two).points = 3;
    const Snapshot snapshot = Snapshot::take(world).value();
    world.get<Health>(one).points = 4;
    changed_in_tick();
    changed(in_frames);

    snapshot.restore(world);
    EXPECT_THAT(changed_in_tick(), ElementsAre(two));
    EXPECT_THAT(changed(in_frames), ElementsAre(one, two));
}

TEST(Snapshot, CommandsFromBeforeARestoreDoNotOutliveIt) {
    World world;
    const Snapshot snapshot = Snapshot::take(world).value();
    world.commands().spawn(Health{1});
    snapshot.restore(world);
    world.commands().apply(world);
    EXPECT_EQ(world.count<Health>(), 0U);
}

TEST(Snapshot, IsRefusedInATickAQueryOrAnotherWorld) {
    World world, other;
    world.spawn(Health{});
    const Snapshot snapshot = Snapshot::take(world).value();
    EXPECT_THAT(refusal([&] { snapshot.restore(other); }), HasSubstr("taken from"));
    EXPECT_THAT(refusal([&] { world.run_tick([&] { snapshot.restore(world); }); }), HasSubstr("in a tick"));
    EXPECT_THAT(refusal([&] { world.each([&](Entity) { EXPECT_FALSE(Snapshot::take(world)); }); }),
                HasSubstr("a query"));
}

}  // namespace
}  // namespace tactus::tests
