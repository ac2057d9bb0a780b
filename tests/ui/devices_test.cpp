#include <tactus/input/recording.hpp>

#include "support/scratch_folder.hpp"
#include "ui/screen.hpp"

namespace tactus::tests {
namespace {

using testing::ElementsAre;
using Pad = GamepadButton;

/// A settings menu, and a game that notes every press that reaches it.
struct SettingsMenu : testing::Test {
    SettingsMenu() {
        input.bind("jump", {Key::space, Pad::south});
        input.bind("fire", {Key::f});
        menu = ui::menu(screen.all, "Settings", {.on_back = [this](World&) { calls.emplace_back("back"); }});
        volume = menu.slider({"Volume", 0.5F, [this](World&, float now) { calls.push_back(text("{:.2f}", now)); }});
        sound = menu.check_box({"Sound", false, [this](World&, bool on) { calls.emplace_back(on ? "on" : "off"); }});
        quality = menu.drop_down(
            {"Quality", {"Low", "Medium", "High"}, 0, [this](World&, int i) { calls.push_back(text("#{}", i)); }});
        jump = menu.key_button({"Jump", "jump", 0, [this](World&) { calls.emplace_back("bound"); }});
        const ui::Element row = menu.row();
        cancel = row.button("Cancel", [this](World&) { calls.emplace_back("cancel"); });
        row.button("Never", [this](World&) { calls.emplace_back("never"); }, {.disabled = true});
        done = row.button("Done", [this](World&) { menu.despawn(); });
        screen.all.resource<Time>().set_speed(0);
        screen.run();
    }

    static void note(World& world, std::vector<std::string>& seen) {
        for (const InputEvent& event : world.resource<Input>().events()) {
            if (event.kind == InputEvent::Kind::press) seen.push_back(event.control.name());
            if (event.kind == InputEvent::Kind::release) seen.push_back("-" + event.control.name());
            if (event.kind == InputEvent::Kind::touch_begin) seen.emplace_back("touch");
        }
    }

