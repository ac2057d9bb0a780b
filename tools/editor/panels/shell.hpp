#pragma once

#include <array>

#include <tactus/platform/window.hpp>

#include "panels.hpp"

struct ImGuiContext;

namespace tactus::editor {

/// Owns Dear ImGui, and lays the panels out.
class Shell {
public:
    Shell(Workspace& workspace, Window& window);
    Shell(const Shell&) = delete;
    ~Shell();

    /// Runs the panels, which make their edits.
    void draw(std::span<const InputEvent> events);
    /// Adds them to this frame's graph.
    void paint();

    bool wants_text() const { return wants_text_; }
    /// Whether a menu or a dialog is open.
    bool is_modal() const { return modal_; }

private:
    void draw_splitters();
    void draw_drawer();

    Workspace& space_;
    Window& window_;
    ImGuiContext* context_;
    std::unique_ptr<Panel> viewport_, hierarchy_, inspector_, dialogs_;
    std::array<std::pair<const char*, std::unique_ptr<Panel>>, 4> tabs_;
    std::size_t tab_ = 0;
    float scale_ = 0;
    bool wants_text_ = false, modal_ = false;
    std::string clipboard_;
};

}  // namespace tactus::editor
