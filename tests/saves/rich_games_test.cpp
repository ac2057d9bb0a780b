// For seeded games that use all that a tick can see: saving and loading at any tick keeps it.
#include <tactus/ecs/state_hash.hpp>

#include "animation/figures.hpp"
#include "saved_game.hpp"
#include "support/scene_text.hpp"

namespace tactus::tests {
namespace {

/// Every simulated entity has one, and the game goes by it, since handles do not outlast a load.
struct Serial {
    int number = 0;
    static constexpr bool simulated = true;
    TACTUS_REFLECT(Serial, number)
};

/// What physics never touches, and so goes on exactly.
struct Clockwork {
    float dial = 0;
    Timer alarm = Timer::every(std::chrono::milliseconds(130));
    TweenId tween;
    int rings = 0, tweens_finished = 0, steps_heard = 0;
    TACTUS_REFLECT(Clockwork, dial, alarm, tween, rings, tweens_finished, steps_heard)
};

struct Ledger {
    int serials = 1000, contacts_heard = 0;
    TACTUS_REFLECT(Ledger, serials, contacts_heard)
};

std::string level_for(std::uint64_t seed) {
    Random random(seed);
    std::string entities =
        R"({"id": 1, "Serial": {"number": 1}, "Transform": {"position": [0, -0.5, 0], "scale": [60, 1, 60]}, "Collider": {}})";
    constexpr std::array kinds{R"("Body": {})", R"("Collider": {"sensor": true}, "Plate": {})", R"("Character": {})",
                               R"("Clockwork": {})"};
    for (int id = 2; id < 22; ++id) {
        entities +=
            text(R"(, {{"id": {0}, "Serial": {{"number": {0}}}, "Transform": {{"position": [{1}, {2}, {3}]}}, {4}}})",
                 id, random.between(-3, 3), id % 4 == 1 ? 0.5F : random.between(0.5F, 3), random.between(-3, 3),
                 kinds[static_cast<std::size_t>(id % 4)]);
    }
    return scene_of(entities);
}

template <class... Ts>
std::vector<Entity> by_serial(World& world) {
    std::map<int, Entity> found;
    world.each([&](Entity entity, const Serial& serial, With<Ts>...) { found[serial.number] = entity; });
    std::vector<Entity> sorted;
    sorted.reserve(found.size());
    for (const auto& [number, entity] : found) sorted.push_back(entity);
    return sorted;
}

void wind_up(World& world, Entity entity, Random& random) {
    Tween tween;
    tween.by(&Clockwork::dial, random.between(-2, 2), random.between(0.02F, 0.3F),
             static_cast<Ease>(random.integer(0, 30)));
    if (random.chance(0.5F)) tween.also().to<Transform>("position.y", random.between(0, 5), random.between(0, 0.4F));
    if (random.chance(0.5F)) tween.wait(0.05F).by(&Transform::rotation, glm::angleAxis(1.0F, Vec3{0, 1, 0}), 0.1F);
    world.get<Clockwork>(entity).tween =
        world.resource<Tweens>().start(entity, tween.repeat(static_cast<unsigned>(random.integer(0, 3))));
}

/// What it does depends on Random, and on nothing that physics decides.
void play(World& world) {
    press_plates(world);
    auto& random = world.resource<Random>();
    auto& physics = world.resource<Physics>();
    const Serial fresh{++world.resource<Ledger>().serials};
    const auto pick = [&](const std::vector<Entity>& all) {
        return all[static_cast<std::size_t>(random.integer(0, static_cast<int>(all.size()) - 1))];
    };
    world.each([&](Clockwork& clockwork) { clockwork.rings += clockwork.alarm.advance(world.resource<Time>()); });
    const std::vector<Entity> bodies = by_serial<Body>(world), clocks = by_serial<Clockwork>(world);
    const Entity body = pick(bodies), other = pick(bodies), clock = pick(clocks),
                 walker = pick(by_serial<Character>(world));
    const Vec3 way = random.direction();
    switch (random.integer(0, 13)) {
        case 0: world.spawn(fresh, Transform::at(3.0F * way + Vec3{0, 4, 0}), Collider::sphere(0.4F), Body{}); break;
        case 1: world.commands().despawn(bodies.size() > 3 ? body : Entity{}); break;
        case 2: physics.add_impulse(body, 4.0F * way); break;
        case 3: world.spawn(fresh, Joint::hinge(body, body == other ? Entity{} : other, way, {0, 1, 0})); break;
        case 4: physics.set_gravity({way.x, -9, way.z}); break;
        case 5: world.get<Character>(walker).walk = 2.0F * way; break;
        case 6: world.get<Character>(walker).jump = 3; break;
        case 7:
        case 8: wind_up(world, clock, random); break;
        case 9: world.resource<Tweens>().stop(world.get<Clockwork>(clock).tween); break;
        case 10: world.spawn(fresh, Clockwork{}, Parent{clock}); break;
        case 11:
            if (clock != clocks.front()) world.add(clock, Parent{clocks.front()});
            break;
        default: {
            Animator animator(way.x > 0 ? "Walk" : "Run", {.loop = way.y > -0.5F});
            for (const float seconds : {0.0F, 0.05F, 0.1F, 0.2F}) animator.add_event("Run", seconds, "step");
            animator.clip_files = {"moves"};
            animator.root_motion.bone = "Root";
            animator.play("Stroll", {.fade_seconds = 2, .layer = 1});
            animator.move("Tip", Transform::at(way), 1);
            animator.look_at("Tip", way, {.fade_seconds = 1});
            if (!world.has<Animator>(clock)) world.add(clock, Model{"strip"});
            world.has<Animator>(clock) ? world.get<Animator>(clock).play("Run") : world.add(clock, std::move(animator));
        }
    }
}

void listen(Query<Clockwork> clocks, Ledger& ledger, EventReader<TweenFinished> tweens, EventReader<ClipEvent> clips,
            EventReader<Contact> contacts) {
    tweens.each([&](const TweenFinished& event) { ++clocks.get<Clockwork>(event.tween.entity).tweens_finished; });
    clips.each(
        [&](const ClipEvent& event) { clocks.get<Clockwork>(event.entity).steps_heard += event.name == "step"; });
    contacts.each([&](const Contact&) { ++ledger.contacts_heard; });
}

void set_up(World& world) {
    ModelData model = strip();
    add_channel(model, "Walk", root_node, Property::translation, {0, 1}, {0, 0, 0, 1, 0, 0});
    add_channel(model, "Run", root_node, Property::translation, {0, 0.25F}, {0, 0, 0, 2, 0, 0});
    world.resource<Assets>().add("strip", std::move(model));
    ModelData moves{.nodes = {{"Root"}}};
    add_channel(moves, "Stroll", 0, Property::translation, {0.25F, 1}, {0, 0, 0, 0, 0, 1});
    world.resource<Assets>().add("moves", std::move(moves));
    world.add_resource<Ledger>();
    world.resource<Schedule>().add("listen", listen).in(phases::tick);
    world.resource<Scenes>().save_resource<Ledger>();
    or_throw(world.resource<Scenes>().open("level.scene"));
}

/// All that a tick can see, as lines of text with serials for handles.
class Observer {
public:
    Observer(World& world, bool with_physics) : world_(world) {
        const Time& time = world.resource<Time>();
        lines.push_back(text("tick {} random {} serials {}", time.tick, Random(world.resource<Random>()).bits(),
                             world.resource<Ledger>().serials));
        for (const Entity entity : with_physics ? by_serial<>(world) : by_serial<Clockwork>(world)) add_entity(entity);
        add(world.resource<Physics>().gravity());
        if (!with_physics) return;
        add(world.resource<Ledger>());
        for (const Contact& contact : world.resource<Physics>().contacts()) add(contact);
    }

