#pragma once

#include <tactus/render/detail/levels.hpp>
#include <tactus/render/detail/shadow_map.hpp>
#include <tactus/render/render_view.hpp>

namespace tactus::render {

/// In radians a frame. While the sun turns faster, its shadows are not cached.
inline constexpr float fastest_cached_turn = 0.0005F;

/// How a view is cut up for the sun's shadows, from near to far.
struct Cascades {
    static constexpr std::uint32_t most = 4, most_in_minor_view = 2;

    struct Cascade {
        /// The part of the view that looks shadows up in it.
        Viewpoint slice;
        /// Around the slice. A cached map has to hold `still_sphere`, which stays as a wide view turns.
        Vec4 sphere{0}, still_sphere{0};
        float reach = 0;
    };

    Cascades(const CameraView& view, const Picture& picture, const ShadowLevel& level);

    std::span<const Cascade> all() const { return {slots.data(), count}; }

    std::array<Cascade, most> slots;
    std::uint32_t count;
    /// Whether they go by the distance from the eye, and not by depth.
    bool radial = false;
};

/// The map keeps its size as the sphere moves, and moves by whole texels, so its edges hold still.
Viewpoint view_from_sun(Vec4 sphere, Vec3 direction, std::uint32_t side);
/// Where a point lies in a map of the sun's, in texels.
Vec2 texel_in(const Viewpoint& map, std::uint32_t side, Vec3 point);
/// Leaves of a map, and of its casters, only what can shade `slice`.
void narrow_to_slice(ShadowMap& map, const Viewpoint& slice);
/// The same for the texels from `low` to `high`.
void narrow_to_texels(ShadowMap& map, Vec2 low, Vec2 high);

}  // namespace tactus::render
