#pragma once

#include <tactus/app/host.hpp>

#include "workspace.hpp"

namespace tactus::editor {

inline constexpr std::pair<std::uint32_t, std::uint32_t> usual_window_size{1440, 860};

/// A game's engine, driven stage by stage with the editor's panels around it.
class Editor {
public:
    /// `scene` is a file, or a path among the assets, and need not exist yet. With none, it is the scene that the
    /// game's `setup` has opened, or else a new one.
    static Result<std::unique_ptr<Editor>> start(Settings settings, const AppRecipe& app,
                                                 const std::string& scene = {});
    /// Unsaved work stays in its journal, unless the user has let it go.
    ~Editor();

    Engine& engine();
    Session& session();
    Workspace& workspace();
    /// The real one. The engine's Window is the viewport.
    Window& window();

    /// False once the user has closed it, or the frames of the settings have run.
    bool running() const;
    /// Waits for the next frame, and runs it.
    void frame();

private:
    struct Parts;
    Editor();
    std::unique_ptr<Parts> parts_;
};

/// Runs an editor to its end, and returns the exit code.
int edit(const Settings& settings, const AppRecipe& app, const std::string& scene);

}  // namespace tactus::editor
