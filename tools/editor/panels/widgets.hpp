#pragma once

#include <string>

#include <tactus/core/function_ref.hpp>

#include "icons.hpp"

namespace tactus::editor {

/// What is dragged: an Entity, and an asset's path.
inline constexpr const char *entity_payload = "entity", *asset_payload = "asset";

inline Vec2 cursor() { return ImGui::GetCursorScreenPos(); }
inline Vec2 room() { return ImGui::GetContentRegionAvail(); }
inline Vec2 mouse() { return ImGui::GetMousePos(); }
inline ui::Rect last_item() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }
inline Vec2 text_size(std::string_view words) { return ImGui::CalcTextSize(words.data(), words.data() + words.size()); }

/// A window that fills `area`, for as long as this lives.
class Pane {
public:
    Pane(const char* name, ui::Rect area, ImU32 background, Vec2 padding = px(10, 8), ImGuiWindowFlags flags = 0);
    Pane(const Pane&) = delete;
    ~Pane() { ImGui::End(); }
};

/// These take users' text as it is, with no meaning for `%` or `##`.
void write(std::string_view words, ImU32 colour = colours::ink);
void write_wrapped(std::string_view words, ImU32 colour = colours::dim);
/// With the middle of its left edge at `at`, outside the layout.
void write_at(Vec2 at, std::string_view words, ImU32 colour = colours::ink);
void heading(std::string_view words);
/// For the last item.
void explain(std::string_view words);

/// `tint` is its colour while it is `on`.
bool icon_button(Icon icon, std::string_view explanation, bool on = false, ImU32 tint = colours::accent,
                 float side = 28);
bool coloured_button(const char* label, ImU32 colour, Vec2 size = {0, 0});
/// A line of a list, with an icon.
bool badge_row(Badge badge, std::string_view words, bool selected = false);
/// As `ImGui::BeginCombo`.
bool begin_choice(const char* id, std::string_view chosen);
bool search_box(std::string& wanted, float width = -1);
/// It starts empty, and with the focus.
void popup_search_box(std::string& wanted, float width = -1);
bool toggle_switch(const char* id, bool& on);
/// A row of buttons that floats over the picture.
void tray(const char* name, Vec2 corner, FunctionRef<void()> contents);

}  // namespace tactus::editor
