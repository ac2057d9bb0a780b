#pragma once

#include <tactus/gpu/resources.hpp>
#include <tactus/render/detail/shadow_map.hpp>

namespace tactus::render {

/// `SunShadows` in shadows.wgsl.
struct SunBlock {
    struct Map {
        Affine atlas_from_world;
        Vec2 low{0}, high{0};
        float texel = 0, reach = 0;
    };

    Vec2 still_size{1}, moving_size{1};
    std::uint32_t cascades = 0, taps = 1, radial = 0;
    std::array<Map, 4> still, moving;
};

/// `ShadowLamp` in shadows.wgsl.
struct LampBlock {
    static constexpr std::size_t count = 128;

    Vec3 eye{0};
    float range = 0;
    Vec3 right{0};
    float half_width = 1;
    Vec3 up{0};
    float side = 0;
    std::array<std::uint16_t, 6> tiles{};
    std::uint32_t taps = 1;
};

/// What the shadow agent shares with the render agent.
struct ShadowAtlas {
    struct Light {
        /// Its LampBlock, or -1.
        int lamp = -1;
        /// A light with shadows but no maps would shine through walls, so it fades out.
        float strength = 0;
    };

    void clear() {
        textures.fill(gpu::Target::none);
        suns.clear();
        lights.clear();
        mover_cascades.clear();
        mover_lamps.clear();
        maps_drawn = 0;
        changing = false;
    }

    /// By ShadowMap::Atlas. Any may be none.
    std::array<gpu::Target, ShadowMap::atlases> textures{};
    /// A SunBlock for each view, and all the LampBlocks.
    std::vector<gpu::BufferRange> suns;
    gpu::BufferRange lamps;
    /// For each of the lights in view that ask for shadows.
    std::vector<Light> lights;
    /// Where this frame draws the shadows of movers.
    std::vector<Frustum> mover_cascades;
    std::vector<Vec4> mover_lamps;
    std::uint32_t maps_drawn = 0;
    /// Whether maps have just changed their size, which a history may fade over.
    bool changing = false;
};

}  // namespace tactus::render
