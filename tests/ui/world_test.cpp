// The UI beside snapshots, saved games and the game's own systems.
#include "support/scratch_folder.hpp"
#include "ui/screen.hpp"

namespace tactus::tests {
namespace {

TEST(UiAndWorld, ASavedGameLeavesNodesAloneWhateverElseTheyHave) {
    ScratchFolder folder;
    Settings settings = Screen::sized(800, 600);
    settings.user_folder = folder.path;
    Screen screen({provide_dry_gpu}, settings);
    const ui::Element hud = ui::root(screen.all).with(Name{"HUD"});
    const ui::Element load = hud.button("Load", [](World& all) { or_throw(all.resource<Scenes>().load_game("slot")); });
    screen.run();
    or_throw(screen.all.resource<Scenes>().save_game("slot"));
    const Entity since = screen.all.spawn(Transform{});
    screen.click(load);
    EXPECT_FALSE(screen.all.alive(since));
    EXPECT_TRUE(hud && load);
    EXPECT_EQ(screen.all.count<Name>(), 1U);
    EXPECT_THAT(screen.log, testing::Not(testing::Contains(testing::HasSubstr("not saved"))));
}

TEST(UiAndWorld, AButtonThatRewindsStaysHeldThroughEachRestore) {
    std::optional<Snapshot> earlier;
    int restores = 0;
    const auto update = [&](World& world) {
        if (!world.resource<Input>().down(Key::r)) return;
        earlier->restore(world);
        ++restores;
    };
    Screen screen({.bootstrap = provide_dry_gpu, .update = update});
    const ui::Element button = ui::root(screen.all).button({.text = "Rewind", .sends = Key::r});
    screen.run();
    earlier = Snapshot::take(screen.all).value();
    screen.send({InputEvent::touch_begin(1, screen.at(button))});
    screen.run(4);
    screen.send({InputEvent::touch_end(1, screen.at(button))});
    EXPECT_EQ(restores, 5);
}

TEST(UiAndWorld, AFieldMayChangeUnderADirectionThatRepeats) {
    std::function<void(World&)> change = [](World&) {};
    Screen screen({.bootstrap = provide_dry_gpu, .update = [&](World& world) { change(world); }});
    const ui::Element field = ui::menu(screen.all, "").text_field({.text = "word"});
    screen.run();
    const Snapshot earlier = Snapshot::take(screen.all).value();
    screen.send({InputEvent::press(GamepadButton::left)});
    change = [&](World& world) { earlier.restore(world); };
    screen.run(40);
    screen.send({InputEvent::release(GamepadButton::left)});
    change = [](World&) {};
    screen.type(U"s");
    EXPECT_EQ(field.get<const ui::TextField>().text, "sword");

    screen.send({InputEvent::press(GamepadButton::left)});
    screen.all.remove<ui::TextField>(field);
    field.with(ui::Button{"Done"});
    EXPECT_NO_THROW(screen.run(40));
}

TEST(UiAndWorld, ARootThatGoesAfterItWasPaintedIsDrawnThatOnceMore) {
    for (const bool by_snapshot : {false, true}) {
        Screen screen;
        const Snapshot bare = Snapshot::take(screen.all).value();
        const ui::Element box = blackboard(screen.all);
        screen.all.resource<Schedule>().insert_after(entries::ui_paint, "late", [&](World& all) {
            by_snapshot ? bare.restore(all) : box.despawn();
            // It would take the memory of the other.
            ui::root(all);
        });
        screen.run();
        EXPECT_EQ(screen.state.stats().quads, 1U);
        screen.run();
        EXPECT_EQ(screen.state.stats().quads, 0U);
    }
}

}  // namespace
}  // namespace tactus::tests