    std::vector<std::string> calls, in_frames, in_ticks;
    Screen screen{{.bootstrap = provide_dry_gpu,
                   .update = [this](World& world) { note(world, in_frames); },
                   .fixed_update = [this](World& world) { note(world, in_ticks); }}};
    Input& input = screen.all.resource<Input>();
    ui::Element menu, volume, sound, quality, jump, cancel, done;
};

TEST_F(SettingsMenu, TheMouseWorksIt) {
    input.mode.relative_mouse = true;
    screen.click(sound);
    EXPECT_FALSE(screen.window().input_mode().relative_mouse);
    EXPECT_EQ(screen.state.hovered(), sound);
    screen.point(screen.at(volume, {0.7F, 0.5F}));
    screen.send({InputEvent::press(MouseButton::left), InputEvent::mouse_move({799, 0}, {9, 9})});
    screen.send({InputEvent::release(MouseButton::left)});
    screen.click(quality);
    screen.click(screen.at(quality, {0.8F, 1}) + Vec2(0, 90));
    screen.point(screen.at(cancel));
    screen.send({InputEvent::press(MouseButton::left), InputEvent::mouse_move({5, 5}, {}),
                 InputEvent::release(MouseButton::left)});
    screen.click(screen.at(cancel, {1.5F, 0.5F}));
    screen.click(cancel);
    screen.click(done);
    EXPECT_THAT(calls, ElementsAre("on", "1.00", "#2", "cancel"));
    EXPECT_FALSE(menu);
    EXPECT_THAT(in_frames, ElementsAre());
    screen.run();
    EXPECT_TRUE(screen.window().input_mode().relative_mouse);
}

TEST_F(SettingsMenu, TheKeyboardWorksItAndTheGameGetsOnlyTheOtherKeys) {
    EXPECT_EQ(screen.state.focused(), volume);
    screen.send({InputEvent::press(Key::right)});
    screen.send({InputEvent::repeat(Key::right), InputEvent::release(Key::right)});
    for (const Key key : {Key::down, Key::space, Key::tab, Key::enter, Key::down, Key::escape, Key::enter, Key::down,
                          Key::enter, Key::escape, Key::i})
        screen.tap(key);
    EXPECT_THAT(calls, ElementsAre("0.55", "0.60", "on", "#1", "back"));
    screen.chord(Key::left_shift, Key::tab);
    EXPECT_EQ(screen.state.focused(), sound);
    menu.get<ui::Menu>().exclusive = true;
    screen.send({InputEvent::axis(GamepadAxis::right_trigger, 1)});
    EXPECT_FALSE(input.down(GamepadAxis::right_trigger));
    for (const Key key : {Key::o, Key::up, Key::up, Key::enter}) screen.tap(key);
    EXPECT_FALSE(menu);

    screen.all.resource<Time>().set_speed(1);
    screen.tap(Key::space);
    screen.run();
    EXPECT_THAT(in_frames, ElementsAre("i", "-i", "left_shift", "-left_shift", "space", "-space"));
    EXPECT_EQ(in_ticks, in_frames);
}

TEST_F(SettingsMenu, AGamepadAloneWorksIt) {
    screen.send({InputEvent::press(Pad::left)});
    screen.run(60);
    screen.send({InputEvent::release(Pad::left)});
    EXPECT_NEAR(volume.get<ui::Slider>().value, 0.15F, 0.06F) << "a held direction repeats";
    calls.clear();
    for (const float push : {-0.7F, -0.55F, -0.9F, 0.0F}) screen.send({InputEvent::axis(GamepadAxis::left_y, push)});
    for (const Pad button :
         {Pad::south, Pad::down, Pad::right, Pad::down, Pad::down, Pad::south, Pad::east, Pad::right})
        screen.tap(button);
    EXPECT_THAT(calls, ElementsAre("on", "#1", "cancel", "back"));
    EXPECT_EQ(screen.state.focused(), done);

    screen.send({InputEvent::axis(GamepadAxis::right_x, 1)});
    EXPECT_EQ(input.stick(Stick::right), Vec2(0));
    screen.send({InputEvent::press(Pad::south)});
    screen.send({InputEvent::release(Pad::south)});
    EXPECT_FALSE(menu);
    EXPECT_THAT(in_frames, ElementsAre()) << "the button that closes a menu does not also jump";
}

TEST_F(SettingsMenu, AKeyThatWasHeldBeforeItOpenedIsStillReleased) {
    menu.show(false);
    screen.run();
    screen.send({InputEvent::press(Key::space), InputEvent::axis(GamepadAxis::left_x, 1)});
    menu.show();
    screen.run();
    screen.send(
        {InputEvent::repeat(Key::space), InputEvent::release(Key::space), InputEvent::axis(GamepadAxis::left_x, 0.9F)});
    EXPECT_THAT(in_frames, ElementsAre("space", "-space"));
    EXPECT_EQ(input.stick(Stick::left), Vec2(0));
    EXPECT_THAT(calls, ElementsAre());
}

TEST_F(SettingsMenu, AMenuOverItTakesTheInputAndGivesTheFocusBack) {
    screen.tap(Key::down);
    const ui::Element question = ui::menu(screen.all, "", {}, {.anchor = ui::Anchor::top_left});
    const ui::Element yes = question.button("Yes", [&](World&) { question.despawn(); });
    screen.run();
    screen.click(cancel);
    EXPECT_EQ(screen.state.focused(), yes);
    screen.tap(Key::enter);
    EXPECT_EQ(screen.state.focused(), sound);
    EXPECT_THAT(calls, ElementsAre());
}

TEST_F(SettingsMenu, AKeyButtonSwapsBindingsAndCanBeCancelled) {
    for (const Control cancelling : {Control(Key::escape), Control(Pad::west), Control(Key::f3)}) {
        screen.click(jump);
        screen.tap(cancelling);
    }
    screen.click(jump);
    screen.run(310);
    screen.tap(Key::g);
    EXPECT_THAT(calls, ElementsAre());
    screen.click(jump);
    screen.tap(Key::f);
    EXPECT_THAT(input.bindings().of("jump"), ElementsAre(Binding(Key::f), Binding(Pad::south)));
    EXPECT_THAT(input.bindings().of("fire"), ElementsAre(Binding(Key::space)));

    jump.get<ui::KeyButton>().index = 1;
    screen.tap(Pad::south);
    for (const float pull : {0.8F, 1.0F}) screen.send({InputEvent::axis(GamepadAxis::right_trigger, pull)});
    EXPECT_EQ(input.bindings().of("jump")[1], Binding(GamepadAxis::right_trigger));
    EXPECT_FALSE(input.down("jump"));
    EXPECT_THAT(calls, ElementsAre("bound", "bound"));
    EXPECT_THAT(in_frames, ElementsAre("g", "-g"));
}

TEST_F(SettingsMenu, AClickElsewhereOrADoubleClickCancelsARebindingButALaterClickOnItBinds) {
    screen.click(jump);
    screen.run(60);
    screen.click(done);
    screen.click(jump);
    screen.click(jump);
    screen.tap(Key::g);
    EXPECT_TRUE(menu);
    EXPECT_EQ(input.bindings().of("jump")[0], Binding(Key::space));
    screen.click(jump);
    screen.run(60);
    screen.click(jump);
    EXPECT_EQ(input.bindings().of("jump")[0], Binding(MouseButton::left));
}

TEST_F(SettingsMenu, OnlyInABrowserAKeyButtonRefusesControlAndWaitsForAnotherKey) {
    screen.window().set_in_browser(true);
    screen.click(jump);
    const std::uint32_t asking = screen.state.stats().quads;
    screen.tap(Key::left_control);
    EXPECT_GT(screen.state.stats().quads, asking + 5) << "the reason is longer than the prompt";
    screen.tap(Key::g);
    EXPECT_EQ(input.bindings().of("jump")[0], Binding(Key::g));
    screen.window().set_in_browser(false);
    screen.click(jump);
    screen.tap(Key::left_control);
    EXPECT_EQ(input.bindings().of("jump")[0], Binding(Key::left_control));
}

TEST_F(SettingsMenu, WhatIsStillHeldAsItClosesReachesTheGameButNotWhatClosedIt) {
    menu.get<ui::Menu>().exclusive = true;
    done.focus();
    screen.tap(Key::a);
    screen.send({InputEvent::press(Key::w), InputEvent::press(Key::right), InputEvent::axis(GamepadAxis::right_x, 1)});
    EXPECT_FALSE(input.down(Key::w));
    screen.send({InputEvent::press(Key::space)});
    screen.run();
    EXPECT_FALSE(menu);
    EXPECT_TRUE(input.down(Key::w) && input.down(Key::right) && input.down(GamepadAxis::right_x));
    EXPECT_FALSE(input.down(Key::a) || input.down("jump"));
    screen.send({InputEvent::release(Key::w)});
    EXPECT_FALSE(input.down(Key::w));
}

TEST_F(SettingsMenu, AListScrollsByWheelFingerBarStickAndFocus) {
    menu.clear();
    const ui::Element list = menu.list({.height = 100, .gap = 0});
    std::vector<ui::Element> rows;
    rows.reserve(30);
    for (int i = 0; i < 30; ++i)
        rows.push_back(list.button("Row", [this, i](World&) { calls.push_back(text("{}", i)); }, {.height = 40}));
    const ui::Element after = menu.button("After", {});
    const auto offset = [&] { return list.get<const ui::Scroll>().offset; };
    screen.run();
    for (int i = 0; i < 30; ++i) {
        ASSERT_EQ(screen.state.focused(), rows[i]);
        ASSERT_EQ(screen.state.pick(screen.at(rows[i])), rows[i]);
        screen.tap(Pad::down);
    }
    EXPECT_EQ(screen.state.focused(), after);
    EXPECT_EQ(offset(), 1100);
    screen.point(screen.at(list));
    screen.send({InputEvent::wheel({0, 2})});
    EXPECT_EQ(offset(), 1004);
    screen.send({InputEvent::axis(GamepadAxis::right_y, 1)});
    screen.run(80);
    screen.send({InputEvent::axis(GamepadAxis::right_y, 0)});
    EXPECT_EQ(offset(), 0);

    const Vec2 middle = screen.at(list);
    screen.send({InputEvent::touch_begin(3, middle), InputEvent::touch_end(3, middle)});
    screen.send({InputEvent::touch_begin(4, middle), InputEvent::touch_move(4, middle - Vec2(0, 30))});
    EXPECT_EQ(offset(), 30);
    screen.send({InputEvent::touch_end(4, middle - Vec2(0, 30))});
    screen.run(5);
    EXPECT_GT(offset(), 40) << "it coasts";
    screen.click(screen.at(list, {0.995F, 0.99F}));
    EXPECT_GT(offset(), 900);
    EXPECT_THAT(calls, ElementsAre("1"));
    EXPECT_THAT(in_frames, ElementsAre());
}

TEST_F(SettingsMenu, ThePointerCrossesItWithoutTurningTheCamera) {
    Vec2 turned{0};
    screen.all.resource<Schedule>().add("look", [&](const Input& now) { turned += now.mouse_motion(); });
    screen.point({30, 40});
    EXPECT_EQ(input.mouse_position(), Vec2(30, 40));
    EXPECT_EQ(turned, Vec2(0));
    menu.despawn();
    screen.point({31, 41});
    EXPECT_EQ(turned, Vec2(1));
}

TEST_F(SettingsMenu, AFingerThatIsTheMouseTooActsOnce) {
    const auto echo = [](InputEvent event) {
        event.id = InputEvent::by_finger;
        return event;
    };
    // SDL sends the mouse's events first, and a browser the finger's.
    const auto touch = [&](Vec2 at, bool mouse_first) {
        const InputEvent down = InputEvent::touch_begin(7, at), up = InputEvent::touch_end(7, at),
                         move = echo(InputEvent::mouse_move(at, {})),
                         press = echo(InputEvent::press(MouseButton::left)),
                         release = echo(InputEvent::release(MouseButton::left));
        mouse_first ? screen.send({move, press, down, release, up}) : screen.send({down, move, press, up, release});
    };
    for (const bool mouse_first : {true, false}) touch(screen.at(sound), mouse_first);
    touch(screen.at(jump), true);
    touch({5, 5}, true);
    EXPECT_THAT(calls, ElementsAre("on", "off")) << "and a touch cancels a rebinding";
    screen.all.remove<ui::Menu>(menu);
    screen.run();
    for (const bool mouse_first : {true, false}) touch(screen.at(cancel), mouse_first);
    EXPECT_THAT(calls, ElementsAre("on", "off", "cancel", "cancel"));
    EXPECT_THAT(in_frames, ElementsAre());
    touch({5, 5}, true);
    EXPECT_THAT(in_frames, ElementsAre("mouse_left", "touch", "-mouse_left"));
}

TEST(Hud, OnlyWhatItConsumesIsMissingFromTheRecordingWhichReplays) {
    ScratchFolder folder;
    ui::Element left, right, quiet;
    const TestEngine::Script script{.bootstrap = provide_dry_gpu,
                                    .setup =
                                        [&](World& world) {
                                            world.spawn(Transform{}, Simulated{});
                                            const ui::Element row = ui::root(world).row();
                                            left = row.button({.text = "Left", .sends = Key::a});
                                            right = row.button({.text = "Right", .sends = Key::d});
                                            quiet = row.button("Quiet", {});
                                        },
                                    .fixed_update =
                                        [](World& world) {
                                            const Input& input = world.resource<Input>();
                                            const float push = input.value(Key::d) + 2 * input.value(Key::a);
                                            world.each([&](Transform& transform) { transform.position.x += push; });
                                        }};
    Settings settings = Screen::sized(800, 600);
    settings.record = folder / "run";
    std::uint64_t hash = 0;
    {
        Screen screen(script, settings);
        screen.run();
        screen.send({InputEvent::touch_begin(1, screen.at(left)), InputEvent::touch_begin(2, screen.at(right))});
        screen.send({InputEvent::touch_end(1, {700, 500})});
        screen.send({InputEvent::focus_lost()});
        screen.click(quiet);
        screen.tap(Key::f3);
        screen.tap(Key::space);
        screen.click(Vec2(100, 500));
        screen.all.each([](const Transform& transform, With<Simulated>) { EXPECT_EQ(transform.position.x, 4); });
        hash = screen.all.state_hash();
        EXPECT_THAT(screen.log, testing::Not(testing::Contains(testing::HasSubstr("replay"))));
    }
    Recording recording = Recording::load(settings.record).value();
    std::vector<std::string> pressed;
    for (std::uint64_t tick = 0; tick < recording.ticks(); ++tick) {
        for (const InputEvent& event : recording.next().events) {
            EXPECT_NE(event.kind, InputEvent::Kind::touch_begin);
            if (event.kind == InputEvent::Kind::press) pressed.push_back(event.control.name());
        }
    }
    EXPECT_THAT(pressed, ElementsAre("a", "d", "space", "mouse_left"));
    settings.replay = std::exchange(settings.record, "");
    Screen replay(script, settings);
    replay.run(static_cast<int>(recording.ticks()));
    EXPECT_EQ(replay.all.state_hash(), hash);
}

TEST(Keyboards, ShortcutsAndPromptsGoByLetterOnAnAzertyOne) {
    struct Azerty final : HeadlessWindow {
        using HeadlessWindow::HeadlessWindow;
        Key by_letter(Key key) const override { return key == Key::q ? Key::a : key == Key::a ? Key::q : key; }
    };
    Settings settings = Screen::sized(800, 600);
    settings.wrap_window = [size = settings.window](std::unique_ptr<Window>) { return std::make_unique<Azerty>(size); };
    Screen screen({provide_dry_gpu}, settings);
    const ui::Element field = ui::root(screen.all).text_field({.text = "word"}).focus();
    screen.run();
    for (const auto& [key, left] : {std::pair{Key::a, "wor"}, {Key::q, ""}}) {
        screen.chord(Key::left_control, key);
        screen.tap(Key::backspace);
        EXPECT_EQ(field.get<const ui::TextField>().text, left);
    }

    screen.all.resource<Input>().bind("left", {Key::a});
    const ui::Element row = ui::root(screen.all).row();
    const ui::Element prompt = row.prompt("{left}{left}{left}"), printed = row.label("QQQ"), us = row.label("AAA");
    screen.run();
    EXPECT_EQ(screen.state.rect(prompt).size(), screen.state.rect(printed).size());
    EXPECT_NE(screen.state.rect(prompt).size(), screen.state.rect(us).size());
}

TEST(TextField, ItIsEditedByKeysMouseClipboardAndGamepad) {
    Screen screen;
    std::string submitted;
    const ui::Element field =
        ui::root(screen.all, {.width = 300})
            .text_field({.on_submit = [&](World&, const std::string& typed) { submitted = typed; }, .max_length = 12});
    const auto typed = [&] { return field.get<const ui::TextField>().text; };
    screen.run();
    screen.click(field);
    screen.send({InputEvent::press(Key::w)});
    EXPECT_TRUE(screen.window().input_mode().text_entry);
    EXPECT_FALSE(screen.all.resource<Input>().down(Key::w));
    screen.type(U"fin cafe\u0301");
    screen.tap(Key::backspace);
    EXPECT_EQ(typed(), "fin caf") << "a letter goes with its accent";
    screen.send({InputEvent::press(Key::left_shift)});
    screen.chord(Key::left_control, Key::left);
    screen.send({InputEvent::release(Key::left_shift)});
    screen.chord(Key::left_control, Key::x);
    EXPECT_EQ(screen.window().clipboard(), "caf");
    screen.tap(Key::home);
    screen.tap(Key::right);
    screen.chord(Key::left_super, Key::v);
    screen.tap(Key::delete_forward);
    EXPECT_EQ(typed(), "fcafn ");

    screen.window().set_clipboard("Ωμέγα\r\n\xff and far too much");
    screen.chord(Key::left_control, Key::a);
    screen.chord(Key::left_control, Key::v);
    EXPECT_EQ(typed(), "Ωμέγα \uFFFD and ");
    field.set_text("ééé");
    screen.type(U"!");
    EXPECT_EQ(typed(), "ééé!") << "the game may replace the text under the caret";
    screen.point(screen.at(field, {0.01F, 0.5F}));
    screen.send({InputEvent::press(MouseButton::left), InputEvent::mouse_move({700, 0}, {}),
                 InputEvent::release(MouseButton::left)});
    screen.type(U"x");
    screen.tap(Key::enter);
    EXPECT_EQ(submitted, "x");
    screen.run();
    EXPECT_FALSE(screen.window().input_mode().text_entry);

    screen.tap(Pad::north);
    field.focus();
    screen.run();
    for (const Pad button :
         {Pad::south, Pad::west, Pad::up, Pad::up, Pad::right, Pad::right, Pad::up, Pad::up, Pad::south})
        screen.tap(button);
    EXPECT_EQ(submitted, "BAC");
}

}  // namespace
}  // namespace tactus::tests
