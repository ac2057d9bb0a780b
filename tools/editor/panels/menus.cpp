// The commands, with their menus and shortcuts, and the bars at the top and the bottom of the window.
#include <algorithm>

#include <tactus/frame/time.hpp>
#include <tactus/render/model.hpp>
#include <tactus/scene/lights.hpp>
#include <tactus/scene_files/scenes.hpp>

#include "../arranging.hpp"
#include "../edits.hpp"
#include "../labels.hpp"
#include "panels.hpp"
#include "widgets.hpp"

namespace tactus::editor {
namespace {

enum class Group { file, history, selection, view, game };

struct Command {
    Group group;
    const char* label;
    ImGuiKeyChord chord;
    void (*run)(Workspace&);
    bool (*possible)(const Workspace&) = [](const Workspace&) { return true; };
};

bool has_editable_selection(const Workspace& space) { return space.editing() && space.document.selection.primary(); }
bool is_editing(const Workspace& space) { return space.editing(); }

void turn(Workspace& space, int quarters) {
    if (space.painting) space.brush.turns += quarters;
    if (!space.painting) space.session.report(turn_selection(space.document, quarters));
}

void inspect(Workspace& space, ViewAids::Inspection inspection) {
    space.aids.inspection = space.aids.inspection == inspection ? ViewAids::Inspection::none : inspection;
}

constexpr ImGuiKeyChord shift = ImGuiMod_Shift, ctrl = ImGuiMod_Ctrl, ctrl_shift = ImGuiMod_Ctrl | ImGuiMod_Shift;

const Command commands[] = {
    {Group::file, "New scene", ctrl | ImGuiKey_N, [](Workspace& space) { space.session.new_scene(); }},
    {Group::file, "Open...", ctrl | ImGuiKey_O, [](Workspace& space) { space.session.file_request.emplace(); }},
    {Group::file, "Save", ctrl | ImGuiKey_S, [](Workspace& space) { space.session.save(); }},
    {Group::file, "Save as...", ctrl_shift | ImGuiKey_S,
     [](Workspace& space) { space.session.file_request = {true, {}}; }},
    {Group::file, "Quit", ctrl | ImGuiKey_Q, [](Workspace& space) { space.session.close(); }},

    {Group::history, "Undo", ctrl | ImGuiKey_Z, [](Workspace& space) { space.session.report(space.document.undo()); },
     [](const Workspace& space) { return space.editing() && !space.document.undo_label().empty(); }},
    {Group::history, "Redo", ctrl_shift | ImGuiKey_Z,
     [](Workspace& space) { space.session.report(space.document.redo()); },
     [](const Workspace& space) { return space.editing() && !space.document.redo_label().empty(); }},

    {Group::selection, "Copy", ctrl | ImGuiKey_C,
     [](Workspace& space) { space.copied = copy_selection(space.document); }, has_editable_selection},
    {Group::selection, "Paste", ctrl | ImGuiKey_V,
     [](Workspace& space) { space.reveal_selection = space.session.report(paste(space.document, space.copied)); },
     [](const Workspace& space) { return space.editing() && !space.copied.empty(); }},
    {Group::selection, "Duplicate", ctrl | ImGuiKey_D,
     [](Workspace& space) { space.reveal_selection = space.session.report(duplicate_selection(space.document)); },
     has_editable_selection},
    {Group::selection, "Rename", ImGuiKey_F2, [](Workspace& space) { space.focus_name = true; },
     has_editable_selection},
    {Group::selection, "Delete", ImGuiKey_Delete,
     [](Workspace& space) { space.session.report(delete_selection(space.document)); }, has_editable_selection},
    {Group::selection, "Make a prefab...", ctrl | ImGuiKey_G,
     [](Workspace& space) { space.session.file_request = {true, {}, true}; }, has_editable_selection},
    {Group::selection, "Open the prefab in place", ImGuiKey_P,
     [](Workspace& space) {
         space.session.report(space.session.enter_prefab(owner_of(space.world, space.document.selection.primary())));
     },
     has_editable_selection},
    {Group::selection, "Leave the prefab", shift | ImGuiKey_P, [](Workspace& space) { space.session.leave_prefab(); },
     [](const Workspace& space) { return !space.session.visits.empty(); }},
    {Group::selection, "Turn left", ImGuiKey_T, [](Workspace& space) { turn(space, 1); }, is_editing},
    {Group::selection, "Turn right", shift | ImGuiKey_T, [](Workspace& space) { turn(space, -1); }, is_editing},
    {Group::selection, "Drop on what is below", ImGuiKey_End,
     [](Workspace& space) { space.session.report(drop_selection(space.document)); }, has_editable_selection},
    {Group::selection, "Hide or show", ImGuiKey_H,
     [](Workspace& space) { space.aids.toggle(space.aids.hidden, space.document.selection.all()); },
     has_editable_selection},
    {Group::selection, "Lock or unlock", ImGuiKey_K,
     [](Workspace& space) { space.aids.toggle(space.aids.locked, space.document.selection.all()); },
     has_editable_selection},
    {Group::selection, "Select all", ctrl | ImGuiKey_A,
     [](Workspace& space) { space.document.selection.set(space.world.resource<Scenes>().entities()); }},
    {Group::selection, "Find", ctrl | ImGuiKey_F, [](Workspace& space) { space.focus_search = true; }},

    {Group::view, "Frame the selection", ImGuiKey_F, [](Workspace& space) { space.frame_selection(); }},
    {Group::view, "Move tool", ImGuiKey_W, [](Workspace& space) { space.choose(Tool::move); }, is_editing},
    {Group::view, "Rotate tool", ImGuiKey_E, [](Workspace& space) { space.choose(Tool::rotate); }, is_editing},
    {Group::view, "Scale tool", ImGuiKey_R, [](Workspace& space) { space.choose(Tool::scale); }, is_editing},
    {Group::view, "Brush", ImGuiKey_B, [](Workspace& space) { space.painting ^= true; }, is_editing},
    {Group::view, "World or local axes", ImGuiKey_X, [](Workspace& space) { space.local_axes ^= true; }, is_editing},
    {Group::view, "Grid", ImGuiKey_G, [](Workspace& space) { space.grid ^= true; }, is_editing},
    {Group::view, "Work light", ImGuiKey_L, [](Workspace& space) { space.aids.work_light ^= true; }, is_editing},
    {Group::view, "Handles", ImGuiKey_J, [](Workspace& space) { space.handles ^= true; }, is_editing},
    {Group::view, "The game's UI", ImGuiKey_U, [](Workspace& space) { space.aids.ui ^= true; }, is_editing},
    {Group::view, "Cost on screen", ImGuiKey_1, [](Workspace& space) { inspect(space, ViewAids::Inspection::cost); }},
    {Group::view, "Shadow maps", ImGuiKey_2, [](Workspace& space) { inspect(space, ViewAids::Inspection::shadows); }},
    {Group::view, "Light probes", ImGuiKey_3, [](Workspace& space) { inspect(space, ViewAids::Inspection::probes); }},
    {Group::view, "Navigation mesh", ImGuiKey_4, [](Workspace& space) { space.navigation ^= true; }},
    {Group::view, "Show all that is hidden", shift | ImGuiKey_H, [](Workspace& space) { space.aids.hidden.clear(); },
     is_editing},
    {Group::view, "Unlock all", shift | ImGuiKey_K, [](Workspace& space) { space.aids.locked.clear(); }, is_editing},

    {Group::game, "Play or stop", ImGuiKey_F5, [](Workspace& space) { space.toggle_play(); }},
    {Group::game, "Pause or resume", ImGuiKey_F6, [](Workspace& space) { space.toggle_pause(); },
     [](const Workspace& space) { return !space.editing() && !space.play.broken(); }},
    {Group::game, "Step one tick", ImGuiKey_F7, [](Workspace& space) { space.session.report(space.play.step()); },
     [](const Workspace& space) { return !space.play.broken() && space.session.visits.empty(); }},
    {Group::game, "One tick back", shift | ImGuiKey_F7,
     [](Workspace& space) { space.session.report(space.play.seek(space.play.timeline().position() - 1)); },
     [](const Workspace& space) { return space.play.timeline().position() > space.play.timeline().first(); }},
};

const Command& command_called(std::string_view label) { return *std::ranges::find(commands, label, &Command::label); }

void run_later(Workspace& space, const Command& command) {
    space.later([&]() -> Result<> {
        if (command.possible(space)) command.run(space);
        return {};
    });
}

std::string keys_of(const Command& command) {
    return text("{}{}{}", command.chord & ImGuiMod_Ctrl ? "Ctrl+" : "", command.chord & ImGuiMod_Shift ? "Shift+" : "",
                ImGui::GetKeyName(static_cast<ImGuiKey>(command.chord & ~ImGuiMod_Mask_)));
}

std::string label_now(const Workspace& space, const Command& command) {
    if (command.group != Group::history) return command.label;
    const bool undoes = &command == &command_called("Undo");
    return text("{} {}", command.label, undoes ? space.document.undo_label() : space.document.redo_label());
}

void draw_group(Workspace& space, Group group) {
    for (const Command& command : commands) {
        if (command.group == group && ImGui::MenuItem(label_now(space, command).c_str(), keys_of(command).c_str(),
                                                      false, command.possible(space)))
            run_later(space, command);
    }
}

void menu(const char* name, FunctionRef<void()> items) {
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    if (ImGui::Button(name, {text_size(name).x + px(18), px(28)})) ImGui::OpenPopup(name);
    ImGui::PopStyleColor();
    const Vec2 below{last_item().min.x, last_item().max.y + px(3)};
    ImGui::SameLine(0, 0);
    if (!ImGui::IsPopupOpen(name)) return;
    ImGui::SetNextWindowPos(below);
    if (!ImGui::BeginPopup(name)) return;
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, px(9));
    items();
    ImGui::PopStyleVar();
    ImGui::EndPopup();
}

void command_button(Workspace& space, std::string_view label, Icon icon, bool on = false,
                    ImU32 tint = colours::accent) {
    const Command& command = command_called(label);
    ImGui::BeginDisabled(!command.possible(space));
    if (icon_button(icon, text("{}  ({})", label_now(space, command), keys_of(command)), on, tint))
        run_later(space, command);
    ImGui::EndDisabled();
    ImGui::SameLine(0, px(2));
}

}  // namespace

