#include <cmath>

#include <tactus/online/detail/corrections.hpp>
#include <tactus/render/model.hpp>

namespace tactus::online {
namespace {

/// An offset shrinks by a factor of e in this time.
constexpr double fading_seconds = 0.1;
/// In metres. A longer one shows at once, and a shorter one is dropped.
constexpr float longest_offset = 5, shortest_offset = 1e-3F;
/// A tick that is run again may despawn an entity this much later than it did.
constexpr std::uint64_t spare_ticks = 15;

bool is_slight(const detail::Interpolator::Offset& offset) {
    const Vec3 axis{offset.turn.x, offset.turn.y, offset.turn.z};
    return glm::length(offset.shift) < shortest_offset && glm::length(axis) < shortest_offset;
}

}  // namespace

Corrections::Corrections(World& world)
    : world_(world),
      interpolator_(world.resource<detail::Interpolator>()),
      hierarchy_(world.resource<detail::Hierarchy>()),
      transforms_(world.watch<Transform, Simulated>()) {
    hierarchy_.spares_cosmetic_children = true;
}

Corrections::~Corrections() {
    hierarchy_.spares_cosmetic_children = false;
    fade_offsets(Duration::max());
    for (const Entity child : std::exchange(hierarchy_.spared, {})) set_aside(child, 0);
    review_waiting(~std::uint64_t{0});
}

void Corrections::look(bool smooths) {
    transforms_.drain([&](const PageView& page, const RowMask& changed) {
        const std::span<const Transform> transforms = page.column<Transform>();
        const std::span<const Interpolated> motions = page.column<Interpolated>();
        if (motions.empty() || page.has<Parent>()) return;
        changed.each([&](std::uint32_t row) {
            if (row >= page.size()) return;
            const Entity entity = page.entities()[row];
            if (entity.slot() >= seen_.size()) seen_.resize(entity.slot() + 1);
            const Seen now{entity, transforms[row].position, transforms[row].rotation, motions[row].snaps()};
            const Seen before = std::exchange(seen_[entity.slot()], now);
            if (before.entity != entity || before.snaps != now.snaps) {
                interpolator_.offsets.erase(entity);
                return;
            }
            const detail::Interpolator::Offset error{before.position - now.position,
                                                     before.rotation * glm::inverse(now.rotation)};
            if (!smooths || is_slight(error) || !std::isfinite(error.turn.w)) return;
            detail::Interpolator::Offset& offset = interpolator_.offsets[entity];
            offset = {offset.shift + error.shift, glm::normalize(offset.turn * error.turn)};
            if (!(glm::length(offset.shift) < longest_offset)) interpolator_.offsets.erase(entity);
        });
    });
}

void Corrections::update(Duration passed, std::uint64_t present, std::uint64_t confirmed) {
    look(false);
    fade_offsets(passed);
    for (const Entity child : std::exchange(hierarchy_.spared, {})) set_aside(child, present + spare_ticks);
    review_waiting(confirmed);
}

void Corrections::fade_offsets(Duration passed) {
    const auto kept = static_cast<float>(std::exp(-to_seconds(passed) / fading_seconds));
    std::erase_if(interpolator_.offsets, [&](const auto& entry) {
        // Writing to it has the entity posed again.
        return !world_.find<Interpolated>(entry.first) || world_.has<Parent>(entry.first) || kept == 0 ||
               is_slight(entry.second);
    });
    for (auto& [entity, offset] : interpolator_.offsets)
        offset = {offset.shift * kept, glm::slerp(Quat(1, 0, 0, 0), offset.turn, kept)};
}

void Corrections::set_aside(Entity child, std::uint64_t until) {
    const Parent* parent = world_.find<const Parent>(child);
    if (!parent) return;
    Waiting waiting{child, parent->entity, world_.get<const Transform>(child), {}, until};
    world_.remove<Parent>(child);
    teleport(world_, child, Transform::from_affine(world_.get<const Pose>(child)));
    for (std::vector<Entity> left{child}; !left.empty();) {
        const Entity next = left.back();
        left.pop_back();
        left.append_range(children(world_, next));
        if (world_.has<Hidden>(next)) continue;
        world_.add(next, Hidden{});
        waiting.hidden.push_back(next);
    }
    waiting_.push_back(std::move(waiting));
}

void Corrections::review_waiting(std::uint64_t confirmed) {
    std::erase_if(waiting_, [&](const Waiting& one) {
        if (!world_.alive(one.child) || world_.has<Parent>(one.child) || world_.has<Transform>(one.parent)) {
            for (const Entity entity : one.hidden) world_.remove<Hidden>(entity);
            if (!world_.alive(one.child) || world_.has<Parent>(one.child)) return true;
            world_.get<Transform>(one.child) = one.place;
            world_.add(one.child, Parent{one.parent});
            return true;
        }
        if (confirmed > one.until) world_.despawn(one.child);
        return confirmed > one.until;
    });
}

}  // namespace tactus::online
