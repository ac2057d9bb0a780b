// The title, the HUD, the pause and settings menus, and the ending.
#include "screens.hpp"

#include "game.hpp"

namespace platformer {
namespace {

using Page = Screens::Page;

constexpr ui::Colour ink = ui::rgb(0x33264d), cream = ui::rgb(0xfff3dc), orange = ui::rgb(0xff7f2a);
const ui::Node at_left{.anchor = ui::Anchor::left, .margin = {90, 12}, .width = 380};

ui::TextStyle banner(float size, ui::Colour colour = ui::white) {
    return {.size = size,
            .colour = colour,
            .bold = true,
            .align = ui::Align::centre,
            .wrap = false,
            .outline = std::min(size / 10, 5.0F),
            .outline_colour = ink};
}

std::string as_clock(float seconds) {
    return text("{}:{:02}", static_cast<int>(seconds) / 60, static_cast<int>(seconds) % 60);
}

void pause(World& world, bool paused) {
    world.resource<Screens>().paused = paused;
    world.resource<Time>().set_speed(paused ? 0 : 1);
}
void resume(World& world) { pause(world, false); }
void open_settings(World& world) { world.resource<Screens>().in_settings = true; }
void close_settings(World& world) { world.resource<Screens>().in_settings = false; }
void leave(World& world) { quit(world); }
void restart(World& world) {
    world.resource<Input>().signal(signals::restart);
    resume(world);
}

ui::Element title_page(World& world) {
    const ui::Element page = ui::root(world, at_left).with(ui::Menu{.backdrop = ui::transparent}).with(ui::Scroll{});
    page.get<ui::Node>().padding = 0;
    page.label("Fennel", banner(112, orange));
    page.label("and the floating isles", banner(28), {.margin = {0, 0, 0, 28}});
    page.button({"Play", [](World& all) { all.resource<Input>().signal(signals::start); }, true});
    page.button("Settings", open_settings);
    page.button("Quit", leave);
    return page;
}

ui::Element hud_page(World& world, Screens& screens) {
    const ui::Element page = ui::root(world, {.width = ui::percent(100), .height = ui::percent(100)});
    const ui::Element stars = page.row({.anchor = ui::Anchor::top_left, .margin = 20});
    stars.image("generated/star_icon.png", {.width = 64});
    screens.stars = stars.label("", banner(46));
    const ui::Element corner = page.column({.anchor = ui::Anchor::top_right, .margin = 24, .align = ui::Align::end});
    const ui::Element hearts = corner.row({.gap = 2});
    for (ui::Element& heart : screens.hearts) heart = hearts.image("generated/heart_icon.png", {.width = 44});
    corner.touch_button({"II", "pause"});
    screens.clock = page.label("", banner(28), {.anchor = ui::Anchor::top, .margin = 32});

    ui::TextStyle hint = banner(22);
    hint.wrap = true;
    screens.hint = page.column({.anchor = ui::Anchor::centre, .width = ui::percent(100), .height = ui::percent(100)});
    for (const InputDevice device : {InputDevice::keyboard, InputDevice::gamepad}) {
        screens.hint.prompt("{jump}: jump, twice to go further      {spin}:\u00a0spin      {pause}:\u00a0pause", hint,
                            {.anchor = ui::Anchor::bottom, .margin = 28, .only_for = device});
    }
    screens.hint.prompt("Tap {jump} twice to go further. Drag to look around.", hint,
                        {.anchor = ui::Anchor::top, .margin = {100, 92}, .only_for = InputDevice::touch});
    screens.touch_controls = ui::touch_controls(world, {.stick = ui::TouchStick{"right", "forward"},
                                                        .buttons = {{"Jump", "jump"}, {"Spin", "spin"}},
                                                        .drag = ui::TouchDrag{"drag"}});
    return page;
}

ui::Element paused_page(World& world) {
    const ui::Element page = ui::menu(world, "Paused", {.on_back = resume, .exclusive = true}, {.width = 380});
    page.button({"Resume", resume, true});
    page.button("Settings", open_settings);
    page.button("Start again", restart);
    page.button("Quit", leave);
    add_save_notice(world, page);
    return page;
}

ui::Element settings_page(World& world) {
    return settings_menu(world, close_settings, {{"Music", "music"}},
                         {{"forward", "Forward", "Back"},
                          {"right", "Right", "Left"},
                          {"jump", "Jump"},
                          {"spin", "Spin"},
                          {"look right", "Look right", "Look left"},
                          {"look up", "Look up", "Look down"},
                          {"drag", "Drag to look"},
                          {"pause", "Pause"}});
}

ui::Element ending_page(World& world, const Quest& quest) {
    const ui::Element page = ui::menu(world, "Up and away!", {.backdrop = ui::transparent}, at_left);
    const ui::Element stars = page.row({.justify = ui::Justify::centre});
    stars.image("generated/star_icon.png", {.width = 72});
    const std::size_t missed = world.count<Star>() + world.count<Crate>();
    stars.label(text("{} of {}", quest.stars, quest.stars + missed), banner(46));
    page.label(text("Time {}    Tumbles {}", as_clock(quest.seconds), quest.tumbles), {.align = ui::Align::centre});
    page.button({"Play again", restart, true});
    page.button("Quit", leave);
    return page;
}

Page wanted_page(const Screens& screens, const Quest& quest) {
    if (screens.in_settings) return Page::settings;
    if (screens.paused) return Page::paused;
    if (quest.stage == Quest::Stage::title) return Page::title;
    return quest.seconds_since_winning > 2 ? Page::ending : Page::hud;
}

void show_screens(World& world) {
    auto& screens = world.resource<Screens>();
    const auto& input = world.resource<Input>();
    Quest quest;
    world.each([&](const Quest& found) { quest = found; });
    if (input.pressed("pause") && (screens.page == Page::hud || screens.page == Page::paused))
        pause(world, !screens.paused);
    if (input.lost_focus() && screens.page == Page::hud) pause(world, true);

    if (const Page page = wanted_page(screens, quest); page != std::exchange(screens.page, page)) {
        screens.root.despawn();
        screens.touch_controls.despawn();
        screens.root = page == Page::title      ? title_page(world)
                       : page == Page::hud      ? hud_page(world, screens)
                       : page == Page::paused   ? paused_page(world)
                       : page == Page::settings ? settings_page(world)
                                                : ending_page(world, quest);
    }
    if (screens.page != Page::hud) return;
    screens.stars.set_text(std::to_string(quest.stars));
    screens.clock.set_text(as_clock(quest.seconds));
    screens.hint.get<ui::Node>().opacity = std::clamp(10 - quest.seconds, 0.0F, 1.0F);
    for (int i = 0; i < Quest::most_hearts; ++i)
        screens.hearts[i].get<ui::Node>().opacity = i < quest.hearts ? 1 : 0.25F;
}

}  // namespace

void add_screens(World& world) {
    world.add_resource<Screens>();
    world.resource<Ui>().reference_height = 720;
    world.resource<Ui>().least_text_size = 16;
    world.resource<ui::Theme>() = {.text = ink,
                                   .muted_text = ui::rgb(0x8672c9),
                                   .panel = cream,
                                   .border = ink.faded(0.15F),
                                   .shadow = ink.faded(0.35F),
                                   .control = ui::white,
                                   .control_lit = ui::rgb(0xffe2b3),
                                   .well = ui::rgb(0xe9d7b8),
                                   .accent = orange,
                                   .focus = ui::rgb(0x0e8f9e),
                                   .backdrop = ink.faded(0.4F),
                                   .text_size = 22,
                                   .heading_size = 40,
                                   .gap = 10,
                                   .padding = 28,
                                   .panel_radius = 28,
                                   .control_radius = 16,
                                   .control_height = 48};
    world.resource<Schedule>()
        .add("show_screens", show_screens)
        .in(phases::mutate)
        .after(entries::ui_input)
        .before(entries::apply_commands);
}

}  // namespace platformer
