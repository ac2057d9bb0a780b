#include <tactus/assets/import/cook.hpp>
#include <tactus/core/workers.hpp>
#include <tactus/core/write_queue.hpp>
#include <tactus/online/screens.hpp>
#include <tactus/simulation/difference.hpp>

#include "party.hpp"

namespace tactus::tests {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::HasSubstr;
using Matches = Party;

struct RoughMatches : Party, testing::WithParamInterface<int> {};

TEST_P(RoughMatches, EndInOneStateThroughLossACutAKilledPlayerALateJoinerAndAWatcher) {
    random = Random(GetParam());
    clock.advance(GetParam() * 1s);
    const auto join = [&](int frames_a_second, bool watches = false) -> Machine& {
        Settings settings = settings_for(3, "150,30,5");
        settings.online.watch = watches;
        network.has_datagrams = frames_a_second != 30;
        Machine& machine = add(settings);
        machine.frame_time = Duration(1s) / frames_a_second;
        machine.fidgets = true;
        pass(300ms);
        return machine;
    };
    Machine& first = join(60);
    const net::Connection firsts = network.last_connection();
    Machine &second = join(90), &third = join(30);
    pass(3s);

    const std::uint64_t before_cut = second.tick();
    third.online().lag.loss = 1;
    pass(5s);
    EXPECT_NEAR(static_cast<double>(second.tick() - before_cut), 300, 20) << "the others go on";
    third.online().lag.loss = 0.05;
    pass(2s);
    EXPECT_NEAR(static_cast<double>(third.tick()), static_cast<double>(second.tick()), 20);

    network.sever(firsts);
    first.hidden = true;
    Machine& late = join(50);
    join(20, true);
    pass(net::Room::time_to_come_back + 1s);
    remove(first);
    expect_one_state();

    EXPECT_EQ(late.online().player_of(), 3);
    EXPECT_EQ(late.world().count<Pawn>(), 3);
    EXPECT_GT(late.world().get<Pawn>(late.pawn_of(3)).presses, 3);
    EXPECT_EQ(second.confirmed, third.confirmed);
    EXPECT_NE(second.confirmed, second.guessed);
    EXPECT_GT(second.online().stats().rollbacks, 50);
    EXPECT_LT(second.online().stats().late_inputs, second.tick() / 20);
    EXPECT_EQ(network.board->counters().differences, 0);
}
INSTANTIATE_TEST_SUITE_P(Seeds, RoughMatches, testing::Values(1, 2));

TEST_F(Matches, PlayersShareAMachineAndEachSignalComesOnceEvenFromBehindACut) {
    Machine& pair = add(settings_for(3, "60"), [](World& world) {
        world.resource<Input>().join({.keys = Input::Seat::Keys::left});
        world.resource<Input>().join({.keys = Input::Seat::Keys::right});
    });
    pass(500ms);
    EXPECT_EQ(pair.tick(), 0);
    EXPECT_EQ(pair.online().status(), Online::Status::waiting_for_players);
    Settings other_seed = settings_for(3, "60");
    other_seed.seed = 5;
    Machine& single = add(other_seed);
    pass(2s);

    pair.game->window().inject(InputEvent::press(Key::right));
    for (int count = 0; count < 40; ++count) pair.input().signal("buy", 1, 1);
    single.online().lag.loss = 1;
    single.input().signal("buy", 2.5F);
    pass(600ms);
    single.online().lag.loss = 0;
    pass(2s);
    EXPECT_EQ(single.world().get<Transform>(single.pawn_of(0)).position.x, 0);
    EXPECT_GT(single.world().get<Transform>(single.pawn_of(1)).position.x, 10);
    EXPECT_EQ(single.world().get<Pawn>(single.pawn_of(1)).signals, 3) << "each tick gives its latest, of 14 that fit";
    EXPECT_EQ(pair.world().get<Pawn>(pair.pawn_of(2)).signals, 2.5F);

    pair.input().leave(0);
    pass(1s);
    EXPECT_FALSE(single.pawn_of(0));
    EXPECT_EQ(pair.online().player_of(1), 1);
    expect_one_state();
}

TEST_F(Matches, OneThatDiffersTakesTheMajoritysStateAndKeepsBothForADiff) {
    Machine& faulty = add(settings_for(3, "40"));
    pass(200ms);
    for (int count = 0; count < 2; ++count) add(settings_for(3, "40")).fidgets = true;
    faulty.in_tick = [&](World& world) {
        if (world.resource<const Time>().tick == 50) world.each([](Pawn& pawn) { pawn.presses += 100; });
    };
    pass(3s);
    expect_one_state();
    EXPECT_LT(faulty.world().get<Pawn>(faulty.pawn_of(0)).presses, 100);
    EXPECT_EQ(faulty.online().stats().repairs, 1);
    EXPECT_EQ(faulty.confirmed, machines.back().confirmed);
    EXPECT_THAT(faulty.game->log, Contains(testing::AllOf(HasSubstr("after tick 60"), HasSubstr("tactus diff"))));
    faulty.world().resource<WriteQueue>().wait();
    EXPECT_THAT(file_difference(folder / "user 0/differences/own.state", folder / "user 0/differences/others.state")
                    .value()
                    .value(),
                HasSubstr("Pawn.presses"));
}

TEST_F(Matches, AHiddenTabCatchesUpOrTakesAFreshStateAndABrokenConnectionIsMadeAgain) {
    const auto quick = [&] {
        Settings settings = settings_for(2);
        settings.online.speed = 8;
        return settings;
    };
    Machine& steady = add(quick());
    steady.frame_time = 50ms;
    steady.fidgets = true;
    pass(200ms);
    Machine& tab = add(quick());
    pass(1s);
    for (const auto& [away, states] : {std::pair(1s, 0), std::pair(7s, 1)}) {
        tab.hidden = true;
        pass(away);
        tab.hidden = false;
        pass(1s);
        EXPECT_NEAR(static_cast<double>(tab.tick()), static_cast<double>(steady.tick()), 100);
        EXPECT_EQ(network.board->counters().states_passed, states);
    }
    network.sever(network.last_connection());
    pass(1500ms);
    EXPECT_EQ(tab.online().player_of(), 1);
    EXPECT_EQ(network.board->counters().members, 2);
    expect_one_state();
}

TEST_F(Matches, TimeRunsEvenlyAndACorrectionGlidesInTheDrawnPoseAlone) {
    Machine& watching = add(settings_for(2, "200,20"));
    pass(300ms);
    Machine& mover = add(settings_for(2, "200,20"));
    pass(6s);
    EXPECT_NEAR(watching.online().stats().ping_ms, 215, 20);
    EXPECT_EQ(watching.online().stats().input_delay, 3);

    mover.input().drive("right", -1);
    const Entity pawn = watching.pawn_of(1);
    Vec2 last{0}, longest_step{0};
    Duration last_time = watching.world().resource<Time>().elapsed;
    pass(1500ms, [&](Machine& machine) {
        if (&machine != &watching) return;
        World& world = machine.world();
        const Vec2 now{world.get<const Transform>(pawn).position.x, world.get<const Pose>(pawn).position().x};
        longest_step = glm::max(longest_step, glm::abs(now - std::exchange(last, now)));
        EXPECT_NEAR(drawn_transform(world, pawn).position().x, now.y, 1e-4);
        const Time& time = world.resource<Time>();
        EXPECT_NEAR(to_seconds(time.elapsed - std::exchange(last_time, time.elapsed)) / time.raw_delta, 1, 0.05);
    });
    EXPECT_GT(longest_step.x, 1);
    EXPECT_LT(longest_step.y, 0.35F);
    EXPECT_NEAR(last.x, last.y, 0.11);
    EXPECT_GT(watching.world().resource<Telemetry>().gauge("ping_ms").value(), 100);
    EXPECT_THAT(watching.world().resource<Ui>().overlay_note, HasSubstr("rollbacks"));
}

TEST_F(Matches, DearTicksCapTheRollbackAndTheDelayTakesTheRest) {
    Machine &slow = add(settings_for(2, "150")), &quick = add(settings_for(2, "150"));
    quick.fidgets = true;
    slow.in_tick = [](World& world) {
        auto& own = world.services().get<Clock>();
        own.wait_until(own.now() + 1600us);
    };
    pass(5s);
    const std::uint64_t before = slow.tick();
    double most_told = 0;
    pass(3s, [&](Machine&) { most_told = std::max(most_told, slow.world().resource<Time>().repeated_ticks_a_second); });
    EXPECT_NEAR(static_cast<double>(slow.tick() - before), 180, 3);
    EXPECT_EQ(slow.online().stats().most_predicted, 4);
    EXPECT_LE(slow.online().stats().predicted, 4);
    EXPECT_THAT(most_told, testing::AllOf(testing::Ge(60), testing::Le(4 * 61)));
    EXPECT_GT(slow.online().stats().input_delay, quick.online().stats().input_delay + 5);
}

TEST_F(Matches, ACosmeticChildOutlivesADespawnThatWasAWrongGuessAndNoOther) {
    Entity target, halo;
    const auto setup = [&](World& world) {
        target = world.spawn(Simulated{}, Transform::at({1, 2, 3}));
        halo = world.spawn(Parent{target}, Transform::at({0, 1, 0}));
    };
    Machine& shield = add(settings_for(2, "200"), setup);
    pass(300ms);
    Machine& gunner = add(settings_for(2, "200"), setup);
    shield.in_tick = gunner.in_tick = [&](World& world) {
        const Input& input = world.resource<const Input>();
        if (input.player(1) && input.player(1)->pressed("press") && !input.player(0)->down("press"))
            world.despawn(target);
    };
    pass(3s);
    shield.input().drive("press", 1);
    pass(60ms);
    gunner.input().drive("press", 1);
    bool was_hidden = false;
    pass(1s, [&](Machine&) { was_hidden = was_hidden || gunner.world().has<Hidden>(halo); });
    EXPECT_TRUE(was_hidden);
    ASSERT_TRUE(gunner.world().alive(target) && gunner.world().alive(halo));
    EXPECT_FALSE(gunner.world().has<Hidden>(halo));
    EXPECT_EQ(gunner.world().get<Pose>(halo).position(), Vec3(1, 3, 3));

    for (Machine& machine : machines) machine.input().drive("press", 0);
    pass(500ms);
    gunner.input().drive("press", 1);
    pass(1500ms);
    EXPECT_FALSE(gunner.world().alive(halo) || shield.world().alive(halo));
}

TEST_F(Matches, AnotherVersionOrAssetIsRefusedByNameAndAPackOrOtherLineEndsAreNot) {
    const auto with_level = [&](const std::string& name, std::string_view contents) {
        std::filesystem::create_directories(folder / (name + "/levels"));
        write_file(folder / (name + "/levels/один.scene"), contents);
        write_file(folder / (name + "/table.bin"), "\r\n");
        Settings settings = settings_for(0);
        settings.online.room = "";
        settings.asset_root = folder / name;
        return settings;
    };
    Machine& host = add(with_level("host", "{\n}\n"));
    ASSERT_TRUE(host.online().join({}));
    pass(100ms);
    const auto problem_of = [&](const Settings& settings, const std::function<void(World&)>& setup = {}) {
        Machine& guest = add(settings, setup);
        pass(20ms);
        EXPECT_TRUE(guest.online().accept(" " + host.online().invitation() + "\r\n"));
        pass(100ms);
        const std::string problem = guest.online().problem();
        remove(guest);
        return problem;
    };
    Settings newer = with_level("newer", "{\n}\n");
    newer.online.version = "1.1";
    EXPECT_EQ(problem_of(newer), "the room plays 'pawns', and this is 'pawns' 1.1");
    EXPECT_EQ(problem_of(with_level("edited", "{}")), "the room has another version of the asset levels/один.scene");
    EXPECT_THAT(problem_of(with_level("more", "{\n}\n"), [](World& world) { world.spawn(Pawn{}, Simulated{}); }),
                HasSubstr("another state after its setup"));
    Settings packed = with_level("windows", "\xEF\xBB\xBF{\r\n}\r\n");
    Workers workers(1);
    ASSERT_TRUE(cook_pack(packed.asset_root, folder / "game.pack", workers, Log()));
    packed.asset_root = folder / "game.pack";
    EXPECT_EQ(problem_of(packed), "");
}

TEST_F(Matches, WithoutItsRelayAGameSaysSoAndGoesOnAloneAndItsRecordingsReplay) {
    const auto recorded = [&](const std::string& name) {
        Settings settings = settings_for(1, "100,20,5");
        settings.record = folder / name;
        return settings;
    };
    Machine& first = add(recorded("first.rec"));
    first.fidgets = true;
    pass(2s);
    Machine& late = add(recorded("late.rec"));
    late.fidgets = true;
    pass(3s);
    network.kill_relay();
    pass(10s);
    EXPECT_EQ(late.online().status(), Online::Status::alone);
    EXPECT_THAT(late.game->log, Contains(testing::AllOf(HasSubstr("has not answered"), HasSubstr("goes on alone"))));
    EXPECT_TRUE(late.pawn_of(1) && !late.pawn_of(0));

    const std::array hashes{first.world().state_hash(), late.world().state_hash()};
    machines.clear();
    for (std::size_t index = 0; index < hashes.size(); ++index) {
        Settings settings = settings_for(1);
        settings.virtual_fps = 4;
        settings.replay = folder / (index == 0 ? "first.rec" : "late.rec");
        if (index == 1) settings.read_state = settings.replay + ".state";
        Machine& replay = add(settings);
        pass(1s);
        EXPECT_EQ(replay.world().state_hash(), hashes[index]);
    }
}

TEST_F(Matches, ATickThatReadsThisMachinesInputIsNamed) {
    add(settings_for(1)).in_tick = [](World& world) { world.resource<const Input>().down("press"); };
    EXPECT_THAT([&] { pass(2s); }, testing::ThrowsMessage<Misuse>(HasSubstr("Input::players")));
}

TEST_F(Matches, TheMenuMakesARoomSharesItJoinsAndStarts) {
    const auto with_menu = [&](const std::string& name) -> Machine& {
        Settings settings = settings_for(0);
        settings.window = {.width = 1280, .height = 720};
        settings.online.room = "";
        settings.online.player_name = name;
        return add(settings, [](World& world) { open_online_menu(world); });
    };
    const auto click = [&](Machine& machine, std::string_view words) {
        pass(100ms);
        ui::Rect area;
        machine.world().each([&](Entity entity, const ui::Button& button) {
            if (button.text == words) area = machine.world().resource<Ui>().rect(entity);
        });
        ASSERT_GT(area.size().x, 0) << words;
        machine.game->window().inject(InputEvent::mouse_move(area.min + area.size() / 2.0F, {1, 1}));
        machine.game->window().inject(InputEvent::press(MouseButton::left));
        machine.game->window().inject(InputEvent::release(MouseButton::left));
        pass(100ms);
    };
    Machine &host = with_menu("Ёж"), &guest = with_menu("{press}");
    click(guest, "Join");
    EXPECT_EQ(guest.online().status(), Online::Status::offline);
    click(host, "Create a room");
    click(host, "Copy the invitation");
    guest.world().each([&](ui::TextField& field) {
        if (field.caption == "Code or link") field.on_change(guest.world(), host.game->window().clipboard());
    });
    click(guest, "Join");
    click(host, "Start");
    pass(2s);
    EXPECT_FALSE(host.world().resource<Ui>().menu() || guest.world().resource<Ui>().menu());
    EXPECT_EQ(guest.online().name_of(0) + host.online().name_of(1), "Ёж{press}");
    expect_one_state();
}

}  // namespace
}  // namespace tactus::tests
