#include <cmath>
#include <cstring>
#include <optional>

#include <tactus/assets/model_data.hpp>

namespace tactus {
namespace {

using FactorKind = AnimatedFactor::Kind;

/// Null for the kinds that are not one member.
float* factor_in(MaterialData& material, FactorKind kind) {
    MaterialLayers& layers = material.layers;
    switch (kind) {
        case FactorKind::base_colour: return &material.base_colour.x;
        case FactorKind::metallic: return &material.metallic;
        case FactorKind::roughness: return &material.roughness;
        case FactorKind::alpha_cutoff: return &material.alpha_cutoff;
        case FactorKind::normal_scale: return &material.normal_scale;
        case FactorKind::occlusion_strength: return &material.occlusion_strength;
        case FactorKind::ior: return &layers.ior;
        case FactorKind::specular: return &layers.specular;
        case FactorKind::specular_colour: return &layers.specular_colour.x;
        case FactorKind::transmission: return &layers.transmission;
        case FactorKind::thickness: return &layers.thickness;
        case FactorKind::attenuation_distance: return &layers.attenuation_distance;
        case FactorKind::attenuation_colour: return &layers.attenuation_colour.x;
        case FactorKind::clear_coat: return &layers.clear_coat;
        case FactorKind::clear_coat_roughness: return &layers.clear_coat_roughness;
        case FactorKind::clear_coat_normal_scale: return &layers.clear_coat_normal_scale;
        case FactorKind::sheen_colour: return &layers.sheen_colour.x;
        case FactorKind::sheen_roughness: return &layers.sheen_roughness;
        default: return nullptr;
    }
}

struct UvParts {
    Vec2 offset{0};
    float rotation = 0;
    Vec2 scale{1};
};

}  // namespace

std::uint32_t AnimatedFactor::width() const {
    switch (kind) {
        case Kind::base_colour: return 4;
        case Kind::specular_colour:
        case Kind::attenuation_colour:
        case Kind::sheen_colour:
        case Kind::emissive_colour:
        case Kind::light_colour: return 3;
        case Kind::uv_offset:
        case Kind::uv_scale: return 2;
        default: return 1;
    }
}

std::array<Vec3, 2> TextureData::transform_of(Vec2 offset, float rotation, Vec2 scale) {
    const float cosine = std::cos(rotation), sine = std::sin(rotation);
    return {Vec3{cosine * scale.x, sine * scale.y, offset.x}, Vec3{-sine * scale.x, cosine * scale.y, offset.y}};
}

MaterialData ModelData::animated_material(std::uint32_t index, std::span<const Vec4> values) const {
    MaterialData material = materials[index];
    const std::array textures = material.textures();
    // The colour and the strength.
    std::optional<Vec4> emission;
    std::array<std::optional<UvParts>, MaterialData::texture_count> transforms;
    for (std::size_t place = 0; place < factors.size(); ++place) {
        const AnimatedFactor& factor = factors[place];
        if (factor.is_of_light() || factor.owner != index) continue;
        const Vec4 value = values[place];
        if (float* member = factor_in(material, factor.kind)) {
            std::memcpy(member, &value, factor.width() * sizeof(float));
        } else if (factor.kind == FactorKind::emissive_colour) {
            emission = Vec4(Vec3(value), emission.value_or(Vec4(1)).a);
        } else if (factor.kind == FactorKind::emissive_strength) {
            emission = Vec4(Vec3(emission.value_or(Vec4(0))), value.x);
        } else {
            UvParts& parts = transforms[factor.texture].emplace(transforms[factor.texture].value_or(UvParts{}));
            if (factor.kind == FactorKind::uv_offset) parts.offset = value;
            if (factor.kind == FactorKind::uv_rotation) parts.rotation = value.x;
            if (factor.kind == FactorKind::uv_scale) parts.scale = value;
        }
    }
    if (emission) material.emissive = Vec3(*emission) * emission->a;
    if (!(material.layers.attenuation_distance > 0))
        material.layers.attenuation_distance = MaterialLayers{}.attenuation_distance;
    for (std::size_t role = 0; role < textures.size(); ++role) {
        if (const std::optional<UvParts>& parts = transforms[role])
            textures[role]->transform = TextureData::transform_of(parts->offset, parts->rotation, parts->scale);
    }
    return material;
}

LightData ModelData::animated_light(std::uint32_t index, std::span<const Vec4> values) const {
    LightData light = lights[index];
    for (std::size_t place = 0; place < factors.size(); ++place) {
        if (factors[place].owner != index) continue;
        const Vec4 value = values[place];
        switch (factors[place].kind) {
            case FactorKind::light_colour: light.colour = value; break;
            case FactorKind::light_intensity: light.intensity = value.x; break;
            case FactorKind::light_range: light.range = value.x > 0 ? value.x : LightData{}.range; break;
            case FactorKind::light_inner_angle: light.inner_angle = value.x; break;
            case FactorKind::light_outer_angle: light.outer_angle = value.x; break;
            default: break;
        }
    }
    return light;
}

}  // namespace tactus
