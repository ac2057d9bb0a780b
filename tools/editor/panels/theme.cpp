#include "theme.hpp"

#include <initializer_list>

#include <tactus/ui/freetype/built_in_font.hpp>

namespace tactus::editor {

void add_fonts() {
    for (const std::string_view file : {ui::built_in_font(false), ui::built_in_font(true)}) {
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()), 0,
                                                   &config);
    }
}

ImFont* bold_font() { return ImGui::GetIO().Fonts->Fonts[1]; }

void apply_theme(float scale) {
    using namespace colours;
    ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
    style.FontSizeBase = 15;
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {8, 5};
    style.ItemInnerSpacing = {4, 4};
    style.CellPadding = {5, 2};
    style.IndentSpacing = 12;
    style.ScrollbarSize = 11;
    style.GrabMinSize = 8;
    style.WindowBorderSize = style.ChildBorderSize = 0;
    style.WindowMinSize = {1, 1};
    style.FrameRounding = style.GrabRounding = 4;
    style.PopupRounding = 6;
    style.DisabledAlpha = 0.45F;
    style.ScaleAllSizes(scale);
    style.FontScaleDpi = scale;

    const auto set = [&](ImU32 colour, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(colour);
    };
    set(ink, {ImGuiCol_Text, ImGuiCol_InputTextCursor});
    set(dim, {ImGuiCol_TextDisabled});
    set(panel, {ImGuiCol_WindowBg, ImGuiCol_TableHeaderBg});
    set(hex(0x232832), {ImGuiCol_PopupBg});
    set(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_TableRowBg});
    set(field, {ImGuiCol_FrameBg, ImGuiCol_CheckboxSelectedBg});
    set(raised, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_Button, ImGuiCol_TableBorderLight});
    set(hover, {ImGuiCol_ButtonHovered, ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab,
                ImGuiCol_TableBorderStrong});
    set(faint, {ImGuiCol_ButtonActive, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    set(faded(accent, 56), {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_DragDropTargetBg});
    set(faded(ink, 24), {ImGuiCol_HeaderHovered});
    set(faded(ink, 6), {ImGuiCol_TableRowBgAlt});
    set(faded(accent, 110), {ImGuiCol_TextSelectedBg, ImGuiCol_SliderGrab});
    set(accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_DragDropTarget, ImGuiCol_NavCursor,
                 ImGuiCol_TextLink});
    set(hex(0, 140), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace tactus::editor
