#include <tactus/ecs/state_hash.hpp>

#include "ecs/components.hpp"
#include "support/logged_world.hpp"
#include "support/misuse.hpp"

namespace tactus::tests {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(World, ASingleComponentIsFoundAndNoneOrTwoAreRefused) {
    World world;
    EXPECT_THAT(refusal([&] { world.single<Health>(); }), AllOf(HasSubstr("Health"), HasSubstr("0 entities")));
    const Entity only = world.spawn(Health{1});
    EXPECT_EQ(&world.single<Health>(), &world.get<Health>(only));
    EXPECT_EQ(&std::as_const(world).single<Health>(), &world.single<const Health>());
    world.spawn(Health{2});
    EXPECT_THAT(refusal([&] { world.single<const Health>(); }), HasSubstr("2 entities"));
}

TEST(World, AStaleIdNeverReachesTheEntityThatTookItsSlot) {
    World world;
    const Entity old = world.spawn(Health{1});
    world.despawn(old);
    const Entity successor = world.spawn(Health{2});
    ASSERT_EQ(successor.slot(), old.slot());

    EXPECT_FALSE(world.alive(old));
    EXPECT_EQ(world.find<Health>(old), nullptr);
    EXPECT_THAT(refusal([&] { world.get<Health>(old); }), AllOf(HasSubstr(to_string(old)), HasSubstr("Health")));
    EXPECT_THAT(refusal([&] { world.add(old, Health{3}); }), HasSubstr("not alive"));
    world.remove<Health>(old);
    world.despawn(old);
    EXPECT_EQ(world.get<Health>(successor).points, 2);
    EXPECT_FALSE(world.alive(Entity{}));
}

TEST(World, ComponentsAreDestroyedExactlyOnce) {
    struct Holder {
        std::shared_ptr<int> token;
    };
    const auto token = std::make_shared<int>();
    {
        World world;
        std::vector<Entity> entities;
        entities.reserve(10);
        for (int i = 0; i < 10; ++i) entities.push_back(world.spawn(Holder{token}));
        world.despawn(entities[0]);
        world.remove<Holder>(entities[1]);
        world.add(entities[2], Holder{token});
        world.add(entities[3], Enemy{});
        world.commands().spawn(Holder{token});
        EXPECT_EQ(token.use_count(), 1 + 8 + 1);
    }
    EXPECT_EQ(token.use_count(), 1);
}

TEST(World, HugeAndOveralignedComponentsWork) {
    struct alignas(256) Huge {
        std::array<char, 700'000> bytes;
    };
    World world;
    const auto huge = std::make_unique<Huge>();
    for (char i = 0; i < 3; ++i) {
        huge->bytes.back() = i;
        world.spawn(Health{i}, *huge);
    }
    world.each([](const Health& health, const Huge& stored) {
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(&stored) % 256, 0U);
        EXPECT_EQ(stored.bytes.back(), health.points);
    });
    EXPECT_EQ(world.count<Huge>(), 3U);
}

struct Armour {
    using Needs = Components<Health>;
};

TEST(World, AComponentBringsAndKeepsWhatItNeeds) {
    World world;
    EXPECT_EQ(world.get<Health>(world.spawn(Armour{})).points, 0);
    const Entity given = world.spawn(Health{7}, Armour{});
    EXPECT_EQ(world.get<Health>(given).points, 7);
    EXPECT_THAT(refusal([&] { world.remove<Health>(given); }), HasSubstr("Armour needs it"));
}

TEST(World, AnEntityKeepsItsKind) {
    World world;
    EXPECT_THAT(refusal([&] { world.add(world.spawn(), Simulated{}); }), HasSubstr("cosmetic"));
    EXPECT_THAT(refusal([&] { world.remove<Simulated>(world.spawn(Simulated{})); }), HasSubstr("fixed"));
}

TEST(World, HooksSeeEveryComingAndGoingAndMayRefuse) {
    World world;
    std::vector<int> seen;
    world.add_hooks<Health>({
        .check =
            [](const World&, Entity, const Health& health) {
                if (health.points < 0) misuse("negative");
            },
        .added = [&](World& all, Entity entity) { seen.push_back(all.get<Health>(entity).points); },
        .removing = [&](World& all, Entity entity) { seen.push_back(-all.get<Health>(entity).points); },
    });
    const Entity entity = world.spawn(Health{1});
    world.add(entity, Enemy{});
    world.add(entity, Health{2});
    EXPECT_EQ(refusal([&] { world.add(entity, Health{-1}); }), "negative");
    EXPECT_EQ(refusal([&] { world.spawn(Health{-1}); }), "negative");
    world.remove<Health>(entity);
    world.add(entity, Health{3});
    world.despawn(entity);
    EXPECT_THAT(seen, ElementsAre(1, 2, -2, 3, -3));
    EXPECT_EQ(world.count<>(), 0U);
}

TEST(World, ResourcesAreOnePerTypeAndMisuseNamesThem) {
    World world;
    EXPECT_THAT(refusal([&] { world.resource<Health>(); }), HasSubstr("Health"));
    world.add_resource<Health>(5);
    EXPECT_EQ(world.resource<const Health>().points, 5);
    EXPECT_THAT(refusal([&] { world.add_resource<Health>(); }), HasSubstr("already"));
}

TEST(World, CommandsApplyInOrderAndSurviveAFailure) {
    World world;
    const Entity entity = world.spawn(Health{1}), doomed = world.spawn();
    Commands commands;
    commands.add(entity, Unique{std::make_unique<int>(4)});
    commands.despawn(doomed);
    commands.add(doomed, Health{});
    commands.run([](World&) { misuse("broken"); });
    commands.remove<Health>(entity);
    EXPECT_FALSE(world.has<Unique>(entity));
    EXPECT_EQ(refusal([&] { commands.apply(world); }), "broken");
    EXPECT_EQ(*world.get<Unique>(entity).value, 4);
    EXPECT_FALSE(world.has<Health>(entity));
    EXPECT_TRUE(commands.empty());
}

