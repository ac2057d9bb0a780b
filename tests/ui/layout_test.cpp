#include <random>

#include <tactus/ecs/snapshot.hpp>
#include <tactus/gpu/device.hpp>

#include "support/allocations.hpp"
#include "support/misuse.hpp"
#include "support/scratch_folder.hpp"
#include "ui/screen.hpp"

namespace tactus::tests {
namespace {

using ui::Align, ui::Anchor, ui::Element, ui::Node, ui::percent;

TEST(Layout, ASpacerPushesWhatFollowsItToTheEnd) {
    Screen screen;
    const Element row = ui::root(screen.all).row({.width = 400, .height = 20, .gap = 0});
    const Element first = row.column({.width = 50, .height = 20});
    row.spacer();
    const Element last = row.column({.width = 30, .height = 20});
    screen.run();
    EXPECT_EQ(screen.state.rect(last).min.x - screen.state.rect(first).min.x, 370);
}

TEST(Layout, RowsColumnsAndAnchorsPlaceTheirChildren) {
    Screen screen;
    const Element row = ui::root(screen.all).row({.width = 400, .height = 100, .padding = {10, 20}, .gap = 5});
    const Element fixed = row.column({.width = 50, .height = 20});
    const Element capped = row.column({.max_width = 30, .grow = 5, .align_self = Align::stretch});
    const Element growing = row.column({.height = percent(50), .grow = 1, .align_self = Align::end});
    const Element quarter = row.column({.width = percent(25), .height = 10, .align_self = Align::start});
    const Element badge = row.column({.anchor = Anchor::top_right, .margin = 2, .width = 8, .height = 8});
    const Element corner = ui::root(screen.all, {.anchor = Anchor::bottom_right,
                                                 .margin = 10,
                                                 .width = percent(50),
                                                 .height = 90,
                                                 .justify = ui::Justify::space_between});
    const Element top = corner.column({.height = 10}), hidden = corner.column({.height = 500, .hidden = true}),
                  bottom = corner.column({.height = 10, .offset = {3, 0}});
    screen.run();
    EXPECT_EQ(screen.state.rect(fixed), (Rect{{10, 40}, {60, 60}}));
    EXPECT_EQ(screen.state.rect(capped), (Rect{{65, 20}, {95, 80}}));
    EXPECT_EQ(screen.state.rect(growing), (Rect{{100, 50}, {290, 80}}));
    EXPECT_EQ(screen.state.rect(quarter), (Rect{{295, 20}, {390, 30}}));
    EXPECT_EQ(screen.state.rect(badge), (Rect{{380, 22}, {388, 30}}));
    EXPECT_EQ(screen.state.rect(top), (Rect{{400, 500}, {790, 510}}));
    EXPECT_EQ(screen.state.rect(bottom), (Rect{{403, 580}, {793, 590}}));
    EXPECT_TRUE(screen.state.rect(hidden).empty());

    screen.window().resize(1600, 1200);
    screen.window().set_display(60, 2);
    screen.run();
    EXPECT_EQ(screen.state.rect(fixed), (Rect{{20, 80}, {120, 120}}));
    EXPECT_EQ(screen.state.rect(top), (Rect{{800, 1000}, {1580, 1020}}));
    screen.state.reference_height = 1200;
    screen.state.least_text_size = 0;
    screen.run();
    EXPECT_EQ(screen.state.rect(fixed), (Rect{{10, 40}, {60, 60}}));
}

TEST(Layout, ARootsOwnThemeTakesThePlaceOfTheShared) {
    Screen screen;
    const Element plain = ui::root(screen.all).button("A", {}), other = ui::root(screen.all);
    const Element styled = other.column().button("B", {});
    const auto heights = [&] {
        screen.run();
        return Vec2(screen.state.rect(plain).size().y, screen.state.rect(styled).size().y);
    };
    EXPECT_EQ(heights(), Vec2(38, 38));
    other.with(ui::Theme{.control_height = 50});
    screen.all.resource<ui::Theme>().control_height = 30;
    EXPECT_EQ(heights(), Vec2(30, 50));
    other.get<ui::Theme>().control_height = 60;
    EXPECT_EQ(heights(), Vec2(30, 60));
    screen.all.remove<ui::Theme>(other);
    EXPECT_EQ(heights(), Vec2(30, 30));
}

TEST(Layout, AMinimisedWindowAndSavedGamesLeaveItAsItWas) {
    ScratchFolder folder;
    Settings settings = Screen::sized(800, 600);
    settings.user_folder = folder / "player";
    Screen screen({provide_dry_gpu}, settings);
    World& world = screen.all;
    auto& scenes = world.resource<Scenes>();
    screen.state.reference_height = 600;
    const Entity hero = world.spawn(Transform{}, Simulated{});
    ASSERT_TRUE(scenes.save_game("bare"));
    const Element tag = ui::above(world, {hero}).label("Hero");
    const Element load =
        ui::menu(world, "Paused").button("Load", [&](World&) { EXPECT_TRUE(scenes.load_game("bare")); });
    screen.tap(Key::f3);
    const Rect place = screen.state.rect(load);
    ASSERT_TRUE(scenes.save_game("dressed"));
    ASSERT_TRUE(scenes.wait_for_saves());
    const auto entities_of = [&](const char* slot) {
        const std::string file = read_file(folder.path / "player/saves" / slot);
        return file.substr(file.find("\"entities\""));
    };
    EXPECT_EQ(entities_of("dressed.scene"), entities_of("bare.scene"));

    for (const std::uint32_t height : {0U, 600U}) {
        screen.window().resize(800, height);
        screen.run(2);
        EXPECT_EQ(screen.state.rect(load), place);
    }
    screen.tap(Key::enter);
    EXPECT_FALSE(world.alive(hero));
    EXPECT_FALSE(tag) << "it goes with its target";
    EXPECT_EQ(screen.state.focused(), load);
    EXPECT_EQ(screen.state.rect(load), place);
}

/// Seeded trees of nodes.
struct RandomUi {
    int below(int end) { return static_cast<int>(random() % end); }
    float number(int end) { return static_cast<float>(below(end)); }
    ui::Length length() { return below(2) ? ui::Length() : below(2) ? ui::Length(number(300)) : percent(number(100)); }
    std::string words() {
        std::string made;
        for (int count = below(12); count > 0; --count)
            made += std::string(1 + below(9), 'm') + (below(9) ? " " : "\n");
        return made;
    }
    Node node() {
        Node made{.margin = {number(5), number(5), number(5), number(5)},
                  .grow = number(3),
                  .direction = static_cast<ui::Direction>(below(2)),
                  .padding = number(9),
                  .gap = number(7),
                  .align = static_cast<Align>(below(4)),
                  .justify = static_cast<ui::Justify>(below(4))};
        if (!constrained) return made;
        made.anchor = below(6) ? Anchor::none : static_cast<Anchor>(1 + below(9));
        made.width = length();
        made.height = length();
        made.max_width = below(3) ? ui::Length() : length();
        made.min_height = below(3) ? ui::Length() : length();
        made.hidden = below(10) == 0;
        return made;
    }
    Element any() { return nodes[below(static_cast<int>(nodes.size()))]; }
    void grow() {
        const Element parent = any();
        if (world.has<ui::Label>(parent)) return;
        const int kind = below(constrained ? 7 : 6);
        nodes.push_back(kind < 2    ? parent.label(words(), {}, node())
                        : kind == 6 ? parent.list(node())
                                    : parent.column(node()));
    }

