#include <algorithm>

#include <tactus/scene/parent.hpp>
#include <tactus/scene_files/scenes.hpp>

#include "../draft.hpp"
#include "../edits.hpp"
#include "../labels.hpp"
#include "../prefabs.hpp"
#include "fields.hpp"
#include "panels.hpp"
#include "widgets.hpp"

namespace tactus::editor {
namespace {

class InspectorPanel final : public Panel {
public:
    explicit InspectorPanel(Workspace& workspace) : Panel(workspace) {
        // These two have the name field and the hierarchy.
        std::erase_if(types_, [](const ComponentType* type) {
            return type == &component_type<Name>() || type == &component_type<Parent>();
        });
        std::ranges::stable_partition(types_,
                                      [](const ComponentType* type) { return type == &component_type<Transform>(); });
    }

    void draw() override {
        const Entity entity = document_.selection.primary();
        heading("Inspector");
        if (!world_.alive(entity)) return write_wrapped("Select something in the viewport or the hierarchy.");
        const auto& scenes = world_.resource<Scenes>();
        const std::string id(scenes.id_of(entity));
        const bool editable = space_.editing() && !id.empty();
        const std::string facts = text("{}{}", entity.simulated() ? "simulated    " : "", id.empty() ? "" : "id " + id);
        ImGui::SameLine(ImGui::GetWindowWidth() - px(10) - text_size(facts).x);
        write(facts, colours::dim);

        ImGui::PushID(static_cast<int>(entity.index));
        draw_name(entity, editable);
        if (const std::string_view source = scenes.instance_of(owner_of(world_, entity)); !source.empty())
            write_wrapped(text("{} of {}", id.contains('/') ? "Part of an instance" : "An instance", source),
                          colours::blue);
        if (!space_.editing())
            write_wrapped("The game is running. Stop undoes changes, and offers to apply them.", colours::green);
        if (space_.editing() && id.empty())
            write_wrapped("The game's code spawns this, so it is no part of the scene.");
        if (const std::size_t count = document_.selection.all().size(); editable && count > 1)
            write_wrapped(text("What you change here changes in all {} that are selected.", count), colours::accent);
        ImGui::PopID();

        ImGui::BeginChild("components");
        for (const ComponentType* type : types_) {
            if (!world_.find_component(entity, *type)) continue;
            ImGui::PushID(type);
            if (draw_header(type->description().name, editable && type != &component_type<Transform>()) &&
                type->size > 0) {
                ImGui::PushID(static_cast<int>(entity.index));
                draw_fields(entity, *type, editable || !space_.editing());
                ImGui::PopID();
                ImGui::Dummy(px(1, 1));
            }
            ImGui::PopID();
        }
        for (const std::string& name : scenes.unknown_components(entity)) {
            ImGui::PushID(name.c_str());
            if (draw_header(name, editable)) {
                write_wrapped("This program does not know it, and keeps it as it is.", colours::faint);
                write_wrapped(scenes.component_text(entity, name));
            }
            ImGui::PopID();
        }
        if (editable) draw_adder(entity);
        if (const Entity owner = owner_of(world_, entity); editable && !scenes.instance_of(owner).empty())
            draw_overrides(owner);
        ImGui::EndChild();
    }

private:
    std::vector<Entity> selected_in_scene() const {
        std::vector<Entity> entities(std::from_range, document_.selection.all());
        std::erase_if(entities, [&](Entity entity) { return world_.resource<Scenes>().id_of(entity).empty(); });
        return entities;
    }

    void draw_overrides(Entity instance) {
        ImGui::Dummy(px(1, 4));
        ImGui::PushID("overrides");
        const bool open = draw_header("Overrides", false);
        // Finding them captures the instance, so it is not done in every frame.
        if (const auto now = std::pair(instance, document_.revision());
            open && now != overrides_found_for_ && !ImGui::IsAnyItemActive()) {
            overrides_found_for_ = now;
            overrides_ = overrides_of(world_, instance);
        }
        if (open && overrides_.empty()) write_wrapped("It is as its file has it.");
        const auto& scenes = world_.resource<Scenes>();
        for (std::size_t index = 0; open && index < std::min<std::size_t>(overrides_.size(), 256); ++index) {
            const Override& one = overrides_[index];
            const Entity part =
                one.part.empty() ? instance : scenes.find(text("{}/{}", scenes.id_of(instance), one.part));
            ImGui::PushID(static_cast<int>(index));
            if (icon_button(Icon::undo, "Revert it", false, 0, 22))
                space_.later([this, instance, one] { return revert(document_, instance, {&one, 1}); });
            ImGui::SameLine(0, 0);
            if (icon_button(Icon::save, "Apply it to the prefab", false, 0, 22))
                space_.later([this, instance, one] { return apply_overrides(document_, instance, {&one, 1}); });
            ImGui::PopID();
            ImGui::SameLine();
            const std::string subject = part ? label_of(world_, part) : "Part " + one.part;
            write_wrapped(one.key.empty() ? subject + " is deleted"
                                          : text("{}: {} {}", subject, spelled_out(one.key),
                                                 one.value == "null" ? "is removed" : one.value));
        }
        for (const auto& [label, edit] : {std::pair("Revert all", &revert), std::pair("Apply all", &apply_overrides)}) {
            if (open && overrides_.size() > 1 && ImGui::Button(label, {-1, px(26)}))
                space_.later(
                    [this, instance, edit] { return edit(document_, instance, overrides_of(world_, instance)); });
        }
        if (ImGui::Button("Open the prefab in place", {-1, px(26)}))
            space_.later([this, instance] { return space_.session.enter_prefab(instance); });
        ImGui::PopID();
    }

