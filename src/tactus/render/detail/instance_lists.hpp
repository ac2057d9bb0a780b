#pragma once

#include <bit>
#include <vector>

#include <tactus/ecs/state_hash.hpp>
#include <tactus/render/detail/model_lights.hpp>
#include <tactus/scene/deformation.hpp>

namespace tactus::render {

/// `InstanceData` in instances.wgsl.
struct InstanceData {
    static constexpr std::uint32_t translucent = 1U << 16, casts_no_shadow = 1U << 17, hidden = 1U << 18,
                                   moving = 1U << 19, has_parameters = 1U << 20, has_lamp = 1U << 21;
    /// Up to this radius, a model on a lamp's entity is its bulb or housing, which does not shade it. As in cull.wgsl.
    static constexpr float largest_housing = 2;
    static constexpr std::uint32_t no_shadow = translucent | casts_no_shadow | hidden;
    static constexpr std::uint32_t layers(std::uint32_t mask) { return (mask & RenderLayers::all) << 24; }

    std::uint32_t model_and_flags;
    std::array<std::uint32_t, 4> material;
};

/// An entity with something to blend.
struct BlendedInstance {
    const Affine* pose;
    std::uint32_t instance, model_and_flags;
    /// Null unless it is animated.
    const Deformation* shape;
};

/// Where an entity is in the world.
struct PlacedInstance {
    Vec4 sphere;
    /// As `InstanceData::model_and_flags`.
    std::uint32_t model_and_flags;
    std::uint32_t instance;
    /// How much its pose enlarges it. For an animated one, it is negative if that mirrors.
    float scale;

    ModelId model() const { return static_cast<ModelId>(model_and_flags); }
};

/// What the CPU has to know of the instances in a frame. All else about them is on the GPU alone.
struct InstanceLists {
    /// Looking at this many takes a small part of a millisecond.
    static constexpr std::size_t most_placed = 4096;

    std::vector<BlendedInstance> blended;
    PlacedLights lights;
    std::vector<PlacedInstance> animated;
    /// All that move and all that stand still, each unless there are too many.
    std::vector<PlacedInstance> moving, still;
    bool lists_moving = false, lists_still = false;
    /// Around each caster of shadows that has joined or left the still ones since the last frame.
    std::span<const Vec4> still_changes;
    /// Counts frames. Whoever misses one has missed changes.
    std::uint64_t revision = 0;
};

/// Of a pose and a word that goes with it.
inline std::uint64_t pose_digest(const Affine& pose, std::uint64_t digest) {
    for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 6>>(pose))
        digest = std::rotl((digest ^ word) * golden_step, 31);
    return scramble(digest);
}

}  // namespace tactus::render
