#pragma once

#include <tactus/render/detail/frustum.hpp>

namespace tactus::render {

/// A square of an atlas that this frame draws.
struct ShadowMap {
    /// In the order of their bindings in shadows.wgsl.
    enum class Atlas : std::uint8_t { sun_still, sun_moving, lamps_still, lamps_moving };
    static constexpr std::size_t atlases = 4;
    /// Texels around each map for the filter, and the lift off the surface, to reach into.
    static constexpr float margin_texels = 6;
    /// A caster that strays by less than the lift of its receiver does not shade itself.
    static constexpr float still_tolerance = 0.7F;

    static float with_margin(float half_width, std::uint32_t side) {
        return half_width / (1 - 2 * margin_texels / static_cast<float>(side));
    }

    /// However small a still thing is, it is drawn, since a wall may be made of such.
    ShadowMap(Atlas in, glm::uvec2 at, std::uint32_t texels, const Viewpoint& from, Casters which, float tolerance)
        : atlas(in), corner(at), side(texels), view(from), casters(from, texels, tolerance), high(texels) {
        casters.take(which);
        if (in == Atlas::lamps_still) casters.smallest = 0;
    }

    Atlas atlas;
    glm::uvec2 corner;
    std::uint32_t side;
    Viewpoint view;
    Frustum casters;
    /// The corners of the part that is drawn, in texels of the map.
    glm::uvec2 low{0}, high;
};

}  // namespace tactus::render
