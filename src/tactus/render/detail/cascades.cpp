#include <algorithm>
#include <cmath>

#include <tactus/render/detail/cascades.hpp>

namespace tactus::render {
namespace {

/// Cached maps lie around the eye, so that turning costs nothing, unless the tangent of half the view's diagonal is
/// less than this. Most of such a map would then be out of view.
constexpr float narrowest_radial_view = 0.62F;

Vec4 sphere_around(const Viewpoint& slice, float spread) {
    const float from = slice.near_plane, to = slice.far_plane;
    const float middle = slice.perspective ? std::min(to, (from + to) / 2 * (1 + spread)) : (from + to) / 2;
    const float corner = slice.perspective ? to * to * spread : spread;
    return {slice.eye + slice.forward * middle, std::sqrt((to - middle) * (to - middle) + corner)};
}

void set_scissor(ShadowMap& map, Vec2 low, Vec2 high) {
    const auto inside = [&](float at) {
        return static_cast<std::uint32_t>(std::fmin(std::fmax(at, 0.0F), static_cast<float>(map.side)));
    };
    map.low = {inside(low.x), inside(low.y)};
    map.high = glm::max(map.low, {inside(high.x + 1), inside(high.y + 1)});
}

}  // namespace

Cascades::Cascades(const CameraView& view, const Picture& picture, const ShadowLevel& level)
    : count(std::min(level.cascades, view.minor ? most_in_minor_view : most)) {
    const Viewpoint& camera = view.camera;
    const Vec2 widest = camera.half_size * (1.0F + glm::abs(camera.shift));
    const float spread = glm::dot(widest, widest);
    radial = camera.perspective && std::sqrt(spread) >= narrowest_radial_view;

    const float wanted = std::fmax(picture.shadow_distance, 1e-3F) * (camera.perspective ? level.reach : 1);
    const float corner_stretch = radial ? std::sqrt(1 + spread) : 1;
    const float depth = std::min(wanted, camera.far_plane * corner_stretch - camera.near_plane);
    const float growth = count > 2 ? 2.7F : 3.5F;
    float from = camera.near_plane;
    for (std::uint32_t index = 0; index < count; ++index) {
        const float share = camera.perspective
                                ? std::pow(growth, static_cast<float>(index + 1) - static_cast<float>(count))
                                : static_cast<float>(index + 1) / static_cast<float>(count);
        Cascade& cascade = slots[index];
        cascade.reach = camera.near_plane + depth * share;
        cascade.slice = camera;
        cascade.slice.near_plane = from / corner_stretch;
        cascade.slice.far_plane = cascade.reach;
        cascade.sphere = sphere_around(cascade.slice, spread);
        cascade.still_sphere = radial ? Vec4(camera.eye, cascade.reach) : cascade.sphere;
        if (cascade.still_sphere.w < cascade.sphere.w) cascade.sphere = cascade.still_sphere;
        // The shader fades to the next cascade over the last tenth.
        from = cascade.reach - 0.1F * std::abs(cascade.reach);
    }
}

Viewpoint view_from_sun(Vec4 sphere, Vec3 direction, std::uint32_t side) {
    const float radius = ShadowMap::with_margin(sphere.w, side);
    Viewpoint light{.perspective = false, .half_size = Vec2(radius), .near_plane = -4 * radius, .far_plane = radius};
    light.face(direction);
    const float texel = 2 * radius / static_cast<float>(side);
    const Vec3 centre = glm::round(light.to_view(Vec3(sphere)) / texel) * texel;
    light.eye = light.right * centre.x + light.up * centre.y + light.forward * centre.z;
    return light;
}

Vec2 texel_in(const Viewpoint& map, std::uint32_t side, Vec3 point) {
    return (Vec2(map.to_view(point)) * Vec2(1, -1) / map.half_size + 1.0F) * (static_cast<float>(side) / 2);
}

void narrow_to_slice(ShadowMap& map, const Viewpoint& slice) {
    constexpr float reach_texels = ShadowMap::margin_texels + 2;
    map.casters.keep_casters(slice, map.view.forward, reach_texels / map.casters.pixels_per_metre);
    Bounds texels;
    for (unsigned corner = 0; corner < 8; ++corner) {
        const Vec3 point = slice.point_at(Vec2(corner % 2, corner / 2 % 2) * 2.0F - 1.0F,
                                          corner < 4 ? slice.near_plane : slice.far_plane);
        texels.include(Vec3(texel_in(map.view, map.side, point), 0));
    }
    set_scissor(map, Vec2(texels.min) - reach_texels, Vec2(texels.max) + reach_texels);
}

void narrow_to_texels(ShadowMap& map, Vec2 low, Vec2 high) {
    set_scissor(map, low, high);
    const auto side = static_cast<float>(map.side);
    const Vec2 size = (Vec2(map.high - map.low) + 1.0F) / side, middle = Vec2(map.low + map.high) / side - 1.0F;
    Viewpoint part = map.view;
    part.eye = map.view.point_at(middle * Vec2(1, -1), 0);
    part.half_size *= size;
    // There is no near plane, since what lies between the map and the sun is flattened onto it.
    const auto [left, right, bottom, top, nearest, furthest] = part.planes();
    map.casters.planes = {left, right, bottom, top, furthest};
    map.casters.plane_count = 5;
}

}  // namespace tactus::render
