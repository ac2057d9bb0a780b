// What the viewport draws over the picture.
#include <algorithm>
#include <cmath>

#include <tactus/render/model.hpp>
#include <tactus/scene/lights.hpp>
#include <tactus/scene_files/scenes.hpp>
#include <tactus/ui/scene_widget.hpp>

#include "../edits.hpp"
#include "panels.hpp"
#include "widgets.hpp"

namespace tactus::editor {
namespace {

/// With a dark rim, so that it shows against any picture.
void rimmed_line(std::span<const Vec2> points, ImU32 colour, float thickness) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const bool rim : {true, false}) {
        for (const Vec2 point : points) list.PathLineTo(point);
        list.PathStroke(rim ? colours::hex(0, 70) : colour, thickness + (rim ? px(2) : 0));
    }
}

/// Convex, and either way round.
void filled(std::vector<Vec2> corners, ImU32 colour) {
    const Vec2 first = corners[1] - corners[0], second = corners[2] - corners[1];
    if (first.x * second.y < first.y * second.x) std::ranges::reverse(corners);
    for (const Vec2 corner : corners) ImGui::GetWindowDrawList()->PathLineTo(corner);
    ImGui::GetWindowDrawList()->PathFillConvex(colour);
}

void world_line(const Projector& projector, Vec3 from, Vec3 to, ImU32 colour) {
    const std::optional<Vec2> start = projector.pixel(from), end = projector.pixel(to);
    if (start && end) ImGui::GetWindowDrawList()->AddLine(*start, *end, colour, px(1.3F));
}

/// A loop of `corners` around `centre`, and lines to four of them from `apex`.
void world_cone(const Projector& projector, Vec3 apex, Vec3 centre, Vec3 across, Vec3 up, int corners, ImU32 colour) {
    const auto corner = [&](int index) {
        const float angle = glm::radians(45 + 360 * static_cast<float>(index) / static_cast<float>(corners));
        return centre + across * std::cos(angle) + up * std::sin(angle);
    };
    for (int index = 0; index < corners; ++index) {
        world_line(projector, corner(index), corner(index + 1), colour);
        if (apex != centre && index % (corners / 4) == 0) world_line(projector, apex, corner(index), colour);
    }
}

/// What a light or a camera reaches.
void draw_reach(const World& world, const Projector& projector, Entity entity) {
    const Pose* pose = world.find<Pose>(entity);
    if (!pose) return;
    const Vec3 at = pose->position(), right = glm::normalize(pose->axis(0)), up = glm::normalize(pose->axis(1)),
               ahead = -glm::normalize(pose->axis(2));
    const ImU32 lit = colours::faded(colours::yellow, 170);
    if (const auto* light = world.find<PointLight>(entity))
        world_cone(projector, at, at, Vec3{light->range, 0, 0}, Vec3{0, 0, light->range}, 64, lit);
    if (const auto* light = world.find<SpotLight>(entity)) {
        const float radius = light->range * std::sin(light->outer_angle);
        world_cone(projector, at, at + ahead * light->range * std::cos(light->outer_angle), right * radius, up * radius,
                   48, lit);
    }
    if (const auto* camera = world.find<Camera>(entity)) {
        const float half = 2 * std::sqrt(2.0F) * std::tan(camera->field_of_view / 2);
        world_cone(projector, at, at + ahead * 2.0F, right * half * camera->aspect, up * half, 4, colours::violet);
    }
}

}  // namespace

void draw_gizmo(const Gizmo& gizmo, std::optional<Handle> lit, bool dragged) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (auto& [handle, points] : gizmo.shapes()) {
        if (dragged && handle != lit && handle != Handle::centre) continue;
        const ImU32 colour = handle == lit              ? colours::yellow
                             : handle == Handle::centre ? colours::ink
                                                        : colours::axes[axis_of(handle)];
        if (handle == Handle::centre) {
            list.AddCircleFilled(points[0], px(7), colours::hex(0, 70));
            list.AddCircleFilled(points[0], px(5.5F), colour);
        } else if (handle > Handle::z) {
            filled(points, colours::faded(colour, 110));
            for (const Vec2 point : points) list.PathLineTo(point);
            list.PathStroke(colour, px(1.5F), ImDrawFlags_Closed);
        } else if (gizmo.tool == Tool::rotate) {
            rimmed_line(points, colour, px(3));
        } else {
            const Vec2 tip = points[1], along = glm::normalize(tip - points[0]) * px(1), aside{-along.y, along.x};
            rimmed_line(std::array{points[0], tip - along * 6.0F}, colour, px(3));
            if (gizmo.tool == Tool::move) {
                filled({tip + along * 5.0F, tip - along * 12.0F + aside * 6.5F, tip - along * 12.0F - aside * 6.5F},
                       colour);
            } else {
                list.AddRectFilled(tip - along * 3.0F - px(6), tip - along * 3.0F + px(6), colour, px(2));
            }
        }
    }
}

