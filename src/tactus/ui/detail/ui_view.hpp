#pragma once

#include <array>
#include <optional>
#include <vector>

#include <tactus/ui/detail/atlas.hpp>
#include <tactus/ui/detail/layer.hpp>

namespace tactus::ui::detail {

/// By the agent's level: the frames from one refresh of a world-space label's contents to the next.
inline constexpr std::array<std::uint64_t, 3> refresh_intervals{8, 3, 1};

/// The painted UI, as its lane finds it on the bus.
struct UiView {
    struct WorldLabel {
        const Layer* layer;
        Vec3 point;
        float range;
        /// None if nothing hides it.
        std::optional<float> clearance;
    };

    /// The frame that it was painted for.
    std::uint64_t frame = 0;
    /// Lowest first.
    std::vector<const Layer*> layers;
    std::vector<WorldLabel> labels;
    const Atlas* atlas = nullptr;
};

/// The service in which the lane says what it drew.
struct DrawCounts {
    std::uint32_t quads = 0, draws = 0;
};

}  // namespace tactus::ui::detail
