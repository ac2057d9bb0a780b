#include <algorithm>
#include <cmath>

#include <tactus/render/detail/lamp_shadows.hpp>

namespace tactus::render {
namespace {

/// Of a lamp's range, as in shadows.wgsl.
constexpr float still_near_share = 0.0005F, moving_near_share = 0.01F;
constexpr std::uint16_t has_movers_bit = 1024;
/// One map cannot cover a half sphere, so the rim of a wider cone takes its shadows from the edge of the map.
constexpr float widest_spot_angle = 1.4F;
/// The lights that get maps have this many in all, or fewer lamps. The rest of the room is for those that fade out.
constexpr std::uint32_t most_wanted_maps = 432, most_wanted_lamps = LampBlock::count - 16;
/// Of the maps that cannot wait. More would stop the frame, so the smaller lights fade in instead.
constexpr std::size_t most_urgent_maps = 96;
constexpr float fade_per_frame = 1 / 8.0F;
/// Each size that a lamp has counts for this much in its favour, so that near ties do not swap in every frame.
constexpr float hysteresis = 1.3F;
constexpr float out_of_view_weight = 0.5F;
/// Work that waits grows more urgent for this many frames.
constexpr std::uint64_t oldest_frames = 256;

std::uint32_t faces_of(const LocalLight& light) { return light.spot() ? 1 : 6; }

/// How far a light has changed from the one that its maps were drawn for, where above 1 they are of no use.
float drift(const LocalLight& then, const LocalLight& now) {
    const float turn = glm::distance(then.direction, now.direction) + std::abs(then.outer_angle - now.outer_angle);
    const float range = now.range > then.range ? now.range / then.range - 1 : now.range < 0.7F * then.range ? 0.01F : 0;
    return (glm::distance(then.position, now.position) / now.range + range + turn / std::max(now.outer_angle, 0.01F)) /
           0.05F;
}

/// A point light's faces are those of `in_cube_face` in shadows.wgsl.
Viewpoint view_from_lamp(const LocalLight& light, std::uint32_t face, std::uint32_t side, float near_share) {
    const float half_width = light.spot() ? std::tan(std::clamp(light.outer_angle, 0.01F, widest_spot_angle)) : 1;
    Viewpoint view{.eye = light.position,
                   .half_size = Vec2(ShadowMap::with_margin(half_width, side)),
                   .near_plane = light.range * near_share,
                   .far_plane = light.range};
    Vec3 axis{0}, up{0};
    axis[static_cast<int>(face / 2)] = face % 2 == 0 ? 1 : -1;
    up[static_cast<int>((face / 2 + 1) % 3)] = 1;
    view.face(light.spot() ? light.direction : axis, up);
    return view;
}

/// The maps that the sphere may show in.
std::uint8_t faces_touching(const LocalLight& light, Vec4 sphere) {
    const Vec3 from_middle = Vec3(sphere) - Vec3(light.sphere), offset = Vec3(sphere) - light.position;
    if (!(glm::dot(from_middle, from_middle) < (light.sphere.w + sphere.w) * (light.sphere.w + sphere.w))) return 0;
    if (light.spot()) return 1;
    const float widest = ShadowMap::with_margin(1, LampTiles::smallest_side),
                reach = sphere.w * std::hypot(1.0F, widest);
    unsigned faces = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const float aside = std::max(std::abs(offset[(axis + 1) % 3]), std::abs(offset[(axis + 2) % 3])) - reach;
        faces |= ((offset[axis] * widest >= aside ? 1U : 0U) | (-offset[axis] * widest >= aside ? 2U : 0U))
                 << (2 * axis);
    }
    return static_cast<std::uint8_t>(faces);
}

std::uint8_t faces_with_movers(const LocalLight& light, const InstanceLists& lists) {
    const auto all = static_cast<std::uint8_t>((1U << faces_of(light)) - 1);
    if (!lists.lists_moving) return all;
    std::uint8_t faces = 0;
    for (const PlacedInstance& mover : lists.moving) {
        if ((mover.model_and_flags & InstanceData::no_shadow) == 0) faces |= faces_touching(light, mover.sphere);
        if (faces == all) break;
    }
    return faces;
}

bool has(std::uint8_t faces, std::uint32_t face) { return (faces >> face & 1) != 0; }

}  // namespace

