#include <algorithm>
#include <cmath>
#include <ranges>

#include <tactus/ecs/world.hpp>
#include <tactus/render/detail/model_catalogue.hpp>
#include <tactus/render/picking.hpp>
#include <tactus/render/viewpoint.hpp>

namespace tactus {
namespace {

/// Its direction is not made unit again in each space, so that a distance along it means the same in all of them.
struct PickRay {
    Vec3 origin, direction;

    PickRay inside(const Affine& transform) const {
        const Affine inverse = transform.inverse();
        return {inverse.point(origin), inverse.direction(direction)};
    }

    bool enters(const Bounds& box, float before) const {
        float from = 0, to = before;
        for (int axis = 0; axis < 3; ++axis) {
            const float low = (box.min[axis] - origin[axis]) / direction[axis];
            const float high = (box.max[axis] - origin[axis]) / direction[axis];
            from = std::fmax(from, std::fmin(low, high));
            to = std::fmin(to, std::fmax(low, high));
        }
        return from <= to;
    }

    std::optional<float> distance_to(Vec3 a, Vec3 b, Vec3 c, bool double_sided) const {
        const Vec3 normal = glm::cross(b - a, c - a), across = glm::cross(origin - a, direction);
        const float facing = -glm::dot(direction, normal);
        if (!(facing > 0 || (double_sided && facing < 0))) return {};
        const float u = glm::dot(c - a, across) / facing, v = -glm::dot(b - a, across) / facing;
        const float distance = glm::dot(origin - a, normal) / facing;
        return u >= 0 && v >= 0 && u + v <= 1 && distance >= 0 ? std::optional(distance) : std::nullopt;
    }
};

std::optional<Pick> pick_on_layers(const World& world, Vec3 origin, Vec3 direction, float furthest,
                                   std::uint32_t layers) {
    const PickRay ray{origin, glm::normalize(direction)};
    std::optional<Pick> nearest;
    world.each([&](Entity entity, const Model& model, const Pose& pose, Without<Hidden>) {
        const render::ModelSource* source = render::ModelCatalogue::source_of(model);
        const ModelData* data = source ? source->asset.get() : nullptr;
        const RenderLayers* own = world.find<RenderLayers>(entity);
        if (!data || ((own ? own->mask : 1) & layers) == 0) return;
        const PickRay in_model = ray.inside(pose);
        if (!in_model.enters(data->bounds, furthest)) return;
        const render::NodeStyles styles(*data, *source);
        for (const ModelPart& part : data->parts) {
            if (!styles.of(part.node).visible) continue;
            const PrimitiveData& primitive = data->primitives[part.primitive];
            const PickRay local = in_model.inside(part.transform);
            if (primitive.topology != Topology::triangles || !local.enters(primitive.bounds, furthest)) continue;
            const bool double_sided = data->material_of(primitive).double_sided;
            const std::span<const std::uint32_t> indices = primitive.level_indices(0);
            for (std::size_t first = 0; first < indices.size(); first += 3) {
                const auto corner = [&](std::size_t index) {
                    return primitive.vertices[indices[first + index]].position;
                };
                const std::optional<float> distance = local.distance_to(corner(0), corner(1), corner(2), double_sided);
                if (!distance || *distance >= furthest) continue;
                furthest = *distance;
                const Affine placed = pose * part.transform;
                const Vec3 normal = glm::normalize(
                    glm::cross(placed.direction(corner(1) - corner(0)), placed.direction(corner(2) - corner(0))));
                nearest = {entity, origin + ray.direction * furthest,
                           glm::dot(normal, direction) < 0 ? normal : -normal, furthest};
            }
        }
    });
    return nearest;
}

std::optional<Pick> pick_in_view(const World& world, const ShownView& shown, Vec2 pixel) {
    const Vec2 size(shown.pixels.width, shown.pixels.height);
    const Viewpoint view = Viewpoint::of(*shown.camera, shown.pose, size.x / size.y);
    const Vec2 at = (pixel / size - 0.5F) * Vec2(2, -2);
    const Vec2 aside = (at + view.shift) * view.half_size;
    const Vec3 direction = view.forward + (view.perspective ? view.right * aside.x + view.up * aside.y : Vec3(0));
    std::optional<Pick> found =
        pick_on_layers(world, view.point_at(at, view.near_plane), direction,
                       (view.far_plane - view.near_plane) * glm::length(direction), shown.camera->layers);
    if (found) found->distance += view.near_plane * glm::length(direction);
    return found;
}

}  // namespace

std::optional<Pick> pick(const World& world, Vec3 origin, Vec3 direction, float furthest) {
    return pick_on_layers(world, origin, direction, furthest, RenderLayers::all);
}

std::optional<Pick> pick(const World& world, Vec2 pixel) {
    std::vector<ShownView> views;
    list_shown_views(world, world.resource<Viewport>(), views);
    for (const ShownView& shown : std::views::reverse(views)) {
        const Vec2 within = pixel - Vec2(shown.pixels.x, shown.pixels.y);
        const bool inside = within.x >= 0 && within.y >= 0 && within.x < static_cast<float>(shown.pixels.width) &&
                            within.y < static_cast<float>(shown.pixels.height);
        if (!inside || !shown.camera->texture.empty()) continue;
        const std::optional<Pick> found = pick_in_view(world, shown, within);
        if (found || shown.camera->background != Camera::Background::transparent) return found;
    }
    return {};
}

}  // namespace tactus
