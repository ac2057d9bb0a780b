#include <tactus/core/write_queue.hpp>

#include "support/allocations.hpp"
#include "support/scratch_folder.hpp"
#include "ui/screen.hpp"

namespace tactus::tests {
namespace {

/// The engine's ready-made settings widgets.
struct ReadyMadeSettings : testing::Test {
    Settings settings() const {
        Settings made = Screen::sized(800, 900);
        made.user_folder = folder / "player";
        return made;
    }
    static void setup(World& world) {
        world.resource<Input>().bind("right", {Key::d, {Key::a, -1}, Key::right, GamepadAxis::left_x});
        world.resource<Input>().bind("jump", {Key::space});
        world.resource<Schedule>().add_plugin<PreferencesPlugin>();
        const ui::Element menu = ui::menu(world, "Settings");
        add_preference_widgets(world, menu);
        add_binding_widgets(world, menu, {{"right", "Right", "Left"}});
    }
    template <class Widget>
    Entity find(std::string Widget::* field, std::string_view start) {
        Entity found;
        screen.all.each([&](Entity entity, const Widget& widget) {
            if ((widget.*field).starts_with(start) && !screen.state.rect(entity).empty()) found = entity;
        });
        return found;
    }
    void let_it_save() {
        screen.run(32);
        screen.all.resource<WriteQueue>().wait();
        screen.run(4);
    }

    ScratchFolder folder;
    Screen screen{{provide_dry_gpu, setup}, settings()};
    Input& input = screen.all.resource<Input>();
};

TEST_F(ReadyMadeSettings, EveryBindingShowsAndAResetTakesThePlayersOutOfTheFile) {
    screen.run();
    std::vector<std::string> shown;
    screen.all.each([&](const ui::KeyButton& key) { shown.push_back(text("{} {}", key.action, key.index)); });
    EXPECT_THAT(shown, testing::UnorderedElementsAre("right 0", "right 1", "right 2", "right 3", "jump 0"));
    EXPECT_TRUE(find(&ui::Label::text, "Left"));

    const Bindings defaults = input.bindings();
    screen.click(find(&ui::KeyButton::action, "jump"));
    screen.tap(Key::right);
    let_it_save();
    EXPECT_THAT(read_file(folder / "player/bindings.json"), testing::HasSubstr("jump"));
    screen.click(find(&ui::Button::text, "Reset controls"));
    let_it_save();
    EXPECT_EQ(input.bindings(), defaults);
    EXPECT_THAT(read_file(folder / "player/bindings.json"), testing::Not(testing::HasSubstr("jump")));
}

TEST_F(ReadyMadeSettings, FullScreenFollowsTheWindow) {
    screen.run();
    const Entity box = find(&ui::CheckBox::caption, "Full screen");
    screen.click(box);
    let_it_save();
    ASSERT_TRUE(screen.window().state().fullscreen);
    screen.window().set_fullscreen(false);
    let_it_save();
    EXPECT_FALSE(screen.all.get<const ui::CheckBox>(box).checked);
    EXPECT_THAT(read_file(folder / "player/settings.json"), testing::ContainsRegex("fullscreen\": ?false"));
}

TEST_F(ReadyMadeSettings, AFailedSaveIsShownUntilOneSucceeds) {
    std::filesystem::remove_all(folder / "player");
    write_file(folder / "player", "a file where the folder should be");
    screen.all.resource<Preferences>().volume = 0.5F;
    let_it_save();
    EXPECT_TRUE(find(&ui::Label::text, "Your settings could not be saved: "));
    const std::size_t allocations = allocations_here();
    screen.run(3);
    EXPECT_EQ(allocations_here(), allocations) << "the widgets follow it at no cost";
    std::filesystem::remove(folder / "player");
    screen.all.resource<Preferences>().volume = 0.4F;
    let_it_save();
    EXPECT_FALSE(find(&ui::Label::text, "Your settings"));
}

}  // namespace
}  // namespace tactus::tests
