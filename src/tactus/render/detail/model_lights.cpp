#include <algorithm>
#include <numbers>
#include <optional>

#include <tactus/assets/pose_layout.hpp>
#include <tactus/render/detail/model_lights.hpp>
#include <tactus/render/detail/model_table.hpp>

namespace tactus::render {
namespace {

/// Exporters write lights either for an exposure of 1, or in true candelas and lux at 683 lumens a watt, as Blender
/// does. At an exposure of 1 a light past these would turn all around it white, so the file has the second kind.
float scale_to_engine(const ModelData& data) {
    constexpr float brightest_lamp = 400, brightest_sun = 100, lumens_a_watt = 683;
    const auto is_past = [](const LightData& light, float intensity) {
        return intensity > (light.kind == LightData::Kind::directional ? brightest_sun : brightest_lamp);
    };
    bool photometric =
        std::ranges::any_of(data.lights, [&](const LightData& light) { return is_past(light, light.intensity); });
    for (const AnimationData& clip : data.animations) {
        for (const AnimationChannel& channel : clip.channels) {
            if (channel.property != AnimationChannel::Property::factor) continue;
            const AnimatedFactor& factor = data.factors[channel.node];
            const AnimationCurve& curve = clip.curves[channel.curve];
            if (factor.kind != AnimatedFactor::Kind::light_intensity) continue;
            const bool cubic = curve.interpolation == AnimationCurve::Interpolation::cubic;
            for (std::size_t value = cubic ? 1 : 0; value < curve.values.size(); value += cubic ? 3 : 1)
                photometric = photometric || is_past(data.lights[factor.owner], curve.values[value]);
        }
    }
    return photometric ? 1 / lumens_a_watt : 1;
}

}  // namespace

ModelLights::ModelLights(const ModelData& data, const NodeStyles& styles, Model::Lights choice)
    : data_(&data), shadows_(choice == Model::Lights::with_shadows) {
    if (data.lights.empty() || choice == Model::Lights::off) return;
    intensity_scale_ = scale_to_engine(data);
    const std::vector<Affine> places = data.node_transforms();
    for (const auto [node, matrix] : PoseLayout(data).lights) {
        if (styles.of(node).visible) sources_.push_back({data.nodes[node].light, matrix, places[node]});
    }
}

void ModelLights::place(Entity entity, const Affine& pose, const Deformation* shape, PlacedLights& placed) const {
    const float scale = largest_scale(pose);
    for (std::uint32_t number = 1; const Source& source : sources_) {
        const Vec4* rows = shape ? &shape->rows[std::size_t{source.matrix} * 3] : source.at_rest.rows;
        const Affine node{{rows[0], rows[1], rows[2]}};
        const std::uint32_t own_number = number++;
        // A clip has hidden it.
        if (shape && node == Affine{{Vec4(0), Vec4(0), Vec4(0)}}) continue;
        std::optional<LightData> animated;
        if (shape && !data_->factors.empty())
            animated = data_->animated_light(source.light, std::span(shape->rows).last(data_->factors.size()));
        const LightData& light = animated ? *animated : data_->lights[source.light];
        const Vec3 direction = pose.direction(-node.axis(2));
        const float intensity = light.intensity * intensity_scale_;
        if (light.kind == LightData::Kind::directional) {
            placed.suns.push_back({direction, light.colour, intensity});
            continue;
        }
        LocalLight& lamp = placed.lamps.emplace_back(pose.point(node.position()), light.range * scale,
                                                     light.colour * (intensity * scale * scale), shadows_);
        lamp.entity = entity;
        lamp.number = own_number;
        if (light.kind != LightData::Kind::spot) continue;
        lamp.direction = glm::normalize(direction);
        lamp.outer_angle = std::clamp(light.outer_angle, 0.0F, std::numbers::pi_v<float> / 2);
        lamp.inner_angle = std::fmin(light.inner_angle, lamp.outer_angle);
    }
}

}  // namespace tactus::render
