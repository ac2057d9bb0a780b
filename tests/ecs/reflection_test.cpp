#include <map>
#include <optional>
#include <set>

#include <gmock/gmock.h>

#include <tactus/ecs/world.hpp>

namespace tactus::tests {
namespace {

enum class Weather : std::uint8_t { sunny, rain2 = 5, storm = 127, unnamed = 200 };
enum Unscoped { first_one, second_one };

/// Nothing but its declaration mentions it.
struct NeverUsed {
    Weather weather = Weather::sunny;
    Vec3 tint{1};
    float share = 0;
    TACTUS_REFLECT(NeverUsed, weather, tint | hint::colour, share | hint::range(0, 2))
};

class Secret {
public:
    struct Plain {
        int number = 0;
        TACTUS_FIELDS(Secret, number)
    };
    Secret() = default;
    explicit Secret(Plain plain) : doubled_(2 * plain.number) {}
    explicit operator Plain() const { return {doubled_ / 2}; }
    TACTUS_REFLECT_AS(Plain)

private:
    int doubled_ = 0;
};

struct Medley {
    std::optional<int> maybe;
    std::variant<int, unsigned, std::string> either;
    std::map<std::string, int> counts;
    std::set<int> seen;
    Secret secret;
    TACTUS_REFLECT(Medley, maybe, either, counts, seen, secret)
};

struct Decoration {
    int sparkle = 0;
    static constexpr bool unhashed = true;
    TACTUS_REFLECT(Decoration, sparkle)
};

const ComponentType& enrolled_as(std::string_view name) {
    for (const ComponentType* type : enrolled_components()) {
        if (type->description().name == name) return *type;
    }
    throw std::runtime_error(text("{} is not enrolled", name));
}

std::string listed(const Description& enumeration) {
    std::string all;
    for (const Enumerator& one : enumeration.enumerators) all += text("{}={} ", one.name, one.value);
    return all;
}

template <class T>
struct Machine {
    enum class State : std::uint8_t { idle, busy };
};

TEST(Reflection, NamesTheEnumeratorsOfATemplatesEnumeration) {
    EXPECT_EQ(listed(describe<Machine<int>::State>()), "idle=0 busy=1 ");
}

TEST(Reflection, ReadsEnumeratorsFromEachCompilersSignature) {
    for (const char* signature : {
             "const char* spell_values() [with auto ...values = {Box<A, B>::In::shut, (Box<A, B>::In)1, ns::open2}]",
             "const char *__cdecl spell_values(void) [values = <Box<A, B>::In::shut, (Box<A, B>::In)1, ns::open2>]",
             "const char *__cdecl spell_values<Box<struct A,struct B>::In::shut,(enum Box<struct A,struct B>::In)0x1,"
             "`anonymous-namespace'::open2>(void)",
         }) {
        Description type;
        detail::describe_enumeration(type, "In", 3, signature);
        EXPECT_EQ(listed(type), "shut=0 open2=2 ") << signature;
    }
}

TEST(Reflection, ADeclarationAloneMakesATypeKnownByName) {
    const Description& type = enrolled_as("NeverUsed").description();
    ASSERT_EQ(type.fields.size(), 3U);
    EXPECT_EQ(type.fields[1].name, "tint");
    EXPECT_EQ(type.fields[1].hint.meaning, Hint::Meaning::colour);
    EXPECT_EQ(type.fields[2].name, "share");
    EXPECT_EQ(type.fields[2].hint.most, 2);
    EXPECT_EQ(enrolled_as("Secret").description().element().fields[0].name, "number");

    struct InAFunction {
        int count = 0;
        TACTUS_REFLECT(InAFunction, count)
    };
    EXPECT_EQ(enrolled_as("InAFunction").size, sizeof(int));
}

TEST(Reflection, KnowsEnumeratorsByName) {
    enum class Letter : char { a = 'a', comma = ',' };
    EXPECT_EQ(listed(describe<Weather>()), "sunny=0 rain2=5 storm=127 ");
    EXPECT_EQ(listed(describe<Unscoped>()), "first_one=0 second_one=1 ");
    EXPECT_EQ(listed(describe<Letter>()), "comma=44 a=97 ");
}

TEST(StateHash, CoversEveryKindOfFieldAndNoUnhashedComponent) {
    World world;
    const Entity entity = world.spawn(Simulated{}, Medley{}, Decoration{});
    Medley& medley = world.get<Medley>(entity);
    Medley before = medley;
    std::uint64_t hash = world.state_hash();
    const auto changed = [&] {
        const bool differs = std::exchange(hash, world.state_hash()) != hash;
        EXPECT_NE(describe<Medley>().same(&before, &medley), differs);
        before = medley;
        return differs;
    };
    medley.maybe = 0;
    EXPECT_TRUE(changed());
    medley.either = 0U;
    EXPECT_TRUE(changed());
    medley.counts["a"] = 0;
    EXPECT_TRUE(changed());
    medley.seen.insert(3);
    EXPECT_TRUE(changed());
    medley.secret = Secret({4});
    EXPECT_TRUE(changed());
    world.get<Decoration>(entity).sparkle = 1;
    EXPECT_FALSE(changed());
}

TEST(Untyped, SpawnsManyInTheirOrderAndThenCallsTheirHooks) {
    World world;
    constexpr std::uint32_t count = 2500;
    world.spawn(Decoration{}, Medley{});
    Watcher watcher = world.watch<Decoration>();
    watcher.skip();
    std::vector<Decoration> decorations(count);
    std::vector<Medley> medleys(count);
    // Two groups that share an archetype.
    std::array groups{SpawnGroup{{component_type<Decoration>, component_type<Medley>}},
                      SpawnGroup{{component_type<Medley>, component_type<Decoration>}}};
    std::vector<Entity> entities, hooked, found;
    std::vector<std::uint32_t> group_of;
    for (std::uint32_t i = 0; i < count; ++i) {
        medleys[i].counts["number"] = static_cast<int>(i);
        std::array<void*, 2> values{&decorations[i], &medleys[i]};
        if (i % 2 == 1) std::swap(values[0], values[1]);
        groups[i % 2].values.insert(groups[i % 2].values.end(), values.begin(), values.end());
        group_of.push_back(i % 2);
        entities.push_back(world.reserve(false));
    }
    world.add_hooks<Medley>({.added = [&](World& all, Entity entity) {
        if (all.alive(entities.back())) hooked.push_back(entity);
    }});
    world.place_reserved(entities, group_of, groups);
    world.run_added_hooks(entities);

    EXPECT_EQ(hooked, entities);
    watcher.drain([&](const PageView& page, const RowMask& rows) {
        rows.each([&](std::uint32_t row) { found.push_back(page.entities()[row]); });
    });
    std::ranges::sort(found);
    EXPECT_EQ(found, entities);
    int next = 0;
    world.each(
        [&](const Medley& medley) { next += medley.counts.contains("number") && medley.counts.at("number") == next; });
    EXPECT_EQ(next, int{count});
}

TEST(Untyped, AddsListsChangesAndRemovesComponents) {
    World world;
    const ComponentType &medley = component_type<Medley>(), &decoration = component_type<Decoration>();
    const Entity entity = world.reserve(false);
    EXPECT_FALSE(world.alive(entity));
    Medley value{.counts = {{"rope", 2}}};
    world.spawn_reserved(entity, std::array{medley.getter}, std::array<void*, 1>{&value});
    world.add_component(entity, decoration);
    EXPECT_EQ(world.get<Medley>(entity).counts.at("rope"), 2);

    Watcher watcher = world.watch<Decoration>();
    watcher.skip();
    static_cast<Decoration*>(world.modify_component(entity, decoration))->sparkle = 7;
    int changes = 0;
    watcher.drain([&](const PageView&, const RowMask& rows) { changes += static_cast<int>(rows.count()); });
    EXPECT_EQ(changes, 1);
    EXPECT_EQ(world.get<Decoration>(entity).sparkle, 7);

    std::vector<const ComponentType*> had;
    world.each_component(entity, [&](const ComponentType& type, const void* found) {
        had.push_back(&type);
        EXPECT_EQ(found, world.find_component(entity, type));
        world.remove_component(entity, type);
    });
    EXPECT_THAT(had, testing::UnorderedElementsAre(&medley, &decoration));
    EXPECT_EQ(world.find_component(entity, medley), nullptr);
}

}  // namespace
}  // namespace tactus::tests
