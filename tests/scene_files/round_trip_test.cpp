#include <bit>
#include <cmath>
#include <numeric>

#include "scene_world.hpp"

namespace tactus::tests {
namespace {

using testing::HasSubstr;

/// Fills any reflected value with what is hard to save.
class Scrambler {
public:
    explicit Scrambler(std::uint64_t seed) : random(seed) {}

    void fill(const Description& type, void* object, int depth = 0) {
        using Kind = Description::Kind;
        if (type.name == "Timer") return void(*static_cast<Timer*>(object) = Timer::once(Duration(random.bits() >> 4)));
        switch (type.kind) {
            case Kind::boolean: return void(*static_cast<bool*>(object) = random.chance(0.5F));
            case Kind::signed_integer:
            case Kind::unsigned_integer:
                return type.set_integer(
                    object, random.chance(0.5F) ? random.integer(-1, 9) : static_cast<std::int64_t>(random.bits()));
            case Kind::real:
                if (type.size == 4)
                    return void(*static_cast<float*>(object) =
                                    real(std::bit_cast<float>(static_cast<std::uint32_t>(random.bits()))));
                return void(*static_cast<double*>(object) = real(std::bit_cast<double>(random.bits())));
            case Kind::string: return void(*static_cast<std::string*>(object) = words());
            case Kind::entity:
                return void(*static_cast<Entity*>(object) = random.chance(0.2F) ? Entity{} : pick(entities));
            case Kind::converted:
                return type.convert(object, true, [&](void* plain) { fill(type.element(), plain, depth); });
            case Kind::record:
                for (const Field& field : type.fields) {
                    if (random.chance(0.6F)) fill(field.type(), field.in(object), depth + 1);
                }
                return;
            default: break;
        }
        const int most = type.kind == Kind::variant                 ? static_cast<int>(type.alternatives.size()) - 1
                         : type.kind == Kind::optional || depth > 3 ? 1
                                                                    : 3;
        if (type.resize) type.resize(object, random.integer(0, most));
        const auto [first, count] = type.elements(object);
        if (type.kind == Kind::variant) return fill(type.alternatives[count](), first, depth);
        for (std::size_t i = 0; i < count; ++i)
            fill(type.element(), static_cast<std::byte*>(first) + i * type.element().size, depth);
    }

    std::string words() {
        const std::vector<std::string> pieces{"a",  " ",    "\"",   "\\",           "\n", {'\0'}, "é", "дверь", "門",
                                              "🚪", "\xFF", "\xC3", "\xED\xA0\x80", ", ", "{",    "]", ": "};
        std::string all;
        for (int left = random.integer(0, 6); left > 0; --left) all += pick(pieces);
        return all;
    }

    template <class T>
    T pick(const std::vector<T>& all) {
        return all[random.bits() % all.size()];
    }

    /// One change, of any kind, to the entities of the open scene.
    void edit(SceneWorld& scene) {
        World& world = scene.world;
        entities = scene.scenes.entities();
        const int what = entities.empty() ? 0 : random.integer(0, 11);
        if (what <= 1) return scene.scenes.adopt(what == 0 ? world.spawn(Transform{}) : world.spawn(Heavy{}));
        const Entity entity = pick(entities), other = pick(entities);
        const ComponentType& type = *pick<const ComponentType*>({&component_type<Everything>(), &component_type<Door>(),
                                                                 &component_type<Shiny>(), &component_type<Name>()});
        if (what == 2) return random.chance(0.3F) ? world.despawn(entity) : world.remove<Parent>(entity);
        if (what == 3) return world.remove_component(entity, type);
        if (what == 4) return fill(describe<Transform>(), &world.get<Transform>(entity));
        if (what == 5 && !prefabs.empty()) return void(must(scene.scenes.add_instance(pick(prefabs))));
        // A cycle, or a cosmetic parent for a simulated child, is refused.
        if (what <= 7)
            return void(
                scene.scenes.set_component(entity, "Parent", text(R"({{"entity": "{}"}})", scene.scenes.id_of(other))));
        if (!world.find_component(entity, type)) world.add_component(entity, type);
        fill(type.description(), world.modify_component(entity, type));
    }

    /// Each may have instances of those before it.
    void make_prefabs(SceneWorld& scene) {
        for (const char* path : {"a.scene", "b.scene", "c.scene"}) {
            scene.scenes.close();
            for (int edits = random.integer(0, 15); edits > 0; --edits) edit(scene);
            must(scene.scenes.save(path));
            prefabs.emplace_back(path);
        }
        scene.scenes.close();
    }

