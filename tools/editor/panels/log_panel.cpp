#include "../labels.hpp"
#include "panels.hpp"
#include "widgets.hpp"

namespace tactus::editor {
namespace {

class LogPanel final : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        search_box(wanted_, px(220));
        ImGui::SameLine();
        ImGui::Checkbox("Problems only", &problems_only_);
        ImGui::SameLine(0, px(16));
        const bool copy = ImGui::Button("Copy");
        ImGui::SameLine();
        const bool clear = ImGui::Button("Clear");

        const std::scoped_lock lock(space_.log.mutex);
        if (clear) space_.log.lines.clear();
        std::vector<const LogBook::Line*> shown;
        std::string copied;
        for (const LogBook::Line& line : space_.log.lines) {
            if ((problems_only_ && line.severity == Severity::note) || !matches(line.words, wanted_)) continue;
            shown.push_back(&line);
            if (copy) copied += line.words + '\n';
        }
        if (copy) ImGui::SetClipboardText(copied.c_str());

        ImGui::BeginChild("lines");
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(shown.size()));
        while (clipper.Step()) {
            for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) draw_line(*shown[index]);
        }
        if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
        ImGui::EndChild();
    }

private:
    static void draw_line(const LogBook::Line& line) {
        static constexpr Badge badges[] = {
            {Icon::note, colours::dim}, {Icon::warning, colours::yellow}, {Icon::warning, colours::red}};
        const Badge badge = badges[std::to_underlying(line.severity)];
        ImGui::Dummy({room().x, px(16)});
        const Vec2 left{last_item().min.x, last_item().centre().y};
        draw_icon(badge.icon, left + px(9, 0), badge.colour, 14);
        write_at(left + px(26, 0), line.repeats > 1 ? text("({} times)  {}", line.repeats, line.words) : line.words,
                 line.severity == Severity::error ? colours::red : colours::ink);
        if (!ImGui::BeginItemTooltip()) return;
        ImGui::PushTextWrapPos(px(700));
        write(line.words);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }

    std::string wanted_;
    bool problems_only_ = false;
};

}  // namespace

std::unique_ptr<Panel> make_log_panel(Workspace& workspace) { return std::make_unique<LogPanel>(workspace); }

}  // namespace tactus::editor
