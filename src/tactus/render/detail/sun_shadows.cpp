#include <algorithm>
#include <cmath>

#include <tactus/render/detail/sun_shadows.hpp>
#include <tactus/render/detail/uniforms.hpp>

namespace tactus::render {
namespace {

/// A cached map is wider than its cascade by this share of the radius, and is due again when this little is left.
constexpr float slack = 0.1F, least_slack = 0.04F;
/// How far the sun may have turned from a cached map. The four maps of a view take turns to follow it.
constexpr float most_turn = Cascades::most * fastest_cached_turn;
/// A map whose texels are this many times too wide cannot stand in for a few frames.
constexpr float coarsest_stand_in = 4.5F;
constexpr float unusable = std::numeric_limits<float>::infinity();

std::uint32_t ceiling_root(std::size_t count) {
    return static_cast<std::uint32_t>(std::ceil(std::sqrt(static_cast<double>(count))));
}

SunBlock::Map place_of(const Viewpoint& view, glm::uvec2 corner, std::uint32_t side, Extent atlas, float reach) {
    const Vec2 at(corner), whole = to_vec(atlas);
    const auto width = static_cast<float>(side);
    Mat4 atlas_from_clip(1);
    atlas_from_clip[0][0] = 0.5F * width / whole.x;
    atlas_from_clip[1][1] = -0.5F * width / whole.y;
    atlas_from_clip[3] = Vec4((at + 0.5F * width) / whole, 0, 1);
    constexpr float filter_texels = 3;
    return {Affine::from_matrix(atlas_from_clip * view.clip_from_world()), (at + filter_texels) / whole,
            (at + width - filter_texels) / whole, 2 * view.half_size.x / width, reach};
}

}  // namespace

void SunShadows::plan(const RenderView& view, const ShadowLevel& level, std::vector<ShadowMap>& maps,
                      ShadowAtlas& atlas) {
    blocks_.assign(view.views.size(), {});
    if (!view.sun_casts_shadows()) return forget();
    const bool turning =
        glm::distance(std::exchange(direction_, view.suns[0].direction), view.suns[0].direction) > fastest_cached_turn;
    const bool cached = !std::exchange(was_turning_, turning) || !turning;
    lay_out(view);
    note_changes(view.instances->still_changes);
    moving_size_ = moving_size(level, slots_.size() > main_slots_);
    list_needs(view, level);
    if (cached) plan_still(view, level, maps, atlas);
    plan_moving(view, level, cached ? Casters::moving : Casters::all, maps, atlas);
}

// Each kind of view has a square grid: the main ones over all their room, and the minor ones four times over.
void SunShadows::lay_out(const RenderView& view) {
    const auto minor_views = static_cast<std::size_t>(std::ranges::count(view.views, true, &CameraView::minor));
    const std::uint32_t main_across = ceiling_root((view.views.size() - minor_views) * Cascades::most);
    const std::uint32_t minor_across = ceiling_root((minor_views * Cascades::most_in_minor_view + 3) / 4);
    const std::uint32_t main_slots = main_across * main_across, minor_slots = 4 * minor_across * minor_across;
    if (main_slots == main_slots_ && main_slots + minor_slots == slots_.size()) return;
    slots_.clear();
    main_slots_ = main_slots;
    const std::uint32_t height = still_size().height;
    const auto add_grid = [&](bool minor, std::uint32_t left, std::uint32_t width, std::uint32_t across,
                              std::uint32_t count) {
        for (std::uint32_t index = 0; index < count; ++index) {
            // It divides evenly for the smaller atlases of movers.
            const std::uint32_t room = width / across / 4 * 4;
            slots_.push_back({minor, {left + index % across * room, index / across * room}, room});
        }
    };
    add_grid(false, 0, height, main_across, main_slots);
    add_grid(true, height, height / 4, minor_across, minor_slots);
}

void SunShadows::note_changes(std::span<const Vec4> changes) {
    for (Slot& slot : slots_) {
        slot.users = 0;
        if (slot.side == 0) continue;
        for (const Vec4 change : changes) {
            const Vec2 centre = texel_in(slot.view, slot.side, Vec3(change));
            const float radius = change.w * slot.view.pixels_per_metre(slot.side) + 1,
                        half = static_cast<float>(slot.side) / 2;
            if (std::max(std::abs(centre.x - half), std::abs(centre.y - half)) > half + radius) continue;
            slot.stale.include(Bounds{Vec3(centre - radius, 0), Vec3(centre + radius, 0)});
        }
    }
}

void SunShadows::list_needs(const RenderView& view, const ShadowLevel& level) {
    needs_.clear();
    needs_.reserve(slots_.size());
    // The main views first, so that the minor ones find their maps.
    for (const bool minor : {false, true}) {
        for (std::size_t index = 0; index < view.views.size(); ++index) {
            if (view.views[index].minor != minor || !view.views[index].due) continue;
            const Cascades cascades(view.views[index], view.picture, level);
            SunBlock& block = blocks_[index];
            block = {to_vec(still_size()), to_vec(moving_size_), cascades.count, level.taps, cascades.radial};
            for (std::uint32_t number = 0; number < cascades.count; ++number) {
                block.still[number].reach = cascades.slots[number].reach;
                needs_.push_back({index, number, cascades.slots[number], minor});
            }
        }
    }
}

std::uint32_t SunShadows::side_for(const Need& need, const ShadowLevel& level) const {
    constexpr std::uint32_t least_side = 256;
    const std::uint32_t room = (need.minor ? slots_.back() : slots_.front()).room;
    return std::max(room * level.cascade_side / shadow_levels.back().cascade_side, std::min(room, least_side));
}

float SunShadows::fit_error(const Slot& slot, const Need& need, const ShadowLevel& level) const {
    if (slot.side == 0) return unusable;
    const Vec4 sphere = need.cascade.still_sphere;
    const float turn = glm::distance(slot.view.forward, direction_) / most_turn;
    const Vec3 offset = glm::abs(slot.view.to_view(Vec3(sphere)));
    const float usable = slot.view.half_size.x / ShadowMap::with_margin(1, slot.side);
    const float slack_left = (usable - std::max({offset.x, offset.y, offset.z})) / sphere.w - 1;
    const std::uint32_t side = side_for(need, level);
    const float coarseness =
        usable / static_cast<float>(slot.side) / (sphere.w * (1 + slack) / static_cast<float>(side));
    if (!(turn <= 1 && slack_left >= 0 && coarseness <= coarsest_stand_in)) return unusable;
    // A finer map is replaced too, so that a level has one look however it was reached.
    const float wrong_size = std::abs(std::log2(coarseness)) > 0.15F && !(need.minor && coarseness < 1)
                                 ? 1 + std::abs(std::log2(coarseness))
                                 : 0;
    return std::max({2 - slack_left / least_slack, turn > 1e-3F ? 1 + turn : 0, wrong_size, 0.0F});
}

void SunShadows::redraw(Need& need, const ShadowLevel& level, std::vector<ShadowMap>& maps, ShadowAtlas& atlas) {
    const std::uint32_t side = side_for(need, level);
    if (need.slot) {
        --need.slot->users;
        atlas.changing = atlas.changing || need.slot->side != side;
    }
    // There are as many slots as cascades of each kind, so one is free.
    const auto is_free = [&](const Slot& slot) { return slot.users == 0 && slot.minor == need.minor; };
    if (!need.slot || !is_free(*need.slot)) {
        need.slot = &*std::ranges::min_element(
            slots_, {}, [&](const Slot& slot) { return std::pair(!is_free(slot), slot.side != 0); });
    }
    Slot& slot = *need.slot;
    const Vec4 sphere = need.cascade.still_sphere;
    slot.view = view_from_sun({Vec3(sphere), sphere.w * (1 + slack)}, direction_, side);
    slot.side = side;
    slot.stale = {};
    slot.users = 1;
    maps.emplace_back(ShadowMap::Atlas::sun_still, slot.corner, side, slot.view, Casters::still,
                      ShadowMap::still_tolerance);
    narrow_to_texels(maps.back(), Vec2(0), Vec2(static_cast<float>(side)));
}

void SunShadows::plan_still(const RenderView& view, const ShadowLevel& level, std::vector<ShadowMap>& maps,
                            ShadowAtlas& atlas) {
    const auto take_best = [&](Need& need) {
        Slot& best =
            *std::ranges::min_element(slots_, {}, [&](const Slot& slot) { return fit_error(slot, need, level); });
        // A main cascade in a minor slot could leave a minor view with none.
        if (fit_error(best, need, level) == unusable || (best.minor && !need.minor)) return;
        need.slot = &best;
        ++best.users;
    };
    // A main slot that only minor views use may be wanted, so they choose when the main views are done.
    for (const bool minor : {false, true}) {
        for (Need& need : needs_) {
            if (need.minor == minor) take_best(need);
        }
        Need* neediest = nullptr;
        for (Need& need : needs_) {
            if (need.minor != minor) continue;
            if (!need.slot) take_best(need);
            const float now = need.slot ? fit_error(*need.slot, need, level) : unusable;
            if (now == unusable || (now >= 1 && view.settings.wait_for_models)) {
                redraw(need, level, maps, atlas);
            } else if (now >= 1 && (!neediest || now > fit_error(*neediest->slot, *neediest, level))) {
                neediest = &need;
            }
        }
        if (neediest) redraw(*neediest, level, maps, atlas);
    }

    for (const Need& need : needs_) {
        Slot& slot = *need.slot;
        blocks_[need.view].still[need.index] =
            place_of(slot.view, slot.corner, slot.side, still_size(), need.cascade.reach);
        if (slot.stale.empty()) continue;
        maps.emplace_back(ShadowMap::Atlas::sun_still, slot.corner, slot.side, slot.view, Casters::still,
                          ShadowMap::still_tolerance);
        narrow_to_texels(maps.back(), Vec2(slot.stale.min), Vec2(slot.stale.max));
        slot.stale = {};
    }
}

void SunShadows::plan_moving(const RenderView& view, const ShadowLevel& level, Casters casters,
                             std::vector<ShadowMap>& maps, ShadowAtlas& atlas) {
    const std::uint32_t shrink = shadow_levels.back().cascade_side / level.cascade_side;
    std::array<std::size_t, 2> next_slot{0, main_slots_};
    for (const Need& need : needs_) {
        const Slot& slot = slots_[next_slot[need.minor]++];
        const std::uint32_t side = slot.room / shrink;
        if (static_cast<float>(side) <= 4 * ShadowMap::margin_texels) continue;
        ShadowMap map(ShadowMap::Atlas::sun_moving, slot.corner / shrink, side,
                      view_from_sun(need.cascade.sphere, direction_, side), casters, level.mover_tolerance);
        narrow_to_slice(map, need.cascade.slice);
        if (!visible_counts_.take(*view.instances, map.casters)) continue;
        blocks_[need.view].moving[need.index] = place_of(map.view, map.corner, side, moving_size_, need.cascade.reach);
        atlas.mover_cascades.push_back(map.casters);
        maps.push_back(map);
    }
}

}  // namespace tactus::render