    Random random;
    std::vector<Entity> entities;
    std::vector<std::string> prefabs;

private:
    template <class Real>
    Real real(Real any) {
        using Limits = std::numeric_limits<Real>;
        if (std::isnan(any) || random.chance(0.2F))
            return pick<Real>(
                {0, -Real{0}, Limits::infinity(), Limits::lowest(), Limits::denorm_min(), Limits::quiet_NaN()});
        return random.chance(0.5F) ? any : random.between(-100, 100);
    }
};

/// What an entity holds, bit for bit and by no code that saves. A reference is whatever `label` gives.
void spell(std::string& out, const Description& type, void* object, FunctionRef<std::string(Entity)> label) {
    using Kind = Description::Kind;
    if (type.kind == Kind::entity) return void(out += label(*static_cast<Entity*>(object)));
    if (type.kind == Kind::string) return void(out += *static_cast<std::string*>(object) + ';');
    if (type.kind == Kind::converted)
        return type.convert(object, false, [&](void* plain) { spell(out, type.element(), plain, label); });
    if (type.kind < Kind::string) return void(out.append(static_cast<const char*>(object), type.size));
    for (const Field& field : type.fields) spell(out, field.type(), field.in(object), label);
    if (!type.elements) return;
    const auto [first, count] = type.elements(object);
    out += std::to_string(count);
    if (type.kind == Kind::variant) return spell(out, type.alternatives[count](), first, label);
    for (std::size_t i = 0; i < count; ++i)
        spell(out, type.element(), static_cast<std::byte*>(first) + i * type.element().size, label);
}

/// Entities are told apart by their contents, since one that has outlived its instance is saved under a new id.
std::multiset<std::string> contents(SceneWorld& scene) {
    const auto spelled = [&](Entity entity, FunctionRef<std::string(Entity)> label) {
        std::map<std::string_view, std::string> parts;
        scene.world.each_component(entity, [&](const ComponentType& type, const void* value) {
            if (type.description) spell(parts[type.name], type.description(), const_cast<void*>(value), label);
        });
        std::string all = entity.simulated() ? "simulated" : "cosmetic";
        for (const auto& [name, part] : parts) all.append(name).append(part);
        return all;
    };
    std::map<Entity, std::size_t> digests;
    scene.world.each_entity([&](Entity entity) {
        digests[entity] = std::hash<std::string>()(spelled(entity, [](Entity) { return std::string(); }));
    });
    std::multiset<std::string> all;
    scene.world.each_entity([&](Entity entity) {
        all.insert(spelled(entity, [&](Entity other) {
            return !other ? "null" : scene.world.alive(other) ? std::to_string(digests[other]) : "dead";
        }));
    });
    return all;
}

TEST(RoundTrips, RandomWorldsComeBackBitForBitAndSaveAsTheSameBytes) {
    int with_overrides = 0;
    for (std::uint64_t seed = 1; seed <= 60; ++seed) {
        SCOPED_TRACE(seed);
        SceneWorld scene;
        Scrambler scrambler(seed);
        scrambler.make_prefabs(scene);
        for (int round = 0; round < 2; ++round) {
            for (int edits = 0; edits < 40; ++edits) scrambler.edit(scene);
            const std::multiset<std::string> before = contents(scene);
            const std::string file = scene.reopen();
            ASSERT_TRUE(contents(scene) == before) << file;
            with_overrides += file.contains("\"overrides\"");
        }
        EXPECT_THAT(scene.log, testing::IsEmpty());
    }
    EXPECT_GT(with_overrides, 30);
}

TEST(RoundTrips, RandomGamesComeBackWithWhatCodeHadSpawned) {
    for (std::uint64_t seed = 1; seed <= 60; ++seed) {
        SCOPED_TRACE(seed);
        SceneWorld scene;
        Scrambler scrambler(seed);
        scrambler.make_prefabs(scene);
        // Every other game starts from a file, and so saves only its differences from that.
        if (seed % 2 == 0) {
            for (int edits = 0; edits < 40; ++edits) scrambler.edit(scene);
            must(scene.scenes.save("level.scene"));
            must(scene.scenes.open("level.scene"));
        }
        for (int edits = 0; edits < 40; ++edits) {
            scrambler.edit(scene);
            if (edits % 10 == 0) must(scene.scenes.spawn(scrambler.pick(scrambler.prefabs)));
        }
        const std::multiset<std::string> before = contents(scene);
        must(scene.scenes.save_game("first"));
        for (int edits = 0; edits < 10; ++edits) scrambler.edit(scene);
        must(scene.scenes.load_game("first"));
        ASSERT_TRUE(contents(scene) == before);
        must(scene.scenes.save_game("second"));
        ASSERT_EQ(read_file(scene.folder / "user/saves/second.scene"),
                  read_file(scene.folder / "user/saves/first.scene"));
    }
}

TEST(RoundTrips, RandomDeletionsAreUndoneToTheSameBytes) {
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        SCOPED_TRACE(seed);
        SceneWorld scene;
        Scrambler scrambler(seed);
        scrambler.make_prefabs(scene);
        for (int edits = 0; edits < 50; ++edits) scrambler.edit(scene);
        const std::string before = scene.saved();
        std::vector<std::string> undo;
        while (undo.size() < 8 && !scene.scenes.entities().empty()) {
            const Entity entity = scrambler.pick(scene.scenes.entities());
            undo.push_back(scene.scenes.capture({&entity, 1}));
            scene.world.despawn(entity);
        }
        for (; !undo.empty(); undo.pop_back()) must(scene.scenes.restore(undo.back()));
        ASSERT_EQ(scene.saved(), before);
    }
}

TEST(RoundTrips, FloatsOfEveryMagnitudeKeepTheirBits) {
    SceneWorld scene;
    Random random(1);
    Door door;
    const auto any = [&] {
        const auto number = std::bit_cast<float>(static_cast<std::uint32_t>(random.bits()));
        return std::isnan(number) ? 0 : number;
    };
    for (int i = 0; i < 50'000; ++i) door.path.emplace_back(any(), random.between(-1, 1), random.between(0, 1e6F));
    scene.scenes.adopt(scene.world.spawn(door));
    scene.reopen();
    EXPECT_TRUE(describe<Door>().same(&scene.get<Door>("1"), &door));

    // The nearest double to the last is half way between two floats, and rounding that again gives the wrong one.
    scene.open(R"({"id": 1, "Door": {"path": [[0.1, 16777217, 1e-60], [1.17549435E-38, -0, 7.038531e-26]]}})");
    EXPECT_THAT(scene.get<Door>("1").path,
                testing::ElementsAre(Vec3(0.1F, 16777216.0F, 0), Vec3(1.17549435E-38F, 0, 7.038531e-26F)));
}

TEST(RoundTrips, AHierarchy100000DeepNeedsNoStack) {
    SceneWorld scene;
    // Children are listed before their parents.
    std::vector<Entity> chain(100'000);
    for (Entity& link : chain) scene.scenes.adopt(link = scene.world.spawn(Transform::at({1, 0, 0})));
    for (std::size_t i = 1; i < chain.size(); ++i) scene.world.add(chain[i - 1], Parent{chain[i]});
    scene.reopen();
    EXPECT_EQ(world_transform(scene.world, scene.scenes.find("1")).position().x, 100'000);
    const Entity top = scene.scenes.find("100000");
    must(scene.scenes.restore(scene.scenes.capture({&top, 1})));
    must(scene.scenes.save_game("deep"));
    EXPECT_EQ(scene.world.count<Parent>(), 99'999U);
}

TEST(RoundTrips, WhatThisProgramDoesNotKnowIsWrittenBack) {
    SceneWorld scene;
    const std::string file = R"({"format": "tactus scene", "version": 1, "author": {"by": "é"},
        "resources": {"Weather": {"rain": 1.50}}, "entities": [
        {"id": 1, "Alien": {"big": 123456789012345678901234567890, "list": [1e400, null]},
         "Branch": {"branches": [{}, {"size": 2, "leaf": "oak"}], "bark": true}, "Zombie": []}]})";
    must(scene.scenes.open_text(file, "level.scene"));
    EXPECT_THAT(scene.log, testing::Contains(HasSubstr(R"(level.scene:3:19: "Alien" is no component)")));
    EXPECT_THAT(scene.scenes.unknown_components(scene.scenes.find("1")), testing::ElementsAre("Alien", "Zombie"));
    EXPECT_EQ(squeezed(scene.reopen()), squeezed(file));
}

}  // namespace
}  // namespace tactus::tests
