#pragma once

#include <optional>
#include <string>

#include <tactus/scene/transform.hpp>

namespace tactus::ui {

/// Shows a line of text, a bar or both over its entity, for as long as that has this and is not `Hidden`. Unlike a
/// root from `ui::above`, it may be on any entity, and is kept in scenes and saved games.
struct Nameplate {
    std::string text;
    /// From 0 to 1.
    std::optional<float> bar;
    /// Linear.
    Vec3 text_colour{1}, bar_colour{0.1F, 0.64F, 0.2F};
    /// As in WorldAnchor.
    Vec3 offset{0, 2, 0};
    float range = 50;
    bool behind_walls = true;

    static constexpr bool unhashed = true;
    using Needs = Components<Transform>;
    friend bool operator==(const Nameplate&, const Nameplate&) = default;
    TACTUS_FIELDS(Nameplate, text, bar | hint::range(0, 1), text_colour | hint::colour, bar_colour | hint::colour,
                  offset, range, behind_walls)
};

}  // namespace tactus::ui
