#include <tactus/ecs/snapshot.hpp>
#include <tactus/frame/frame_history.hpp>
#include <tactus/ui/triangle_pass.hpp>

#include "support/allocations.hpp"
#include "ui/screen.hpp"

namespace tactus::tests {
namespace {

ImageData one_colour(std::uint8_t red, std::uint8_t green) { return {1, 1, {red, green, 0, 255}}; }

TEST(Drawing, ALargeImageArrivesOverSeveralFramesAndShowsWhenItIsWhole) {
    Screen screen({}, Screen::sized(64, 64));
    screen.run();
    screen.all.resource<RenderSettings>() = {.upload_bytes_per_frame = 64U << 10};
    auto& assets = screen.all.resource<Assets>();
    assets.wait(assets.add("mural", ImageData{256, 256, std::vector<std::uint8_t>(std::size_t{256} * 256 * 4, 255)}));
    blackboard(screen.all).image("mural", {.width = 64});
    int waited = 0, white = 0;
    for (; white == 0 && waited < 1000; ++waited) white = Picture2D(screen).count(0xffffff);
    EXPECT_GE(waited, 5);
    EXPECT_EQ(white, 64 * 64);
}

TEST(Drawing, AnImageShowsACamerasTextureAndFollowsItsSize) {
    Screen screen({}, Screen::sized(64, 64));
    blackboard(screen.all).image("camera:feed");
    EXPECT_EQ(Picture2D(screen).count(0x00ff00), 0);
    screen.all.resource<Picture>().tone_mapping = false;
    const Entity feed = screen.all.spawn(Camera{.texture = "feed",
                                                .texture_width = 20,
                                                .texture_height = 10,
                                                .background = Camera::Background::colour,
                                                .background_colour = {0, 1, 0}});
    EXPECT_EQ(Picture2D(screen).count(0x00ff00), 20 * 10);
    screen.all.get<Camera>(feed).texture_height = 30;
    EXPECT_EQ(Picture2D(screen).count(0x00ff00), 20 * 30);
    screen.all.get<Camera>(feed).background = Camera::Background::transparent;
    EXPECT_EQ(Picture2D(screen).count(0x000000), 64 * 64);
}

TEST(Drawing, PanelsImagesClipsAndTextHaveTheirPixelsAndSurviveALostDevice) {
    Screen screen({}, Screen::sized(128, 96));
    const ui::Element board = blackboard(screen.all), top = board.row({.gap = 0});
    ui::Panel framed = plain(0xff0000, 12);
    framed.border = 2;
    framed.border_colour = ui::rgb(0x00ff00);
    top.panel({.width = 40, .height = 40}, framed);
    top.panel({.width = 20, .height = 40, .opacity = 0.5F}, plain(0xffffff));
    top.column({.width = 20, .height = 20, .clip = true}).panel({.width = 60, .height = 60}, plain(0x0000ff));
    const ui::Element icons = board.row({.gap = 0});
    for (std::uint8_t i = 1; i <= 6; ++i) {
        screen.all.resource<Assets>().add(text("icon {}", i), one_colour(i * 10, 0));
        icons.image(text("icon {}", i), {.width = 8});
    }
    board.label("HI", {.size = 32, .colour = ui::rgb(0xffff00), .outline = 2, .outline_colour = ui::rgb(0x00ffff)});

    const Picture2D picture(screen);
    EXPECT_EQ(picture.hex(20, 20), 0xff0000U);
    EXPECT_EQ(picture.hex(20, 1), 0x00ff00U);
    EXPECT_EQ(picture.hex(20, 2), 0xff0000U);
    EXPECT_EQ(picture.hex(1, 1), 0U);
    EXPECT_NEAR(picture.hex(3, 3) >> 8, 122, 12) << "the corner crosses this pixel's middle";
    EXPECT_NEAR(picture.red(50, 20), 127, 1);
    EXPECT_EQ(picture.count(0x0000ff), 400);
    for (int i = 1; i <= 6; ++i) EXPECT_EQ(picture.red(8 * i - 4, 44), 10 * i);
    EXPECT_GT(picture.count(0xffff00), 100);
    EXPECT_GT(picture.count(0x00ffff), 150);
    EXPECT_EQ(screen.state.stats().draws, 2U) << "four images share a draw";

    screen.all.resource<Gpu>().lose_device();
    EXPECT_TRUE(Picture2D(screen).rgba == picture.rgba);
    screen.all.resource<Assets>().add("icon 1", one_colour(0, 200));
    EXPECT_EQ(Picture2D(screen).hex(4, 44), 200U << 8);
    screen.all.resource<Schedule>().entry(entries::ui_paint).enabled(false);
    EXPECT_EQ(Picture2D(screen).count(0x0000ff), 0);
}

TEST(Drawing, WorldLabelsFollowInEveryFrameAndAreRefreshedAsTheLevelSays) {
    Screen screen({}, Screen::sized(96, 64));
    World& world = screen.all;
    world.spawn(Camera{.projection = Camera::Projection::orthographic, .height = 64}, Transform{{0, 0, 10}});
    const Entity near = world.spawn(Transform{}), far = world.spawn(Transform{{0, 0, -5}});
    const auto tag = [&](Entity target, std::uint32_t colour) {
        return ui::above(world, {target}, {.width = 10, .height = 10}).with(plain(colour));
    };
    const ui::Element front = tag(near, 0xff0000);
    tag(far, 0x00ff00);
    tag(world.spawn(Transform{{20, 0, 20}}), 0x00ff00);
    ui::root(world, {.width = 4, .height = 4}).with(plain(0x0000ff));
    const Picture2D first(screen);
    EXPECT_EQ(first.hex(43, 22), 0xff0000U);
    EXPECT_EQ(first.count(0x00ff00), 0) << "one is behind the other label, and one behind the camera";
    EXPECT_EQ(screen.state.stats().draws, 2U);
    world.get<Transform>(near).position.x = 20;
    EXPECT_EQ(Picture2D(screen).hex(63, 22), 0xff0000U);

    for (const auto& [level, expected] : {std::pair{0, 3U}, {1, 8U}, {2, 24U}}) {
        world.resource<Quality>().pin(entries::ui, level);
        screen.run();
        std::uint32_t painted = 0;
        for (std::uint32_t frame = 0; frame < 24; ++frame) {
            front.get<ui::Panel>().colour = ui::rgb(frame);
            screen.run();
            painted += screen.state.stats().painted;
        }
        EXPECT_EQ(painted, expected);
    }
    world.despawn(near);
    screen.run();
    EXPECT_FALSE(front);
}

TEST(Drawing, ALevelReachesTheLabelsOnlyThroughTheLane) {
    Screen screen;
    World& world = screen.all;
    world.spawn(Camera{}, Transform{{0, 0, 10}});
    const ui::Element label = ui::above(world, {world.spawn(Transform{})}, {.width = 10, .height = 10}).with(plain(0));
    const auto paintings_in_8_frames = [&] {
        std::uint32_t painted = 0;
        for (std::uint32_t frame = 1; frame <= 8; ++frame) {
            label.get<ui::Panel>().colour = ui::rgb(frame);
            screen.run();
            painted += screen.state.stats().painted;
        }
        return painted;
    };
    world.resource<Quality>().pin(entries::ui, 2);
    screen.run();
    world.resource<Quality>().pin(entries::ui, 0);
    Entry& agent = world.resource<Schedule>().entry(entries::ui).enabled(false);
    EXPECT_EQ(paintings_in_8_frames(), 8U);
    EXPECT_EQ(screen.state.stats().quads, 0U);
    agent.enabled(true);
    screen.run();
    EXPECT_EQ(paintings_in_8_frames(), 1U);
    EXPECT_GT(screen.state.stats().quads, 0U);
}

TEST(Drawing, TrianglesAreTexturedColouredAndClipped) {
    Screen screen({}, Screen::sized(32, 32));
    gpu::Device& device = screen.all.resource<Gpu>().device();
    const gpu::Texture texture = device.texture("yellow", {.size = {1, 1}, .usage = WGPUTextureUsage_CopyDst});
    const std::array yellow{ui::rgb(0xffff00)};
    device.write_rows(texture, 0, 0, 4, std::as_bytes(std::span(yellow)));
    auto& schedule = screen.all.resource<Schedule>();
    schedule.insert_after(entries::ui, "triangles", [&] {
        auto& pass = device.resident<ui::TrianglePass>();
        const ui::Colour cyan = ui::rgb(0x00ffff);
        const ui::TrianglePass::Vertex corners[] = {{{0, 0}, {}, cyan}, {{99, 0}, {}, cyan}, {{0, 99}, {}, cyan}};
        const std::uint16_t indices[] = {0, 1, 2};
        pass.draw(indices, pass.add_vertices(corners), nullptr, {{-9, -9}, {4, 4}});
        pass.draw(indices, pass.add_vertices(corners), &texture, {{24, 24}, {99, 99}});
        pass.add_to(schedule.deck().write<FrameGraph>(), "triangles", gpu::Target::screen, {32, 32});
    });
    const Picture2D picture(screen);
    EXPECT_EQ(picture.count(0x00ffff), 16);
    EXPECT_EQ(picture.count(0x00ff00), 64);
}

TEST(Drawing, OutlinedTextStandsOutFromItsOutlineInAnyTheme) {
    Screen screen({}, Screen::sized(64, 48));
    screen.all.resource<ui::Theme>() = ui::Theme::light();
    const ui::Element label = blackboard(screen.all).with(plain(0x808080)).label("HI", {.size = 32, .outline = 2});
    EXPECT_GT(Picture2D(screen).count(0xffffff), 100);
    label.get<ui::Label>().style.outline_colour = ui::rgb(0xffff00);
    EXPECT_GT(Picture2D(screen).count(0), 100);
}

TEST(Drawing, AMissingImageIsNamedOnceAndShowsThePlaceholder) {
    Screen screen;
    const ui::Element icon = ui::root(screen.all).image("absent.png", {.width = 32});
    screen.run(3);
    EXPECT_EQ(screen.state.rect(icon).size(), Vec2(32));
    EXPECT_EQ(screen.state.stats().quads, 1U);
    EXPECT_THAT(screen.log, testing::Contains(testing::HasSubstr("absent.png")).Times(1));
}

TEST(Overlay, ItCanBeOpenFromTheStartAndKeepsItsLookInAnyGame) {
    Settings settings = Screen::sized(800, 600);
    settings.overlay = true;
    Screen screen({provide_dry_gpu}, settings);
    const auto width_and_top = [&] {
        screen.run();
        Vec2 found{0};
        screen.all.each([&](Entity graph, With<ui::Drawing>) {
            found = {screen.state.rect(graph).size().x, screen.state.rect(graph).min.y};
        });
        return found;
    };
    const Vec2 usual = width_and_top();
    EXPECT_EQ(usual.x, 350);
    screen.all.resource<ui::Theme>().text_size = 60;
    screen.state.reference_height = 300;
    EXPECT_EQ(width_and_top(), usual);
    screen.window().resize(2560, 1440);
    EXPECT_EQ(width_and_top().x, 700);
}

TEST(Overlay, AutoLetsGoOfAPresetAndAPinnedRowThatDoesNotRunIsMarkedIdle) {
    Screen screen;
    auto& quality = screen.all.resource<Quality>();
    quality.set_preset(Quality::Preset::max);
    screen.state.overlay = true;
    screen.run(20);
    ui::Element shadows;
    screen.all.each([&](const ui::Label& label, const ui::Place& place) {
        if (label.text != entries::shadows) return;
        const Entity row = screen.all.get<const ui::Place>(place.parent).parent;
        screen.all.each([&](Entity list, const ui::Place& beside, With<ui::DropDown>) {
            if (beside.parent == row) shadows = {screen.all, list};
        });
    });
    const auto shown = [&] {
        screen.run(20);
        const auto& list = shadows.get<const ui::DropDown>();
        return list.options[list.selected];
    };
    EXPECT_THAT(shown(), testing::HasSubstr("preset"));
    screen.click(shadows);
    for (const Key key : {Key::page_up, Key::page_up, Key::enter}) screen.tap(key);
    EXPECT_EQ(quality.preset(), Quality::Preset::automatic);
    quality.pin(entries::shadows, 1);
    EXPECT_THAT(shown(), testing::StartsWith("idle, pin 1"));
}

TEST(Overlay, ItSaysWhyPassesHaveNoTimes) {
    for (const bool timestamps : {true, false}) {
        const auto provide_gpu = [&](Services& services) {
            services.adopt(
                Gpu::create({.timestamps = timestamps, .software = true}, services.provide_default<Log>()).value());
        };
        Screen screen({provide_gpu}, Screen::sized(160, 90));
        screen.state.overlay = true;
        screen.run(20);
        std::string words;
        screen.all.each([&](const ui::Label& label, const ui::Node& node) { words += node.hidden ? "" : label.text; });
        EXPECT_EQ(words.contains("No times for passes: this GPU or browser gives no usable timestamps"), !timestamps);
        EXPECT_THAT(words, testing::ContainsRegex("GPU [0-9]"));
    }
}

TEST(Overlay, ItExistsOnlyWhileShownAndPinsALevel) {
    Screen screen;
    World& world = screen.all;
    auto& quality = world.resource<Quality>();
    quality.set_preset(Quality::Preset::automatic);
    screen.run(20);
    const std::size_t allocations = allocations_here();
    screen.run(5);
    EXPECT_EQ(allocations_here(), allocations);
    EXPECT_EQ(world.count<ui::Node>() + screen.state.stats().draws, 0U);
    const FrameHistory& history = world.resource<FrameHistory>();
    ASSERT_GT(history.size(), 10U);
    EXPECT_FLOAT_EQ(history[history.size() - 1].budget_ms, 1000.0F / 60);

    const std::uint64_t hash = world.state_hash();
    const Snapshot hidden = Snapshot::take(world).value();
    screen.tap(Key::f3);
    EXPECT_EQ(screen.state.stats().draws, 1U);
    EXPECT_FALSE(screen.state.menu()) << "the game keeps its keys";
    const Snapshot shown = Snapshot::take(world).value();
    for (const Snapshot* snapshot : {&hidden, &shown}) {
        snapshot->restore(world);
        screen.run();
        EXPECT_EQ(world.count<ui::Drawing>(), 1U) << "there is one overlay, with one graph";
    }

    // Or a busy machine's decisions would come between the player's.
    const control::Governor& governor = quality.governor();
    for (int knob = 0; knob < governor.knob_count(); ++knob) {
        if (governor.knob(knob).name != entries::post) quality.pin(governor.knob(knob).name, governor.levels()[knob]);
    }
    Entity post;
    world.each([&](Entity entity, const ui::DropDown& list) {
        post = list.options[1].ends_with("tone mapping") ? entity : post;
    });
    screen.click(post);
    for (const Key key : {Key::down, Key::enter}) screen.tap(key);
    screen.run(20);
    EXPECT_EQ(quality.level(entries::post), 0);
    screen.chord(Key::left_shift, Key::f3);
    screen.state.focus(post);
    screen.run();
    screen.tap(Key::right);
    screen.run(20);
    EXPECT_EQ(quality.level(entries::post), 1);
    std::string words;
    world.each([&](const ui::Label& label) { words += label.text; });
    EXPECT_THAT(words, testing::HasSubstr("post: tone mapping » anti-aliasing"));
    EXPECT_THAT(words, testing::HasSubstr("set by the game"));
    EXPECT_EQ(history.decisions(quality.governor()).back().to, 1);

    screen.tap(Key::f3);
    EXPECT_EQ(world.count<ui::Node>(), 0U);
    EXPECT_EQ(world.state_hash(), hash);
}

}  // namespace
}  // namespace tactus::tests
