// The game with its frames, played through a window.
#include "party.hpp"
#include "ui/screen.hpp"

namespace dungeon {
namespace {

struct Player : tests::Screen {
    Player(const tests::ScratchFolder& folder, std::uint32_t width, std::uint32_t height)
        : Screen({.bootstrap = tests::provide_dry_gpu, .setup = [](World& all) { dungeon::Game().setup(all); }},
                 sized_as(folder, width, height)) {
        run(3);
    }
    static Settings sized_as(const tests::ScratchFolder& folder, std::uint32_t width, std::uint32_t height) {
        Settings settings = dungeon_settings(folder);
        settings.window = {.width = width, .height = height};
        return settings;
    }

    /// The widget with that text that is on the screen, or the null entity.
    template <class Widget>
    Entity shown(std::string_view words) {
        Entity found;
        all.each([&](Entity entity, const Widget& widget) {
            if (widget.text == words && !state.rect(entity).empty()) found = entity;
        });
        return found;
    }
    void choose(std::string_view button) {
        ASSERT_TRUE(shown<ui::Button>(button)) << button;
        click(shown<ui::Button>(button));
        run(2);
    }
    void hold(const InputEvent& start, const InputEvent& end, int frames) {
        send({start});
        run(frames);
        send({end});
    }
    Vec3 place(int player) { return place_of(all, hero_of(all, player)); }
};

TEST(DungeonScreens, TwoShareAKeyboardEachWithTheirOwnViewAndGear) {
    const tests::ScratchFolder folder;
    Player game(folder, 1280, 720);
    for (const Key key : {Key::down, Key::enter, Key::down, Key::enter}) game.tap(key);
    game.choose("Play");
    EXPECT_GE(game.all.resource<RenderStats>().views_drawn, 2);
    EXPECT_TRUE(game.shown<ui::Label>("hold to attack"));
    const Vec3 first = game.place(0), second = game.place(1);
    game.hold(InputEvent::press(Key::left), InputEvent::release(Key::left), 20);
    EXPECT_NEAR(game.place(0).x, first.x, 0.01F);
    EXPECT_LT(game.place(1).x, second.x - 1);

    game.all.single<Quest>().gear.push_back(Gear::axe);
    game.tap(Key::p);
    game.run(2);
    EXPECT_TRUE(game.shown<ui::Label>("Player 2's gear"));
    for (const Key key : {Key::right, Key::enter, Key::escape}) game.tap(key);
    game.run(3);
    EXPECT_EQ(game.all.get<Hero>(hero_of(game.all, 1)).in(Slot::weapon), Gear::axe);
    EXPECT_EQ(game.all.get<Hero>(hero_of(game.all, 0)).in(Slot::weapon), Gear::sword);
    EXPECT_THAT(game.log, testing::IsEmpty());
}

TEST(DungeonScreens, AShrineSavesTheGameAndTheNextRunContinuesIt) {
    const tests::ScratchFolder folder;
    {
        Player game(folder, 1280, 720);
        EXPECT_FALSE(game.shown<ui::Button>("Continue"));
        game.tap(GamepadButton::south);
        game.send({InputEvent::axis(GamepadAxis::left_x, -0.7F), InputEvent::axis(GamepadAxis::left_y, 0.7F)});
        game.run(60);
        ASSERT_TRUE(game.all.single<Quest>().checkpoint);
        game.tap(GamepadButton::start);
        game.run(2);
        const std::uint64_t tick = game.all.resource<Time>().tick;
        game.run(5);
        EXPECT_EQ(game.all.resource<Time>().tick, tick) << "it is paused";
        EXPECT_THAT(game.log, testing::IsEmpty());
    }
    Player game(folder, 1280, 720);
    game.choose("Continue");
    EXPECT_TRUE(game.all.single<Quest>().checkpoint);
    EXPECT_LT(game.place(0).x, 1.5F);
    game.all.each([&](const Camera& camera, const FollowCamera& follow) {
        if (camera.active) {
            EXPECT_EQ(follow.target, hero_of(game.all, 0));
        }
    });
    EXPECT_THAT(game.log, testing::IsEmpty());
}

TEST(DungeonScreens, ANewGamesShrineLeavesWhatThePlayerHasSaved) {
    const tests::ScratchFolder folder;
    {
        Player game(folder, 1280, 720);
        game.choose("Play");
        game.all.single<Quest>().gold = 77;
        game.tap(Key::escape);
        game.run(2);
        game.choose("Save");
    }
    {
        Player game(folder, 1280, 720);
        game.choose("New game");
        game.send({InputEvent::axis(GamepadAxis::left_x, -0.7F), InputEvent::axis(GamepadAxis::left_y, 0.7F)});
        game.run(60);
        ASSERT_TRUE(game.all.single<Quest>().checkpoint);
    }
    Player game(folder, 1280, 720);
    game.choose("Load");
    EXPECT_EQ(game.all.single<Quest>().gold, 77);
}

TEST(DungeonScreens, KeysAndAGamepadTakeTurnsWithoutANewHudAndBothAreListedInAPause) {
    const tests::ScratchFolder folder;
    Player game(folder, 1280, 720);
    game.send({InputEvent::gamepad_connected(0)});
    ASSERT_TRUE(game.all.resource<Input>().seat_players(2));
    game.choose("Play");
    const Entity hint = game.shown<ui::Label>("hold to attack");
    for (int turn = 0; turn < 2; ++turn) {
        game.tap(GamepadButton::south);
        game.tap(Key::space);
    }
    EXPECT_TRUE(game.all.alive(hint));

    game.tap(Key::escape);
    game.run(2);
    EXPECT_TRUE(game.shown<ui::Label>("Left stick"));
    EXPECT_TRUE(game.shown<ui::Label>("{forward} {-right} {-forward} {right}"));
}

TEST(DungeonScreens, FingersPlayItOnAPhoneEitherWayUp) {
    for (const auto& [width, height] : {std::pair{390U, 760U}, {760U, 360U}}) {
        const tests::ScratchFolder folder;
        Player game(folder, width, height);
        const auto touch = [&](Entity widget, int frames) {
            ASSERT_TRUE(widget);
            game.hold(InputEvent::touch_begin(1, game.at(widget)), InputEvent::touch_end(1, game.at(widget)), frames);
            game.run(3);
        };
        touch(game.shown<ui::Button>("Play"), 1);
        touch(game.shown<ui::TouchButton>("Super"), 2);
        EXPECT_GT(game.all.get<Hero>(hero_of(game.all, 0)).seconds_to_special, 0);

        const Vec2 thumb{80, height - 80};
        const float before = game.place(0).x;
        game.send({InputEvent::touch_begin(1, thumb)});
        game.hold(InputEvent::touch_move(1, thumb + Vec2{60, 0}), InputEvent::touch_end(1, thumb), 30);
        EXPECT_GT(game.place(0).x, before + 1);
        touch(game.shown<ui::TouchButton>("Bag"), 1);
        game.all.each([&](Entity button, With<ui::Button>) { EXPECT_LE(game.state.rect(button).max.x, width); });
        EXPECT_TRUE(game.shown<ui::Label>("Player 1's gear"));
    }
}

}  // namespace
}  // namespace dungeon