    std::vector<std::string> lines;

private:
    std::string name_of(Entity entity) const {
        const Serial* serial = world_.find<const Serial>(entity);
        return serial ? std::to_string(serial->number) : entity ? "gone" : "null";
    }

    std::string spelled(const Description& type, const void* value) const {
        using enum Description::Kind;
        if (type.kind == entity) return name_of(*static_cast<const Entity*>(value));
        std::string all;
        if (&type == &describe<std::set<Entity>>()) {
            std::multiset<std::string> names;
            for (const Entity one : *static_cast<const std::set<Entity>*>(value)) names.insert(name_of(one));
            for (const std::string& name : names) all += name + ' ';
        } else if (type.kind == record) {
            for (const Field& field : type.fields)
                all += text("{}({})", field.name, spelled(field.type(), field.in(value)));
        } else {
            Hasher hasher;
            hasher.add(type, value);
            all = text("{:x}", hasher.digest() >> 40);
        }
        return all;
    }

    template <class T>
    void add(const T& value) {
        lines.push_back(spelled(describe<T>(), &value));
    }

    void add_entity(Entity entity) {
        std::set<std::string> own;
        world_.each_component(entity, [&](const ComponentType& type, const void* value) {
            if (type.description)
                own.insert(text("{} {} {}", name_of(entity), type.name, spelled(type.description(), value)));
        });
        lines.insert(lines.end(), own.begin(), own.end());
        for (const Entity child : children(world_, entity)) lines.push_back("child " + name_of(child));
        if (const auto* clockwork = world_.find<const Clockwork>(entity))
            lines.push_back(text("running {}", world_.resource<Tweens>().running(clockwork->tween)));
    }

