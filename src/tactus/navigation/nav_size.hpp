#pragma once

#include <tactus/physics/character.hpp>

namespace tactus {

/// Who a navigation mesh is for. The members mean what a Character's do.
struct NavSize {
    float radius = 0.3F, height = 1.8F;
    /// In radians. A mesh allows at most 60 degrees, and steps of at most 0.4 of the height.
    float max_slope = glm::radians(46.0F);
    float step_height = 0.35F;
    Layers layers;
    TACTUS_FIELDS(NavSize, radius, height, max_slope | hint::angle, step_height, layers)

    static NavSize of(const Character& character) {
        return {character.radius, character.height, character.max_slope, character.step_height, character.layers};
    }
    /// The size whose mesh it uses: up to an eighth wider and a sixteenth taller, so that similar sizes share one.
    NavSize rounded() const;

    friend bool operator==(const NavSize&, const NavSize&) = default;
};

}  // namespace tactus
