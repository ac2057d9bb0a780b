#include <algorithm>
#include <cstring>

#include <tactus/scene_files/scenes.hpp>

#include "../edits.hpp"
#include "../labels.hpp"
#include "../outline.hpp"
#include "panels.hpp"
#include "widgets.hpp"

namespace tactus::editor {
namespace {

class HierarchyPanel final : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        // The running game spawns and despawns unannounced. A larger scene is looked at less often.
        if (!space_.editing() && ImGui::GetTime() > next_refresh_) {
            outline_.refresh();
            next_refresh_ = ImGui::GetTime() + 0.25 + static_cast<double>(outline_.scene_size()) * 2e-5;
        }
        draw_header();
        ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
        ImGui::BeginChild("rows");
        const float height = std::round(px(23));
        const bool reveals = std::exchange(space_.reveal_selection, false);
        if (reveals && document_.selection.primary()) reveal(height);
        const std::span<const Outline::Row> rows = outline_.rows();
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(rows.size()), height);
        while (clipper.Step()) {
            for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) draw_row(rows, index, height);
        }
        if (ImGui::InvisibleButton("rest", glm::max(room(), Vec2{1, height}))) document_.selection.set({});
        accept_drop({});
        ImGui::OpenPopupOnItemClick("menu");
        ImGui::PopStyleVar();
        if (wants_menu_) {
            wants_menu_ = false;
            ImGui::OpenPopup("menu");
        }
        if (ImGui::BeginPopup("menu")) {
            draw_selection_menu(space_);
            ImGui::EndPopup();
        }
        ImGui::EndChild();
    }

private:
    void draw_header() {
        heading("Hierarchy");
        ImGui::SameLine();
        write(std::to_string(outline_.scene_size()), colours::dim);
        ImGui::SameLine(ImGui::GetWindowWidth() - px(31));
        if (icon_button(Icon::plus, "Add an entity", false, 0, 23)) ImGui::OpenPopup("add");
        if (ImGui::BeginPopup("add")) {
            draw_add_menu(space_);
            ImGui::EndPopup();
        }
        if (space_.focus_search) {
            space_.focus_search = false;
            ImGui::SetKeyboardFocusHere();
        }
        if (search_box(wanted_)) {
            outline_.search(wanted_);
            space_.reveal_selection = wanted_.empty();
        }
        if (ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGuiKey_Enter) && !wanted_.empty() &&
            !outline_.rows().empty())
            document_.selection.set({outline_.rows()[0].entity});
    }

    void reveal(float height) {
        const std::optional<std::size_t> row = outline_.reveal(document_.selection.primary());
        const float top = static_cast<float>(row.value_or(0)) * height, shown = ImGui::GetWindowHeight();
        if (row && (top < ImGui::GetScrollY() || top + height > ImGui::GetScrollY() + shown))
            ImGui::SetScrollY(top - shown / 2);
    }

    void draw_row(std::span<const Outline::Row> rows, int index, float height) {
        const Outline::Row row = rows[index];
        const Entity entity = row.entity;
        ImGui::PushID(static_cast<int>(entity.index));
        const bool clicked = ImGui::InvisibleButton("row", {std::max(room().x, 1.0F), height});
        ImGui::PopID();
        if (entity && !world_.alive(entity)) return;
        const Rect area = last_item();
        const bool selected = document_.selection.contains(entity), hovered = ImGui::IsItemHovered();
        if (selected || hovered) {
            const ImU32 colour = ImGui::GetColorU32(selected ? ImGuiCol_Header : ImGuiCol_HeaderHovered);
            ImGui::GetWindowDrawList()->AddRectFilled(area.min, area.max, colour, px(4));
        }
        const Vec2 arrow{area.min.x + std::min(px(10 + 14 * static_cast<float>(row.depth)), area.size().x * 0.6F),
                         area.centre().y};
        if (row.has_children) draw_icon(row.open ? Icon::unfolded : Icon::folded, arrow, colours::dim, 13);
        const bool folds = clicked && row.has_children && (!entity || mouse().x < arrow.x + px(9));
        if (folds) outline_.set_open(entity, !row.open);
        if (!entity) return write_at(arrow + px(11, 0), "Spawned by the game", colours::dim);

        const bool in_scene = !world_.resource<Scenes>().id_of(entity).empty();
        const Badge badge = badge_of(world_, entity);
        const std::string label = label_of(world_, entity);
        draw_icon(badge.icon, arrow + px(17, 0), colours::faded(badge.colour, in_scene ? 255 : 130), 14);
        write_at(arrow + px(30, 0), label,
                 !in_scene                            ? colours::dim
                 : owner_of(world_, entity) != entity ? colours::hex(0xa9c8f5)
                                                      : colours::ink);
        Vec2 mark{area.max.x - px(12), area.centre().y};
        for (const auto& [marks, icon] :
             {std::pair(&space_.aids.locked, Icon::lock), std::pair(&space_.aids.hidden, Icon::hidden)}) {
            if (!marks->contains(world_.resource<Scenes>().id_of(entity))) continue;
            draw_icon(icon, mark, colours::dim, 13);
            mark.x -= px(18);
        }

        // On release, so that an entity can be dragged into a field of the one that is selected.
        if (clicked && !folds) choose(rows, index);
        if (hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && selected) space_.frame_selection();
        if (hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
            if (!selected) document_.selection.set({entity});
            wants_menu_ = true;
        }
        if (ImGui::BeginDragDropSource()) {
            ImGui::SetDragDropPayload(entity_payload, &entity, sizeof entity);
            write(label);
            ImGui::EndDragDropSource();
        }
        accept_drop(entity);
    }

    void choose(std::span<const Outline::Row> rows, int index) {
        Selection& selection = document_.selection;
        const auto anchor = std::ranges::find(rows, selection.primary(), &Outline::Row::entity);
        if (ImGui::GetIO().KeyCtrl) return selection.toggle(rows[index].entity);
        if (!ImGui::GetIO().KeyShift || !selection.primary() || anchor == rows.end())
            return selection.set({rows[index].entity});
        // The anchor goes last, and so stays the anchor.
        std::vector<Entity> range;
        const int last = static_cast<int>(anchor - rows.begin()), step = last < index ? -1 : 1;
        for (int row = index; row != last + step; row += step) range.push_back(rows[row].entity);
        selection.set(std::move(range));
    }

    void accept_drop(Entity parent) {
        if (!space_.editing() || !ImGui::BeginDragDropTarget()) return;
        if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(entity_payload)) {
            Entity dragged;
            std::memcpy(static_cast<void*>(&dragged), payload->Data, sizeof dragged);
            if (!document_.selection.contains(dragged)) document_.selection.set({dragged});
            space_.later([this, parent] {
                space_.reveal_selection = true;
                return reparent(document_, document_.selection.all(), parent);
            });
        }
        ImGui::EndDragDropTarget();
    }

    Outline outline_{document_};
    std::string wanted_;
    double next_refresh_ = 0;
    bool wants_menu_ = false;
};

}  // namespace

std::unique_ptr<Panel> make_hierarchy(Workspace& workspace) { return std::make_unique<HierarchyPanel>(workspace); }

}  // namespace tactus::editor
