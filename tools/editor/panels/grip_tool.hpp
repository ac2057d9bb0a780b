#pragma once

#include "../grips.hpp"
#include "../workspace.hpp"

namespace tactus::editor {

/// Draws the selection's grips in the viewport, and drags them.
class GripTool {
public:
    explicit GripTool(Workspace& workspace) : space_(workspace) {}

    /// Returns whether the mouse is a grip's in this frame.
    bool use(bool hovered);

private:
    void drag();

    Workspace& space_;
    std::optional<Grip> held_;
    /// From the pointer to the grip, when it was taken.
    Vec2 offset_{0};
    bool cancelled_ = false;
};

}  // namespace tactus::editor
