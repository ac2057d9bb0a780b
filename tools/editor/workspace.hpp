#pragma once

#include "asset_list.hpp"
#include "gizmo.hpp"
#include "kit.hpp"
#include "layer_names.hpp"
#include "layout.hpp"
#include "log_book.hpp"
#include "session.hpp"
#include "view_aids.hpp"

namespace tactus::editor {

/// What the panels share, beside the session.
struct Workspace {
    Session& session;
    LogBook& log;
    World& world = session.world();
    Document& document = session.document;
    PlayMode& play = session.play;

    Layout layout;
    float scale = 1;
    std::vector<AssetFile> assets;
    LayerNames layer_names;
    /// Why they could not be read, the last time.
    std::string layer_names_error;
    /// From `./dev run --watch`, such as a compile error.
    std::string build_message;

    ViewCamera camera;
    Tool tool = Tool::move;
    Snap snap{0.5F, 15, 0.25F};
    bool snapping = false, local_axes = false, grid = true, colliders = false, navigation = false;
    /// The grips of the selected collider, light or joint.
    bool handles = true;
    ViewAids aids{document};
    /// While it paints, the left button is the brush's.
    bool painting = false;
    Brush brush;
    /// The editor's camera is kept while the game runs.
    bool free_camera = false;
    bool game_focused = false, flying = false;

    std::string copied;
    /// Requests from one panel to another.
    bool reveal_selection = false, focus_name = false, focus_search = false;

    bool editing() const { return play.state() == PlayMode::State::editing; }
    bool uses_own_camera() const;
    Projector projector() const;
    /// Whether the primary selection may be dragged.
    bool gizmo_is_allowed() const;
    /// Around the selection, if there is one and the scene is being edited.
    std::optional<Gizmo> gizmo() const;
    struct Surface {
        Vec3 point, normal;
    };
    /// The one under a pixel; or the ground, or failing that a point in mid-air.
    Surface surface_at(Vec2 pixel) const;
    Vec3 point_at(Vec2 pixel) const { return surface_at(pixel).point; }
    /// It looks through what is locked.
    Entity entity_at(Vec2 pixel) const;
    /// Those of the scene whose origins show in the area, with instances whole.
    std::vector<Entity> entities_in(Rect area) const;
    Result<> take_piece(const std::string& path);

    void choose(Tool chosen) {
        tool = chosen;
        painting = false;
    }
    void frame_selection();
    /// Stands where the game's camera does, or else where all can be seen.
    void frame_scene();
    /// Looks through the assets again.
    void list_files();
    void toggle_play();
    void toggle_pause();

    /// Runs it once the panels are drawn, since it may take away what they are going through. A failure is shown.
    void later(std::function<Result<>()> action) { pending.push_back(std::move(action)); }
    std::vector<std::function<Result<>()>> pending;
};

}  // namespace tactus::editor
