#include "arranging.hpp"

#include <algorithm>

#include <tactus/render/model.hpp>
#include <tactus/render/picking.hpp>

#include "edits.hpp"
#include "extent.hpp"
#include "kit.hpp"
#include "scene_painter.hpp"

namespace tactus::editor {
namespace {

/// One finished edit. `change` gets each entity's Transform and its parent's space.
Result<> move_selection(Document& document, std::string label,
                        FunctionRef<void(Entity, Transform&, const Affine&)> change) {
    World& world = document.world();
    std::vector<Entity> entities = topmost(world, document.selection.all());
    std::erase_if(entities, [&](Entity entity) { return !world.has<Transform>(entity); });
    std::vector<Transform> moved;
    for (const Entity entity : entities) {
        const Entity parent = parent_of(world, entity);
        change(entity, moved.emplace_back(world.get<const Transform>(entity)),
               parent ? world_transform(world, parent) : Affine{});
    }
    document.end_gesture();
    const Result<> result = set_transforms(document, std::move(label), entities, moved);
    document.end_gesture();
    return result;
}

}  // namespace

Result<> turn_selection(Document& document, int quarters) {
    const World& world = document.world();
    if (!world.has<Transform>(document.selection.primary())) return {};
    const Vec3 pivot = world_transform(world, document.selection.primary()).position();
    const Quat turn = quarter_turns(quarters);
    return move_selection(document, "Turn", [&](Entity, Transform& local, const Affine& space) {
        const Vec3 arm = space.point(local.position) - pivot;
        if (arm.x != 0 || arm.z != 0) local.position = to_millimetres(space.inverse().point(pivot + turn * arm));
        const Quat frame = Transform::from_affine(space).rotation;
        local.rotation = glm::normalize(glm::inverse(frame) * turn * frame * local.rotation);
        for (int count = 0; count < 4; ++count) {
            if (std::abs(glm::dot(local.rotation, quarter_turns(count))) > 0.9999999F)
                local.rotation = quarter_turns(count);
        }
    });
}

Result<> drop_selection(Document& document) {
    World& world = document.world();
    // Each casts a ray past every model.
    constexpr std::size_t most_dropped = 256;
    if (document.selection.all().size() > most_dropped)
        return fail("at most {} things can be dropped at once", most_dropped);
    return move_selection(document, "Drop", [&](Entity entity, Transform& local, const Affine& space) {
        constexpr float clearance = 0.002F;
        const Vec3 at = space.point(local.position);
        Bounds box = world_bounds(world, with_descendants(world, {&entity, 1}, 100'000));
        if (box.empty()) box.include(at);
        const Vec3 foot{box.centre().x, box.min.y, box.centre().z};
        // One that stands on something already stays there.
        std::optional<Pick> below = pick(world, foot + Vec3{0, clearance, 0}, {0, -1, 0});
        if (below && below->entity == entity) below = pick(world, foot - Vec3{0, clearance, 0}, {0, -1, 0});
        if (below) local.position = to_millimetres(space.inverse().point(at + Vec3{0, below->point.y - foot.y, 0}));
    });
}

CornerSnap::CornerSnap(World& world, std::span<const Entity> moving) {
    constexpr std::size_t most_own_corners = 512;
    Selection own;
    own.set(with_descendants(world, moving, 1'000'000));
    world.each([&](Entity entity, With<Model>, With<Transform>) {
        if (!own.contains(entity)) return append_corners(world, entity, others_);
        if (own_.size() < most_own_corners) append_corners(world, entity, own_);
    });
    std::erase_if(others_, [](Vec3 corner) { return !std::isfinite(corner.x); });
    std::ranges::sort(others_, {}, [](Vec3 corner) { return corner.x; });
}

Vec3 CornerSnap::adjusted(Vec3 shift, float reach) const {
    Vec3 best = shift;
    for (const Vec3 corner : own_) {
        const Vec3 at = corner + shift;
        auto other = std::ranges::lower_bound(others_, at.x - reach, {}, [](Vec3 one) { return one.x; });
        for (; other != others_.end() && other->x <= at.x + reach; ++other) {
            if (const float distance = glm::distance(*other, at); distance < reach) {
                reach = distance;
                best = *other - corner;
            }
        }
    }
    return best;
}

}  // namespace tactus::editor
