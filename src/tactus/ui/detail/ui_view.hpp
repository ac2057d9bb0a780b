#pragma once

#include <optional>
#include <vector>

#include <tactus/ui/detail/atlas.hpp>
#include <tactus/ui/detail/layer.hpp>

namespace tactus::ui::detail {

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

/// The lane's output, beside its pass.
struct UiOutput {
    std::uint32_t quads = 0, draws = 0;
    /// The frames from one refresh of a world label's contents to the next, from the next frame on.
    std::uint32_t refresh_interval = 1;
};

}  // namespace tactus::ui::detail
