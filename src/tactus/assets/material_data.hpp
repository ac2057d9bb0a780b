#pragma once

#include <array>
#include <cstdint>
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
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// glTF's metal-roughness material, with glTF's defaults. Factors are linear, and multiply their textures.
struct MaterialData {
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

    std::array<const TextureData*, 5> textures() const {
        return {&base_colour_texture, &metallic_roughness_texture, &normal_texture, &occlusion_texture,
                &emissive_texture};
    }
};

}  // namespace tactus