TEST(Maintenance, GivesBackThePagesOfDespawnedEntitiesALittleAtATime) {
    World world;
    std::vector<Entity> entities;
    entities.reserve(100'000);
    for (int i = 0; i < 100'000; ++i) entities.push_back(world.spawn(Health{i}));
    const std::size_t full = world.page_bytes(), page = full / 98;
    for (int i = 0; i < 100'000; ++i) {
        if (i % 50 != 0) world.despawn(entities[i]);
    }
    for (int frame = 0; frame < 30; ++frame) {
        const std::size_t before = world.page_bytes();
        world.maintain();
        EXPECT_LE(before - world.page_bytes(), MaintenanceBudget{}.pages_released * page);
    }
    EXPECT_LE(world.page_bytes(), 3 * page);
    for (int i = 0; i < 100'000; i += 50) ASSERT_EQ(world.get<Health>(entities[i]).points, i);
}

struct Inventory {
    enum class Mood : char { calm, angry } mood = Mood::calm;
    std::vector<Label> items;
    Vec3 home{0};
    Entity owner;
    int not_reflected = 0;
    TACTUS_REFLECT(Inventory, mood, items, home, owner)
};

TEST(Reflection, DescribesAndReachesFields) {
    const Description& type = describe<Inventory>();
    EXPECT_EQ(type.name, "Inventory");
    ASSERT_EQ(type.fields.size(), 4U);
    const Field& home = type.fields[2];
    EXPECT_EQ(home.name, "home");
    Inventory inventory;
    const Field& y = home.type().fields[1];
    ASSERT_EQ(y.type().kind, Description::Kind::real);
    *static_cast<float*>(y.in(home.in(&inventory))) = 3;
    EXPECT_EQ(inventory.home, Vec3(0, 3, 0));
}

TEST(StateHash, CoversReflectedFieldsOfSimulatedEntitiesAndNothingElse) {
    World world;
    const Entity entity = world.spawn(Simulated{}, Inventory{.items = {{"rope"}}});
    std::uint64_t hash = world.state_hash();
    const auto changed = [&] { return std::exchange(hash, world.state_hash()) != hash; };

    world.get<Inventory>(entity).not_reflected = 1;
    world.get<Inventory>(entity).owner = world.spawn(Health{3});
    world.add(entity, Enemy{});
    EXPECT_FALSE(changed());
    world.get<Inventory>(entity).items[0].words = "ropf";
    EXPECT_TRUE(changed());
    world.get<Inventory>(entity).mood = Inventory::Mood::angry;
    EXPECT_TRUE(changed());
    world.spawn(Simulated{});
    EXPECT_TRUE(changed());
    world.add_resource<Health>();
    world.add_to_state_hash([](const World& all, Hasher& hasher) { hasher.add(all.resource<Health>()); });
    changed();
    world.resource<Health>().points = 1;
    EXPECT_TRUE(changed());
}

TEST(Events, ReadersAtDifferentRatesEachGetEveryEventOnce) {
    World world;
    auto quick = world.reader<int>(), slow = world.reader<int>();
    std::vector<int> sent, by_quick, by_slow, by_subscriber;
    world.subscribe<int>([&](World&, int event) { by_subscriber.push_back(event); });
    for (int frame = 1; frame <= 70; ++frame) {
        for (int i = 0; i < frame % 4; ++i) world.send(sent.emplace_back(frame * 10 + i));
        quick.each([&](int event) { by_quick.push_back(event); });
        if (frame % 7 == 0) slow.each([&](int event) { by_slow.push_back(event); });
        world.dispatch_events();
    }
    EXPECT_EQ(by_quick, sent);
    EXPECT_EQ(by_slow, sent);
    EXPECT_EQ(by_subscriber, sent);
}

struct Footstep {
    Entity entity;
    bool cosmetic() const { return !entity.simulated(); }
};

TEST(Events, ATickDoesNotSeeCosmeticOnes) {
    World world;
    auto in_tick = world.reader<Footstep>(), in_frame = world.reader<Footstep>();
    const Entity extra = world.spawn(), hero = world.spawn(Simulated{});
    world.send(Footstep{extra});
    world.send(Footstep{hero});
    std::vector<Entity> heard;
    const auto listen = [&](const Footstep& step) { heard.push_back(step.entity); };
    world.run_tick([&] { in_tick.each(listen); });
    in_frame.each(listen);
    EXPECT_THAT(heard, ElementsAre(hero, extra, hero));
}

TEST(Events, OverflowIsReportedToTheReaderThatFellBehind) {
    LoggedWorld logged;
    World& world = logged.world;
    world.events<Health>().limit = 4;
    auto quick = world.reader<Health>(), slow = world.reader<Health>();
    for (int i = 0; i < 100; ++i) {
        world.send(Health{i});
        quick.each([](const Health&) {});
    }
    std::vector<int> kept;
    slow.each([&](const Health& event) { kept.push_back(event.points); });
    EXPECT_THAT(kept, ElementsAre(96, 97, 98, 99));
    EXPECT_EQ(slow.missed(), 96U);
    EXPECT_EQ(quick.missed(), 0U);
    EXPECT_THAT(logged.log, ElementsAre(AllOf(HasSubstr("Health"), HasSubstr("missed 96"))));
}

}  // namespace
}  // namespace tactus::tests
