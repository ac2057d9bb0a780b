#include "session.hpp"

namespace platformer {
namespace {

using Page = Screens::Page;

/// The game in a small window with a notch, worked by fingers alone.
class Phones : public testing::TestWithParam<std::array<std::uint32_t, 2>> {
protected:
    Phones() {
        game.window().resize(GetParam()[0], GetParam()[1]);
        game.window().set_safe_area({8, 20, 8, 12});
        game.run(3);
    }

    template <class Widget>
    Entity find(std::string Widget::* field, std::string_view name) {
        Entity found;
        world.each([&](Entity entity, const Widget& widget) { found = widget.*field == name ? entity : found; });
        return found;
    }
    void send(std::initializer_list<InputEvent> events, int frames = 3) {
        for (const InputEvent& event : events) game.window().inject(event);
        game.run(frames);
    }
    /// Swipes until the widget can be touched, and taps it.
    void tap(Entity widget) {
        const Vec2 middle = safe.centre();
        for (int swipes = 0; state.pick(state.rect(widget).centre()) != widget; ++swipes) {
            ASSERT_LT(swipes, 60) << "it cannot be scrolled to";
            send({InputEvent::touch_begin(1, middle), InputEvent::touch_move(1, middle - Vec2(0, 60))}, 20);
            send({InputEvent::touch_end(1, middle - Vec2(0, 60))});
        }
        const Vec2 at = state.rect(widget).centre();
        send({InputEvent::touch_begin(1, at), InputEvent::touch_end(1, at)});
    }
    void expect_page_that_fits(Page page) {
        ASSERT_EQ(game.page(), page);
        world.each([&](Entity node, const ui::Place& place) {
            const ui::Rect rect = state.rect(node), inside = rect.within(safe);
            if (rect.empty()) return;
            EXPECT_EQ(inside.size().x, rect.size().x) << to_string(node);
            EXPECT_TRUE(place.parent || inside == rect) << to_string(node);
        });
    }

    tests::ScratchFolder folder;
    Session game{session_settings(folder)};
    World& world = game.world();
    Ui& state = world.resource<Ui>();
    ui::Rect safe{{8, 20}, Vec2(GetParam()[0] - 8, GetParam()[1] - 12)};
};

TEST_P(Phones, EveryPageFitsAndFingersPlayPauseAndReachTheLastSetting) {
    expect_page_that_fits(Page::title);
    tap(find(&ui::Button::text, "Play"));
    expect_page_that_fits(Page::hud);

    const Vec3 start = game.place();
    const Vec2 left = safe.min + safe.size() * Vec2(0.2F, 0.8F), right = safe.min + safe.size() * Vec2(0.6F, 0.4F);
    send({InputEvent::touch_begin(2, left), InputEvent::touch_move(2, left - Vec2(0, 60))}, 15);
    EXPECT_LT(game.place().z, start.z - 1);
    send({InputEvent::touch_begin(3, right), InputEvent::touch_move(3, right + Vec2(50, 0)),
          InputEvent::touch_end(3, right + Vec2(50, 0))});
    EXPECT_LT(world.get<const Hero>(game.hero()).yaw, -0.3F);
    tap(find(&ui::TouchButton::action, "jump"));
    EXPECT_GT(game.body().velocity.y, 0);
    tap(find(&ui::TouchButton::action, "spin"));
    EXPECT_GT(world.get<const Hero>(game.hero()).spin_seconds, 0);

    tap(find(&ui::TouchButton::action, "pause"));
    expect_page_that_fits(Page::paused);
    tap(find(&ui::Button::text, "Settings"));
    expect_page_that_fits(Page::settings);
    world.resource<Input>().bind("spin", {Key::x, GamepadButton::west});
    tap(find(&ui::Button::text, "Reset controls"));
    EXPECT_EQ(world.resource<Input>().bindings().of("spin")[0], Key::f);
    tap(find(&ui::Button::text, "Done"));
    tap(find(&ui::Button::text, "Resume"));
    expect_page_that_fits(Page::hud);

    world.get<Quest>(game.hero()).stage = Quest::Stage::won;
    game.run(130);
    expect_page_that_fits(Page::ending);
}

INSTANTIATE_TEST_SUITE_P(Sizes, Phones,
                         testing::Values(std::array{320U, 568U}, std::array{568U, 320U}, std::array{400U, 450U}));

}  // namespace
}  // namespace platformer
