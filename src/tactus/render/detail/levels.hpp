#pragma once

#include <array>
#include <cstdint>

/// What each agent's levels do, cheapest first. The qualities are printed by `./dev bench render --filter quality`.
namespace tactus::render {

struct RenderLevel {
    const char* name;
    /// Leaves out normal maps, the clouds' shapes, the depth pass, and the wider filters of shadows and textures.
    bool simple;
    /// Of the screen's width and height.
    float scale;
    /// How far a mesh's detail level may stray, in the pixels that are drawn.
    float tolerance;
    double quality;
};

inline constexpr std::array<RenderLevel, 9> render_levels{{
    {"simple 25%", true, 0.25F, 1.5F, 0},
    {"simple 33%", true, 1 / 3.0F, 1.5F, 0.068},
    {"lit 33%", false, 1 / 3.0F, 1.5F, 0.106},
    {"lit 42%", false, 0.42F, 1.5F, 0.166},
    {"lit 50%", false, 0.5F, 1.25F, 0.213},
    {"lit 60%", false, 0.6F, 1.25F, 0.264},
    {"lit 71%", false, 0.71F, 1, 0.316},
    {"lit 85%", false, 0.85F, 1, 0.363},
    {"lit 100%", false, 1, 0.75F, 0.584},
}};

struct ShadowLevel {
    const char* name;
    std::uint32_t cascades, cascade_side;
    /// A spot light takes one tile, and a point light six. `local_tiles` of them are drawn again in each frame.
    std::uint32_t tile_side, local_tiles;
    /// The filter takes this many samples, squared.
    std::uint32_t taps;
    /// Of `Picture::shadow_distance`.
    float reach;
    double quality;
};

inline constexpr std::array<ShadowLevel, 5> shadow_levels{{
    {"coarse", 1, 512, 128, 2, 1, 0.5F, 0},
    {"low", 2, 512, 128, 6, 1, 0.5F, 0.069},
    {"medium", 2, 1024, 256, 12, 2, 0.7F, 0.097},
    {"high", 4, 1024, 256, 18, 2, 1, 0.135},
    {"ultra", 4, 2048, 512, 24, 3, 1, 0.217},
}};

struct PostLevel {
    const char* name;
    bool antialiasing, bloom, occlusion;
    double quality;
};

inline constexpr std::array<PostLevel, 4> post_levels{{
    {"tone mapping", false, false, false, 0},
    {"anti-aliasing", true, false, false, 0.061},
    {"bloom", true, true, false, 0.085},
    {"ambient occlusion", true, true, true, 0.199},
}};

}  // namespace tactus::render
