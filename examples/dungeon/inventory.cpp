// The menu in which one player chooses among the gear that the party has found.
#include <tactus/ui/model_icons.hpp>

#include "game.hpp"

namespace dungeon {

ui::Element inventory_menu(World& world, int seat, const ui::Handler<>& on_close) {
    const Hero hero = world.get<const Hero>(hero_of_seat(world, seat));
    const Quest quest = world.single<const Quest>();
    const ui::Element menu = ui::menu(world, text("Player {}'s gear", hero.player + 1),
                                      {.on_back = on_close, .exclusive = true}, {.width = 520});
    // The simulation takes a choice in a later tick, so the frames around the icons keep track themselves.
    const auto frames = std::make_shared<std::array<ui::Element, all_gear.size()>>();
    const auto describe = [](Gear gear) {
        return gear == Gear::none ? "Nothing yet" : text("{}: {}", facts(gear).name, facts(gear).description);
    };
    const auto mark = [frames](Gear chosen) {
        for (std::size_t i = 1; i < all_gear.size(); ++i) {
            if ((*frames)[i] && all_gear[i].slot == facts(chosen).slot)
                (*frames)[i].get<ui::Button>().primary = i == std::to_underlying(chosen);
        }
    };

    for (const Slot slot : {Slot::weapon, Slot::head, Slot::off_hand}) {
        const ui::Element row = menu.row({.padding = 4, .gap = 8, .clip = true});
        const ui::Element caption = menu.label(describe(hero.in(slot)), {.size = 17});
        for (std::size_t i = 1; i < all_gear.size(); ++i) {
            const auto gear = static_cast<Gear>(i);
            if (facts(gear).slot != slot) continue;
            const bool found = std::ranges::contains(quest.gear, gear);
            const auto choose = [=](World& all) {
                all.resource<Input>().signal(signals::equip, static_cast<float>(gear), seat);
                caption.set_text(describe(gear));
                mark(gear);
            };
            const ui::Element button =
                row.button({"", choose, gear == hero.in(slot)}, {.width = 76, .height = 76, .disabled = !found});
            button.image("", {.anchor = ui::Anchor::centre, .width = 66, .height = 66})
                .with(ui::Image{ui::icon_of(world, facts(gear).model), found ? ui::white : ui::black});
            (*frames)[i] = button;
        }
    }
    menu.label(text("Level {}, with {} gold", quest.level(), quest.gold), {.size = 17, .colour = gold});
    menu.button("Done", on_close);
    return menu;
}

}  // namespace dungeon
