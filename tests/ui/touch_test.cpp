#include <tactus/input/recording.hpp>

#include "support/allocations.hpp"
#include "support/misuse.hpp"
#include "support/scratch_folder.hpp"
#include "ui/screen.hpp"

namespace tactus::tests {
namespace {

void add_touch_game(World& world) {
    auto& input = world.resource<Input>();
    input.bind("right", {Key::d});
    input.bind("up", {Key::w});
    input.bind("jump", {Key::space, GamepadButton::south});
    input.bind("drag", {MouseButton::right});
    world.spawn(Transform{}, Simulated{});
    ui::touch_controls(
        world,
        {.stick = ui::TouchStick{"right", "up", 50}, .buttons = {{"A", "jump"}}, .drag = ui::TouchDrag{"drag", 1}});
}

/// The stick moves it, presses of the button raise its Z, and the drag changes its scale.
void tick_touch_game(World& world) {
    const Input& input = world.resource<Input>();
    world.each([&](Transform& transform, With<Simulated>) {
        transform.position += Vec3(input.vector("right", "up"), input.pressed("jump") ? 1 : 0);
        if (input.down("drag")) transform.scale += Vec3(input.mouse_motion(), 0);
    });
}

/// A phone on its side, which has been touched.
struct Phone : Screen {
    explicit Phone(Settings settings = sized(640, 360))
        : Screen({.bootstrap = provide_dry_gpu, .setup = add_touch_game, .fixed_update = tick_touch_game},
                 std::move(settings)) {
        all.each([&](Entity entity, With<ui::TouchButton>) { button = entity; });
    }
    void wake() { send({InputEvent::touch_begin(9, {1, 1}), InputEvent::touch_end(9, {1, 1})}); }
    Transform hero() {
        Transform found;
        all.each([&](const Transform& transform, With<Simulated>) { found = transform; });
        return found;
    }

    Input& input = all.resource<Input>();
    Entity button;
};

TEST(TouchControls, TheyShowOnlyOnTouchAndNeverTakeTheMouse) {
    Phone phone;
    phone.run();
    EXPECT_EQ(phone.state.stats().quads, 0U);
    phone.wake();
    const Rect place = phone.state.rect(phone.button);
    EXPECT_EQ(place, (Rect{{540, 260}, {624, 344}}));
    phone.state.reference_height = 1080;
    phone.send({InputEvent::mouse_move(place.centre(), {1, 1}), InputEvent::axis(GamepadAxis::left_x, 0.1F)});
    EXPECT_EQ(phone.state.rect(phone.button), place) << "a nudge or a drift does not hide it, nor do units resize it";
    phone.send({InputEvent::press(MouseButton::left)});
    EXPECT_TRUE(phone.input.down(MouseButton::left));
    EXPECT_FALSE(phone.input.down("jump"));
    EXPECT_TRUE(phone.state.rect(phone.button).empty());
    EXPECT_THAT(refusal([&] { ui::root(phone.all).touch_button({"Fly", "fly"}); }), testing::HasSubstr("'fly'"));
}

TEST(TouchControls, ThreeFingersWorkThemAtOnceWhateverIsBoundAndItReplays) {
    const ScratchFolder folder;
    Settings settings = Screen::sized(640, 360);
    settings.record = folder / "run";
    std::uint64_t hash = 0;
    {
        Phone phone(settings);
        phone.input.bind("jump", {});
        phone.wake();
        phone.send({InputEvent::touch_begin(1, {100, 250}), InputEvent::touch_move(1, {102, 250})});
        EXPECT_EQ(phone.input.value("right"), 0) << "the dead zone";
        phone.send({InputEvent::touch_move(1, {127.5F, 250})});
        EXPECT_NEAR(phone.input.value("right"), 0.5F, 1e-5F);
        phone.send({InputEvent::touch_move(1, {100, 100}), InputEvent::touch_begin(2, {400, 100}),
                    InputEvent::touch_move(2, {430, 90}), InputEvent::touch_begin(3, phone.at(phone.button))});
        EXPECT_EQ(phone.input.vector("right", "up"), Vec2(0, 1));
        EXPECT_TRUE(phone.input.down("jump"));
        EXPECT_TRUE(phone.input.touches().empty());
        phone.send({InputEvent::touch_move(1, {100, 200})});
        EXPECT_EQ(phone.input.value("up"), -1) << "the stick has followed the finger";

        phone.run(20);
        const std::size_t allocations = allocations_here();
        phone.run(3);
        EXPECT_EQ(allocations_here(), allocations);

        phone.send({InputEvent::touch_end(1, {}), InputEvent::touch_end(2, {}), InputEvent::touch_end(3, {})});
        phone.send({InputEvent::touch_begin(3, phone.at(phone.button)), InputEvent::touch_end(3, {})});
        EXPECT_EQ(phone.input.vector("right", "up"), Vec2(0));
        EXPECT_EQ(phone.hero().position.z, 2);
        EXPECT_EQ(phone.hero().scale, Vec3(31, -9, 1));
        hash = phone.all.state_hash();
    }
    settings.replay = std::exchange(settings.record, "");
    settings.window = {.width = 320, .height = 568};
    Phone replay(settings);
    replay.run(static_cast<int>(Recording::load(settings.replay)->ticks()));
    EXPECT_EQ(replay.all.state_hash(), hash);
}

TEST(TouchControls, AMenuLostFocusOrTheirGoingLetsGo) {
    Phone phone;
    phone.wake();
    const auto lets_go = [&](FunctionRef<void()> happen) {
        phone.send({InputEvent::touch_begin(1, phone.at(phone.button))});
        const bool held = phone.input.down("jump");
        happen();
        phone.run();
        return held && !phone.input.down("jump");
    };
    EXPECT_TRUE(lets_go([&] { phone.send({InputEvent::focus_lost()}); }));
    ui::Element menu;
    EXPECT_TRUE(lets_go([&] { menu = ui::menu(phone.all, "Paused"); }));
    menu.despawn();
    phone.run();
    EXPECT_TRUE(lets_go([&] { phone.all.despawn(phone.button); }));
}

TEST(Prompts, TheyNameTheControlOfTheDeviceLastUsedEvenInAMenu) {
    Phone phone;
    const ui::Element menu = ui::menu(phone.all, "", {.exclusive = true}),
                      row = menu.column({.align = ui::Align::start});
    const ui::Element prompt = row.prompt("{{jump}} {odd} }{"), plain = row.label("");
    const ui::Element pad_only = menu.label("Pad", {}, {.only_for = InputDevice::gamepad});
    const auto reads = [&](const char* control) {
        plain.set_text(text("{{{}}} {{odd}} }}{{", control));
        phone.run();
        return phone.state.rect(prompt).size() == phone.state.rect(plain).size();
    };
    EXPECT_TRUE(reads("Space"));
    EXPECT_TRUE(phone.state.rect(pad_only).empty());
    phone.input.bind("jump", {GamepadButton::south, Key::left_shift});
    EXPECT_TRUE(reads("Left Shift"));
    phone.tap(GamepadButton::north);
    EXPECT_TRUE(reads("Pad South"));
    EXPECT_FALSE(phone.state.rect(pad_only).empty());
    EXPECT_EQ(phone.input.prompt("up"), "W") << "it has nothing on a gamepad";
    phone.wake();
    EXPECT_TRUE(reads("A"));
    phone.input.begin_tick();
    EXPECT_THAT(refusal([&] { phone.input.last_device(); }), testing::HasSubstr("replay"));
    phone.input.end_tick();
}

}  // namespace
}  // namespace tactus::tests