    World& world;
    std::mt19937 random;
    bool constrained;
    std::vector<Element> nodes{ui::root(world, node())};
};

TEST(Layout, ChildrenStayInOrderAndInsideAParentThatSizesItself) {
    Screen screen;
    for (unsigned seed = 0; seed < 60; ++seed) {
        RandomUi tree{screen.all, std::mt19937(seed), false};
        for (int i = 0; i < 40; ++i) tree.grow();
        screen.run();
        std::map<Entity, Rect> previous;
        for (const Element child : std::span(tree.nodes).subspan(1)) {
            const Entity parent = child.get<const ui::Place>().parent;
            const Node& style = screen.all.get<const Node>(parent);
            const Rect rect = screen.state.rect(child), inner = screen.state.rect(parent).grown(-style.padding.left);
            ASSERT_EQ(rect.within(inner), rect) << "seed " << seed;
            ASSERT_EQ(glm::round(rect.max), rect.max);
            const int axis = style.direction == ui::Direction::row ? 0 : 1;
            if (previous.contains(parent)) {
                ASSERT_GE(rect.min[axis], previous[parent].max[axis] + style.gap) << "seed " << seed;
            }
            previous[parent] = rect;
        }
        tree.nodes[0].despawn();
    }
}

TEST(Layout, AfterAnyEditsItIsWhatLayingOutAfreshGives) {
    Screen screen;
    for (unsigned seed = 0; seed < 25; ++seed) {
        RandomUi tree{screen.all, std::mt19937(seed), true};
        for (int i = 0; i < 40; ++i) tree.grow();
        for (int edit = 0; edit < 30; ++edit) {
            const Element target = tree.any();
            const int kind = tree.below(7);
            const bool is_root = target.entity() == tree.nodes[0].entity();
            if (kind == 0 && !is_root) target.despawn();
            if (kind == 1 && !is_root) target.with(ui::Place{tree.nodes[0]});
            if (kind == 2) target.show(!target.shown());
            if (kind == 3) target.get<Node>() = tree.node();
            if (kind == 4) screen.window().resize(300 + tree.below(600), 300 + tree.below(600));
            if (kind >= 5 && screen.all.has<ui::Label>(target)) target.set_text(tree.words());
            std::erase_if(tree.nodes, [](const Element& node) { return !node; });
            if (tree.below(3) == 0) tree.grow();
            screen.run();
        }
        std::vector<Rect> edited;
        edited.reserve(tree.nodes.size());
        for (const Element node : tree.nodes) edited.push_back(screen.state.rect(node));
        // Restoring throws away all that was derived.
        Snapshot::take(screen.all)->restore(screen.all);
        screen.run();
        for (std::size_t i = 0; i < edited.size(); ++i) ASSERT_EQ(screen.state.rect(tree.nodes[i]), edited[i]) << seed;
        tree.nodes[0].despawn();
    }
}

TEST(Layout, AfterAnyEditsAndInputItLooksAsPaintingAfreshDoes) {
    Screen screen({}, Screen::sized(128, 96));
    World& world = screen.all;
    screen.state.scale = 0.25F;
    for (const std::uint8_t shade : Bytes{0, 255})
        world.resource<Assets>().add(text("{}", shade), ImageData{1, 1, {shade, 99, 0, 255}});
    for (unsigned seed = 0; seed < 6; ++seed) {
        RandomUi tree{world, std::mt19937(seed), true};
        tree.nodes[0].with(ui::Menu{}).with(ui::Scroll{}).get<Node>() = {.width = percent(100)};
        const auto grow = [&] {
            const int kind = tree.below(10);
            const Element parent = tree.below(2) ? tree.nodes[0] : tree.any();
            if (kind == 0) tree.nodes.push_back(parent.check_box({"Check"}));
            if (kind == 1) tree.nodes.push_back(parent.slider({"Slide"}));
            if (kind == 2) tree.nodes.push_back(parent.image(tree.below(2) ? "0" : "255", {.width = 20}));
            if (kind == 3) tree.nodes.push_back(parent.panel(tree.node(), plain(tree.below(0xffffff))));
            if (kind > 3) tree.grow();
        };
        for (int i = 0; i < 30; ++i) grow();
        for (int edit = 1; edit <= 30; ++edit) {
            const Element target = tree.any();
            const int kind = target.entity() == tree.nodes[0].entity() ? 0 : tree.below(9);
            if (kind == 0) screen.window().inject(InputEvent::wheel({0, tree.number(5) - 2}));
            if (kind == 1) target.despawn();
            if (kind == 2) target.with(ui::Place{tree.nodes[0]});
            if (kind == 3) target.show(!target.shown());
            if (kind == 4) target.get<Node>().opacity = tree.number(3) / 2;
            if (kind == 5) target.get<Node>() = tree.node();
            if (kind == 6) screen.tap(tree.below(2) ? Key::tab : Key::space);
            if (kind == 7) screen.click(Vec2(tree.number(128), tree.number(96)));
            if (world.has<ui::Label>(target)) target.set_text(tree.words());
            std::erase_if(tree.nodes, [](const Element& node) { return !node; });
            if (kind == 8) grow();
            screen.run();
            if (edit % 6 != 0) continue;
            const Picture2D edited(screen);
            // Any change to the theme has every node painted again.
            world.resource<ui::Theme>().heading_size += 1;
            ASSERT_TRUE(Picture2D(screen).rgba == edited.rgba) << "seed " << seed << ", edit " << edit;
        }
        tree.nodes[0].despawn();
    }
}

TEST(Layout, AnUnchangedFrameOfFiveThousandNodesLaysOutUploadsAndAllocatesNothing) {
    Screen screen;
    const Element table = ui::root(screen.all, {.gap = 0});
    Element cell;
    for (int y = 0; y < 50; ++y) {
        const Element row = table.row({.gap = 0});
        for (int x = 0; x < 99; ++x) cell = row.label(text("{}", x % 10), {.size = 9});
    }
    const gpu::Device& device = screen.all.resource<Gpu>().device();
    const auto bytes_of_a_frame = [&] {
        const std::uint64_t before = device.totals().uploaded_bytes;
        screen.run();
        return device.totals().uploaded_bytes - before;
    };
    EXPECT_GT(bytes_of_a_frame(), 300'000U);
    EXPECT_EQ(screen.state.stats().laid_out, 5001U);
    screen.point({20, 20});
    screen.run(10);

    std::size_t allocations = allocations_here();
    cell.set_text("8");
    EXPECT_LT(bytes_of_a_frame(), 10'000U);
    EXPECT_EQ(allocations_here(), allocations);
    EXPECT_EQ(screen.state.stats().laid_out + screen.state.stats().painted, 0U);
    EXPECT_EQ(screen.state.stats().draws, 1U);

    cell.set_text("7");
    screen.run();
    EXPECT_EQ(screen.state.stats().laid_out, 0U) << "a digit is as wide as any other";
    EXPECT_EQ(screen.state.stats().painted, 3U) << "the cell and its ancestors";
    cell.set_text("77");
    screen.run();
    EXPECT_LE(screen.state.stats().laid_out, 53U) << "the cell, and the rows that stretch to the new width";
    allocations = allocations_here();
    cell.set_text("8");
    screen.run();
    EXPECT_EQ(allocations_here(), allocations) << "a counter that changes";
}

TEST(Layout, ATreeThatCannotBeIsRefusedAndOddNumbersDoNoHarm) {
    Screen screen;
    World& world = screen.all;
    const Element top = ui::root(world), inner = top.column();
    EXPECT_THAT(refusal([&] { top.with(ui::Place{inner}); }), testing::HasSubstr("inside it"));
    EXPECT_THAT(refusal([&] { world.spawn(ui::Label{"x"}, Simulated{}); }), testing::HasSubstr("WorldAnchor"));
    EXPECT_THAT(refusal([&] { world.add(world.spawn(Simulated{}), ui::Panel{}); }), testing::HasSubstr("WorldAnchor"));
    EXPECT_THAT(refusal([&] { world.spawn(ui::Place{world.spawn(Transform{})}); }), testing::HasSubstr("no UI node"));
    EXPECT_THAT(refusal([&] { top.key_button({"Fly", "fly"}); }), testing::HasSubstr("'fly'"));
    EXPECT_THAT(refusal([&] {
                    for (Element deep = inner;;) deep = deep.column();
                }),
                testing::HasSubstr("200 deep"));

    const float nan = std::nanf(""), huge = std::numeric_limits<float>::infinity();
    const Element odd =
        top.label("odd", {.size = huge, .outline = nan}, {.width = nan, .height = -5, .grow = huge, .gap = nan});
    top.slider({.value = nan, .min = 1, .max = 1});
    top.drop_down({.selected = 7});
    screen.run();
    EXPECT_EQ(screen.state.rect(odd).size(), Vec2(0));
    top.despawn();
    EXPECT_FALSE(top.column()) << "a child of what is gone follows it";
    EXPECT_EQ(world.count<Node>(), 0U);
}

}  // namespace
}  // namespace tactus::tests
