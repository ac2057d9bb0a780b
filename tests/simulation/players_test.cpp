#include <gmock/gmock.h>

#include <tactus/app/simulation_host.hpp>

#include "support/scratch_folder.hpp"
#include "support/test_engine.hpp"

namespace tactus::tests {
namespace {

using testing::ElementsAre;

/// It gives each player a crate to push, and notes what they do.
struct Party : App {
    struct Owner {
        int player = 0;
        TACTUS_REFLECT(Owner, player)
    };

    void setup(World& world) override {
        world.resource<Input>().bind("right", {Key::d, Key::right, GamepadAxis::left_x});
        world.spawn(Transform::at({0, -1, 0}), Collider::box({50, 1, 50}), Model{shapes::cube});
        world.spawn(Camera{}, Transform{});
        world.resource<Fog>().density = 0.1F;
        world.resource<Ui>().overlay = false;
    }

    void fixed_update(World& world) override {
        for (const Input::Player& player : world.resource<Input>().players()) {
            const auto note = [&](bool happened, const char* what) {
                if (happened) notes.push_back(text("{} {}", player.number(), what));
            };
            note(player.joined(), "joined");
            note(player.pressed("right"), "pressed");
            note(player.released("right"), "released");
            note(player.signalled("ready").has_value(), "ready");
            note(player.left(), "left");
            if (player.joined())
                world.spawn(Owner{player.number()}, Transform::at({0, 0, 2 * player.number()}), Body{});
            if (player.pressed("right")) world.spawn(Debris{}, Transform{});
            world.each([&](const Owner& owner, Body& body) {
                if (owner.player == player.number()) body.velocity.x = player.value("right");
            });
        }
    }

    std::vector<std::string> notes;
};

struct PartyRun : TestEngine {
    explicit PartyRun(Party& party, const Settings& settings = test_settings())
        : TestEngine({provide_dry_gpu,
                      [&](World& all) { party.setup(all); },
                      {},
                      [&](World& all) { party.fixed_update(all); }},
                     settings) {}

    Input& input = world().resource<Input>();
};

TEST(Players, ShareAKeyboardAndGamepadsJoinAndLeaveAndReplay) {
    const ScratchFolder folder;
    Settings settings = test_settings();
    settings.record = folder / "party.rec";
    Party party, replayed;
    {
        PartyRun game(party, settings);
        const auto then = [&](std::initializer_list<InputEvent> events) {
            for (const InputEvent& event : events) game.window().inject(event);
            game.run();
        };
        using Keys = Input::Seat::Keys;
        then({});
        EXPECT_EQ(game.input.join({.keys = Keys::left}), 0);
        EXPECT_EQ(game.input.join({.keys = Keys::right}), 1);
        EXPECT_EQ(game.input.join({.gamepad = 3}), 2);
        EXPECT_EQ(game.input.join({.keys = Keys::right}), 1);
        then({InputEvent::press(Key::right)});
        then({InputEvent::press(Key::d), InputEvent::release(Key::d), InputEvent::axis(GamepadAxis::left_x, 1, 0)});
        game.input.signal("ready", 1, 2);
        then({InputEvent::axis(GamepadAxis::left_x, 1, 3)});
        game.input.leave(1);
        then({});
        EXPECT_EQ(game.input.player(1), nullptr);
        EXPECT_EQ(game.input.join({.gamepad = 0}), 1);
        then({});
    }
    EXPECT_THAT(party.notes, ElementsAre("0 joined", "1 joined", "1 pressed", "2 joined", "0 pressed", "0 released",
                                         "2 pressed", "2 ready", "1 released", "1 left", "1 joined"));
    settings.replay = std::exchange(settings.record, {});
    PartyRun(replayed, settings).run(6);
    EXPECT_EQ(replayed.notes, party.notes);
}

TEST(Players, WhoHaveLetGoSinceAStateWasCapturedAreNotStuckAfterItsRestore) {
    Party party;
    PartyRun game(party);
    game.window().inject(InputEvent::press(Key::d));
    game.run();
    const Simulation::State holding = game.world().resource<Simulation>().capture();
    game.window().inject(InputEvent::release(Key::d));
    game.run();
    game.world().resource<Simulation>().restore(holding);
    game.run();
    EXPECT_THAT(party.notes, ElementsAre("0 joined", "0 pressed", "0 released", "0 released"));
}

TEST(SimulationHost, GivesAnEnginesStatesWithNoGpuAndKeepsNothingCosmetic) {
    Party party;
    PartyRun game(party);
    game.world().resource<Time>().set_speed(0);
    const auto host = SimulationHost::start({.threads = 1}, AppRecipe::of<Party>()).value();
    EXPECT_EQ(host->world().find_resource<Gpu>(), nullptr);
    Random random(1);
    for (int tick = 0; tick < 120; ++tick) {
        std::vector<Input::Sample> players;
        for (int player = 0; player <= tick / 8; ++player)
            players.push_back(Input::Sample{player}.set("right", random.between(-1, 1)));
        host->simulation().step(players);
        game.world().resource<Simulation>().step(players);
        if (tick % 5 == 0) game.run();
        ASSERT_EQ(host->simulation().hash(), game.world().state_hash());
    }
    EXPECT_EQ(host->world().count<Party::Owner>(), 15U);
    EXPECT_EQ(host->world().count<Debris>(), 0U);
    EXPECT_GT(game.world().count<Debris>(), 0U);
    EXPECT_THROW(host->simulation().step(std::array{Input::Sample{16}}), Misuse);
}

}  // namespace
}  // namespace tactus::tests
