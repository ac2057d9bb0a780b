// What is shown over the game: each player's own corner of it, and the news for all.
#include <deque>

#include <tactus/scene/split_screen.hpp>
#include <tactus/ui/model_icons.hpp>

#include "game.hpp"

namespace dungeon {
namespace {

constexpr float news_seconds = 3.5F, controls_seconds = 30;

ui::TextStyle outlined(float size, ui::Colour colour = parchment, ui::Align align = ui::Align::start) {
    return {.size = size, .colour = colour, .bold = true, .align = align, .outline = 2, .outline_colour = ink};
}

struct SeatHud {
    ui::Element weapon, health, special, potions, gold, keys, objective, controls;
    Gear shown_weapon = Gear::none;
    std::optional<Vec3> goal;
};

struct Hud {
    ui::Element root, touch_controls, boss, boss_health, news;
    std::vector<SeatHud> seats;
    /// Of the players at other machines, by their number.
    std::array<ui::Element, most_players> friends, friend_names, friend_health;
    /// What it was laid out for.
    std::tuple<std::uint32_t, std::uint32_t, std::vector<InputDevice>> layout;
    std::deque<std::string> unread;
    float seconds_of_news = 0, seconds_played = 0;

    static constexpr bool transient = true;
};

ui::Element counter(World& world, const ui::Element& row, std::string_view model) {
    row.image(ui::icon_of(world, model), {.width = 26, .height = 26});
    return row.label("0", outlined(18), {.min_width = 22});
}

SeatHud seat_hud(World& world, const ui::Element& area, int seat, bool small) {
    SeatHud hud;
    const ui::Element corner = area.column({.anchor = ui::Anchor::top_left,
                                            .margin = 14,
                                            .max_width = ui::percent(62),
                                            .gap = 6,
                                            .align = ui::Align::start});
    const ui::Element status = corner.row({.gap = 10});
    hud.weapon = status.panel({.padding = 4}, {.colour = ink.faded(0.7F), .radius = 12, .shadow = 0, .solid = false})
                     .image("", {.width = 56, .height = 56});
    const ui::Element bars = status.column({.width = small ? 160.0F : 230.0F, .gap = 4});
    hud.health = bars.progress_bar({.colour = ui::rgb(0xe8413c)}, {.height = 16});
    hud.special = bars.progress_bar({.colour = gold}, {.height = 7});
    const ui::Element purse = bars.row({.gap = 2});
    hud.potions = counter(world, purse, "generated/potion.glb");
    hud.keys = counter(world, purse, "generated/key.glb");
    hud.gold = counter(world, purse, "generated/coin.glb");
    hud.objective = corner.label("", outlined(19, gold));

    const float map_size = small ? 120 : 170;
    const ui::Element other_corner =
        area.column({.anchor = ui::Anchor::top_right, .margin = 14, .align = ui::Align::end});
    const auto draw = [seat](const World& all, ui::Brush& brush) {
        draw_minimap(all, brush, hero_watched_by(all, seat), all.resource<Hud>().seats[seat].goal);
    };
    other_corner.drawing({draw}, {.width = map_size, .height = map_size});
    if (seat == 0) {
        const ui::Element buttons = other_corner.row({.gap = 6});
        buttons.touch_button({"Bag", "bag"});
        buttons.touch_button({"II", "pause"});
    }

    const bool by_touch = world.resource<const Input>().device_of(seat) == InputDevice::touch;
    hud.controls = area.panel(
        {.anchor = by_touch ? ui::Anchor::left : ui::Anchor::bottom_left, .margin = 14, .padding = 12, .gap = 0},
        {.colour = ink.faded(0.7F), .radius = 10, .shadow = 0, .solid = false});
    add_controls(world, hud.controls, seat);
    return hud;
}

void lay_out(World& world, Hud& hud) {
    const int seats = world.resource<const Input>().seated();
    const Viewport window = world.resource<const Viewport>();
    hud.root.despawn();
    hud.root = ui::root(world, {.width = ui::percent(100), .height = ui::percent(100), .scale = seats > 2 ? 0.8F : 1});
    hud.seats.clear();
    for (int seat = 0; seat < seats; ++seat)
        hud.seats.push_back(seat_hud(world, hud.root.part(split_screen_area(seat, seats, window)), seat,
                                     seats > 1 || window.width < window.height));

    const ui::Element party = hud.root.column({.anchor = ui::Anchor::right, .margin = 14, .width = 120, .gap = 6});
    for (int player = 0; player < most_players; ++player) {
        hud.friends[player] = party.column({.gap = 0});
        hud.friend_names[player] = hud.friends[player].label("", outlined(16, player_colours[player]));
        hud.friend_health[player] = hud.friends[player].progress_bar({.colour = player_colours[player]}, {.height = 7});
    }
    hud.news = hud.root.label("", outlined(24, parchment, ui::Align::centre),
                              {.anchor = ui::Anchor::top, .margin = {0, 190, 0, 0}, .width = ui::percent(80)});
    hud.boss =
        hud.root.column({.anchor = ui::Anchor::bottom, .margin = {0, 0, 0, 40}, .width = ui::percent(45), .gap = 2});
    hud.boss.label("The Ember King", outlined(20, ui::rgb(0xff8a3d), ui::Align::centre));
    hud.boss_health = hud.boss.progress_bar({.colour = ui::rgb(0xff6a1f)}, {.height = 14});
}

void update_seat(World& world, SeatHud& hud, Entity entity, float seconds_played) {
    hud.controls.show(seconds_played < controls_seconds);
    hud.controls.get<ui::Node>().opacity = std::min(controls_seconds - seconds_played, 1.0F);
    if (!entity) return;
    const Hero hero = world.get<const Hero>(entity);
    if (hud.shown_weapon != hero.in(Slot::weapon)) {
        hud.shown_weapon = hero.in(Slot::weapon);
        hud.weapon.with(ui::Image{ui::icon_of(world, facts(hud.shown_weapon).model)});
    }
    const auto& quest = world.single<const Quest>();
    hud.health.set_value(world.get<const Health>(entity).share());
    hud.special.set_value(1 - hero.seconds_to_special / Hero::special_seconds);
    hud.potions.set_text(std::to_string(hero.potions));
    hud.keys.set_text(std::to_string(quest.keys));
    hud.gold.set_text(std::to_string(quest.gold));
    const Objective objective = objective_from(world, place_of(world, entity));
    hud.objective.set_text(objective.text);
    hud.goal = objective.place;
}

void update_party(World& world, Hud& hud) {
    const auto& online = world.resource<Online>();
    std::array<bool, most_players> elsewhere{};
    world.each([&](const Hero& hero, const Health& health) {
        const std::string name = online.name_of(hero.player);
        elsewhere[hero.player] = true;
        hud.friend_names[hero.player].set_text(name.empty() ? text("Player {}", hero.player + 1) : name);
        hud.friend_health[hero.player].set_value(health.share());
    });
    for (int seat = 0; seat < std::ssize(hud.seats); ++seat) {
        if (const Hero* own = world.find<const Hero>(hero_of_seat(world, seat))) elsewhere[own->player] = false;
    }
    for (int player = 0; player < most_players; ++player) hud.friends[player].show(elsewhere[player]);

    std::optional<float> king;
    world.each([&](const Monster& monster, const Health& health, With<Guardian>) {
        if (monster.awake) king = health.share();
    });
    hud.boss.show(king.has_value());
    hud.boss_health.set_value(king.value_or(0));
}

void update_news(Hud& hud, float seconds) {
    hud.seconds_of_news = hud.unread.empty() ? 0 : hud.seconds_of_news + seconds;
    if (hud.seconds_of_news > news_seconds) {
        hud.unread.pop_front();
        hud.seconds_of_news = 0;
    }
    hud.news.set_text(hud.unread.empty() ? "" : hud.unread.front());
}

void show_hud(World& world) {
    auto& hud = world.resource<Hud>();
    const auto& input = world.resource<const Input>();
    const Viewport window = world.resource<const Viewport>();
    std::vector<InputDevice> devices(input.seated());
    for (int seat = 0; seat < input.seated(); ++seat) devices[seat] = input.device_of(seat);
    if (const std::tuple layout{window.width, window.height, devices}; layout != hud.layout || !hud.root) {
        // A player who has just come is told the controls too.
        if (input.seated() != std::ssize(hud.seats)) hud.seconds_played = 0;
        hud.layout = layout;
        lay_out(world, hud);
        // Icons are drawn in the order that they are asked for, so the HUD's own come before the inventory's.
        for (const GearFacts& gear : std::span(all_gear).subspan(1)) ui::icon_of(world, gear.model);
    }
    const bool playing = !world.resource<Ui>().menu();
    hud.root.show(playing);
    hud.touch_controls.show(playing);
    const float seconds = playing ? world.resource<Time>().delta : 0;
    hud.seconds_played += seconds;
    for (int seat = 0; seat < std::ssize(hud.seats); ++seat)
        update_seat(world, hud.seats[seat], hero_watched_by(world, seat), hud.seconds_played);
    update_party(world, hud);
    update_news(hud, seconds);
}

void announce(World& world, const News& news) {
    const auto tell = [&](std::string words, std::string_view sound) {
        world.resource<Hud>().unread.push_back(std::move(words));
        world.spawn(Sound{.path = text("generated/{}.wav", sound), .volume = 0.7F}, Unsaved{});
    };
    switch (news.kind) {
        using enum News::Kind;
        case gear:
            return tell(text("{} is in the bag. {}", facts(news.gear).name, facts(news.gear).description), "pickup");
        case key: return tell("A golden key", "pickup");
        case level:
            return tell(text("Level {}: the party grows stronger", world.single<const Quest>().level()), "shrine");
        case checkpoint: return tell("The shrine heals you, and remembers", "pickup");
        case defeat: return tell("The party has fallen", "defeat");
        case victory: return tell("The Ember King is no more", "victory");
    }
}

}  // namespace

void add_controls(World& world, const ui::Element& parent, int seat) {
    const auto add = [&](std::string control, std::string does) {
        const ui::Element row = parent.row({.gap = 10});
        row.label(std::move(control), {.size = 17, .colour = gold, .bold = true, .wrap = false}, {.min_width = 84})
            .with(ui::Prompt{seat});
        row.label(std::move(does), {.size = 17, .wrap = false});
    };
    const InputDevice device = world.resource<const Input>().device_of(seat);
    add(device == InputDevice::keyboard  ? "{forward} {-right} {-forward} {right}"
        : device == InputDevice::gamepad ? "Left stick"
                                         : "Left thumb",
        "move");
    add("{attack}", "hold to attack");
    add("{special}", "special attack");
    add("{dash}", "dash through harm");
    add("{drink}", "drink a potion");
    if (device != InputDevice::touch) add("{swap}", "next weapon");
    add("{bag}", "choose gear");
}

void add_hud(World& world) {
    auto& hud = world.add_resource<Hud>();
    hud.touch_controls = ui::touch_controls(
        world, {.stick = ui::TouchStick{"right", "forward"},
                .buttons = {{"Attack", "attack"}, {"Dash", "dash"}, {"Super", "special"}, {"Drink", "drink"}}});
    world.resource<Online>().subscribe<News>(announce);
    world.resource<Schedule>()
        .add("show_hud", show_hud)
        .in(phases::mutate)
        .after(entries::ui_input)
        .before(entries::apply_commands);
}

}  // namespace dungeon
