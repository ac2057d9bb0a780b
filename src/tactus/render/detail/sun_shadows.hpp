#pragma once

#include <tactus/render/detail/cascades.hpp>
#include <tactus/render/detail/shadow_atlas.hpp>

namespace tactus::render {

/// Plans the sun's maps. What stands still is cached in maps a little larger than their cascades, which any view may
/// use, and which are drawn again one in a frame, shortly before a camera leaves them. Movers have maps of their own
/// in every frame.
class SunShadows {
public:
    /// Of the atlases: 2 by 2 maps for the main views, and a column beside them for minor ones.
    static Extent still_size() { return moving_size(shadow_levels.back(), true); }
    static Extent moving_size(const ShadowLevel& level, bool with_minor_views) {
        return {level.cascade_side * (with_minor_views ? 5 : 4) / 2, level.cascade_side * 2};
    }

    /// Adds the maps that this frame must draw, and makes a block for each view.
    void plan(const RenderView& view, const ShadowLevel& level, std::vector<ShadowMap>& maps, ShadowAtlas& atlas);
    void forget() { slots_.clear(); }

    std::span<const SunBlock> blocks() const { return blocks_; }
    Extent moving_size() const { return moving_size_; }

private:
    struct Slot {
        bool minor = false;
        glm::uvec2 corner{0};
        std::uint32_t room = 0;

        /// Its map, if `side` is not 0.
        std::uint32_t side = 0;
        Viewpoint view;
        /// The texels that changes have made wrong.
        Bounds stale;
        /// Cascades that use it in this frame.
        int users = 0;
    };
    struct Need {
        std::size_t view;
        std::uint32_t index;
        Cascades::Cascade cascade;
        bool minor;
        Slot* slot = nullptr;
    };

    void lay_out(const RenderView& view);
    void note_changes(std::span<const Vec4> changes);
    void list_needs(const RenderView& view, const ShadowLevel& level);
    void plan_still(const RenderView& view, const ShadowLevel& level, std::vector<ShadowMap>& maps, ShadowAtlas& atlas);
    void plan_moving(const RenderView& view, const ShadowLevel& level, Casters casters, std::vector<ShadowMap>& maps,
                     ShadowAtlas& atlas);
    std::uint32_t side_for(const Need& need, const ShadowLevel& level) const;
    /// How badly a slot's map suits, where 1 calls for a new one soon. It is infinite if the map cannot be used.
    float fit_error(const Slot& slot, const Need& need, const ShadowLevel& level) const;
    void redraw(Need& need, const ShadowLevel& level, std::vector<ShadowMap>& maps, ShadowAtlas& atlas);

    std::vector<Slot> slots_;
    /// How many slots the main views have, which come first.
    std::size_t main_slots_ = 0;
    std::vector<Need> needs_;
    std::vector<SunBlock> blocks_;
    Extent moving_size_;
    Vec3 direction_{0};
    bool was_turning_ = false;
    VisibleCounts visible_counts_;
};

}  // namespace tactus::render