void run_shortcuts(Workspace& space) {
    const bool typing = ImGui::GetIO().WantTextInput;
    if (space.flying || (ImGui::IsAnyItemActive() && !typing)) return;
    for (const Command& command : commands) {
        if (typing && command.group != Group::file && command.group != Group::game) continue;
        if (ImGui::IsKeyChordPressed(command.chord)) run_later(space, command);
    }
    if (typing) return;
    if (ImGui::IsKeyChordPressed(ctrl | ImGuiKey_Y)) run_later(space, command_called("Redo"));
    if (ImGui::IsKeyChordPressed(ImGuiKey_Escape)) space.document.selection.set({});
}

void draw_selection_menu(Workspace& space) { draw_group(space, Group::selection); }

void draw_add_menu(Workspace& space) {
    const auto item = [&](Badge badge, const std::string& name, const auto& add) {
        if (!badge_row(badge, name)) return;
        space.reveal_selection = true;
        space.later([&space, add, name] { return add(name, space.point_at(space.layout.viewport.centre())); });
    };
    const auto entity = [&](Badge badge, const char* label, Entity (*spawn)(World&, Vec3)) {
        item(badge, label, [&space, spawn](const std::string& name, Vec3 at) {
            return add_entity(space.document, name, [&](World& world) { return spawn(world, at); });
        });
    };
    ImGui::BeginDisabled(!space.editing());
    entity({Icon::point, colours::dim}, "Empty", [](World& world, Vec3 at) { return world.spawn(Transform::at(at)); });
    for (const AssetFile& asset : space.assets) {
        if (!asset.path.starts_with("shape:")) continue;
        item(badge_of(asset.kind), asset_label(asset.path),
             [&space, path = asset.path](const std::string&, Vec3 at) { return add_asset(space.document, path, at); });
    }
    ImGui::Separator();
    entity({Icon::sun, colours::yellow}, "Sun", [](World& world, Vec3) { return world.spawn(Sun{}); });
    entity({Icon::light, colours::yellow}, "Point light",
           [](World& world, Vec3 at) { return world.spawn(PointLight{}, Transform::at(at + Vec3{0, 2, 0})); });
    entity({Icon::light, colours::yellow}, "Spot light", [](World& world, Vec3 at) {
        return world.spawn(SpotLight{}, Transform::looking_at(at + Vec3{0, 4, 0}, at, {0, 0, -1}));
    });
    item({Icon::camera, colours::violet}, "Camera, from this view", [&space](const std::string&, Vec3) {
        return add_entity(space.document, "Camera", [&](World& world) {
            return world.spawn(Camera{}, Transform{space.camera.eye(), space.camera.rotation()});
        });
    });
    ImGui::Separator();
    for (const Enumerator& kind : describe<ui::SceneWidget::Kind>().enumerators) {
        item({Icon::image, colours::violet}, "UI " + spelled_out(kind.name), [&space, kind](const std::string&, Vec3) {
            return add_widget(space.document, static_cast<ui::SceneWidget::Kind>(kind.value));
        });
    }
    ImGui::EndDisabled();
}

