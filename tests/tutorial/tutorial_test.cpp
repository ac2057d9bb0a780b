#include <set>

#include <gmock/gmock.h>

#include "support/run_program.hpp"
#include "support/scratch_folder.hpp"
#include "support/test_engine.hpp"

// The tutorial's game is one file, as its reader's will be.
#define main tutorial_main
#include "tutorial/game.cpp"
#undef main

namespace tactus::tests {
namespace {

TEST(Tutorial, ItsFirstAndLastStepsRunAsPrograms) {
    const ScratchFolder folder;
    for (const auto& [name, objects] : {std::pair{"/tutorial_start", 1}, {"/tutorial", 8}}) {
        const Outcome outcome = run_program(
            {"env", "XDG_CACHE_HOME=" + folder / "cache", TACTUS_PROGRAMS + std::string(name), "--headless", "--size",
             "320x180", "--virtual-fps", "60", "--frames", "4", "--quality", "min", "--report", folder / "report"});
        EXPECT_EQ(outcome.exit_code, 0) << outcome.errors;
        EXPECT_THAT(read_file(folder / "report"), testing::ContainsRegex(text("\"objects_drawn\": ?{},", objects)));
    }
}

TEST(Tutorial, ItsGameCanBeWonWithSoundAndPlayedAgainFromItsMenu) {
    Bowling game;
    Settings settings = test_settings();
    settings.window = {.width = 640, .height = 360};
    TestEngine engine({.bootstrap = provide_dry_gpu,
                       .setup = [&](World& world) { game.setup(world); },
                       .fixed_update = [&](World& world) { game.fixed_update(world); }},
                      settings);
    World& world = engine.world();
    std::set<std::string> heard;
    for (int frame = 0; frame < 7200 && world.count<Crate>() > 0; ++frame) {
        Vec3 ball{0}, crate{0};
        world.each(
            [&](const Transform& at, const Body& body, With<Ball>) { ball = at.position + body.velocity * 0.1F; });
        world.each([&](const Transform& at, With<Crate>) { crate = at.position; });
        const Vec2 stick = glm::normalize(Vec2{crate.x - ball.x, ball.z - crate.z + 0.01F});
        engine.window().inject(InputEvent::axis(GamepadAxis::left_x, stick.x));
        engine.window().inject(InputEvent::axis(GamepadAxis::left_y, stick.y));
        engine.run();
        world.each([&](const Sound& sound) { heard.insert(sound.path); });
    }
    engine.run(2);
    EXPECT_THAT(heard, testing::ElementsAre("chime", "knock"));
    std::vector<std::string> labels;
    world.each([&](const ui::Label& label) { labels.push_back(label.text); });
    EXPECT_THAT(labels, testing::Contains(testing::StartsWith("Crates: 0")));

    engine.window().inject(InputEvent::press(Key::enter));
    engine.window().inject(InputEvent::release(Key::enter));
    engine.run(3);
    EXPECT_EQ(world.count<Crate>(), 6U);
    EXPECT_FALSE(world.resource<Ui>().menu());
}

}  // namespace
}  // namespace tactus::tests
