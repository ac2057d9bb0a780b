#include <tactus/assets/assets.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/gpu/gpu.hpp>
#include <tactus/render/environment.hpp>
#include <tactus/render/model.hpp>
#include <tactus/render/render_stats.hpp>
#include <tactus/scene/camera.hpp>
#include <tactus/scene/lights.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene/scene_plugin.hpp>
#include <tactus/scene/unsaved.hpp>
#include <tactus/ui/model_icons.hpp>

namespace tactus::ui {
namespace {

constexpr std::uint32_t icon_pixels = 192, icon_layer = 0x80;
/// Above the fog, and out of every lamp's and shadow's reach.
constexpr Vec3 studio{0, 3000, 0};
/// A larger part is framed by its box, which is looser but takes no time.
constexpr std::size_t most_fitted_vertices = 4096;

/// On the camera that draws it.
struct ModelIcon {
    Asset<ModelData> model;
    /// The model's version and the device's generation that the picture is of.
    std::pair<std::uint64_t, std::uint32_t> drawn{0, 0};
    /// While it is being drawn: the model with its lights.
    Entity stage;

    static constexpr bool transient = true;
};

/// Seen from the front and a little from above, with the longest side of a long thing across the diagonal.
Transform pose_for_icon(const ModelData& model) {
    const Vec3 size = model.bounds.size();
    const float longest = std::max({size.x, size.y, size.z}), shortest = std::min({size.x, size.y, size.z});
    const bool is_long = longest > 1.6F * (size.x + size.y + size.z - longest - shortest);
    // A long thing stands upright, and a flat one shows its broad side.
    const float quarter = glm::radians(90.0F);
    const bool lies = is_long && size.z == longest;
    Quat turn(Vec3{lies ? -quarter : 0, 0, 0});
    if (size.x < (lies ? size.y : size.z / 2)) turn = Quat(Vec3{0, -quarter, 0}) * turn;
    turn = Quat(Vec3{0.3F, -0.4F, 0}) * turn;
    if (is_long) turn = Quat(Vec3{0, 0, -quarter / 2}) * turn;

    Bounds seen;
    for (const ModelPart& part : model.parts) {
        const PrimitiveData& primitive = model.primitives[part.primitive];
        const Affine turned = Transform{.rotation = turn}.affine() * part.transform;
        if (primitive.vertices.size() > most_fitted_vertices) {
            seen.include(primitive.bounds.transformed(turned));
        } else {
            for (const Vertex& vertex : primitive.vertices) seen.include(turned.point(vertex.position));
        }
    }
    if (seen.empty()) return {};
    const float scale = 0.96F / std::max({seen.size().x, seen.size().y, 1e-6F});
    return {-seen.centre() * scale, turn, Vec3{scale}};
}

Entity set_stage(World& world, const Asset<ModelData>& model) {
    const Entity stage = world.spawn(Transform::at(studio), Unsaved{});
    world.spawn(Parent{stage}, pose_for_icon(*model), Model{model}.with_lights(Model::Lights::off),
                RenderLayers{icon_layer}, CastsNoShadow{});
    const float brightness = 1 / std::max(world.resource<const Picture>().exposure, 1e-3F);
    for (const auto& [place, intensity] : {std::pair{Vec3{-2, 3, 4}, 90.0F}, {{3, -1, 3}, 30}, {{1, 3, -2}, 40}})
        world.spawn(Parent{stage}, Transform::at(place), PointLight{.intensity = intensity * brightness, .range = 30});
    return stage;
}

void draw_icons(World& world) {
    const Gpu* gpu = world.find_resource<Gpu>();
    if (!gpu) return;
    const auto wanted_of = [gpu](const ModelIcon& icon) { return std::pair{icon.model.version(), gpu->generation()}; };
    // With nothing pending, the last frame drew the whole of what was on the stage.
    const bool whole = world.resource<const RenderStats>().models_pending == 0;
    bool busy = false;
    Entity next;
    world.each([&](Entity entity, const ModelIcon& icon) {
        if (icon.stage && whole) {
            world.get<Camera>(entity).active = false;
            world.despawn(std::exchange(world.get<ModelIcon>(entity).stage, {}));
        }
        busy = busy || icon.stage;
        if (!next && icon.model.get() && icon.drawn != wanted_of(icon)) next = entity;
    });
    if (busy || !next) return;

    ModelIcon icon = world.get<ModelIcon>(next);
    icon.drawn = wanted_of(icon);
    icon.stage = set_stage(world, icon.model);
    world.get<ModelIcon>(next) = std::move(icon);
    world.get<Camera>(next).active = true;
}

}  // namespace

std::string icon_of(World& world, std::string_view model) {
    if (world.in_tick()) misuse("a tick has asked for the icon of '{}'; icons are for frames and setup", model);
    const Asset<ModelData> asset = world.resource<Assets>().model(model).without_waiting();
    const std::string texture = "icon of " + asset.path();
    bool known = false;
    world.each([&](const Camera& camera, With<ModelIcon>) { known = known || camera.texture == texture; });
    if (!known) {
        // A camera with a rate has its full resolution at every level.
        const Camera camera{.projection = Camera::Projection::orthographic,
                            .height = 1,
                            .far_plane = 20,
                            .active = false,
                            .texture = texture,
                            .texture_width = icon_pixels,
                            .texture_height = icon_pixels,
                            .layers = icon_layer,
                            .background = Camera::Background::transparent,
                            .updates_per_second = 1e6F};
        world.spawn(camera, Transform::at(studio + Vec3{0, 0, 10}), ModelIcon{asset}, Unsaved{});
    }
    auto& schedule = world.resource<Schedule>();
    if (!schedule.contains("draw_icons")) schedule.insert_before(entries::apply_commands, "draw_icons", draw_icons);
    return "camera:" + texture;
}

}  // namespace tactus::ui
