#pragma once

#include <memory>

#include "../workspace.hpp"

namespace tactus::editor {

/// Draws itself into the current window.
class Panel {
public:
    explicit Panel(Workspace& workspace) : space_(workspace), world_(workspace.world), document_(workspace.document) {}
    virtual ~Panel() = default;
    virtual void draw() = 0;

protected:
    Workspace& space_;
    World& world_;
    Document& document_;
};

std::unique_ptr<Panel> make_viewport(Workspace& workspace);
std::unique_ptr<Panel> make_hierarchy(Workspace& workspace);
std::unique_ptr<Panel> make_inspector(Workspace& workspace);
std::unique_ptr<Panel> make_asset_panel(Workspace& workspace);
std::unique_ptr<Panel> make_log_panel(Workspace& workspace);
std::unique_ptr<Panel> make_governor_panel(Workspace& workspace);
std::unique_ptr<Panel> make_schedule_panel(Workspace& workspace);
/// The session's question and its request for a file, over everything else.
std::unique_ptr<Panel> make_dialogs(Workspace& workspace);

void draw_top_bar(Workspace& workspace);
void draw_status_bar(Workspace& workspace);
void run_shortcuts(Workspace& workspace);
/// The items of a menu.
void draw_add_menu(Workspace& workspace);
void draw_selection_menu(Workspace& workspace);

void draw_gizmo(const Gizmo& gizmo, std::optional<Handle> lit, bool dragged);
void draw_box(const Projector& projector, const Bounds& box, const Affine& to_world, std::uint32_t colour);
/// Icons for what has no shape of its own. It returns the entity whose icon is under the mouse, if any.
Entity draw_markers(const Workspace& workspace);
/// The slider over the last minute of play.
void draw_timeline(Workspace& workspace, Rect area);
/// What the viewport says in words: the prefab that is open, an inspection's legend, and a failed build.
void draw_captions(Workspace& workspace);
void draw_compass(ViewCamera& camera, Vec2 centre);

}  // namespace tactus::editor
