#pragma once

#include <list>

#include <gmock/gmock.h>

#include <tactus/online/online.hpp>
#include <tactus/simulation/simulation.hpp>

#include "support/model_network.hpp"
#include "support/scratch_folder.hpp"
#include "support/test_engine.hpp"

namespace tactus::tests {

struct Pawn {
    int player = 0, presses = 0;
    float signals = 0;
    TACTUS_REFLECT(Pawn, player, presses, signals)
};

struct Pressed {
    int player = 0;
    std::uint64_t tick = 0;
    TACTUS_FIELDS(Pressed, player, tick)
    friend bool operator==(const Pressed&, const Pressed&) = default;
};

/// Whole engines that play through one relay, on a clock that the test moves.
struct Party : testing::Test {
    struct Machine {
        World& world() { return game->world(); }
        Online& online() { return world().resource<Online>(); }
        Input& input() { return world().resource<Input>(); }
        std::uint64_t tick() { return world().resource<Time>().tick; }
        /// Null if the player is not in the game.
        Entity pawn_of(int player) {
            Entity found;
            world().each([&](Entity entity, const Pawn& pawn) { found = pawn.player == player ? entity : found; });
            return found;
        }

        std::optional<TestEngine> game;
        Duration frame_time = std::chrono::microseconds(16'667), next_frame{};
        /// Its player does something else at random, a few times a second.
        bool fidgets = false;
        /// As a hidden tab, it runs no frames.
        bool hidden = false;
        std::function<void(World&)> in_tick;
        std::vector<Pressed> confirmed, guessed;
    };

    /// A clock of one machine, which its own work can move ahead of the others'.
    struct OwnClock final : Clock {
        explicit OwnClock(const Clock& all) : shared(all) {}
        Duration now() const override { return std::max(shared.now(), busy_until); }
        void wait_until(Duration instant) override { busy_until = std::max(busy_until, instant); }

        const Clock& shared;
        Duration busy_until{};
    };

    struct Redialer final : net::Dialer {
        explicit Redialer(net::Dialer& real) : dialer(real) {}
        std::unique_ptr<net::Link> dial(const net::Address& relay, const std::string& room) override {
            return dialer.dial(relay, room);
        }
        net::Dialer& dialer;
    };

    Settings settings_for(int players, const std::string& lag = "") const {
        Settings settings = test_settings();
        settings.virtual_fps = 0;
        settings.threads = 1;
        settings.inline_governor = true;
        settings.user_folder = folder / text("user {}", machines.size());
        settings.online = {.game = "pawns", .relay = "127.0.0.1:1", .room = "r", .players = players, .lag = lag};
        enable_online(settings);
        return settings;
    }

    Machine& add(const Settings& settings, std::function<void(World&)> more_setup = {}) {
        Machine& machine = machines.emplace_back();
        const auto bootstrap = [this](Services& services) {
            services.provide<Clock, OwnClock>(clock);
            services.provide<net::Dialer, Redialer>(network);
            provide_dry_gpu(services);
        };
        const auto setup = [&machine, more_setup = std::move(more_setup)](World& world) {
            auto& input = world.resource<Input>();
            input.bind("right", {Key::d, Key::right});
            input.bind("press", {Key::space});
            // Nothing is looked at.
            for (const std::string_view name : {entries::shadows, entries::render, entries::post})
                world.resource<Schedule>().entry(name).enabled(false);
            world.spawn(Transform{.position = {0, -0.5F, 0}, .scale = {400, 1, 40}}, Collider{});
            for (int crate = 0; crate < 3; ++crate) world.spawn(Transform::at({2 * crate + 2, 0.5F, 0.3F}), Body{});
            world.resource<Online>().subscribe<Pressed>(
                [&](World&, const Pressed& one) { machine.confirmed.push_back(one); });
            world.subscribe<Pressed>([&](World&, const Pressed& one) { machine.guessed.push_back(one); });
            if (more_setup) more_setup(world);
        };
        const auto update = [this, &machine](World& world) {
            if (!machine.fidgets || !random.chance(0.15F)) return;
            world.resource<Input>().drive("right", random.between(-1.0F, 1.0F));
            world.resource<Input>().drive("press", random.chance(0.5F) ? 1 : 0);
        };
        const auto tick = [&machine](World& world) {
            play_tick(world);
            if (machine.in_tick) machine.in_tick(world);
        };
        machine.game.emplace(TestEngine::Script{bootstrap, setup, update, tick}, settings);
        return machine;
    }

    static void play_tick(World& world) {
        for (const Input::Player& player : world.resource<const Input>().players()) {
            if (player.joined()) {
                world.spawn(Pawn{player.number()}, Transform::at({0, 0.5F, 2 * player.number()}),
                            Collider::sphere(0.5F), Body{});
            }
            world.each([&](Entity entity, Pawn& pawn, Body& body) {
                if (pawn.player != player.number()) return;
                if (player.left()) world.despawn(entity);
                body.velocity.x = 6 * player.value("right");
                pawn.signals += player.signalled("buy").value_or(0);
                if (!player.pressed("press")) return;
                ++pawn.presses;
                world.send(Pressed{pawn.player, world.resource<const Time>().tick});
            });
        }
    }

    /// `each` is called after every frame.
    void pass(Duration time, const std::function<void(Machine&)>& each = {}) {
        for (const Duration end = clock.now() + time; clock.now() < end; clock.advance(std::chrono::milliseconds(1))) {
            if (network.board) network.board->advance();
            for (Machine& machine : machines) {
                if (machine.hidden || clock.now() < machine.next_frame || !machine.game->engine().running()) continue;
                machine.next_frame = std::max(machine.next_frame + machine.frame_time, clock.now());
                // The clock stands while its assets are read in the background.
                do machine.game->engine().tick();
                while (machine.online().status() == Online::Status::connecting &&
                       machine.online().stats().bytes_sent == 0);
                if (each) each(machine);
            }
        }
    }

    /// Runs everyone up to one confirmed tick, where they stay.
    void expect_one_state() {
        std::uint64_t last = 0;
        for (Machine& machine : machines) last = std::max(last, machine.tick() + 30);
        for (Machine& machine : machines) machine.world().resource<Time>().last_tick = last;
        pass(std::chrono::seconds(2));
        for (Machine& machine : machines) {
            EXPECT_EQ(machine.online().status(), Online::Status::playing);
            EXPECT_EQ(machine.online().confirmed_tick(), last);
            EXPECT_EQ(machine.world().state_hash(), machines.front().world().state_hash());
        }
    }

    void remove(Machine& machine) {
        machines.remove_if([&](const Machine& one) { return &one == &machine; });
    }

    ScratchFolder folder;
    ManualClock clock;
    ModelNetwork network{clock};
    Random random{1};
    std::list<Machine> machines;
};

}  // namespace tactus::tests
