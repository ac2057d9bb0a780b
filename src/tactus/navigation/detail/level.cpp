#include <tactus/navigation/detail/level.hpp>
#include <tactus/physics/detail/checks.hpp>

namespace tactus::navigation {
namespace {

bool is_same_part(const Part& one, const Part& other) {
    return one.digest == other.digest && one.layers == other.layers && one.fixed == other.fixed;
}

bool is_in_range(const Part& part) { return physics::sane(part.bounds.min) && physics::sane(part.bounds.max); }

}  // namespace

template <class Marking>
void Level::watch_for() {
    const auto note = [this](World&, Entity) { new_markings_ = true; };
    world_.add_hooks<Marking>({.check =
                                   [](const World&, Entity entity, const Marking& value) {
                                       if (value.fault().empty()) return;
                                       misuse("the {} of {} is unusable: {}", Marking::tactus_name(), to_string(entity),
                                              value.fault());
                                   },
                               .added = note,
                               .removing = note});
}

Level::Level(World& world, physics::Registry& registry, Listener listener)
    : world_(world),
      registry_(registry),
      listener_(std::move(listener)),
      shapes_(world.services().get<physics::Backend>()) {
    watch_for<NavArea>();
    watch_for<NavLink>();
}

void Level::replace(std::vector<Part>& parts, std::vector<Part> fresh) {
    std::erase_if(fresh, [](const Part& part) { return !is_in_range(part); });
    if (std::ranges::equal(parts, fresh, is_same_part)) return;
    for (const Part& part : parts) listener_(part, false);
    parts = std::move(fresh);
    for (const Part& part : parts) listener_(part, true);
}

void Level::take_in_bodies() {
    const std::span<const physics::BodyRecord> records = registry_.bodies();
    registry_.drain_scenery_changes([&](physics::Slot slot) {
        if (slot >= bodies_.size()) bodies_.resize(slot + 1);
        replace(bodies_[slot], records[slot].scenery ? shapes_.of(records[slot].description) : std::vector<Part>());
    });
}

void Level::take_in_markings() {
    const World& world = world_;
    new_markings_ = false;
    const auto is_usable = [&](Entity entity, std::string_view kind, std::string_view fault) {
        if (!fault.empty())
            registry_.log_once(entity, text("has a {} that is left out until it is mended: {}", kind, fault));
        return fault.empty();
    };

    std::size_t count = 0;
    world.each([&](Entity entity, const NavArea& area) {
        if (!is_usable(entity, "NavArea", area.fault())) return;
        const Transform at = physics::inheritance_of(world, entity).to_world(world.get<Transform>(entity));
        const Vec3 size = glm::max(glm::abs(at.scale * area.size), 0.001F);
        Part part{.kind = Part::Kind::area,
                  .to_world = Affine::from_parts(at.position, glm::normalize(at.rotation), size),
                  .cost = area.blocked ? 0 : area.cost,
                  .layers = {.is = ~0U, .hits = area.layers}};
        if (!physics::sane(at.position) || !physics::sane(at.rotation) || !physics::sane(size)) return;
        part.finish();
        if (count == areas_.size()) areas_.emplace_back();
        std::vector<Part>& known = areas_[count++];
        if (known.empty() || !is_same_part(known.front(), part)) replace(known, {part});
    });
    for (; areas_.size() > count; areas_.pop_back()) replace(areas_.back(), {});

    found_links_.clear();
    world.each([&](Entity entity, const NavLink& link) {
        if (!is_usable(entity, "NavLink", link.fault())) return;
        const Affine at = world_transform(world, entity);
        PlacedLink placed{entity, at.position() + 0.0F, link};
        placed.link.to = at.point(link.to) + 0.0F;
        if (physics::sane(placed.from) && physics::sane(placed.link.to)) found_links_.push_back(placed);
    });
    if (found_links_ == links_) return;
    links_.swap(found_links_);
    ++links_version_;
}

void Level::each_part(FunctionRef<void(const Part&)> visit) const {
    for (const auto* lists : {&bodies_, &areas_}) {
        for (const std::vector<Part>& parts : *lists) std::ranges::for_each(parts, visit);
    }
}

}  // namespace tactus::navigation
