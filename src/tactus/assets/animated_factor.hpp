#pragma once

#include <cstdint>

#include <tactus/core/math.hpp>

namespace tactus {

/// A number or a colour, of a material or a light, that a model's clips may change.
struct AnimatedFactor {
    /// The two of the emission, and the three of a texture's transform, replace the material's own together. Any of
    /// them that a model does not list has glTF's default.
    enum class Kind : std::uint8_t {
        base_colour,
        metallic,
        roughness,
        alpha_cutoff,
        normal_scale,
        occlusion_strength,
        ior,
        specular,
        specular_colour,
        transmission,
        thickness,
        attenuation_distance,
        attenuation_colour,
        clear_coat,
        clear_coat_roughness,
        clear_coat_normal_scale,
        sheen_colour,
        sheen_roughness,
        emissive_colour,
        emissive_strength,
        uv_offset,
        uv_rotation,
        uv_scale,
        light_colour,
        light_intensity,
        light_range,
        light_inner_angle,
        light_outer_angle
    };

    Kind kind = Kind::base_colour;
    /// In `ModelData::materials` or `lights`.
    std::uint32_t owner = 0;
    /// For a texture's transform, its place in `MaterialData::textures`.
    std::uint32_t texture = 0;
    /// Its value where no clip sets it. A distance or a range of 0 has no end.
    Vec4 rest{0};

    bool is_of_light() const { return kind >= Kind::light_colour; }
    /// How many numbers it has.
    std::uint32_t width() const;
};

}  // namespace tactus
