// What the UI adds to a frame's CPU time, from its input to its recorded draws.
#include "cases.hpp"

#ifdef TACTUS_UI
#include "common/dry_engine.hpp"

namespace tactus::bench {
namespace {

/// Fills the screen with 50 rows of 99 labels, and returns the last.
ui::Element add_table(World& world) {
    const ui::Element table = ui::root(world, {.width = ui::percent(100), .gap = 0});
    ui::Element cell;
    for (int y = 0; y < 50; ++y) {
        const ui::Element row = table.row({.gap = 4});
        for (int x = 0; x < 99; ++x) cell = row.label(text("{}", x % 10), {.size = 14});
    }
    return cell;
}

void ui_frames(Suite& suite) {
    constexpr int frames = 120;
    std::vector<std::unique_ptr<Engine>> engines;
    std::vector<Contender> contenders;
    // What `build` returns, if anything, gets text of another width in each frame.
    const auto add = [&](std::string name, const std::function<ui::Element(World&)>& build) {
        Engine& engine = *engines.emplace_back(start_dry_engine(1));
        contenders.push_back({std::move(name), [&engine, counter = build(engine.world())] {
                                  for (int frame = 0; frame < frames; ++frame) {
                                      if (counter) counter.set_text(frame % 2 == 0 ? "10" : "9");
                                      engine.tick();
                                  }
                              }});
    };
    add("no ui", [](World&) { return ui::Element(); });
    add("ui of a HUD whose counter changes", [](World& world) {
        const ui::Element hud = ui::root(world, {.margin = 20});
        for (const char* name : {"Health", "Shield", "Stamina"}) {
            hud.label(name, {.outline = 2});
            hud.progress_bar({.value = 0.5F});
        }
        return hud.label("", {.size = 40, .outline = 2});
    });
    add("ui of 5,000 nodes, unchanged", [](World& world) {
        add_table(world);
        return ui::Element();
    });
    add("ui of 5,000 nodes, of which one changes", add_table);
    add("ui of the overlay", [](World& world) {
        world.resource<Ui>().overlay = true;
        return ui::Element();
    });
    const std::vector<double> times = race(contenders, 15);
    for (std::size_t i = 1; i < times.size(); ++i) {
        if (engines[i]->world().resource<Ui>().stats().draws != 1)
            throw std::runtime_error(text("the {} was not one draw", contenders[i].name));
        suite.add({contenders[i].name, "us", (times[i] - times[0]) / frames / 1000});
    }
}

}  // namespace

void measure_ui(Suite& suite) {
    if (suite.wants("ui of a HUD, 5,000 nodes, the overlay")) ui_frames(suite);
}

}  // namespace tactus::bench
#else
void tactus::bench::measure_ui(Suite&) {}
#endif
