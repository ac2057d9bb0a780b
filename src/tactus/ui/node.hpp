/// The components that place a piece of UI. Lengths are in units, which `Ui::pixels_per_unit` turns into pixels.
#pragma once

#include <cstdint>
#include <optional>

#include <tactus/ecs/entity.hpp>
#include <tactus/ecs/reflection.hpp>
#include <tactus/input/controls.hpp>
#include <tactus/scene/unsaved.hpp>
#include <tactus/ui/geometry.hpp>

namespace tactus::ui {

/// Stands for whatever the Theme says.
inline constexpr float themed = -1;

/// A number of units, a `percent`, or by default the size of the content.
struct Length {
    enum class Kind : std::uint8_t { automatic, units, percent };

    float value = 0;
    Kind kind = Kind::automatic;

    constexpr Length() = default;
    constexpr Length(float units, Kind in = Kind::units) : value(units), kind(in) {}
    friend bool operator==(Length, Length) = default;
    TACTUS_FIELDS(Length, value, kind)
};
/// Of the space inside the parent's padding, less the node's margin. For a root, that is the safe area.
constexpr Length percent(float value) { return {value, Length::Kind::percent}; }

/// `12`, `{across, down}` or `{left, top, right, bottom}`. A margin below 0 counts as 0.
struct Edges {
    float left, top, right, bottom;

    constexpr Edges(float all = 0) : Edges(all, all) {}
    constexpr Edges(float across, float down) : Edges(across, down, across, down) {}
    constexpr Edges(float l, float t, float r, float b) : left(l), top(t), right(r), bottom(b) {}
    friend bool operator==(const Edges&, const Edges&) = default;
    TACTUS_FIELDS(Edges, left, top, right, bottom)
};

enum class Direction : std::uint8_t { column, row };
enum class Align : std::uint8_t { start, centre, end, stretch };
enum class Justify : std::uint8_t { start, centre, end, space_between };
// clang-format off
enum class Anchor : std::uint8_t {
    none,
    top_left, top, top_right,
    left, centre, right,
    bottom_left, bottom, bottom_right,
};
// clang-format on

struct Node;

/// Where a node stands in the tree. Spawn with it, or `add` it to move the node. A node goes when its parent does.
///
/// Refused: a simulated entity, a parent that is no node, a node as its own ancestor, and more than `deepest` levels.
struct Place {
    /// Null for a root.
    Entity parent;
    /// Siblings are laid out and drawn from the lowest to the highest. 0 is replaced by a number after all so far.
    std::uint32_t order = 0;

    static constexpr int deepest = 200;
    static constexpr bool read_only = true;
    using Needs = Components<Node, Unsaved>;
};

/// A box that lays its children out in a column or a row. Every piece of UI has one, and is a cosmetic entity.
struct Node {
    /// Takes it out of its parent's flow, to that corner or side of the parent. A root is at the top left without it.
    Anchor anchor = Anchor::none;
    Edges margin;
    Length width, height, min_width, min_height, max_width, max_height;
    /// Its share of the space that is left over along its parent's direction.
    float grow = 0;

    Direction direction = Direction::column;
    /// Themed padding is none, unless it has a Panel or is a widget.
    Edges padding = themed;
    float gap = themed;
    /// Of the children, across the direction. Without it a column stretches them and a row centres them.
    std::optional<Align> align;
    /// Of the children, along the direction.
    Justify justify = Justify::start;
    /// Overrides the parent's `align`.
    std::optional<Align> align_self;

    // Changing these four lays nothing out, so they suit animation.

    /// Moves it and its children from where the layout put them.
    Vec2 offset{0};
    /// Its children's too.
    float opacity = 1;
    /// It is dimmed and takes no input, and neither do its children.
    bool disabled = false;
    /// For a root: higher layers cover lower ones.
    int layer = 0;

    /// For a root: multiplies all lengths in it, those of text and of the Theme too.
    float scale = 1;
    /// Cuts its children off at its edges.
    bool clip = false;
    /// It takes no space and is not drawn.
    bool hidden = false;
    /// It is hidden unless this is the device that the player last used.
    std::optional<InputDevice> only_for;
    /// For a root: a unit is a pixel times the display's scale, whatever `Ui::reference_height` says.
    bool true_size = false;
    /// For a root: it is placed on the whole screen and not in the safe area, as a fade or a background should be.
    bool whole_screen = false;

    using Needs = Components<Place>;
    friend bool operator==(const Node&, const Node&) = default;
    TACTUS_FIELDS(Node, anchor, margin, width, height, min_width, min_height, max_width, max_height, grow, direction,
                  padding, gap, align, justify, align_self, offset, opacity | hint::range(0, 1), disabled, layer, scale,
                  clip, hidden, only_for, true_size, whole_screen)
};

/// Makes a root follow a point in the world, under all other UI, with the middle of its bottom edge on that point
/// unless its Node has an anchor. It keeps its size at any distance, and takes no input.
struct WorldAnchor {
    /// An entity with a Transform. The root is despawned once that is gone. With null, `offset` is the point.
    Entity target;
    /// In metres, along the world's axes.
    Vec3 offset{0};
    /// It fades out as it nears this distance from the camera.
    float range = 50;
    /// It fades out while something solid hides its point. What is within `clearance` metres before that does not
    /// count.
    bool behind_walls = false;
    float clearance = 0.3F;

    using Needs = Components<Node>;
};

}  // namespace tactus::ui