void LampShadows::forget() {
    for (Lamp& lamp : lamps_) release(lamp);
}

void LampShadows::plan(const RenderView& view, const ShadowLevel& level, std::vector<ShadowMap>& maps,
                       ShadowAtlas& atlas) {
    level_ = &level;
    maps_ = &maps;
    atlas_ = &atlas;
    first_map_ = maps.size();
    ++frame_;
    rank(view);
    release_unwanted();
    note_changes(view.instances->still_changes);

    refreshes_.clear();
    for (Candidate& candidate : candidates_) {
        if (!candidate.wanted && !candidate.lamp) continue;
        if (candidate.in_view) candidate.movers = faces_with_movers(*candidate.light, *view.instances);
        draw_urgent_maps(candidate, view.settings.wait_for_models);
        list_refreshes(candidate, !view.settings.wait_for_models);
    }
    std::ranges::sort(refreshes_, {},
                      [](const Refresh& one) { return std::tuple(-one.urgency, one.candidate, one.face); });
    // Whatever else the frame has drawn, something that waits gets its turn.
    const std::size_t end = std::max(first_map_ + level.lamp_maps, maps.size() + 1);
    for (const Refresh& refresh : refreshes_) {
        if (maps.size() >= end) break;
        if (!refresh.face) {
            draw_anew(*refresh.candidate);
        } else if (refresh.candidate->lamp->drawn_in != frame_) {
            draw_movers(*refresh.candidate, *refresh.face);
        }
    }
    publish(view);
}

void LampShadows::rank(const RenderView& view) {
    candidates_.clear();
    for (const LocalLight& light : view.lights) {
        if (!light.shadows) break;
        candidates_.push_back({&light, nullptr, true, light.coverage});
    }
    for (const LocalLight& light : view.lights_out_of_view)
        candidates_.push_back({&light, nullptr, false, light.coverage * out_of_view_weight});

    const auto identity = [](const LocalLight& light) { return std::tuple(light.entity, light.number, light.spot()); };
    const auto identity_of = [&](const Candidate& candidate) { return identity(*candidate.light); };
    std::ranges::sort(candidates_, {}, identity_of);
    for (Lamp& lamp : lamps_) {
        if (!lamp.light.entity) continue;
        const auto found = std::ranges::lower_bound(candidates_, identity(lamp.light), {}, identity_of);
        if (found == candidates_.end() || identity_of(*found) != identity(lamp.light)) {
            release(lamp);
            continue;
        }
        found->lamp = &lamp;
        found->score *= std::pow(hysteresis, static_cast<float>(lamp.size + 1));
    }

    // Sizes go by nearness, so that turning round changes few. But no light in view goes without for one that is not.
    std::ranges::sort(candidates_, {}, [&](const Candidate& one) { return std::pair(-one.score, identity_of(one)); });
    std::array left = LampTiles::counts;
    for (Candidate& candidate : candidates_) {
        const std::uint32_t faces = faces_of(*candidate.light);
        candidate.size = left[2] >= faces ? 2 : left[1] >= faces ? 1 : 0;
        if (candidate.size > 0) left[candidate.size] -= faces;
    }
    std::ranges::sort(candidates_, {},
                      [&](const Candidate& one) { return std::tuple(!one.in_view, -one.score, identity_of(one)); });
    std::uint32_t maps = 0, lamps = 0;
    for (Candidate& candidate : candidates_) {
        maps += faces_of(*candidate.light);
        if (maps > most_wanted_maps || ++lamps > most_wanted_lamps) break;
        candidate.wanted = true;
    }
}

void LampShadows::release_unwanted() {
    for (Candidate& candidate : candidates_) {
        Lamp* lamp = candidate.lamp;
        if (!lamp) continue;
        lamp->strength = std::min(lamp->strength + (candidate.wanted ? fade_per_frame : -fade_per_frame), 1.0F);
        if (candidate.wanted || (candidate.in_view && lamp->strength > 0)) continue;
        release(*lamp);
        candidate.lamp = nullptr;
    }
}

