#include <algorithm>
#include <cmath>

#include <tactus/render/detail/local_shadows.hpp>

namespace tactus::render {
namespace {

constexpr std::uint32_t slot_side = shadow_levels.back().tile_side, slots_across = 6;
constexpr Extent local_atlas_size{slots_across * slot_side, ShadowLayout::most_local_tiles / slots_across* slot_side};
/// One map cannot cover a half sphere, so the rim of a wider cone takes its shadows from the edge of the map.
constexpr float widest_spot_angle = 1.4F;
/// At least one map is refreshed in every frame, so only that of a light that has been out of view gets this old.
constexpr std::uint64_t oldest_map_frames = ShadowLayout::most_local_tiles + 8;

/// Lights have no names, and need none: a map serves any light that stands where it was drawn from.
bool casts_same_shadows(const LocalLight& then, const LocalLight& now) {
    return glm::distance(then.position, now.position) <= 0.01F * now.range &&
           std::abs(then.range - now.range) <= 0.05F * now.range &&
           glm::distance(then.direction, now.direction) <= 0.02F * std::min(now.outer_angle, 1.0F) &&
           std::abs(then.outer_angle - now.outer_angle) <= 0.02F * now.outer_angle;
}

Viewpoint view_from_light(const LocalLight& light, std::uint32_t face, std::uint32_t side) {
    const float half_width = light.spot() ? std::tan(std::clamp(light.outer_angle, 0.01F, widest_spot_angle)) : 1;
    Viewpoint view{.eye = light.position,
                   .half_size = Vec2(ShadowLayout::with_margin(half_width, side)),
                   .near_plane = light.range / 100,
                   .far_plane = light.range};
    Vec3 axis{0};
    axis[static_cast<int>(face / 2)] = face % 2 == 0 ? 1 : -1;
    view.face(light.spot() ? light.direction : axis);
    return view;
}

}  // namespace

LocalShadows::LocalShadows(gpu::Device& device)
    : atlas(device.texture("local shadows", {local_atlas_size, shadow_format})),
      device_(device),
      clear_(device.request_pipeline({.shaders = {"tactus/clear_depth.wgsl"},
                                      .fragment = "",
                                      .depth = shadow_format,
                                      .depth_compare = WGPUCompareFunction_Always,
                                      .depth_write = true})) {}

void LocalShadows::plan(ShadowLayout& layout, const RenderView& view, const ShadowLevel& level, std::size_t most_maps,
                        std::uint64_t frame) {
    if (const std::uint64_t skipped = device_.totals().skipped_frames; skipped != skipped_frames_) {
        skipped_frames_ = skipped;
        slots_.fill({});
    }
    const std::span<Wanted> wanted = list_wanted(layout, view, std::min(slots_.size(), most_maps - layout.count));
    assign_slots(wanted, frame);

    const auto fresh = static_cast<std::size_t>(std::ranges::count(wanted, true, &Wanted::draw));
    const std::size_t drawn = std::min(wanted.size(), std::max<std::size_t>(level.local_tiles, fresh + 1));
    for (std::size_t count = fresh; count < drawn; ++count) {
        const auto age_order = [](const Wanted& one) { return std::pair(one.draw, one.slot->drawn_in); };
        std::ranges::min_element(wanted, {}, age_order)->draw = true;
    }
    // A whole texture clears much faster than a triangle fills it, but small maps are a small part of it.
    afresh_ = drawn > 0 && drawn == wanted.size() && 2 * level.tile_side >= slot_side;
    if (afresh_) slots_.fill({});

    layout.block.local_size = to_vec(local_atlas_size);
    for (std::size_t tile = layout.block.cascades; const Wanted& one : wanted) {
        if (one.draw) draw_later(layout, one, level.tile_side, frame);
        layout.block.tiles[tile++] = one.slot->tile;
    }
}

std::span<LocalShadows::Wanted> LocalShadows::list_wanted(ShadowLayout& layout, const RenderView& view,
                                                          std::size_t most_tiles) {
    ShadowAtlas& shared = layout.atlas;
    std::size_t count = 0;
    for (const LocalLight& light : view.lights) {
        if (!light.shadows || shared.lights == shared.first_tile.size()) break;
        const std::uint32_t faces = light.spot() ? 1 : 6;
        const bool fits = count + faces <= most_tiles;
        shared.first_tile[shared.lights++] = fits ? static_cast<int>(layout.block.cascades + count) : -1;
        for (std::uint32_t face = 0; fits && face < faces; ++face) wanted_[count++] = {&light, face};
    }
    return std::span(wanted_).first(count);
}

void LocalShadows::assign_slots(std::span<Wanted> wanted, std::uint64_t frame) {
    for (Slot& slot : slots_) slot.claimed = false;
    for (Wanted& one : wanted) {
        const auto found = std::ranges::find_if(slots_, [&](const Slot& slot) {
            return !slot.claimed && slot.drawn_in && frame - *slot.drawn_in <= oldest_map_frames &&
                   slot.face == one.face && casts_same_shadows(slot.light, *one.light);
        });
        if (found == slots_.end()) continue;
        one.slot = &*found;
        one.slot->claimed = true;
    }
    for (Wanted& one : wanted) {
        if (one.slot) continue;
        const auto age_order = [](const Slot& slot) { return std::pair(slot.claimed, slot.drawn_in); };
        one.slot = &*std::ranges::min_element(slots_, {}, age_order);
        one.slot->claimed = true;
        one.draw = true;
    }
}

void LocalShadows::draw_later(ShadowLayout& layout, const Wanted& wanted, std::uint32_t side, std::uint64_t frame) {
    const auto index = static_cast<std::uint32_t>(wanted.slot - slots_.data());
    const ShadowLayout::Map& map =
        layout.add_map(view_from_light(*wanted.light, wanted.face, side), index % slots_across * slot_side,
                       index / slots_across * slot_side, side);
    *wanted.slot = {*wanted.light, wanted.face, map.tile_in(local_atlas_size), frame};
}

void LocalShadows::clear_map(gpu::RenderEncoder& pass) const {
    pass.set_pipeline(clear_);
    pass.draw(3);
}

}  // namespace tactus::render
