#include <algorithm>
#include <numbers>

#include <tactus/render/detail/model_lights.hpp>
#include <tactus/render/detail/model_table.hpp>

namespace tactus::render {
namespace {

/// Exporters write lights either for an exposure of 1, or in true candelas and lux at 683 lumens a watt, as Blender
/// does. At an exposure of 1 a light past these would turn all around it white, so the file has the second kind.
float scale_to_engine(const ModelData& data) {
    constexpr float brightest_lamp = 400, brightest_sun = 100, lumens_a_watt = 683;
    const bool photometric = std::ranges::any_of(data.lights, [](const LightData& light) {
        return light.intensity > (light.kind == LightData::Kind::directional ? brightest_sun : brightest_lamp);
    });
    return photometric ? 1 / lumens_a_watt : 1;
}

}  // namespace

ModelLights::ModelLights(const ModelData& data, const NodeStyles& styles, Model::Lights choice) {
    if (data.lights.empty() || choice == Model::Lights::off) return;
    const float scale = scale_to_engine(data);
    const std::vector<Affine> places = data.node_transforms();
    const std::vector<bool> in_scene = data.nodes_in_scene();
    for (std::uint32_t node = 0; node < places.size(); ++node) {
        if (data.nodes[node].light == no_index || !in_scene[node] || !styles.of(node).visible) continue;
        const LightData& light = data.lights[data.nodes[node].light];
        const Vec3 direction = -places[node].axis(2);
        if (light.kind == LightData::Kind::directional) {
            suns.push_back({direction, light.colour, light.intensity * scale});
            continue;
        }
        LocalLight& lamp =
            lamps.emplace_back(places[node].position(), light.range, light.colour * light.intensity * scale,
                               choice == Model::Lights::with_shadows);
        lamp.number = static_cast<std::uint32_t>(lamps.size());
        if (light.kind != LightData::Kind::spot) continue;
        lamp.direction = direction;
        lamp.outer_angle = std::clamp(light.outer_angle, 0.0F, std::numbers::pi_v<float> / 2);
        lamp.inner_angle = std::fmin(light.inner_angle, lamp.outer_angle);
    }
}

void ModelLights::clear() {
    lamps.clear();
    suns.clear();
}

void ModelLights::add_placed(const ModelLights& own, Entity entity, const Affine& pose) {
    const float scale = largest_scale(pose);
    for (LocalLight lamp : own.lamps) {
        lamp.entity = entity;
        lamp.position = pose.point(lamp.position);
        if (lamp.spot()) lamp.direction = glm::normalize(pose.direction(lamp.direction));
        lamp.range *= scale;
        lamp.colour *= scale * scale;
        lamps.push_back(lamp);
    }
    for (const Sun& sun : own.suns) suns.emplace_back(sun).direction = pose.direction(sun.direction);
}

}  // namespace tactus::render
