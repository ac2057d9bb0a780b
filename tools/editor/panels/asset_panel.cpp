#include <algorithm>

#include <tactus/assets/assets.hpp>

#include "../edits.hpp"
#include "../labels.hpp"
#include "panels.hpp"
#include "widgets.hpp"

namespace tactus::editor {
namespace {

class AssetPanel final : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        draw_filters();
        ImGui::SameLine(0, px(12));
        ImGui::BeginChild("tiles");
        std::vector<const AssetFile*> shown;
        for (const AssetFile& asset : space_.assets) {
            if (passes(asset, kind_)) shown.push_back(&asset);
        }
        std::ranges::stable_partition(shown,
                                      [](const AssetFile* asset) { return asset->kind == Hint::Meaning::scene; });
        const int columns = std::max(1, static_cast<int>((room().x + px(6)) / px(98))),
                  count = static_cast<int>(shown.size());
        const float width = std::floor((room().x + px(6)) / static_cast<float>(columns) - px(6));
        ImGuiListClipper clipper;
        clipper.Begin((count + columns - 1) / columns);
        while (clipper.Step()) {
            for (int index = clipper.DisplayStart * columns; index < std::min(count, clipper.DisplayEnd * columns);
                 ++index) {
                if (index % columns != 0) ImGui::SameLine(0, px(6));
                draw_tile(*shown[index], {std::max(width, 1.0F), px(76)});
            }
        }
        if (shown.empty())
            write_wrapped(text("Nothing of that kind is in {}", world_.resource<Assets>().root().string()));
        ImGui::EndChild();
    }

private:
    bool passes(const AssetFile& asset, Hint::Meaning kind) const {
        using enum Hint::Meaning;
        return (kind == none ? asset.kind == model || asset.kind == scene : asset.kind == kind) &&
               matches(asset.path, wanted_);
    }

    void draw_filters() {
        using enum Hint::Meaning;
        ImGui::BeginChild("filters", {px(170), 0});
        search_box(wanted_, "Search");
        static constexpr std::pair<Hint::Meaning, const char*> kinds[] = {{none, "All to place"}, {model, "Models"},
                                                                          {scene, "Scenes"},      {sound, "Sounds"},
                                                                          {image, "Images"},      {shader, "Shaders"}};
        for (const auto& [kind, name] : kinds) {
            if (badge_row(kind == none ? Badge{Icon::grid, colours::dim} : badge_of(kind), name, kind == kind_))
                kind_ = kind;
        }
        ImGui::EndChild();
    }

    void draw_tile(const AssetFile& asset, Vec2 size) {
        ImGui::PushID(asset.path.data(), asset.path.data() + asset.path.size());
        ImGui::InvisibleButton("tile", size);
        ImGui::PopID();
        const Rect area = last_item();
        const Badge badge = badge_of(asset.kind);
        const std::string label = asset_label(asset.path);
        ImGui::GetWindowDrawList()->AddRectFilled(
            area.min, area.max, ImGui::IsItemHovered() ? colours::hover : colours::hex(0x252a34), px(6));
        draw_icon(badge.icon, {area.centre().x, area.min.y + px(28)}, badge.colour, 28);
        ImGui::PushClipRect(area.min + px(4), area.max - px(4), true);
        ImGui::PushFont(nullptr, 14);
        write_at({std::max(area.centre().x - text_size(label).x / 2, area.min.x + px(5)), area.max.y - px(15)}, label);
        ImGui::PopFont();
        ImGui::PopClipRect();

        const bool is_scene = asset.kind == Hint::Meaning::scene,
                   placeable = is_scene || asset.kind == Hint::Meaning::model;
        if (placeable && ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
            space_.later([this, is_scene, path = asset.path]() -> Result<> {
                if (!is_scene) return add_asset(document_, path, space_.point_at(space_.layout.viewport.centre()));
                space_.session.open(world_.resource<Assets>().root() / path);
                return {};
            });
        }
        if (ImGui::BeginDragDropSource()) {
            ImGui::SetDragDropPayload(asset_payload, asset.path.c_str(), asset.path.size() + 1);
            write(label);
            ImGui::EndDragDropSource();
        } else {
            explain(text("{}\nDrag it into {}{}", asset.path, placeable ? "the viewport" : "a field",
                         is_scene ? ", or double-click to open it" : ""));
        }
    }

    std::string wanted_;
    Hint::Meaning kind_ = Hint::Meaning::none;
};

}  // namespace

std::unique_ptr<Panel> make_asset_panel(Workspace& workspace) { return std::make_unique<AssetPanel>(workspace); }

}  // namespace tactus::editor
