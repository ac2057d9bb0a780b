#pragma once

#include <tactus/render/detail/levels.hpp>
#include <tactus/render/detail/shadow_atlas.hpp>

namespace tactus::render {

/// The shadow maps that a frame draws, and the tiles that it looks shadows up in. The sun's cascades come first in
/// both, and fill columns of two in an atlas of their own.
struct ShadowLayout {
    static constexpr std::uint32_t most_local_tiles = 24;

    struct Map {
        Viewpoint view;
        std::uint32_t x = 0, y = 0, side = 0;
        Frustum casters;
        /// The corners of the part that will be looked up, in texels of the map.
        glm::uvec2 low{0}, high{0};

        ShadowBlock::Tile tile_in(Extent atlas) const;
    };

    /// Of the sun's atlas.
    static Extent atlas_size(const ShadowLevel& level) {
        return {(level.cascades + 1) / 2 * level.cascade_side, std::min(level.cascades, 2U) * level.cascade_side};
    }
    /// There are none if they are more than `most_maps`.
    static ShadowLayout plan_cascades(const RenderView& view, const ShadowLevel& level, std::size_t most_maps);
    /// Widens a map by the texels that its filter reaches into.
    static float with_margin(float half_width, std::uint32_t side);
    /// How many maps the view would like.
    static std::size_t maps_wanted(const RenderView& view, const ShadowLevel& level);

    Map& add_map(const Viewpoint& view, std::uint32_t x, std::uint32_t y, std::uint32_t side);

    std::array<Map, DrawLists::most_views> maps;
    std::size_t count = 0;
    ShadowBlock block;
    /// With its `first_tile` and `lights` filled in.
    ShadowAtlas atlas;
};

}  // namespace tactus::render
