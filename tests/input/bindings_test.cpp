#include <filesystem>

#include <gmock/gmock.h>

#include <tactus/input/input.hpp>

#include "support/scratch_folder.hpp"

namespace tactus {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Actions, TwoControlsMakeOnePress) {
    Input input;
    input.bind("jump", {Key::space, GamepadButton::south});
    input.apply(InputEvent::press(Key::space));
    EXPECT_TRUE(input.pressed("jump"));
    input.end_frame();
    input.apply(InputEvent::press(GamepadButton::south));
    input.apply(InputEvent::release(Key::space));
    EXPECT_TRUE(input.down("jump"));
    EXPECT_FALSE(input.pressed("jump") || input.released("jump"));
}

TEST(Actions, KeysAndSticksShareAnAxisAndDiagonalsAreNotFaster) {
    Input input;
    input.bind("x", {{Key::a, -1}, Key::d, GamepadAxis::left_x});
    input.bind("y", {{Key::s, -1}, Key::w});
    input.apply(InputEvent::axis(GamepadAxis::left_x, -0.55F));
    EXPECT_NEAR(input.value("x"), -0.5, 1e-6);
    input.apply(InputEvent::press(Key::a));
    input.apply(InputEvent::press(Key::w));
    EXPECT_EQ(input.value("x"), -1);
    EXPECT_NEAR(glm::length(input.vector("x", "y")), 1, 1e-6);
}

TEST(Actions, ATremblingTriggerPressesOnce) {
    Input input;
    input.bind("fire", {GamepadAxis::right_trigger});
    int presses = 0;
    for (int frame = 0; frame < 10; ++frame) {
        input.apply(InputEvent::axis(GamepadAxis::right_trigger, frame % 2 == 0 ? 0.52F : 0.48F));
        presses += input.pressed("fire");
        input.end_frame();
    }
    EXPECT_EQ(presses, 1);
}

TEST(Actions, RebindingToTheKeyJustPressedDoesNotFireTheAction) {
    Input input;
    input.bind("jump", {Key::space});
    input.apply(InputEvent::axis(GamepadAxis::left_y, -1, 2));
    ASSERT_EQ(input.first_pressed(), Binding(GamepadAxis::left_y, -1));
    input.bind("jump", {*input.first_pressed()});
    EXPECT_TRUE(input.down("jump"));
    EXPECT_FALSE(input.pressed("jump"));
}

TEST(Actions, AnUnknownOneIsNamed) {
    EXPECT_THAT([] { (void)Input().down("jmup"); }, testing::ThrowsMessage<Misuse>(HasSubstr("'jmup'")));
}

TEST(Controls, NamesRoundTrip) {
    for (int code = 0; code < 256; ++code) {
        const Control key = static_cast<Key>(code);
        EXPECT_EQ(Control::from_name(key.name()), key);
    }
    EXPECT_EQ(Control(Key::menu).name(), "menu");
    EXPECT_EQ(Control(Key::right_super).name(), "right_super");
    EXPECT_EQ(Control::from_name("gamepad_right"), Control(GamepadButton::right));
}

class BindingsFile : public testing::Test {
protected:
    Result<> load(std::string_view content) {
        tests::write_file(file, content);
        return bindings.load(file);
    }

    tests::ScratchFolder scratch;
    std::filesystem::path file = scratch / "мои ключи.json";
    Bindings bindings;
};

TEST_F(BindingsFile, RoundTripsAndKeepsActionsThatItLacks) {
    Bindings saved;
    saved.bind("steer", {{Key::a, -0.3F}, Control{GamepadAxis::left_x, 1}});
    saved.stick_dead_zone.inner = 0.25F;
    ASSERT_TRUE(saved.save(file));
    bindings.bind("new", {Key::n});
    bindings.bind("steer", {Key::left});
    ASSERT_TRUE(bindings.load(file));
    EXPECT_THAT(bindings.of("steer"), testing::ElementsAreArray(saved.of("steer")));
    EXPECT_THAT(bindings.of("new"), ElementsAre(Binding(Key::n)));
    EXPECT_EQ(bindings.stick_dead_zone.inner, 0.25F);
}

TEST_F(BindingsFile, ADamagedOneIsMovedAsideByASave) {
    const std::string typo = R"({"version": 1, "actions": {"jump": [{"control": "spcae"}]}})";
    ASSERT_FALSE(load(typo));
    ASSERT_TRUE(bindings.save(file));
    EXPECT_TRUE(bindings.load(file));
    EXPECT_EQ(tests::read_file(file.string() + ".unread-1"), typo);
}

TEST_F(BindingsFile, MayHaveAByteOrderMarkAndWindowsLineEnds) {
    ASSERT_TRUE(load("\xEF\xBB\xBF{\"version\": 1,\r\n\"actions\": {\"jump\": [{\"control\": \"j\"}]}}\r\n"));
    EXPECT_THAT(bindings.of("jump"), ElementsAre(Binding(Key::j)));
}

TEST_F(BindingsFile, ABadOneNamesItselfAndTheCauseAndChangesNothing) {
    bindings.bind("a", {Key::a});
    const std::pair<std::string, const char*> cases[] = {
        {R"({"version": 1, "actions": {"a": [], "b": [{"control": "spcae"}]}})", "'spcae'"},
        {R"({"version": 1, "actions": {"a": [{"control": "gamepad_up", "gamepad": 300}]}})", "gamepad 300"},
        {R"({"version": 1, "actions": {}, "stick_dead_zone": {"inner": 1, "outer": 0}})", "stick_dead_zone"},
        {R"({"version": 1, "actions": {"b": [{"control": "b", "scale": "1"}]}})", "action 'b', type must be number"},
        {R"({"version": 2})", "version 2"},
        {R"({"version": 1.5, "actions": {}})", "version 1.5"},
        {R"({"version": "1", "actions": {}})", "no version number"},
        {"{\n\"version\": ", "line 2"},
        {"\xFF\xFE{", "UTF-16"},
        {std::string(300'000, '['), "over the limit"},
    };
    for (const auto& [content, cause] : cases) {
        const Result<> loaded = load(content);
        ASSERT_FALSE(loaded) << cause;
        EXPECT_THAT(loaded.error().message, AllOf(HasSubstr(file.string()), HasSubstr(cause)));
        EXPECT_THAT(bindings.of("a"), ElementsAre(Binding(Key::a)));
    }
    EXPECT_THAT(bindings.save(file / "below").error().message, HasSubstr("below"));
}

}  // namespace
}  // namespace tactus
