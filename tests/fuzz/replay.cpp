#include <cmath>

#include <tactus/input/input.hpp>
#include <tactus/input/recording.hpp>

#include "support/scratch_folder.hpp"
#include "target.hpp"

namespace tactus::fuzz {
namespace {

bool is_finite(Vec2 vector) { return std::isfinite(vector.x) && std::isfinite(vector.y); }

Result<> play_recording(std::string_view file) {
    Result<Recording> recording = Recording::load(on_disk(file));
    if (!recording) return std::unexpected(recording.error());
    Input input;
    for (std::uint64_t i = 0; i < recording->ticks(); ++i) {
        const Recording::Tick& tick = recording->next();
        if (input.bindings() != tick.bindings) input.rebind(tick.bindings);
        input.begin_tick(tick);
        for (const Input::Player& player : input.players()) require(is_finite(player.mouse_motion()));
        for (const Bindings::Action& action : tick.bindings.actions()) require(std::abs(input.value(action.name)) <= 1);
        for (const InputEvent& event : input.events()) require(std::abs(input.value(event.control)) <= 1);
        for (const Stick stick : {Stick::left, Stick::right}) require(glm::length(input.stick(stick)) <= 1.001F);
        require(is_finite(input.mouse_position()) && is_finite(input.mouse_motion()) && is_finite(input.wheel()));
        input.end_tick();
    }
    return {};
}

std::vector<std::string> recordings() {
    using Event = InputEvent;
    const std::vector<std::vector<Event>> ticks{
        {},
        {Event::press(Key::space), Event::repeat(Key::space), Event::character(U'é'), Event::release(Key::space)},
        {Event::mouse_move({10, 20}, {1, -1}), Event::mouse_move({11, 19}, {1, -1}), Event::wheel({0, 1}),
         Event::wheel({0, 1}), Event::press(MouseButton::left)},
        {Event::gamepad_connected(1), Event::axis(GamepadAxis::left_x, 0.7F, 1),
         Event::axis(GamepadAxis::right_trigger, 1, 1), Event::press({GamepadButton::south, 1})},
        {Event::touch_begin(3, {1, 2}), Event::touch_move(3, {2, 3}), Event::touch_end(3, {3, 4})},
        {Event::gamepad_disconnected(1), Event::focus_lost(), {.kind = Event::Kind::signal, .id = 9, .value = {2, 0}}}};
    std::vector<std::string> files;
    for (const std::size_t length : {std::size_t{2}, ticks.size()}) {
        const std::string file = on_disk("");
        Recorder recorder = Recorder::open(file, {.seed = 7, .tick_rate = 60, .state_hash = 1}).value();
        Bindings bindings;
        bindings.bind("jump", {Key::space, GamepadButton::south});
        for (std::size_t tick = 0; tick < length; ++tick) {
            if (tick == 3) bindings.bind("walk", {GamepadAxis::left_x, GamepadAxis::right_trigger, {Key::a, -1}});
            recorder.add_tick(ticks[tick], bindings, tick,
                              tick < 4
                                  ? std::nullopt
                                  : std::optional(std::vector{Input::Sample{2}.set("walk", 0.5F).signal("ready")}));
        }
        recorder.close().value();
        files.push_back(tests::read_file(file));
    }
    return files;
}

}  // namespace

Target replay() {
    return {play_recording, recordings, [](std::string& file, Dice& dice) { dice.scramble(file); }};
}

}  // namespace tactus::fuzz
