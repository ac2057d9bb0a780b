#include <tactus/assets/assets.hpp>

#include "panels.hpp"
#include "widgets.hpp"

namespace tactus::editor {
namespace {

class Dialogs final : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        Session& session = space_.session;
        modal("question", session.question.has_value(), [&] { draw_question(*session.question); });
        modal("file", session.file_request && !session.question, [&] { draw_chooser(session.file_request->saving); });
    }

private:
    void modal(const char* name, bool wanted, FunctionRef<void()> contents) {
        if (wanted && !ImGui::IsPopupOpen(name)) ImGui::OpenPopup(name);
        if (!ImGui::IsPopupOpen(name)) return;
        ImGui::SetNextWindowPos(space_.layout.window.size() * Vec2{0.5F, 0.42F}, ImGuiCond_Always, {0.5F, 0.5F});
        ImGui::SetNextWindowSize({px(460), 0});
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(px(22, 18)));
        ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(9));
        const bool open =
            ImGui::BeginPopupModal(name, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
        ImGui::PopStyleVar(2);
        if (!open) return;
        if (wanted) {
            contents();
        } else {
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }

    static void title(std::string_view words) {
        ImGui::PushFont(bold_font(), 18);
        write_wrapped(words, colours::ink);
        ImGui::PopFont();
        ImGui::Dummy(px(1, 2));
    }

    static void begin_buttons(std::size_t count) {
        ImGui::Dummy(px(1, 10));
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + room().x + px(8) - px(104) * static_cast<float>(count));
    }

    static bool key_pressed(ImGuiKey key) { return !ImGui::IsWindowAppearing() && ImGui::IsKeyPressed(key, false); }

    void draw_question(const Session::Question& question) {
        title(question.title);
        write_wrapped(question.explanation);
        begin_buttons(question.answers.size());
        for (const Session::Question::Answer& answer : question.answers) {
            const bool suggested = &answer == &question.answers.front() && !answer.loses_work;
            ImGui::PushStyleColor(ImGuiCol_Text, answer.loses_work ? colours::red : colours::ink);
            ImGui::PushStyleColor(ImGuiCol_Button, colours::hover);
            const bool pressed = suggested ? coloured_button(answer.label.c_str(), colours::accent, px(96, 30))
                                           : ImGui::Button(answer.label.c_str(), px(96, 30));
            ImGui::PopStyleColor(2);
            ImGui::SameLine(0, px(8));
            if (!pressed && !(suggested && key_pressed(ImGuiKey_Enter)) &&
                !(&answer == &question.answers.back() && key_pressed(ImGuiKey_Escape)))
                continue;
            space_.later([this, label = answer.label]() -> Result<> {
                space_.session.answer(label);
                return {};
            });
            return;
        }
    }

    /// Returns whether one was double-clicked.
    bool draw_scenes() {
        bool chosen = false;
        ImGui::BeginChild("scenes", {0, px(190)}, ImGuiChildFlags_FrameStyle);
        for (const AssetFile& asset : space_.assets) {
            if (asset.kind != Hint::Meaning::scene) continue;
            if (badge_row(badge_of(asset.kind), asset.path, asset.path == path_)) path_ = asset.path;
            chosen |=
                asset.path == path_ && ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        }
        ImGui::EndChild();
        return chosen;
    }

    void draw_chooser(bool saving) {
        const std::filesystem::path root = world_.resource<Assets>().root();
        const bool for_prefab = space_.session.file_request->for_prefab;
        const std::string renamed = space_.session.file_request->renamed;
        title(!renamed.empty() ? "Rename or move " + renamed
              : for_prefab     ? "Make a prefab of the selection"
              : saving         ? "Save the scene as"
                               : "Open a scene");
        write_wrapped(renamed.empty()
                          ? text("In {}", root.string())
                          : "The scenes that use it are mended. Code and saved games that name it are not.");
        if (ImGui::IsWindowAppearing()) path_ = renamed;
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(-1);
        bool chosen = ImGui::InputTextWithHint("##path", for_prefab ? "prefabs/torch.scene" : "level.scene", &path_,
                                               ImGuiInputTextFlags_EnterReturnsTrue);
        if (renamed.empty()) chosen |= draw_scenes();
        begin_buttons(2);
        chosen |= coloured_button(!renamed.empty() ? "Rename" : saving ? "Save" : "Open", colours::accent, px(96, 30));
        ImGui::SameLine(0, px(8));
        if (ImGui::Button("Cancel", px(96, 30)) || key_pressed(ImGuiKey_Escape)) {
            space_.session.file_request.reset();
        } else if (chosen && !path_.empty()) {
            space_.later([this, file = root / path_]() -> Result<> {
                space_.session.choose_file(file);
                return {};
            });
        }
    }

    std::string path_;
};

}  // namespace

std::unique_ptr<Panel> make_dialogs(Workspace& workspace) { return std::make_unique<Dialogs>(workspace); }

}  // namespace tactus::editor
