#include "game.hpp"

#include <tactus/online/screens.hpp>

namespace dungeon {
namespace {

struct Art {
    Assets::Preloaded kept;

    static constexpr bool transient = true;
};

/// Each action has a key on both halves of the keyboard, so that two can share it.
void bind_controls(Input& input) {
    using Pad = GamepadButton;
    using Axis = GamepadAxis;
    input.bind("forward", {Key::w, {Key::s, -1}, Key::up, {Key::down, -1}, Axis::left_y});
    input.bind("right", {Key::d, {Key::a, -1}, Key::right, {Key::left, -1}, Axis::left_x});
    input.bind("attack", {Key::space, Key::k, MouseButton::left, Pad::south});
    input.bind("special", {Key::e, Key::l, MouseButton::right, Pad::west});
    input.bind("dash", {Key::left_shift, Key::j, Pad::east});
    input.bind("drink", {Key::q, Key::i, Pad::north});
    input.bind("swap", {Key::r, Key::o, Pad::right_shoulder});
    input.bind("bag", {Key::f, Key::p, Pad::left_shoulder});
    input.bind("pause", {Key::escape, Pad::start});
}

void add_rules(Schedule& schedule) {
    schedule.add_chain(phases::tick, {{"run_quest", run_quest},
                                      {"join_and_leave", join_and_leave},
                                      {"steer_heroes", steer_heroes},
                                      {"run_nests", run_nests},
                                      {"run_monsters", run_monsters},
                                      {"fly_projectiles", fly_projectiles},
                                      {"burn_fuses", burn_fuses},
                                      {"settle_wounds", settle_wounds},
                                      {"revive_heroes", revive_heroes},
                                      {"watch_rooms", watch_rooms},
                                      {"open_gates_and_chests", open_gates_and_chests},
                                      {"collect_pickups", collect_pickups},
                                      {"dress_heroes", dress_heroes}});
}

}  // namespace

void Game::configure(Settings& settings) {
    settings.window.title = "Emberdeep";
    enable_online(settings);
    settings.online.game = "dungeon";
    settings.online.version = "1";
    settings.online.most_players = most_players;
    settings.flags.add_switch("--bot", "Let the game play by itself, again and again");
    settings.flags.add_switch("--once", "End the program when the game is won");
}

void Game::setup(World& world) {
    const auto& settings = world.resource<const Settings>();
    const bool by_itself = settings.flags.is_given("--bot");
    bind_controls(world.resource<Input>());
    world.resource<Schedule>().add_plugin<PreferencesPlugin>();
    add_rules(world.resource<Schedule>());
    world.add_resource<Art>(world.resource<Assets>().preload("generated"));
    or_throw(world.resource<Scenes>().open("level.scene"));
    // The first use of a size builds its mesh, which is better done now than in play.
    const auto& navigation = world.resource<Navigation>();
    navigation.mesh();
    world.each([&](const NavAgent& agent) { navigation.mesh(agent.size); });

    add_effects(world);
    add_cameras(world);
    add_hud(world);
    const bool invited = !settings.online.room.empty() || settings.online.players > 0;
    add_menus(world, !by_itself && !invited && settings.replay.empty());
    if (invited && !by_itself) open_online_menu(world, "Emberdeep");
    if (by_itself) add_bot(world);

    world.resource<Online>().subscribe<News>([](World& all, const News& news) {
        if (news.kind != News::Kind::victory) return;
        const auto& quest = all.single<const Quest>();
        all.resource<Log>().note("the Ember King fell after {:.2f} s", quest.seconds);
        all.resource<Telemetry>().counter("victories").add(1);
        if (all.resource<const Settings>().flags.is_given("--once")) quit(all);
    });
}

Entity hero_of_seat(const World& world, int seat) {
    const std::optional<int> player = world.resource<Online>().player_of(seat);
    Entity found;
    world.each([&](Entity entity, const Hero& hero) {
        if (hero.player == player) found = entity;
    });
    return found;
}

Entity hero_watched_by(const World& world, int seat) {
    Entity found = hero_of_seat(world, seat);
    world.each([&](Entity entity, With<Hero>) {
        if (!found) found = entity;
    });
    return found;
}

}  // namespace dungeon
