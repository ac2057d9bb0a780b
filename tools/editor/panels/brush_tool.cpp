#include "brush_tool.hpp"

#include "../edits.hpp"
#include "../labels.hpp"
#include "panels.hpp"
#include "widgets.hpp"

namespace tactus::editor {

std::vector<Transform> BrushTool::places_under_mouse() {
    const Brush& brush = space_.brush;
    if (brush.layout == Brush::Layout::prop) {
        const auto [point, normal] = space_.surface_at(mouse());
        Transform place = on_surface(brush.piece, brush.bounds, point, normal);
        if (std::abs(normal.y) >= 0.5F) place.rotation = quarter_turns(brush.turns);
        return {place};
    }
    const std::optional<Vec3> point = space_.projector().ray(mouse()).hit({0, brush.height, 0}, {0, 1, 0});
    if (!point) return {};
    if (!stroking_) start_ = *point;
    return brush.stroke(start_, *point);
}

void BrushTool::use(bool hovered) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool is_free = hovered && !io.KeyAlt && !ImGui::IsMouseDown(ImGuiMouseButton_Right) &&
                         !ImGui::IsMouseDown(ImGuiMouseButton_Middle);
    const bool is_held = ImGui::IsMouseDown(ImGuiMouseButton_Left),
               is_let_go = ImGui::IsMouseReleased(ImGuiMouseButton_Left);
    if (ImGui::IsKeyPressed(ImGuiKey_Escape) || (!is_held && !is_let_go)) stroking_ = false;
    if (space_.brush.piece.empty() || !ImGui::IsMousePosValid() || ImGui::GetDragDropPayload() ||
        !(is_free || stroking_))
        return;

    std::vector<Transform> places = places_under_mouse();
    stroking_ |= ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    const bool erases = io.KeyCtrl, erases_prop = erases && space_.brush.layout == Brush::Layout::prop;
    if (erases_prop) {
        // It is the prop under the pointer that goes, wherever it is pointed at.
        const Entity pointed = owner_of(space_.world, space_.entity_at(mouse()));
        places.clear();
        if (pointed) places.push_back(Transform::from_affine(world_transform(space_.world, pointed)));
    }
    constexpr std::size_t most_outlined = 400;
    for (std::size_t i = 0; i < places.size(); i += 1 + places.size() / most_outlined)
        draw_box(space_.projector(), space_.brush.bounds, places[i].affine(), erases ? colours::red : colours::accent);
    if (stroking_ && places.size() > 1) ImGui::SetTooltip("%zu", places.size());
    if (!stroking_ || !is_let_go) return;
    stroking_ = false;
    space_.later([this, erases, places = std::move(places)] {
        return (erases ? erase : paint)(space_.document, space_.brush, places);
    });
}

void BrushTool::draw_options() {
    Brush& brush = space_.brush;
    ImGui::AlignTextToFramePadding();
    write(brush.piece.empty() ? "  Click a model or a scene among the assets.  "
                              : "  " + asset_label(brush.piece) + " ");
    if (brush.piece.empty()) return;
    static constexpr std::array layouts{"Floor", "Wall", "Prop"};
    for (std::size_t index = 0; index < layouts.size(); ++index) {
        const auto layout = static_cast<Brush::Layout>(index);
        ImGui::SameLine(0, px(2));
        if (brush.layout == layout ? coloured_button(layouts[index], colours::accent) : ImGui::Button(layouts[index]))
            brush.layout = layout;
    }
    if (brush.layout == Brush::Layout::prop) return;
    const auto number = [](const char* id, const char* format, float& value, float least) {
        ImGui::SameLine(0, px(6));
        ImGui::SetNextItemWidth(px(96));
        ImGui::DragFloat(id, &value, 0.02F, least, 4096, format, ImGuiSliderFlags_AlwaysClamp);
    };
    number("##cell", "Grid %.2f m", brush.cell, 0.05F);
    number("##height", "Height %.2f m", brush.height, -4096);
}

}  // namespace tactus::editor
