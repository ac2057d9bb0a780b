#pragma once

#include <array>

#include <tactus/gpu/encoders.hpp>
#include <tactus/render/render_view.hpp>

namespace tactus::render {

/// `View` in view.wgsl.
struct ViewBlock {
    ViewBlock(const Viewpoint& view, Extent pixels, float time);

    Mat4 clip_from_world;
    Vec3 eye;
    float perspective;
    Vec3 forward;
    float seconds;
    Vec3 right;
    float near_plane;
    Vec3 up;
    float far_plane;
    Vec2 size, unproject;
    Mat4 previous_clip_from_world{1};
    Vec2 shift, jitter{0};
    Vec3 background_colour{0};
    Camera::Background background = Camera::Background::sky;
    float mip_bias = 0;
    std::uint32_t simple = 0;
    float previous_seconds = 0;
    std::uint32_t has_decals = 0;
};

/// `Atmosphere` in atmosphere.wgsl.
struct AtmosphereBlock {
    struct Sun {
        Vec4 towards{0, 1, 0, 0}, colour{0};
    };

    AtmosphereBlock(const RenderView& view, Vec3 eye);

    Vec3 zenith;
    float clouds;
    Vec3 horizon;
    float fog_density;
    Vec3 ground;
    float fog_falloff;
    Vec3 fog_tint;
    std::uint32_t sun_count;
    std::array<Sun, RenderView::most_suns> suns;
    float fill, glow, exposure;
    std::uint32_t tone_mapped, has_image;
    float image_intensity, image_rotation;
    std::uint32_t sun_shadows;
};

/// Group 0 of the mesh and lighting shaders.
struct ViewGroup {
    gpu::BufferRange view, atmosphere;

    void bind(auto& pass) const { pass.bind(0, {view, atmosphere}); }
};

inline Vec2 to_vec(Extent size) { return {size.width, size.height}; }

}  // namespace tactus::render
