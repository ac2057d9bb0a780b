#pragma once

#include <array>
#include <cstdint>

/// What each agent's levels do, cheapest first. The qualities are printed by `./dev bench render --filter quality`.
namespace tactus::render {

struct RenderLevel {
    enum class Kind : std::uint8_t {
        /// Leaves out normal maps, the clouds' shapes, and the wider filters of shadows and textures.
        simple,
        /// Keeps no history, whose cost goes with the size of the window.
        lit,
        /// Keeps one if the settings allow it.
        temporal,
    };

    const char* name;
    Kind kind;
    /// Of the view's width and height.
    float scale;
    /// How far a mesh's detail level may stray, in the pixels that are drawn.
    float tolerance;
    double quality;

    bool simple() const { return kind == Kind::simple; }
    /// Along a reflected ray.
    std::uint32_t reflection_steps() const { return simple() ? 0 : static_cast<std::uint32_t>(32 * scale); }
};

inline constexpr std::array<RenderLevel, 15> render_levels{{
    {"simple 25%", RenderLevel::Kind::simple, 0.25F, 1.5F, 0},
    {"simple 33%", RenderLevel::Kind::simple, 1 / 3.0F, 1.5F, 0.077},
    {"lit 33%", RenderLevel::Kind::lit, 1 / 3.0F, 1.5F, 0.138},
    {"lit 37%", RenderLevel::Kind::temporal, 0.37F, 1.5F, 0.32},
    {"lit 42%", RenderLevel::Kind::temporal, 0.42F, 1.5F, 0.35},
    {"lit 46%", RenderLevel::Kind::temporal, 0.46F, 1.35F, 0.371},
    {"lit 50%", RenderLevel::Kind::temporal, 0.5F, 1.25F, 0.388},
    {"lit 55%", RenderLevel::Kind::temporal, 0.55F, 1.25F, 0.409},
    {"lit 60%", RenderLevel::Kind::temporal, 0.6F, 1.25F, 0.426},
    {"lit 65%", RenderLevel::Kind::temporal, 0.65F, 1.1F, 0.442},
    {"lit 71%", RenderLevel::Kind::temporal, 0.71F, 1, 0.458},
    {"lit 77%", RenderLevel::Kind::temporal, 0.77F, 1, 0.471},
    {"lit 85%", RenderLevel::Kind::temporal, 0.85F, 1, 0.489},
    {"lit 92%", RenderLevel::Kind::temporal, 0.92F, 0.9F, 0.502},
    {"lit 100%", RenderLevel::Kind::temporal, 1, 0.75F, 0.527},
}};

struct ShadowLevel {
    const char* name;
    std::uint32_t cascades, cascade_side;
    /// A spot light has one map, and a point light six. `lamp_maps` of those that are out of date are drawn in a frame.
    std::uint32_t largest_lamp_side, lamp_maps;
    /// The filter takes this many samples, squared.
    std::uint32_t taps;
    /// Of `Picture::shadow_distance`.
    float reach;
    /// How far the detail level of something that moves may stray, in texels. What is narrower casts no shadow.
    float mover_tolerance;
    double quality;
};

inline constexpr std::array<ShadowLevel, 5> shadow_levels{{
    {"coarse", 1, 512, 128, 2, 1, 0.5F, 1.5F, 0},
    {"low", 2, 512, 128, 6, 1, 0.5F, 1.5F, 0.048},
    {"medium", 2, 1024, 256, 12, 2, 0.7F, 1.2F, 0.1},
    {"high", 4, 1024, 256, 20, 2, 1, 1, 0.159},
    {"ultra", 4, 2048, 512, 32, 3, 1, 0.9F, 0.284},
}};

struct BounceLevel {
    const char* name;
    /// About how many probes a frame brings up to date. It traces up to twice as many when some are new.
    std::uint32_t probes;
    /// Of the square of drawn pixels that share a lookup.
    std::uint32_t side;
    double quality;

    /// A software adapter would spend most of its frame on the others.
    BounceLevel for_software() const { return {name, probes / 8 + 4, side + 2, quality}; }
};

inline constexpr std::array<BounceLevel, 4> bounce_levels{{
    {"low", 32, 6, 0},
    {"medium", 64, 4, 0.011},
    {"high", 128, 3, 0.021},
    {"ultra", 256, 2, 0.058},
}};

/// The qualities are not measured. A level costs no time, so they only have to rise.
struct TextureLevel {
    const char* name;
    std::uint32_t megabytes;
    double quality;

    std::uint64_t bytes() const { return std::uint64_t{megabytes} << 20; }
};

inline constexpr std::array<TextureLevel, 7> texture_levels{{
    {"64 MB", 64, 0},
    {"128 MB", 128, 0.01},
    {"256 MB", 256, 0.02},
    {"512 MB", 512, 0.03},
    {"1 GB", 1024, 0.04},
    {"2 GB", 2048, 0.05},
    {"4 GB", 4096, 0.06},
}};

struct PostLevel {
    const char* name;
    bool antialiasing, bloom, occlusion;
    double quality;
};

/// Under a history the second adds nothing. It is given 0.02 for views without one, and the others that much more.
inline constexpr std::array<PostLevel, 4> post_levels{{
    {"tone mapping", false, false, false, 0},
    {"anti-aliasing", true, false, false, 0.02},
    {"bloom", true, true, false, 0.047},
    {"ambient occlusion", true, true, true, 0.15},
}};

}  // namespace tactus::render