void draw_top_bar(Workspace& space) {
    const ui::Rect area = space.layout.top_bar;
    const Pane pane("top bar", area, colours::bar, px(12, 8));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    // Four beats of a bar, with the first one strong.
    for (int beat = 0; beat < 4; ++beat) {
        const Vec2 middle = area.min + px(16 + 5.5F * static_cast<float>(beat), 22), half = px(1.6F, beat == 0 ? 9 : 5);
        list.AddRectFilled(middle - half, middle + half, beat == 0 ? colours::accent : colours::dim, px(2));
    }
    ImGui::SetCursorPosX(px(44));
    menu("File", [&] { draw_group(space, Group::file); });
    menu("Edit", [&] {
        draw_group(space, Group::history);
        ImGui::Separator();
        draw_group(space, Group::selection);
    });
    menu("Add", [&] { draw_add_menu(space); });
    menu("View", [&] { draw_group(space, Group::view); });
    ImGui::SameLine(0, px(14));
    command_button(space, "Save", Icon::save);
    command_button(space, "Undo", Icon::undo);
    command_button(space, "Redo", Icon::redo);

    const Vec2 corner{std::max(space.layout.viewport.centre().x - px(44), cursor().x + px(16)), cursor().y};
    list.AddRectFilled(corner - px(3, 3), corner + px(91, 31), colours::field, px(7));
    ImGui::SetCursorScreenPos(corner);
    command_button(space, "Play or stop", space.editing() ? Icon::play : Icon::stop, true,
                   space.editing() ? colours::green : colours::red);
    command_button(space, "Pause or resume", Icon::pause, space.play.state() == PlayMode::State::paused);
    command_button(space, "Step one tick", Icon::step);

    const std::string title = space.document.title();
    const Vec2 at{std::max(area.max.x - px(14) - text_size(title).x, cursor().x + px(30)), area.centre().y};
    write_at(at, title);
    if (space.document.modified()) list.AddCircleFilled(at - px(11, 0), px(3.5F), colours::accent);
}

