#include <algorithm>
#include <cmath>

#include <tactus/render/detail/shadow_layout.hpp>

namespace tactus::render {
namespace {

/// Texels around each map for the filter, and the lift off the surface, to reach into.
constexpr float margin_texels = 6;
/// A caster that strays by less than the lift of its receiver does not shade itself.
constexpr float tolerance_texels = 0.9F;

/// The map is fitted to a sphere, so its size stays as the camera turns, and it moves by whole texels, so its edges
/// stay as the camera moves.
Viewpoint fit_cascade(const Viewpoint& camera, float from, float to, Vec3 direction, std::uint32_t side) {
    const float spread = glm::dot(camera.half_size, camera.half_size);
    const float middle = camera.perspective ? std::min(to, (from + to) / 2 * (1 + spread)) : (from + to) / 2;
    const float corner = camera.perspective ? to * to * spread : spread;
    const float radius = ShadowLayout::with_margin(std::sqrt((to - middle) * (to - middle) + corner), side);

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
        ShadowLayout::Map& map = layout.add_map(light, index / 2 * side, index % 2 * side, side);
        narrow_to_slice(map, slice);
        layout.block.tiles[index] = map.tile_in(ShadowLayout::atlas_size(level));
        layout.block.tiles[index].reach = to;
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

ShadowLayout ShadowLayout::plan_cascades(const RenderView& view, const ShadowLevel& level, std::size_t most_maps) {
    ShadowLayout layout;
    layout.block.sun_size = to_vec(atlas_size(level));
    layout.block.taps = level.taps;
    if (view.sun_casts_shadows() && level.cascades <= most_maps) add_cascades(layout, view, level);
    return layout;
}

float ShadowLayout::with_margin(float half_width, std::uint32_t side) {
    return half_width / (1 - 2 * margin_texels / static_cast<float>(side));
}

ShadowLayout::Map& ShadowLayout::add_map(const Viewpoint& view, std::uint32_t x, std::uint32_t y, std::uint32_t side) {
    return maps[count++] = {view, x, y, side, Frustum(view, side, tolerance_texels), glm::uvec2(0), glm::uvec2(side)};
}

ShadowBlock::Tile ShadowLayout::Map::tile_in(Extent atlas) const {
    const Vec2 corner = Vec2(x, y), whole = to_vec(atlas);
    const auto width = static_cast<float>(side);
    Mat4 atlas_from_clip(1);
    atlas_from_clip[0][0] = 0.5F * width / whole.x;
    atlas_from_clip[1][1] = -0.5F * width / whole.y;
    atlas_from_clip[3] = Vec4((corner + 0.5F * width) / whole, 0, 1);
    constexpr float filter_texels = 3;
    return {atlas_from_clip * view.clip_from_world(), (corner + filter_texels) / whole,
            (corner + width - filter_texels) / whole, 2 * view.half_size.x / width};
}

}  // namespace tactus::render
