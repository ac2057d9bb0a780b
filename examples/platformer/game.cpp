#include "game.hpp"

namespace platformer {
namespace {

void bind_controls(Input& input) {
    using Pad = GamepadButton;
    using Axis = GamepadAxis;
    input.bind("forward", {Key::w, {Key::s, -1}, Key::up, {Key::down, -1}, Axis::left_y, Pad::up, {Pad::down, -1}});
    input.bind("right", {Key::d, {Key::a, -1}, Key::right, {Key::left, -1}, Axis::left_x, Pad::right, {Pad::left, -1}});
    input.bind("jump", {Key::space, Pad::south});
    input.bind("spin", {Key::f, Pad::west});
    input.bind("look right", {Key::e, {Key::q, -1}, Axis::right_x});
    input.bind("look up", {Axis::right_y});
    input.bind("drag", {MouseButton::left, MouseButton::right});
    input.bind("pause", {Key::escape, Pad::start});
}

}  // namespace

void Game::configure(Settings& settings) { settings.window.title = "Fennel"; }

void Game::setup(World& world) {
    auto& schedule = world.resource<Schedule>();
    bind_controls(world.resource<Input>());
    schedule.add_plugin<PreferencesPlugin>();

    schedule.add_chain(phases::tick, {{"run_quest", run_quest},
                                      {"move_movers", move_movers},
                                      {"crumble", crumble},
                                      {"prowl", prowl},
                                      {"steer_hero", steer_hero},
                                      {"touch_things", touch_things},
                                      {"animate_hero", animate_hero}});
    add_effects(world);
    add_screens(world);
    or_throw(world.resource<Scenes>().open("level.scene"));
}

void run_quest(World& world) {
    const auto& input = world.resource<Input>();
    const float seconds = world.resource<Time>().delta;
    if (input.signalled(signals::restart)) or_throw(world.resource<Scenes>().open(world.resource<Scenes>().path()));
    const bool starting = input.signalled(signals::start) || input.signalled(signals::restart);

    world.each([&](Entity self, Quest& quest, Character& body, const Transform& transform) {
        const Vec3 position = transform.position;
        if (quest.stage == Quest::Stage::title && starting) {
            quest.stage = Quest::Stage::playing;
            quest.respawn = position;
        }
        if (quest.stage == Quest::Stage::won) {
            quest.seconds_since_winning += seconds;
            Transform* balloon = world.has<Goal>(body.ground) ? &world.get<Transform>(body.ground) : nullptr;
            if (!balloon) return;
            body.walk = (balloon->position - position) * 3.0F;
            const float flown = quest.seconds_since_winning;
            balloon->position += Vec3{0, 0.8F, -0.5F} * (flown * exact::exp(-flown / 5) * seconds);
        }
        if (quest.stage != Quest::Stage::playing) return;

        quest.seconds += seconds;
        quest.safe_seconds = approach(quest.safe_seconds, 0.0F, seconds);
        if (world.has<Goal>(body.ground)) {
            quest.stage = Quest::Stage::won;
            quest.safe_seconds = 0;
            world.send(Cue{Cue::Kind::victory, position});
        } else if (position.y < quest.lowest || quest.hearts == 0) {
            ++quest.tumbles;
            quest.hearts = Quest::most_hearts;
            quest.safe_seconds = 1;
            body.walk = body.velocity = Vec3{0};
            teleport(world, self, Transform::at(quest.respawn + Vec3{0, 1, 0}));
            world.send(Cue{Cue::Kind::fall, quest.respawn});
        }
    });
}

}  // namespace platformer
