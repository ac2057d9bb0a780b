#include "shell.hpp"

#include <algorithm>

#include <tactus/frame/time.hpp>
#include <tactus/gpu/gpu.hpp>

#include "imgui_bridge.hpp"
#include "widgets.hpp"

namespace tactus::editor {

Shell::Shell(Workspace& workspace, Window& window)
    : space_(workspace),
      window_(window),
      context_(ImGui::CreateContext()),
      viewport_(make_viewport(workspace)),
      hierarchy_(make_hierarchy(workspace)),
      inspector_(make_inspector(workspace)),
      dialogs_(make_dialogs(workspace)),
      tabs_{{{"Assets", make_asset_panel(workspace)},
             {"Log", make_log_panel(workspace)},
             {"Governor", make_governor_panel(workspace)},
             {"Schedule", make_schedule_panel(workspace)}}} {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigDragClickToInputText = true;
    ImGui::GetPlatformIO().Platform_ClipboardUserData = this;
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = [](ImGuiContext*) {
        auto& shell = *static_cast<Shell*>(ImGui::GetPlatformIO().Platform_ClipboardUserData);
        return (shell.clipboard_ = shell.window_.clipboard()).c_str();
    };
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = [](ImGuiContext*, const char* words) {
        static_cast<Shell*>(ImGui::GetPlatformIO().Platform_ClipboardUserData)->window_.set_clipboard(words);
    };
    add_fonts();
}

Shell::~Shell() { ImGui::DestroyContext(context_); }

void Shell::draw(std::span<const InputEvent> events) {
    ImGui::SetCurrentContext(context_);
    if (scale_ != space_.scale) {
        scale_ = space_.scale;
        apply_theme(scale_);
    }
    const Layout& layout = space_.layout;
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = layout.window.size();
    io.DeltaTime = std::max(space_.world.resource<Time>().raw_delta, 1e-4F);
    feed_imgui(window_, events);
    ImGui::NewFrame();

    const auto gone = [&](Entity entity) { return !space_.world.alive(entity); };
    if (Selection& selection = space_.document.selection; std::ranges::any_of(selection.all(), gone)) {
        std::vector<Entity> alive(std::from_range, selection.all());
        std::erase_if(alive, gone);
        selection.set(std::move(alive));
    }
    if (!modal_) run_shortcuts(space_);
    // A menu closes when it loses the focus. A dialog has its own use for the key.
    if (modal_ && !space_.session.question && !space_.session.file_request && ImGui::IsKeyPressed(ImGuiKey_Escape))
        ImGui::SetWindowFocus(nullptr);
    draw_splitters();
    draw_top_bar(space_);
    const auto show = [](const char* name, ui::Rect area, Panel& panel, ImU32 background, Vec2 padding) {
        const Pane pane(name, area, background, padding);
        panel.draw();
    };
    show("viewport", layout.viewport, *viewport_, 0, {0, 0});
    show("hierarchy", layout.hierarchy, *hierarchy_, colours::panel, px(8, 8));
    show("inspector", layout.inspector, *inspector_, colours::panel, px(8, 8));
    draw_drawer();
    draw_status_bar(space_);
    dialogs_->draw();

    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::IsMouseClicked(ImGuiMouseButton_Right))
        space_.game_focused = layout.viewport.contains(mouse()) && !modal_;
    modal_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    const bool busy = ImGui::IsAnyItemActive();
    ImGui::Render();
    // ImGui's own flag is a frame late, which would lose the first letters.
    wants_text_ = io.WantTextInput || busy;

    for (const auto& action : std::exchange(space_.pending, {})) space_.session.report(attempt(action));
    if (!busy) space_.document.end_gesture();
}

void Shell::paint() {
    ImGui::SetCurrentContext(context_);
    paint_imgui(space_.world.resource<Gpu>().device(), space_.world.resource<Schedule>().deck().write<FrameGraph>());
}

// They are the gaps between the panels, so they lie in a window behind those.
void Shell::draw_splitters() {
    Layout& layout = space_.layout;
    const Pane pane("splitters", layout.window, 0, {0, 0}, ImGuiWindowFlags_NoBringToFrontOnFocus);
    const auto splitter = [&](const char* name, ui::Rect gap) {
        ImGui::SetCursorScreenPos(gap.min);
        ImGui::InvisibleButton(name, glm::max(gap.size(), Vec2{1}));
        const bool lit = ImGui::IsItemActive() || ImGui::IsItemHovered();
        ImGui::GetWindowDrawList()->AddRectFilled(gap.min, gap.max, lit ? colours::accent : colours::gap);
        return ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 0);
    };
    const ui::Rect view = layout.viewport;
    if (splitter("left", {{layout.hierarchy.max.x, view.min.y}, {view.min.x, view.max.y}}))
        layout.left_width = mouse().x / scale_;
    if (splitter("right", {{view.max.x, view.min.y}, {layout.inspector.min.x, layout.inspector.max.y}}))
        layout.right_width = (layout.window.max.x - mouse().x) / scale_;
    if (splitter("bottom", {{0, view.max.y}, {view.max.x, layout.drawer.min.y}}))
        layout.bottom_height = (layout.drawer.max.y - mouse().y) / scale_;
    const ImU32 state = space_.editing() ? colours::gap : space_.play.broken() ? colours::red : colours::green;
    ImGui::GetWindowDrawList()->AddRectFilled({0, layout.top_bar.max.y}, {layout.window.max.x, view.min.y}, state);
}

void Shell::draw_drawer() {
    const ui::Rect area = space_.layout.drawer;
    const Pane pane("drawer", area, colours::panel, px(8, 6));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(area.min, area.max);
    list.AddRectFilled(area.min, {area.max.x, area.min.y + px(30)}, colours::bar);
    Vec2 corner = area.min;
    for (std::size_t tab = 0; tab < tabs_.size(); ++tab) {
        const char* name = tabs_[tab].first;
        ImGui::SetCursorScreenPos(corner);
        if (ImGui::InvisibleButton(name, px(92, 30))) tab_ = tab;
        const ui::Rect item = last_item();
        if (tab == tab_) {
            list.AddRectFilled(item.min, item.max, colours::panel);
            list.AddRectFilled(item.min, {item.max.x, item.min.y + px(2)}, colours::accent);
        }
        write_at(item.centre() - Vec2{text_size(name).x / 2, 0}, name,
                 tab == tab_ || ImGui::IsItemHovered() ? colours::ink : colours::dim);
        corner.x = item.max.x;
    }
    list.PopClipRect();
    ImGui::SetCursorScreenPos(area.min + px(10, 38));
    ImGui::BeginChild(tabs_[tab_].first);
    tabs_[tab_].second->draw();
    ImGui::EndChild();
}

}  // namespace tactus::editor
