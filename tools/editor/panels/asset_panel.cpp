#include <algorithm>
#include <cstring>
#include <map>

#include <tactus/assets/assets.hpp>
#include <tactus/core/files.hpp>

#include "../edits.hpp"
#include "../labels.hpp"
#include "../thumbnail.hpp"
#include "panels.hpp"
#include "widgets.hpp"

namespace tactus::editor {
namespace {

class AssetPanel final : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        finish_thumbnail();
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
                draw_tile(*shown[index], {std::max(width, 1.0F), px(88)});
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
        search_box(wanted_);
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
        const Vec2 middle = glm::round(Vec2{area.centre().x, area.min.y + px(35)});
        if (ImFontAtlasRect picture; find_thumbnail(asset, picture)) {
            const Vec2 half = Vec2(picture.w, picture.h) / 2.0F;
            ImGui::GetWindowDrawList()->AddImage(ImGui::GetIO().Fonts->TexRef, middle - half, middle + half,
                                                 picture.uv0, picture.uv1);
            if (asset.kind == Hint::Meaning::scene) draw_icon(badge.icon, area.min + px(12, 12), badge.colour, 12);
        } else {
            draw_icon(badge.icon, middle, badge.colour, 28);
        }
        ImGui::PushClipRect(area.min + px(4), area.max - px(4), true);
        ImGui::PushFont(nullptr, 14);
        write_at({std::max(area.centre().x - text_size(label).x / 2, area.min.x + px(5)), area.max.y - px(12)}, label);
        ImGui::PopFont();
        ImGui::PopClipRect();

        const bool is_scene = asset.kind == Hint::Meaning::scene,
                   placeable = is_scene || asset.kind == Hint::Meaning::model;
        if (placeable && !space_.painting && ImGui::IsItemHovered() &&
            ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
            space_.later([this, is_scene, path = asset.path]() -> Result<> {
                if (!is_scene) return add_asset(document_, path, space_.point_at(space_.layout.viewport.centre()));
                space_.session.open(world_.resource<Assets>().root() / path);
                return {};
            });
        }
        const bool is_clicked = ImGui::IsItemHovered() && ImGui::IsItemDeactivated() && !ImGui::GetDragDropPayload();
        if (placeable && is_clicked && space_.editing() && space_.painting)
            space_.later([this, path = asset.path] { return space_.take_piece(path); });
        if (space_.painting && asset.path == space_.brush.piece)
            ImGui::GetWindowDrawList()->AddRect(area.min, area.max, colours::accent, px(6));
        const bool is_file = !asset.path.starts_with("shape:");
        if (is_file && space_.editing() && ImGui::IsItemClicked(ImGuiMouseButton_Right))
            space_.session.file_request = {.saving = true, .renamed = asset.path};
        if (ImGui::BeginDragDropSource()) {
            ImGui::SetDragDropPayload(asset_payload, asset.path.c_str(), asset.path.size() + 1);
            write(label);
            ImGui::EndDragDropSource();
        } else {
            explain(text("{}\nDrag it into {}{}{}", asset.path, placeable ? "the viewport" : "a field",
                         is_scene ? ", or double-click to open it" : "",
                         is_file ? "\nRight-click to rename or move it" : ""));
        }
    }

    /// A model is its own picture. That of a scene that is small enough to be one thing is the first model it names.
    std::string model_for(const AssetFile& asset) const {
        if (asset.kind != Hint::Meaning::scene) return asset.kind == Hint::Meaning::model ? asset.path : "";
        const std::string bytes = read_file(world_.resource<Assets>().root() / asset.path, 4096).value_or("");
        const auto place = [&](const AssetFile& other) {
            return other.kind == Hint::Meaning::model ? bytes.find('"' + other.path + '"') : std::string::npos;
        };
        const AssetFile& first = *std::ranges::min_element(space_.assets, {}, place);
        return place(first) != std::string::npos && !bytes.contains("\"Camera\"") ? first.path : "";
    }

    /// They lie among the glyphs, and are made one at a time for the tiles on show.
    bool find_thumbnail(const AssetFile& asset, ImFontAtlasRect& picture) {
        const auto found = thumbnails_.find(asset.path);
        if (found != thumbnails_.end())
            return found->second != ImFontAtlasRectId_Invalid &&
                   ImGui::GetIO().Fonts->GetCustomRect(found->second, &picture);
        if (loading_ || thumbnails_.size() >= most_thumbnails) return false;
        awaited_ = &(thumbnails_[asset.path] = ImFontAtlasRectId_Invalid);
        if (const std::string model = model_for(asset); !model.empty())
            loading_ = world_.resource<Assets>().model(model);
        return false;
    }

    void finish_thumbnail() {
        if (!loading_ || loading_.state() == AssetState::loading) return;
        const Asset<ModelData> model = std::exchange(loading_, {});
        ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
        ImFontAtlasRect place;
        const int side = 2 * static_cast<int>(px(30));
        if (model.state() != AssetState::failed) *awaited_ = atlas.AddCustomRect(side, side, &place);
        if (*awaited_ == ImFontAtlasRectId_Invalid) return;
        const ImageData image = draw_thumbnail(*model, side);
        const std::size_t row_bytes = std::size_t{4} * side;
        for (int row = 0; row < side; ++row)
            std::memcpy(atlas.TexData->GetPixelsAt(place.x, place.y + row), &image.pixels[row * row_bytes], row_bytes);
    }

    static constexpr std::size_t most_thumbnails = 1000;
    std::map<std::string, ImFontAtlasRectId> thumbnails_;
    Asset<ModelData> loading_;
    ImFontAtlasRectId* awaited_ = nullptr;
    std::string wanted_;
    Hint::Meaning kind_ = Hint::Meaning::none;
};

}  // namespace

std::unique_ptr<Panel> make_asset_panel(Workspace& workspace) { return std::make_unique<AssetPanel>(workspace); }

}  // namespace tactus::editor
