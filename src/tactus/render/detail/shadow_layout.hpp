#pragma once

#include <tactus/render/detail/levels.hpp>
#include <tactus/render/detail/shadow_atlas.hpp>

namespace tactus::render {

/// Where each shadow map lies in the atlas, and what it sees. The cascades fill columns of two, and the last column is
/// cut into the local lights' tiles.
struct ShadowLayout {
    struct Map {
        Viewpoint view;
        std::uint32_t x = 0, y = 0, side = 0;
        Frustum casters;
        /// The corners of the part that will be looked up, in texels of the map.
        glm::uvec2 low{0}, high{0};
    };

    static Extent atlas_size(const ShadowLevel& level) {
        return {(level.cascades / 2 + 1) * level.cascade_side, 2 * level.cascade_side};
    }
    /// Takes at most `most_maps`. A light that finds no room casts no shadow.
    static ShadowLayout plan(const RenderView& view, const ShadowLevel& level, std::size_t most_maps);
    /// How many maps the view would like.
    static std::size_t maps_wanted(const RenderView& view, const ShadowLevel& level);

    std::array<Map, DrawLists::most_views> maps;
    std::size_t count = 0;
    ShadowBlock block;
    /// With its `first_tile` and `lights` filled in.
    ShadowAtlas atlas;
};

}  // namespace tactus::render