void LampShadows::release(Lamp& lamp) {
    if (lamp.light.entity) tiles_.give_back(lamp.size, lamp.own_tiles());
    lamp = {};
}

void LampShadows::note_changes(std::span<const Vec4> changes) {
    for (Lamp& lamp : lamps_) {
        if (!lamp.light.entity) continue;
        for (const Vec4 change : changes) lamp.stale |= faces_touching(lamp.light, change);
    }
}

bool LampShadows::is_out_of_date(const Candidate& candidate) const {
    const Lamp& lamp = *candidate.lamp;
    const bool can_resize = candidate.size != lamp.size && tiles_.has(candidate.size, faces_of(lamp.light));
    const std::uint32_t side =
        std::min(LampTiles::side_of(can_resize ? candidate.size : lamp.size), level_->largest_lamp_side);
    return can_resize || side != lamp.side || lamp.holds_movers || drift(lamp.light, *candidate.light) > 1e-3F;
}

void LampShadows::draw_urgent_maps(Candidate& candidate, bool frame_waits) {
    if (!frame_waits && (!candidate.in_view || maps_->size() - first_map_ >= most_urgent_maps)) return;
    const Lamp* lamp = candidate.lamp;
    if (!lamp || drift(lamp->light, *candidate.light) > 1 || (frame_waits && is_out_of_date(candidate))) {
        return draw_anew(candidate);
    }
    for (std::uint32_t face = 0; face < faces_of(lamp->light); ++face) {
        if (has(lamp->stale, face)) draw_still(candidate, face);
    }
}

void LampShadows::list_refreshes(Candidate& candidate, bool use_seen) {
    Lamp* lamp = candidate.lamp;
    const float weight = std::sqrt(std::min(candidate.light->coverage, 1.0F)) * (candidate.in_view ? 1 : 0.05F);
    const auto urgency = [&](std::uint64_t since) {
        return weight * static_cast<float>(std::min(frame_ - since, oldest_frames));
    };
    if (!lamp) {
        if (!candidate.in_view) refreshes_.push_back({weight, &candidate});
        return;
    }
    if (lamp->drawn_in == frame_) return;
    const bool shows = candidate.in_view && (!use_seen || seen[static_cast<std::size_t>(lamp - lamps_.data())]);
    const bool on_the_move = lamp->last_sphere != candidate.light->sphere;
    if ((is_out_of_date(candidate) && (shows || !on_the_move)) || (lamp->stale != 0 && !candidate.in_view))
        refreshes_.push_back({urgency(lamp->drawn_in) * (on_the_move ? 2 : 0.25F), &candidate});
    if (!candidate.in_view) return;
    lamp->with_movers &= candidate.movers;
    for (std::uint32_t face = 0; shows && !lamp->holds_movers && face < faces_of(lamp->light); ++face) {
        if (has(candidate.movers, face) && lamp->movers_drawn_in[face] != frame_)
            refreshes_.push_back({urgency(lamp->movers_drawn_in[face]), &candidate, face});
    }
}

