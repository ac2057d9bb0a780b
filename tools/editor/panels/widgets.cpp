#include "widgets.hpp"

namespace tactus::editor {

Pane::Pane(const char* name, ui::Rect area, ImU32 background, Vec2 padding, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(area.min);
    ImGui::SetNextWindowSize(glm::max(area.size(), Vec2{1}));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, background);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(padding));
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
}

void write(std::string_view words, ImU32 colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::PopStyleColor();
}

void write_wrapped(std::string_view words, ImU32 colour) {
    ImGui::PushTextWrapPos(0);
    write(words, colour);
    ImGui::PopTextWrapPos();
}

void write_at(Vec2 at, std::string_view words, ImU32 colour) {
    const std::string_view line = words.substr(0, words.find('\n'));
    ImGui::GetWindowDrawList()->AddText(at - Vec2{0, ImGui::GetFontSize() / 2}, ImGui::GetColorU32(colour), line.data(),
                                        line.data() + line.size());
}

void heading(std::string_view words) {
    ImGui::PushFont(bold_font(), 0);
    ImGui::AlignTextToFramePadding();
    write(words);
    ImGui::PopFont();
}

void explain(std::string_view words) {
    if (!ImGui::BeginItemTooltip()) return;
    write(words);
    ImGui::EndTooltip();
}

bool icon_button(Icon icon, std::string_view explanation, bool on, ImU32 tint, float side) {
    ImGui::PushID(explanation.data(), explanation.data() + explanation.size());
    const bool pressed = ImGui::InvisibleButton("icon", px(side, side));
    ImGui::PopID();
    const ui::Rect area = last_item();
    if (on || ImGui::IsItemHovered())
        ImGui::GetWindowDrawList()->AddRectFilled(area.min, area.max, on ? colours::faded(tint, 50) : colours::hover,
                                                  px(5));
    draw_icon(icon, area.centre(),
              ImGui::GetColorU32(on          ? tint
                                 : side < 26 ? colours::dim
                                             : colours::ink),
              side < 26 ? 14 : 16);
    explain(explanation);
    return pressed;
}

bool coloured_button(const char* label, ImU32 colour, Vec2 size) {
    ImGui::PushStyleColor(ImGuiCol_Button, colours::faded(colour, 225));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, colour);
    ImGui::PushStyleColor(ImGuiCol_Text, colours::gap);
    const bool pressed = ImGui::Button(label, size);
    ImGui::PopStyleColor(3);
    return pressed;
}

bool badge_row(Badge badge, std::string_view words, bool selected) {
    const Vec2 left = cursor() + px(0, 9);
    ImGui::PushID(words.data(), words.data() + words.size());
    const bool pressed = ImGui::Selectable("##row", selected, ImGuiSelectableFlags_None,
                                           {std::max(room().x, text_size(words).x + px(34)), px(18)});
    ImGui::PopID();
    draw_icon(badge.icon, left + px(9, 0), badge.colour, 14);
    write_at(left + px(24, 0), words);
    return pressed;
}

bool begin_choice(const char* id, std::string_view chosen) {
    const ui::Rect area{cursor(), cursor() + Vec2{ImGui::CalcItemWidth(), ImGui::GetFrameHeight()}};
    // The face is drawn first, since an open list is another window.
    const bool hovered = ImGui::IsWindowHovered() && area.contains(mouse());
    ImGui::GetWindowDrawList()->AddRectFilled(area.min, area.max,
                                              ImGui::GetColorU32(hovered ? colours::raised : colours::field), px(4));
    draw_icon(Icon::unfolded, {area.max.x - px(11), area.centre().y}, colours::dim, 13);
    ImGui::PushClipRect(area.min, area.max - px(20, 0), true);
    write_at({area.min.x + px(7), area.centre().y}, chosen);
    ImGui::PopClipRect();
    for (const ImGuiCol use : {ImGuiCol_FrameBg, ImGuiCol_FrameBgHovered}) ImGui::PushStyleColor(use, 0U);
    const bool open = ImGui::BeginCombo(id, nullptr, ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge);
    ImGui::PopStyleColor(2);
    return open;
}

bool search_box(std::string& wanted, float width) {
    ImGui::SetNextItemWidth(width);
    ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, px(26));
    const bool changed = ImGui::InputTextWithHint("##search", "Search", &wanted, ImGuiInputTextFlags_EscapeClearsAll);
    ImGui::PopStyleVar();
    draw_icon(Icon::search, {last_item().min.x + px(13), last_item().centre().y}, colours::dim, 13);
    return changed;
}

void popup_search_box(std::string& wanted, float width) {
    if (ImGui::IsWindowAppearing()) {
        wanted.clear();
        ImGui::SetKeyboardFocusHere();
    }
    search_box(wanted, width);
}

bool toggle_switch(const char* id, bool& on) {
    const bool pressed = ImGui::InvisibleButton(id, {px(26), ImGui::GetFontSize()});
    on = on != pressed;
    const Vec2 centre = last_item().centre();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(centre - px(13, 7), centre + px(13, 7), on ? colours::accent : colours::hover, px(7));
    list.AddCircleFilled(centre + px(on ? 6 : -6, 0), px(5), on ? colours::gap : colours::dim);
    return pressed;
}

void tray(const char* name, Vec2 corner, FunctionRef<void()> contents) {
    ImGui::SetCursorScreenPos(corner);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, colours::glass);
    ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, px(7));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(px(3, 3)));
    ImGui::BeginChild(
        name, {0, 0},
        ImGuiChildFlags_AutoResizeX | ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
    contents();
    ImGui::EndChild();
}

}  // namespace tactus::editor
