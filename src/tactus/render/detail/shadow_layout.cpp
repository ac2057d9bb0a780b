#include <algorithm>
#include <cmath>

#include <tactus/render/detail/shadow_layout.hpp>

namespace tactus::render {
namespace {

/// Texels around each map for the filter, and the lift off the surface, to reach into.
constexpr float margin_texels = 6;
/// One map cannot cover a half sphere, so the rim of a wider cone takes its shadows from the edge of the map.
constexpr float widest_spot_angle = 1.4F;

float with_margin(float half_width, std::uint32_t side) {
    return half_width / (1 - 2 * margin_texels / static_cast<float>(side));
}

/// A caster that strays by less than the lift of its receiver does not shade itself.
constexpr float tolerance_texels = 0.9F;

ShadowLayout::Map& add_map(ShadowLayout& layout, ShadowLayout::Map map, float reach = 0) {
    map.casters = Frustum(map.view, map.side, tolerance_texels);
    map.high = glm::uvec2(map.side);
    const Vec2 corner = Vec2(map.x, map.y), atlas = layout.block.atlas_size;
    const auto side = static_cast<float>(map.side);
    Mat4 atlas_from_clip(1);
    atlas_from_clip[0][0] = 0.5F * side / atlas.x;
    atlas_from_clip[1][1] = -0.5F * side / atlas.y;
    atlas_from_clip[3] = Vec4((corner + 0.5F * side) / atlas, 0, 1);
    constexpr float filter_texels = 3;
    layout.block.tiles[layout.count] = {atlas_from_clip * map.view.clip_from_world(), (corner + filter_texels) / atlas,
                                        (corner + side - filter_texels) / atlas, 2 * map.view.half_size.x / side,
                                        reach};
    return layout.maps[layout.count++] = map;
}

/// The map is fitted to a sphere, so its size stays as the camera turns, and it moves by whole texels, so its edges
/// stay as the camera moves.
Viewpoint fit_cascade(const Viewpoint& camera, float from, float to, Vec3 direction, std::uint32_t side) {
    const float spread = glm::dot(camera.half_size, camera.half_size);
    const float middle = camera.perspective ? std::min(to, (from + to) / 2 * (1 + spread)) : (from + to) / 2;
    const float corner = camera.perspective ? to * to * spread : spread;
    const float radius = with_margin(std::sqrt((to - middle) * (to - middle) + corner), side);

    Viewpoint light{.perspective = false, .half_size = Vec2(radius), .near_plane = -4 * radius, .far_plane = radius};
    light.face(direction);
    const float texel = 2 * radius / static_cast<float>(side);
    const Vec3 centre = glm::round(light.to_view(camera.eye + camera.forward * middle) / texel) * texel;
    light.eye = light.right * centre.x + light.up * centre.y + light.forward * centre.z;
    return light;
}

/// A cascade holds a whole sphere, but only its slice of the view is ever looked up in it.
void narrow_to_slice(ShadowLayout::Map& map, const Viewpoint& slice) {
    constexpr float reach_texels = margin_texels + 2;
    const auto side = static_cast<float>(map.side);
    const float texel = 2 * map.view.half_size.x / side;
    map.casters.keep_casters(slice, map.view.forward, reach_texels * texel);

    Bounds texels;
    for (unsigned corner = 0; corner < 8; ++corner) {
        const float depth = corner < 4 ? slice.near_plane : slice.far_plane;
        const Vec2 aside =
            (Vec2(corner % 2, corner / 2 % 2) * 2.0F - 1.0F) * slice.half_size * (slice.perspective ? depth : 1);
        const Vec3 point = slice.eye + slice.right * aside.x + slice.up * aside.y + slice.forward * depth;
        texels.include(map.view.to_view(point) * Vec3(1, -1, 0) / texel + side / 2);
    }
    const auto inside = [&](float at) { return static_cast<std::uint32_t>(std::fmin(std::fmax(at, 0.0F), side)); };
    map.low = {inside(texels.min.x - reach_texels), inside(texels.min.y - reach_texels)};
    map.high = glm::max(map.low, {inside(texels.max.x + reach_texels + 1), inside(texels.max.y + reach_texels + 1)});
}

void add_cascades(ShadowLayout& layout, const RenderView& view, const ShadowLevel& level) {
    const Viewpoint& camera = view.camera;
    const float wanted = std::fmax(view.picture.shadow_distance, 1e-3F) * (camera.perspective ? level.reach : 1);
    const float depth = std::min(wanted, camera.far_plane - camera.near_plane);
    const float growth = level.cascades > 2 ? 2.7F : 3.5F;
    float from = camera.near_plane;
    for (std::uint32_t index = 0; index < level.cascades; ++index) {
        const float share = camera.perspective
                                ? std::pow(growth, static_cast<float>(index + 1) - static_cast<float>(level.cascades))
                                : static_cast<float>(index + 1) / static_cast<float>(level.cascades);
        const float to = camera.near_plane + depth * share;
        const std::uint32_t side = level.cascade_side;
        const Viewpoint light = fit_cascade(camera, from, to, view.suns[0].direction, side);
        Viewpoint slice = camera;
        slice.near_plane = from;
        slice.far_plane = to;
        narrow_to_slice(add_map(layout, {light, index / 2 * side, index % 2 * side, side}, to), slice);
        // The shader fades to the next cascade over the last tenth.
        from = to - 0.1F * std::abs(to);
    }
    layout.block.cascades = level.cascades;
}

}  // namespace

std::size_t ShadowLayout::maps_wanted(const RenderView& view, const ShadowLevel& level) {
    std::size_t tiles = 0;
    for (const LocalLight& light : view.lights) {
        if (!light.shadows) break;
        tiles += light.spot() ? 1 : 6;
    }
    return (view.sun_casts_shadows() ? level.cascades : 0) + std::min<std::size_t>(tiles, level.local_tiles);
}

ShadowLayout ShadowLayout::plan(const RenderView& view, const ShadowLevel& level, std::size_t most_maps) {
    ShadowLayout layout;
    layout.block.atlas_size = to_vec(atlas_size(level));
    layout.block.taps = level.taps;
    if (view.sun_casts_shadows() && level.cascades <= most_maps) add_cascades(layout, view, level);

    const std::uint32_t side = level.cascade_side / 4, left = level.cascades / 2 * level.cascade_side;
    std::uint32_t tile = 0;
    for (const LocalLight& light : view.lights) {
        if (!light.shadows || layout.atlas.lights == layout.atlas.first_tile.size()) break;
        const std::uint32_t faces = light.spot() ? 1 : 6;
        const bool fits = tile + faces <= level.local_tiles && layout.count + faces <= most_maps;
        layout.atlas.first_tile[layout.atlas.lights++] = fits ? static_cast<int>(layout.count) : -1;
        for (std::uint32_t face = 0; fits && face < faces; ++face, ++tile) {
            const float half_width =
                light.spot() ? std::tan(std::clamp(light.outer_angle, 0.01F, widest_spot_angle)) : 1;
            Viewpoint from_light{.eye = light.position,
                                 .half_size = Vec2(with_margin(half_width, side)),
                                 .near_plane = light.range / 100,
                                 .far_plane = light.range};
            Vec3 axis{0};
            axis[static_cast<int>(face / 2)] = face % 2 == 0 ? 1 : -1;
            from_light.face(light.spot() ? light.direction : axis);
            add_map(layout, {from_light, left + tile % 4 * side, tile / 4 * side, side});
        }
    }
    return layout;
}

}  // namespace tactus::render
