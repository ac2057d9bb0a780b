// Building a level from a kit: models and scenes that fit together on a grid.
#pragma once

#include "document.hpp"

namespace tactus::editor {

/// The box around a piece's models, as it would stand at the origin. A piece with none is a point there.
Result<Bounds> measure_piece(Document& document, const std::string& path);
/// Upright at `point`. On a wall its +Z faces out. A model's box touches the surface, and a scene's origin does.
Transform on_surface(const std::string& path, const Bounds& bounds, Vec3 point, Vec3 normal);
/// About the vertical, in numbers that read well in a file.
Quat quarter_turns(int count);

/// How a piece is laid. The grid's cells are centred on the multiples of `cell`.
struct Brush {
    enum class Layout : std::uint8_t {
        /// One in each cell of a rectangle.
        floor,
        /// One on each edge along a line of the grid.
        wall,
        /// One on the surface under the pointer.
        prop,
    };
    static constexpr std::size_t most_pieces = 4096;

    std::string piece;
    Bounds bounds;
    Layout layout = Layout::prop;
    float cell = 1, height = 0;
    int turns = 0;

    /// Guesses the layout and the cell from the piece's shape.
    void take(std::string path, const Bounds& measured);
    /// Where floors or walls go for a drag between two points at the brush's height. There are none if it is too long.
    std::vector<Transform> stroke(Vec3 from, Vec3 to) const;
};

/// One edit, which selects them.
Result<> place_pieces(Document& document, const std::string& path, std::span<const Transform> places);
/// The same, but it leaves out the places that have that piece already.
Result<> paint(Document& document, const Brush& brush, std::span<const Transform> places);
/// Deletes the copies of the piece that are at those places, whichever way they face.
Result<> erase(Document& document, const Brush& brush, std::span<const Transform> places);

}  // namespace tactus::editor