    void draw_name(Entity entity, bool editable) {
        const Badge badge = badge_of(world_, entity);
        ImGui::Dummy(px(24, 28));
        draw_icon(badge.icon, last_item().centre(), badge.colour, 18);
        ImGui::SameLine();
        std::string name = world_.has<Name>(entity) ? world_.get<const Name>(entity).text : "";
        ImGui::BeginDisabled(!editable);
        ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, px(6));
        ImGui::SetNextItemWidth(-1);
        if (space_.focus_name) {
            space_.focus_name = false;
            ImGui::SetKeyboardFocusHere();
        }
        if (ImGui::InputTextWithHint("##name", label_of(world_, entity).c_str(), &name,
                                     ImGuiInputTextFlags_AutoSelectAll))
            space_.session.report(rename(document_, entity, name));
        ImGui::PopStyleVar();
        ImGui::EndDisabled();
    }

    /// Returns whether it is unfolded.
    bool draw_header(std::string_view name, bool removable) {
        const Rect area{cursor(), cursor() + Vec2{room().x, px(26)}};
        ImGui::GetWindowDrawList()->AddRectFilled(area.min, area.max, colours::raised, px(4));
        ImGuiStorage& storage = *ImGui::GetStateStorage();
        const bool open = storage.GetBool(ImGui::GetID("open"), true) !=
                          ImGui::InvisibleButton("open", glm::max(area.size() - px(26, 0), Vec2{1}));
        storage.SetBool(ImGui::GetID("open"), open);
        draw_icon(open ? Icon::unfolded : Icon::folded, area.min + px(13, 13), colours::dim, 13);
        ImGui::PushFont(bold_font(), 14);
        write_at(area.min + px(26, 13), spelled_out(name));
        ImGui::PopFont();
        if (!removable) return open;
        ImGui::SameLine(0, 0);
        if (icon_button(Icon::cross, "Remove it", false, 0, 25.9F))
            space_.later(
                [this, name = std::string(name)] { return remove_component(document_, selected_in_scene(), name); });
        return open;
    }

    void draw_fields(Entity entity, const ComponentType& type, bool changeable) {
        if (!type.copyable()) return write_wrapped("It cannot be copied, so it cannot be edited here.");
        const Draft draft(type, world_.find_component(entity, type));
        ImGui::BeginDisabled(!changeable);
        const bool changed = fields_.edit_fields(type.description(), draft.get());
        ImGui::EndDisabled();
        if (!changed) return;
        space_.session.report(space_.editing()
                                  ? set_value(document_, entity, type, draft.get(), document_.selection.all())
                                  : space_.play.tweak(entity, type, draft.get()));
    }

    void draw_adder(Entity entity) {
        ImGui::Dummy(px(1, 2));
        if (ImGui::Button("Add component", {-1, px(28)})) ImGui::OpenPopup("add");
        ImGui::SetNextWindowSize({last_item().size().x, px(300)});
        if (!ImGui::BeginPopup("add")) return;
        popup_search_box(wanted_);
        bool take_first = !wanted_.empty() && ImGui::IsKeyPressed(ImGuiKey_Enter);
        for (const ComponentType* type : types_) {
            const std::string name = spelled_out(type->description().name);
            if (world_.find_component(entity, *type) || !matches(name, wanted_)) continue;
            ImGui::PushID(type);
            if (ImGui::Selectable(name.c_str()) || std::exchange(take_first, false)) {
                space_.later([this, type] { return add_component(document_, selected_in_scene(), *type); });
                ImGui::CloseCurrentPopup();
            }
            ImGui::PopID();
        }
        ImGui::EndPopup();
    }

    std::vector<const ComponentType*> types_ = enrolled_components();
    FieldEditor fields_{space_};
    std::string wanted_;
    std::vector<Override> overrides_;
    std::pair<Entity, std::uint64_t> overrides_found_for_;
};

}  // namespace

std::unique_ptr<Panel> make_inspector(Workspace& workspace) { return std::make_unique<InspectorPanel>(workspace); }

}  // namespace tactus::editor
