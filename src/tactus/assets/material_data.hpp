#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>

#include <tactus/core/math.hpp>

namespace tactus {

/// An index that refers to nothing.
inline constexpr std::uint32_t no_index = 0xFFFFFFFF;

struct SamplerData {
    enum class Filter : std::uint8_t { nearest, linear };
    enum class Wrap : std::uint8_t { repeat, mirror, clamp };

    Filter magnify = Filter::linear, minify = Filter::linear, between_mips = Filter::linear;
    /// Without them only the largest level is read.
    bool mips = true;
    Wrap wrap_u = Wrap::repeat, wrap_v = Wrap::repeat;

    friend bool operator==(const SamplerData&, const SamplerData&) = default;
};

/// How a material reads one image.
struct TextureData {
    /// In `ModelData::images`.
    std::uint32_t image = no_index;
    /// 0 for `Vertex::uv`, 1 for `Vertex::uv1`.
    std::uint32_t uv_set = 0;
    SamplerData sampler;
    /// The image is read at `(dot(transform[0], p), dot(transform[1], p))`, where `p` is `(u, v, 1)`.
    std::array<Vec3, 2> transform{Vec3{1, 0, 0}, Vec3{0, 1, 0}};

    explicit operator bool() const { return image != no_index; }
    /// The rotation is counter-clockwise as the image is seen, where v runs down.
    static std::array<Vec3, 2> transform_of(Vec2 offset, float rotation, Vec2 scale);
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// What glTF's extensions add to a material. With these defaults it adds nothing.
struct MaterialLayers {
    /// Of refraction. 0 stands for infinity, at which `specular_colour` is the reflectance itself.
    float ior = 1.5F;
    /// They scale what a surface that is not metal reflects.
    float specular = 1;
    Vec3 specular_colour{1};
    /// The share of light that passes through, as in glass, where it would be scattered.
    float transmission = 0;
    /// In the mesh's units. Above 0 the mesh is a solid, which bends light. White light has `attenuation_colour` after
    /// `attenuation_distance` metres in it.
    float thickness = 0, attenuation_distance = std::numeric_limits<float>::max();
    Vec3 attenuation_colour{1};
    float clear_coat = 0, clear_coat_roughness = 0, clear_coat_normal_scale = 1;
    Vec3 sheen_colour{0};
    float sheen_roughness = 0;
    /// Whether the alpha of `specular_colour_texture` scales one minus the roughness, as in specular-glossiness.
    bool glossiness_in_alpha = false;

    /// The specular strength and the sheen's roughness are in alpha, transmission and the coat in red, and thickness
    /// and the coat's roughness in green.
    TextureData specular_texture, specular_colour_texture, transmission_texture, thickness_texture, clear_coat_texture,
        clear_coat_roughness_texture, clear_coat_normal_texture, sheen_colour_texture, sheen_roughness_texture;
};

/// glTF's metal-roughness material, with glTF's defaults. Factors are linear, and multiply their textures.
struct MaterialData {
    static constexpr std::size_t texture_count = 14;

    std::string name;
    Vec4 base_colour{1};
    float metallic = 1, roughness = 1;
    /// Includes the emissive strength, so it may exceed 1.
    Vec3 emissive{0};
    float normal_scale = 1, occlusion_strength = 1;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false, unlit = false;
    /// Roughness is in green and metalness in blue. Occlusion is in red.
    TextureData base_colour_texture, metallic_roughness_texture, normal_texture, occlusion_texture, emissive_texture;
    MaterialLayers layers;

    /// Its own five, and then those of the layers, each in the order of the members.
    template <class Self>
    auto textures(this Self& self) {
        auto& more = self.layers;
        return std::array{&self.base_colour_texture,
                          &self.metallic_roughness_texture,
                          &self.normal_texture,
                          &self.occlusion_texture,
                          &self.emissive_texture,
                          &more.specular_texture,
                          &more.specular_colour_texture,
                          &more.transmission_texture,
                          &more.thickness_texture,
                          &more.clear_coat_texture,
                          &more.clear_coat_roughness_texture,
                          &more.clear_coat_normal_texture,
                          &more.sheen_colour_texture,
                          &more.sheen_roughness_texture};
    }
};

}  // namespace tactus
