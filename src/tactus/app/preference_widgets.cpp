#ifdef TACTUS_UI
#include <algorithm>

#include <tactus/app/preference_widgets.hpp>
#include <tactus/app/preferences.hpp>

namespace tactus {
namespace {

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
    if (!world.find_resource<Preferences>()) misuse("add_preference_widgets needs the PreferencesPlugin");
    // A copy, since asking for a bus's volume adds the bus.
    Preferences now = world.resource<const Preferences>();
    parent.drop_down(frame_rate_list(now.frame_rate));
    parent.drop_down({"Quality",
                      {"Automatic", "Lowest", "Highest"},
                      static_cast<int>(now.quality),
                      store_in(&Preferences::quality)});
    parent.check_box({"Full screen", now.fullscreen, store_in(&Preferences::fullscreen)});
    parent.slider({"Volume", now.volume, store_in(&Preferences::volume)});
    for (const BusSlider& slider : buses) {
        const auto store = [bus = slider.bus](World& all, float volume) {
            all.resource<Preferences>().bus_volume(bus) = volume;
        };
        parent.slider({slider.caption, now.bus_volume(slider.bus), store});
    }
}

}  // namespace tactus
#endif
