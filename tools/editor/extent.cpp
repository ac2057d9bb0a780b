#include "extent.hpp"

#include <tactus/assets/assets.hpp>
#include <tactus/render/model.hpp>
#include <tactus/scene/transform.hpp>

namespace tactus::editor {

Bounds model_bounds(World& world, Entity entity) {
    const auto* model = world.find<const Model>(entity);
    auto& assets = world.resource<Assets>();
    return model && !model->path().empty() ? assets.wait(assets.model(model->path())).bounds : Bounds{};
}

Bounds world_bounds(World& world, std::span<const Entity> entities) {
    Bounds all;
    for (const Entity entity : entities) {
        if (const Bounds own = model_bounds(world, entity); !own.empty())
            all.include(own.transformed(world_transform(world, entity)));
    }
    return all;
}

void append_corners(World& world, Entity entity, std::vector<Vec3>& corners) {
    const Bounds box = model_bounds(world, entity);
    if (box.empty()) return;
    const Affine to_world = world_transform(world, entity);
    for (int bits = 0; bits < 8; ++bits)
        corners.push_back(to_world.point(glm::mix(box.min, box.max, Vec3(bits & 1, bits >> 1 & 1, bits >> 2))));
}

}  // namespace tactus::editor
