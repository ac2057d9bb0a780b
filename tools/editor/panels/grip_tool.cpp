#include "grip_tool.hpp"

#include "widgets.hpp"

namespace tactus::editor {

void GripTool::drag() {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsKeyPressed(ImGuiKey_Escape) && !cancelled_) {
        cancelled_ = true;
        space_.document.cancel_gesture();
    }
    if (cancelled_ || !ImGui::IsMousePosValid() || io.MouseDragMaxDistanceSqr[0] < 4) return;
    const float step = space_.snapping != io.KeyCtrl ? space_.snap.move : 0;
    if (const std::optional<Vec3> to = held_->dragged(space_.projector(), mouse() + offset_, step))
        space_.session.report(held_->move_to(space_.document, *to));
}

bool GripTool::use(bool hovered) {
    const bool was_held = held_.has_value(), shown = space_.handles && space_.gizmo_is_allowed();
    if (!shown || !ImGui::IsMouseDown(ImGuiMouseButton_Left)) held_.reset();
    if (!shown) return was_held;
    if (held_) drag();
    const Projector projector = space_.projector();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::optional<Vec2> anchor;
    const std::optional<Vec2> origin =
        space_.gizmo().and_then([&](const Gizmo& gizmo) { return projector.pixel(gizmo.origin); });
    for (Grip& grip : grips_of(space_.world, space_.document.selection.primary())) {
        const std::optional<Vec2> at = projector.pixel(grip.point);
        // Those of something that is small on screen would cover it, and the gizmo's centre.
        if (!at || (origin && grip.direction != Vec3{0} && glm::distance(*at, *origin) < px(28))) continue;
        // A joint's points are joined to its first.
        if (grip.direction == Vec3{0} && anchor) list.AddLine(*anchor, *at, colours::teal, px(1.5F));
        if (grip.direction == Vec3{0} && !anchor) anchor = at;
        const bool clicked = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
        const bool lit =
            hovered && !held_ && (clicked || !ImGui::IsAnyMouseDown()) && glm::distance(*at, mouse()) < px(8);
        list.AddRectFilled(*at - px(5.5F), *at + px(5.5F), colours::hex(0, 120), px(2));
        list.AddRectFilled(*at - px(4), *at + px(4), lit ? colours::yellow : colours::teal, px(1.5F));
        if (lit) ImGui::SetTooltip("%s", grip.label.c_str());
        if (!lit || !clicked) continue;
        held_ = std::move(grip);
        offset_ = *at - mouse();
        cancelled_ = false;
    }
    return was_held || held_;
}

}  // namespace tactus::editor