void draw_box(const Projector& projector, const Bounds& box, const Affine& to_world, std::uint32_t colour) {
    const auto corner = [&](int bits) {
        return to_world.point(glm::mix(box.min, box.max, Vec3(bits & 1, bits >> 1 & 1, bits >> 2)));
    };
    for (int bits = 0; bits < 8; ++bits) {
        for (const int axis : {1, 2, 4}) {
            if ((bits & axis) == 0) world_line(projector, corner(bits), corner(bits | axis), colour);
        }
    }
}

Entity draw_markers(const Workspace& space) {
    const World& world = space.world;
    const Projector projector = space.projector();
    draw_reach(world, projector, space.document.selection.primary());
    Entity hovered;
    int left = 300;
    const auto mark = [&](Entity entity, const Pose& pose) {
        const std::optional<Vec2> at = left > 0 ? projector.pixel(pose.position()) : std::nullopt;
        if (!at || !projector.area.contains(*at) || !space.aids.can_pick(entity)) return;
        --left;
        const bool selected = space.document.selection.contains(entity);
        const Badge badge = badge_of(world, entity);
        ImGui::GetWindowDrawList()->AddCircleFilled(*at, px(13), colours::faded(colours::gap, 170));
        if (selected) ImGui::GetWindowDrawList()->AddCircle(*at, px(13), colours::accent, 0, px(2));
        draw_icon(badge.icon, *at, badge.colour);
        if (glm::distance(*at, mouse()) < px(13)) hovered = entity;
    };
    world.each([&](Entity entity, const Pose& pose, With<Camera>) { mark(entity, pose); });
    world.each([&](Entity entity, const Pose& pose, With<SpotLight>, Without<Model>) { mark(entity, pose); });
    world.each([&](Entity entity, const Pose& pose, With<PointLight>, Without<Model>) { mark(entity, pose); });
    // Such as a spawn point, a trigger or a sound.
    int candidates = 2000;
    world.each(
        [&](Entity entity, const Pose& pose, Without<Model>, Without<Camera>, Without<SpotLight>, Without<PointLight>) {
            if (candidates == 0) return;
            --candidates;
            if (!is_mere_group(world, entity) && !world.has<ui::SceneWidget>(entity) &&
                !world.resource<Scenes>().id_of(entity).empty())
                mark(entity, pose);
        });
    return hovered;
}

void draw_compass(ViewCamera& camera, Vec2 centre) {
    ImGui::SetCursorScreenPos(centre - px(38));
    ImGui::BeginChild("compass", px(76, 76));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircleFilled(centre, px(38), colours::faded(colours::gap, 110));
    std::array<std::pair<Vec3, int>, 6> tips;
    for (int tip = 0; tip < 6; ++tip) {
        Vec3 axis{0};
        axis[tip % 3] = tip < 3 ? 1 : -1;
        tips[tip] = {glm::inverse(camera.rotation()) * axis, tip};
    }
    std::ranges::sort(tips, {}, [](const auto& tip) { return tip.first.z; });
    ImGui::PushFont(bold_font(), 12);
    for (const auto& [seen, tip] : tips) {
        const Vec2 at = centre + px(seen.x, -seen.y) * 27.0F;
        const bool hovered = ImGui::IsWindowHovered() && glm::distance(at, mouse()) < px(9);
        const ImU32 colour = hovered ? colours::ink : colours::axes[tip % 3];
        if (tip < 3) list.AddLine(centre, at, colour, px(2));
        list.AddCircleFilled(at, px(tip < 3 ? 8 : 5), colours::faded(colour, tip < 3 ? 255 : 140));
        const std::string_view letter = std::string_view("XYZ").substr(tip % 3, 1);
        if (tip < 3) write_at(at - Vec2{text_size(letter).x / 2, 0}, letter, colours::gap);
        if (!hovered || !ImGui::IsMouseClicked(ImGuiMouseButton_Left)) continue;
        static constexpr std::array<Vec2, 6> views{{{90, 0}, {0, 90}, {0, 0}, {-90, 0}, {0, -90}, {180, 0}}};
        camera.yaw = glm::radians(views[tip].x);
        camera.pitch = glm::radians(views[tip].y);
    }
    ImGui::PopFont();
    ImGui::EndChild();
}

}  // namespace tactus::editor
