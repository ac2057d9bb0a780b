#include <cmath>

#include <tactus/render/detail/uniforms.hpp>

namespace tactus::render {

ViewBlock::ViewBlock(const Viewpoint& view, Extent pixels, float time)
    : clip_from_world(view.clip_from_world()),
      eye(view.eye),
      perspective(view.perspective ? 1 : 0),
      forward(view.forward),
      seconds(time),
      right(view.right * view.half_size.x),
      near_plane(view.near_plane),
      up(view.up * view.half_size.y),
      far_plane(std::fmin(view.far_plane, 1e30F)),
      size(to_vec(pixels)),
      unproject(view.perspective ? Vec2(1, 1 / far_plane) * (near_plane / (1 - near_plane / far_plane))
                                 : Vec2(near_plane - far_plane, far_plane)),
      shift(view.shift) {}

AtmosphereBlock::AtmosphereBlock(const RenderView& view, Vec3 eye)
    : zenith(view.sky.zenith * view.sky.intensity),
      clouds(view.sky.clouds),
      horizon(view.sky.horizon * view.sky.intensity),
      fog_density(std::fmax(view.fog.density, 0.0F)),
      ground(view.sky.ground * view.sky.intensity),
      fog_falloff(1 / std::fmax(view.fog.height, 1e-3F)),
      fog_tint(view.fog.tint),
      sun_count(static_cast<std::uint32_t>(view.suns.size())),
      fill(view.sky.fill),
      glow(view.sky.glow),
      exposure(view.picture.exposure),
      tone_mapped(view.picture.tone_mapping),
      has_image(view.sky_image != nullptr),
      image_intensity(view.sky.intensity),
      image_rotation(view.sky.rotation),
      sun_shadows(view.sun_casts_shadows()) {
    fog_density *= std::exp(-std::clamp(fog_falloff * eye.y, -8.0F, 16.0F));
    for (std::size_t index = 0; index < sun_count; ++index) {
        const tactus::Sun& sun = view.suns[index];
        suns[index] = {Vec4(-sun.direction, 0), Vec4(sun.colour * sun.intensity, 0)};
    }
}

}  // namespace tactus::render
