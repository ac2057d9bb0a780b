#ifdef TACTUS_UI
#include <algorithm>

#include <tactus/app/preference_widgets.hpp>
#include <tactus/app/preferences.hpp>
#include <tactus/input/input.hpp>

namespace tactus {
namespace {

struct FullScreenBox {};
/// With the error that its label shows.
struct SaveNotice {
    std::string error;
};

void require_preferences(const World& world, std::string_view function) {
    if (!world.find_resource<Preferences>()) misuse("{} needs the PreferencesPlugin", function);
}

/// The bindings that push an action one way, two to a line.
void add_binding_row(const ui::Element& parent, const Bindings& bindings, const std::string& action,
                     const std::string& caption, bool negative) {
    const std::span<const Binding> bound = bindings.of(action);
    ui::Element lines, line;
    for (std::size_t i = 0, shown = 0; i < bound.size(); ++i) {
        if ((bound[i].scale < 0) != negative) continue;
        if (shown == 0) {
            const ui::Element row = parent.row();
            row.label(caption, {}, {.min_width = 140});
            lines = row.column({.grow = 1});
        }
        if (shown % 2 == 0) line = lines.row();
        line.key_button({"", action, i}, {.grow = 1});
        ++shown;
    }
}

ui::DropDown frame_rate_list(double current) {
    std::vector<double> rates{0, 30, 60, 120, 144, 240};
    // A flag or the file may name any rate.
    if (!std::ranges::contains(rates, current)) rates.insert(std::ranges::upper_bound(rates, current), current);
    ui::DropDown list{
        .caption = "Frame rate",
        .selected = static_cast<int>(std::ranges::find(rates, current) - rates.begin()),
        .on_change = [rates](World& all, int choice) { all.resource<Preferences>().frame_rate = rates[choice]; }};
    for (const double rate : rates) list.options.push_back(rate == 0 ? "Display" : text("{}", rate));
    return list;
}

template <class Field>
auto store_in(Field Preferences::* field) {
    return [field](World& all, auto value) { all.resource<Preferences>().*field = static_cast<Field>(value); };
}

}  // namespace

void add_preference_widgets(World& world, const ui::Element& parent, const std::vector<BusSlider>& buses) {
    require_preferences(world, "add_preference_widgets");
    // A copy, since asking for a bus's volume adds the bus.
    Preferences now = world.resource<const Preferences>();
    parent.drop_down(frame_rate_list(now.frame_rate));
    parent.drop_down({"Quality",
                      {"Automatic", "Lowest", "Highest"},
                      static_cast<int>(now.quality),
                      store_in(&Preferences::quality)});
    parent.check_box({"Full screen", now.fullscreen, store_in(&Preferences::fullscreen)}).with(FullScreenBox{});
    parent.slider({"Volume", now.volume, store_in(&Preferences::volume)});
    for (const BusSlider& slider : buses) {
        const auto store = [bus = slider.bus](World& all, float volume) {
            all.resource<Preferences>().bus_volume(bus) = volume;
        };
        parent.slider({slider.caption, now.bus_volume(slider.bus), store});
    }
    add_save_notice(world, parent);
}

ui::Element settings_menu(World& world, const ui::Handler<>& on_close, const std::vector<BusSlider>& buses,
                          std::vector<ActionCaption> captions) {
    const ui::Element menu = ui::menu(world, "Settings", {.on_back = on_close, .exclusive = true}, {.width = 940});
    // Only the list scrolls, so that Done stays in sight.
    world.remove<ui::Scroll>(menu);
    const ui::Element columns = menu.list({}).row({.gap = 30, .align = ui::Align::start});
    add_preference_widgets(world, columns.column({.width = 340, .grow = 1}), buses);
    add_binding_widgets(world, columns.column({.width = 490, .grow = 1}), std::move(captions));
    menu.button({"Done", on_close, true});
    return menu;
}

void add_save_notice(World& world, const ui::Element& parent) {
    require_preferences(world, "add_save_notice");
    parent.label("", {.colour = ui::rgb(0xe5484d), .bold = true}, {.hidden = true}).with(SaveNotice{});
}

void add_binding_widgets(World& world, const ui::Element& parent, std::vector<ActionCaption> captions) {
    require_preferences(world, "add_binding_widgets");
    const Bindings& bindings = world.resource<const Input>().bindings();
    for (const Bindings::Action& action : bindings.actions()) {
        if (std::ranges::count(captions, action.name, &ActionCaption::action) == 0)
            captions.push_back({action.name, action.name});
    }
    for (const auto& [action, caption, opposite] : captions) {
        add_binding_row(parent, bindings, action, caption, false);
        add_binding_row(parent, bindings, action, opposite.empty() ? caption + " (opposite)" : opposite, true);
    }
    parent.button("Reset controls", [](World& all) {
        all.resource<Input>().rebind(all.resource<const PreferencesStatus>().default_bindings);
    });
}

void detail::sync_preference_widgets(World& world) {
    const bool fullscreen = world.resource<const Preferences>().fullscreen;
    world.each([&](Entity entity, const ui::CheckBox& box, With<FullScreenBox>) {
        if (box.checked != fullscreen) world.get<ui::CheckBox>(entity).checked = fullscreen;
    });
    const std::string& error = world.resource<const PreferencesStatus>().save_error;
    world.each([&](Entity entity, SaveNotice& notice) {
        if (notice.error == error) return;
        notice.error = error;
        // The file's path, which comes first, means little to a player.
        const std::size_t colon = error.rfind(": ");
        const ui::Element label(world, entity);
        label.set_text("Your settings could not be saved: " + error.substr(colon == std::string::npos ? 0 : colon + 2));
        label.show(!error.empty());
    });
}

}  // namespace tactus
#endif
