#pragma once

#include <tactus/render/detail/draw_lists.hpp>

namespace tactus::render {

/// `Shadows` in shadows.wgsl.
struct ShadowBlock {
    struct alignas(16) Tile {
        Mat4 atlas_from_world{1};
        Vec2 low{0}, high{0};
        float texel = 0, reach = 0;
    };

    Vec2 sun_size{1}, local_size{1};
    std::uint32_t cascades = 0, taps = 1;
    std::array<Tile, DrawLists::most_views> tiles;
};

/// What the shadow agent shares with the render agent.
struct ShadowAtlas {
    /// Either may be none.
    gpu::Target sun = gpu::Target::none, local = gpu::Target::none;
    /// A ShadowBlock.
    gpu::BufferRange block;
    /// The first tile of each of the view's first `lights` lights, or -1.
    std::array<int, DrawLists::most_views> first_tile{};
    std::size_t lights = 0;
};

}  // namespace tactus::render
