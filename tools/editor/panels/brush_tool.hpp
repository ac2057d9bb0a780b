#pragma once

#include "../workspace.hpp"

namespace tactus::editor {

/// The viewport's part while it paints with a piece of a kit.
class BrushTool {
public:
    explicit BrushTool(Workspace& workspace) : space_(workspace) {}

    /// Shows where pieces would go, and puts or erases them when the left button is let go.
    void use(bool hovered);
    void draw_options();

private:
    std::vector<Transform> places_under_mouse();

    Workspace& space_;
    bool stroking_ = false;
    Vec3 start_{0};
};

}  // namespace tactus::editor