    World& world_;
};

TEST(RichGames, KeepAllThatATickCanSeeThroughASaveAtAnyTick) {
    Clockwork totals;
    int begins = 0;
    for (std::uint64_t seed = 1; seed <= 16; ++seed) {
        SCOPED_TRACE(seed);
        const ScratchFolder folder;
        write_file(folder / "level.scene", level_for(seed));
        Random random(seed);
        bool saves_in_tick = false;
        const auto tick = [&](World& world) {
            if (std::exchange(saves_in_tick, false)) or_throw(world.resource<Scenes>().save_game("slot"));
            play(world);
        };
        GameRun first(folder, set_up, tick), second(folder, set_up, tick);
        first.world().resource<Random>() = Random(seed);
        for (int round = 0; round < 4; ++round) {
            SCOPED_TRACE(round);
            first.run(random.integer(0, 40));
            saves_in_tick = random.chance(0.5F);
            saves_in_tick ? first.run() : first.save();
            or_throw(first.scenes().wait_for_saves());
            const auto look = [](GameRun& game, bool with_physics) {
                return Observer(game.world(), with_physics).lines;
            };
            const std::vector<std::string> saved = look(first, true);
            first.run();
            const int heard = first.world().resource<Ledger>().contacts_heard;
            first.run(30);
            const std::vector<std::string> later = look(first, false);

            for (GameRun* game : {&second, &first}) {
                game->load();
                ASSERT_THAT(look(*game, true), testing::ContainerEq(saved));
                game->run();
                EXPECT_EQ(game->world().resource<Ledger>().contacts_heard, heard);
                game->run(30);
                ASSERT_THAT(look(*game, false), testing::ContainerEq(later));
                game->world().each([](const Plate& plate) { EXPECT_EQ(plate.mistakes, 0); });
            }
        }
        EXPECT_THAT(first.log, testing::Each(testing::Not(testing::HasSubstr("saved"))));
        first.world().each([&](const Plate& plate) { begins += plate.begins; });
        first.world().each([&](const Clockwork& one) {
            totals.tweens_finished += one.tweens_finished;
            totals.steps_heard += one.steps_heard;
        });
    }
    EXPECT_GT(std::min({begins, totals.tweens_finished, totals.steps_heard}), 50);
}

struct Unlisted {
    float glow = 0;
};
struct Lamp {
    float power = 0;
    TACTUS_REFLECT(Lamp, power)
};

TEST(SavedTweens, FollowRenamesSpareUnsavedOnesAndNameWhatTheyCannotHold) {
    const ScratchFolder folder;
    GameRun game(folder, [](World& world) { world.resource<Scenes>().rename_field<Lamp>("watts", "power"); });
    World& world = game.world();
    auto& tweens = world.resource<Tweens>();
    tweens.start(world.spawn(Name{"Lamp"}, Lamp{}, Unlisted{}),
                 Tween().to(&Lamp::power, 60.0F, 1).to(&Unlisted::glow, 1.0F, 1));
    const Entity fader = world.spawn(Unsaved{}, Lamp{});
    const TweenId fade = tweens.start(fader, Tween().to(&Lamp::power, 60.0F, 1));
    game.run(20);
    game.save();
    EXPECT_THAT(game.log, testing::Contains(testing::HasSubstr("a tween's step on Unlisted is not saved")));
    std::string file = read_file(folder / "saves/slot.scene");
    file.replace(file.find(R"("field": "power")"), 16, R"("field": "watts")");
    write_file(folder / "saves/slot.scene", file);
    game.run(20);
    game.load();
    game.run(10);
    EXPECT_NEAR(game.get<Lamp>("Lamp").power, 30, 0.01F);
    EXPECT_NEAR(world.get<Lamp>(fader).power, 50, 0.01F);
    EXPECT_TRUE(tweens.running(fade));
}

}  // namespace
}  // namespace tactus::tests
