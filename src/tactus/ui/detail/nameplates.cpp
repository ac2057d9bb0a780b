#include <algorithm>
#include <cmath>

#include <tactus/ecs/world.hpp>
#include <tactus/render/model.hpp>
#include <tactus/ui/detail/nameplates.hpp>
#include <tactus/ui/element.hpp>
#include <tactus/ui/nameplate.hpp>

namespace tactus::ui::detail {
namespace {

const Enrolment<Nameplate> nameplate_component;

/// On the root that shows a Nameplate.
struct NameplateRoot {
    Entity target, label, bar;
    std::optional<Nameplate> shown;
    bool hidden = false;

    static constexpr bool transient = true;
};

Colour from_linear(Vec3 light) {
    const auto code = [](float channel) {
        const float share = channel > 0 ? std::min(channel, 1.0F) : 0;
        const float encoded = share < 0.0031308F ? 12.92F * share : 1.055F * std::pow(share, 1 / 2.4F) - 0.055F;
        return static_cast<std::uint8_t>(std::lround(255 * encoded));
    };
    return {code(light.r), code(light.g), code(light.b), 255};
}

void add_nameplate_root(World& world, Entity target) {
    const Element root = above(world, {target}, {.gap = 2, .align = Align::centre});
    const Element label = root.label("", {.bold = true, .align = Align::centre, .outline = 1.5F});
    root.with(NameplateRoot{target, label, root.progress_bar({}, {.width = 80, .height = 8})});
}

void show(World& world, Entity root, const Nameplate& plate, bool hidden) {
    auto& parts = world.get<NameplateRoot>(root);
    parts.shown = plate;
    parts.hidden = hidden;
    world.get<WorldAnchor>(root) = {parts.target, plate.offset, plate.range, plate.behind_walls};
    Element(world, root).show(!hidden);
    const Element label(world, parts.label), bar(world, parts.bar);
    label.show(!plate.text.empty());
    label.set_text(plate.text);
    label.get<Label>().style.colour = from_linear(plate.text_colour);
    bar.show(plate.bar.has_value());
    bar.get<ProgressBar>() = {plate.bar.value_or(0), from_linear(plate.bar_colour)};
}

}  // namespace

void show_nameplates(World& world) {
    const World& all = world;
    if (all.count<Nameplate>() == 0 && all.count<NameplateRoot>() == 0) return;
    std::vector<Entity> listed;
    all.each([&](Entity root, const NameplateRoot& parts) {
        if (!all.find<Nameplate>(parts.target) || !all.alive(parts.label) || !all.alive(parts.bar))
            listed.push_back(root);
    });
    for (const Entity root : listed) world.despawn(root);

    if (all.count<NameplateRoot>() != all.count<Nameplate>()) {
        std::vector<Entity> served;
        all.each([&](const NameplateRoot& parts) { served.push_back(parts.target); });
        std::ranges::sort(served);
        listed.clear();
        all.each([&](Entity entity, With<Nameplate>) {
            if (!std::ranges::binary_search(served, entity)) listed.push_back(entity);
        });
        for (const Entity target : listed) add_nameplate_root(world, target);
    }

    all.each([&](Entity root, const NameplateRoot& parts) {
        const auto& plate = all.get<Nameplate>(parts.target);
        const bool hidden = all.has<Hidden>(parts.target);
        if (parts.shown != plate || parts.hidden != hidden) show(world, root, plate, hidden);
    });
}

}  // namespace tactus::ui::detail