void draw_status_bar(Workspace& space) {
    const ui::Rect area = space.layout.status_bar;
    const Pane pane("status bar", area, colours::bar, px(10, 0));
    const Time& time = space.world.resource<Time>();
    const std::size_t selected = space.document.selection.all().size();
    const std::string facts = text("{}{}{:.0f} fps", selected > 1 ? text("{} selected      ", selected) : "",
                                   space.editing() ? "" : text("tick {}      ", time.tick), time.frames_per_second);
    const float right = area.max.x - px(12) - text_size(facts).x;
    write_at({right, area.centre().y}, facts, colours::dim);

    const Session::Notice& notice = space.session.notice;
    const bool fresh =
        !notice.words.empty() &&
        (space.play.broken() || time.frame_start - notice.since < std::chrono::seconds(notice.is_error ? 15 : 5));
    const char* advice =
        !space.editing()
            ? "F5 stops, and brings the edited scene back      F6 pauses and shows the timeline      F7 steps"
        : space.flying ? "W A S D to fly, Q and E down and up, Shift for speed"
        : space.painting
            ? "Drag to paint      Ctrl-drag to erase      T to turn      Alt-drag to orbit      B to stop"
            : "Drag to orbit      Right-drag to look and fly      Middle-drag to pan      F to frame      Ctrl to snap";
    ImGui::PushClipRect(area.min, {right - px(16), area.max.y}, true);
    write_at({area.min.x + px(12), area.centre().y}, fresh ? notice.words : advice,
             !fresh            ? colours::dim
             : notice.is_error ? colours::red
                               : colours::ink);
    ImGui::PopClipRect();
}

}  // namespace tactus::editor