void LampShadows::draw_anew(Candidate& candidate) {
    const LocalLight& light = *candidate.light;
    const std::uint32_t faces = faces_of(light);
    if (!candidate.lamp) {
        std::size_t size = candidate.size;
        while (size > 0 && !tiles_.has(size, faces)) --size;
        const auto free = std::ranges::find_if(lamps_, [](const Lamp& lamp) { return !lamp.light.entity; });
        if (free == lamps_.end() || !tiles_.has(size, faces)) return;
        candidate.lamp = &*free;
        *free = {.light = light, .size = size, .last_sphere = light.sphere};
        if (std::ranges::binary_search(dark_, light.entity)) free->strength = fade_per_frame;
        tiles_.take(size, free->own_tiles());
    }
    Lamp& lamp = *candidate.lamp;
    if (lamp.size != candidate.size && tiles_.has(candidate.size, faces)) {
        tiles_.give_back(lamp.size, lamp.own_tiles());
        tiles_.take(candidate.size, lamp.own_tiles());
        lamp.size = candidate.size;
    }
    const std::uint32_t side = std::min(LampTiles::side_of(lamp.size), level_->largest_lamp_side);
    atlas_->changing = atlas_->changing || (candidate.in_view && lamp.side != 0 && lamp.side != side);
    // A range that flickers then finds room.
    const float spare = light.range > lamp.light.range ? 1.15F : 1;
    lamp.holds_movers = candidate.in_view && Vec3(lamp.last_sphere) != Vec3(light.sphere);
    lamp.light = light;
    lamp.light.range *= spare;
    lamp.light.sphere.w += (spare - 1) * light.range;
    lamp.side = side;
    lamp.drawn_in = frame_;
    for (std::uint32_t face = 0; face < faces; ++face) draw_still(candidate, face);
}

// Whatever has left the still map may be a mover now, so both are drawn together.
void LampShadows::draw_still(Candidate& candidate, std::uint32_t face) {
    Lamp& lamp = *candidate.lamp;
    maps_->emplace_back(ShadowMap::Atlas::lamps_still, LampTiles::corner_of(lamp.tiles[face]), lamp.side,
                        view_from_lamp(lamp.light, face, lamp.side, still_near_share),
                        lamp.holds_movers ? Casters::all : Casters::still, ShadowMap::still_tolerance);
    lamp.stale &= static_cast<Faces>(~(1U << face));
    lamp.with_movers &= static_cast<Faces>(~(1U << face));
    lamp.movers_drawn_in[face] = 0;
    if (has(candidate.movers, face)) draw_movers(candidate, face);
}

void LampShadows::draw_movers(Candidate& candidate, std::uint32_t face) {
    Lamp& lamp = *candidate.lamp;
    if (!std::ranges::contains(atlas_->mover_lamps, lamp.light.sphere))
        atlas_->mover_lamps.push_back(lamp.light.sphere);
    if (lamp.holds_movers) return;
    maps_->emplace_back(ShadowMap::Atlas::lamps_moving, LampTiles::corner_of(lamp.tiles[face]), lamp.side,
                        view_from_lamp(lamp.light, face, lamp.side, moving_near_share), Casters::moving,
                        level_->mover_tolerance);
    lamp.with_movers |= static_cast<Faces>(1U << face);
    lamp.movers_drawn_in[face] = frame_;
}

void LampShadows::publish(const RenderView& view) {
    dark_.clear();
    blocks_in_use_ = 0;
    atlas_->lights.resize(static_cast<std::size_t>(std::ranges::count(candidates_, true, &Candidate::in_view)));
    for (const Candidate& candidate : candidates_) {
        if (candidate.lamp) candidate.lamp->last_sphere = candidate.light->sphere;
        if (!candidate.in_view) continue;
        if (!candidate.lamp) {
            dark_.push_back(candidate.light->entity);
            continue;
        }
        const Lamp& lamp = *candidate.lamp;
        const auto index = static_cast<std::size_t>(&lamp - lamps_.data());
        atlas_->lights[static_cast<std::size_t>(candidate.light - view.lights.data())] = {static_cast<int>(index),
                                                                                          lamp.strength};
        blocks_in_use_ = std::max(blocks_in_use_, index + 1);

        const Viewpoint from = view_from_lamp(lamp.light, 0, lamp.side, still_near_share);
        // A wide filter on a small map would reach round walls.
        blocks_[index] = {from.eye,
                          from.far_plane,
                          lamp.light.spot() ? from.right : Vec3(0),
                          from.half_size.x,
                          from.up,
                          static_cast<float>(lamp.side),
                          lamp.tiles,
                          std::min(level_->taps, lamp.side / LampTiles::smallest_side)};
        for (std::uint32_t face = 0; face < 6; ++face) {
            if (has(lamp.with_movers, face)) blocks_[index].tiles[face] |= has_movers_bit;
        }
    }
    std::ranges::sort(dark_);
}

}  // namespace tactus::render
