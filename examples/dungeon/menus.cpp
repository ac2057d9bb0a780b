// The title, the pause menu and the ending, and when each is shown.
#include <tactus/online/screens.hpp>

#include "game.hpp"

namespace dungeon {
namespace {

enum class Page : std::uint8_t { none, title, paused, settings, inventory, ending };

struct Menus {
    Page wanted = Page::none, shown = Page::none;
    /// Where the settings lead back to.
    Page before_settings = Page::none;
    int inventory_seat = 0;
    bool paused = false;
    ui::Element root;

    static constexpr bool transient = true;
};

ui::Handler<> go_to(Page page) {
    return [page](World& world) { world.resource<Menus>().wanted = page; };
}

bool in_a_match(const World& world) {
    const Online::Status status = world.resource<Online>().status();
    return status != Online::Status::offline && status != Online::Status::alone;
}

void restart(World& world) {
    world.resource<Input>().signal(signals::restart);
    world.resource<Menus>().wanted = Page::none;
}

ui::Element add_notice(const ui::Element& page) {
    return page.label("", {.size = 16, .colour = ui::rgb(0xff8c7a)}, {.hidden = true});
}

/// A button whose failure is shown under it.
void add_attempt(const ui::Element& page, std::string caption, std::function<Result<>(World&)> attempt) {
    const ui::Element button = page.button(std::move(caption), {});
    const ui::Element notice = add_notice(page);
    button.get<ui::Button>().on_click = [notice, attempt = std::move(attempt)](World& world) {
        const Result<> result = attempt(world);
        notice.show(!result);
        if (result) return go_to(Page::none)(world);
        notice.set_text(result.error().message);
    };
}

/// False if there is nothing to load.
bool add_loading(World& world, const ui::Element& page, std::string caption, std::string_view slot) {
    if (in_a_match(world) || !std::ranges::contains(world.resource<Scenes>().saved_games(), slot)) return false;
    add_attempt(page, std::move(caption), [slot](World& all) { return all.resource<Scenes>().load_game(slot); });
    return true;
}

void add_common_choices(World& world, const ui::Element& page) {
    const ui::Element list =
        page.drop_down({"Players here", {"1", "2", "3", "4"}, world.resource<Input>().seated() - 1});
    const ui::Element notice = add_notice(page);
    list.get<ui::DropDown>().on_change = [list, notice](World& all, int choice) {
        const Result<> seated = all.resource<Input>().seat_players(choice + 1);
        list.get<ui::DropDown>().selected = all.resource<Input>().seated() - 1;
        notice.show(!seated);
        if (!seated) notice.set_text(seated.error().message);
    };
    page.button("Play online", [](World& all) {
        all.resource<Menus>().wanted = Page::none;
        open_online_menu(all);
    });
    page.button("Settings", [](World& all) {
        auto& menus = all.resource<Menus>();
        menus.before_settings = menus.wanted;
        menus.wanted = Page::settings;
    });
    page.button("Quit", [](World& all) { quit(all); });
}

ui::Element title_page(World& world) {
    const ui::Element page = ui::menu(world, "", {.backdrop = ui::transparent},
                                      {.anchor = ui::Anchor::left, .margin = {60, 12}, .width = 400});
    page.label("Emberdeep",
               {.size = 60, .colour = ui::rgb(0xff8a3d), .bold = true, .align = ui::Align::centre, .wrap = false});
    page.label("A dungeon for one to four heroes", {.size = 18, .align = ui::Align::centre}, {.margin = {0, 0, 0, 12}});
    const bool can_continue = add_loading(world, page, "Continue", shrine_slot);
    add_loading(world, page, "Load", save_slot);
    page.button({can_continue ? "New game" : "Play", go_to(Page::none), !can_continue});
    add_common_choices(world, page);
    return page;
}

ui::Element paused_page(World& world) {
    // Gamepads are dealt out last, and all have the same controls.
    const auto& input = world.resource<const Input>();
    int lists = 1;
    while (lists < input.seated() && input.device_of(lists - 1) != InputDevice::gamepad) ++lists;
    const ui::Element page =
        ui::menu(world, in_a_match(world) ? "The game goes on" : "Paused",
                 {.on_back = go_to(Page::none), .exclusive = true}, {.width = 500 + 260 * static_cast<float>(lists)});
    const ui::Element columns = page.row({.gap = 30, .align = ui::Align::start});
    const ui::Element choices = columns.column({.width = 340, .grow = 1});
    choices.button({"Resume", go_to(Page::none), true});
    add_attempt(choices, "Save", [](World& all) {
        auto& scenes = all.resource<Scenes>();
        return scenes.save_game(save_slot).and_then([&] { return scenes.save_game(shrine_slot); });
    });
    add_loading(world, choices, "Load", save_slot);
    choices.button("Start again", restart);
    add_common_choices(world, choices);
    for (int seat = 0; seat < lists; ++seat) add_controls(world, columns.column({.gap = 6}), seat);
    add_save_notice(world, page);
    return page;
}

ui::Element settings_page(World& world) {
    return settings_menu(world, go_to(world.resource<Menus>().before_settings), {{"Music", "music"}},
                         {{"forward", "Up", "Down"},
                          {"right", "Right", "Left"},
                          {"attack", "Attack"},
                          {"special", "Special"},
                          {"dash", "Dash"},
                          {"drink", "Drink"},
                          {"swap", "Next weapon"},
                          {"bag", "Gear"},
                          {"pause", "Pause"}});
}

ui::Element ending_page(World& world) {
    const Quest quest = world.single<const Quest>();
    const auto seconds = static_cast<int>(quest.seconds);
    const ui::Element page = ui::menu(world, "Victory", {.backdrop = ui::transparent},
                                      {.anchor = ui::Anchor::left, .margin = {60, 12}, .width = 400});
    page.label(text("Time {}:{:02}\n{} monsters slain\n{} gold\n{} defeats", seconds / 60, seconds % 60, quest.kills,
                    quest.gold, quest.defeats),
               {.align = ui::Align::centre});
    page.button({"Play again", restart, true});
    page.button("Quit", [](World& all) { quit(all); });
    return page;
}

ui::Element make(World& world, Page page) {
    switch (page) {
        case Page::none: break;
        case Page::title: return title_page(world);
        case Page::paused: return paused_page(world);
        case Page::settings: return settings_page(world);
        case Page::inventory: return inventory_menu(world, world.resource<Menus>().inventory_seat, go_to(Page::none));
        case Page::ending: return ending_page(world);
    }
    return {};
}

void show_menus(World& world, EventReader<BagOpened> bags) {
    auto& menus = world.resource<Menus>();
    const auto& input = world.resource<const Input>();
    const bool playing = menus.wanted == Page::none && !world.resource<Ui>().menu();
    bags.each([&](const BagOpened& bag) {
        for (int seat = 0; seat < input.seated(); ++seat) {
            if (!playing || world.resource<Online>().player_of(seat) != bag.player || !hero_of_seat(world, seat))
                continue;
            menus.wanted = Page::inventory;
            menus.inventory_seat = seat;
        }
    });
    const bool unattended = world.resource<const Settings>().flags.is_given("--bot") || in_a_match(world);
    if (input.pressed("pause") && menus.wanted == Page::paused) menus.wanted = Page::none;
    if (playing && (input.pressed("pause") || (input.lost_focus() && !unattended))) menus.wanted = Page::paused;
    const bool over = world.single<const Quest>().seconds_since_victory > 4;
    if (menus.wanted == (over ? Page::none : Page::ending)) menus.wanted = over ? Page::ending : Page::none;

    if (menus.wanted != menus.shown) {
        menus.shown = menus.wanted;
        menus.root.despawn();
        menus.root = make(world, menus.shown);
    }
    const bool has_scenery_behind = menus.shown == Page::title || menus.shown == Page::ending;
    const bool pauses = (menus.root || world.resource<Ui>().menu()) && !has_scenery_behind && !in_a_match(world);
    if (pauses != menus.paused) world.resource<Time>().set_speed(pauses ? 0 : 1);
    menus.paused = pauses;
}

}  // namespace

void add_menus(World& world, bool with_title) {
    world.add_resource<Menus>().wanted = with_title ? Page::title : Page::none;
    world.resource<Ui>().reference_height = 720;
    world.resource<ui::Theme>() = {.text = parchment,
                                   .muted_text = ui::rgb(0x9a90b0),
                                   .panel = ui::rgb(0x1d1828, 0.94F),
                                   .border = ui::rgb(0x5a4a3a),
                                   .control = ui::rgb(0x342c47),
                                   .control_lit = ui::rgb(0x4a3f63),
                                   .well = ui::rgb(0x0d0a13, 0.8F),
                                   .accent = ui::rgb(0xc9561b),
                                   .focus = gold,
                                   .backdrop = ink.faded(0.5F)};
    world.resource<Schedule>()
        .add("show_menus", show_menus)
        .in(phases::mutate)
        .after(entries::ui_input)
        .before(entries::apply_commands);
    // Each machine of a match keeps a save of its own, from which any of them can host.
    world.resource<Online>().subscribe<News>([](World& all, const News& news) {
        if (news.kind != News::Kind::checkpoint || all.resource<const Settings>().flags.is_given("--bot")) return;
        if (const Result<> saved = all.resource<Scenes>().save_game(shrine_slot); !saved)
            all.resource<Log>().error("{}", saved.error().message);
    });
}

}  // namespace dungeon
