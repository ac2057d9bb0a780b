#include <algorithm>

#include <tactus/frame/telemetry.hpp>

#include "../labels.hpp"
#include "panels.hpp"
#include "widgets.hpp"

namespace tactus::editor {
namespace {

class SchedulePanel final : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        search_box(wanted_, px(220));
        ImGui::SameLine();
        ImGui::Checkbox("Dearest first", &dearest_first_);
        const std::vector<Line> lines = gather();
        if (!ImGui::BeginTable("entries", 5, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg)) return;
        ImGui::TableSetupScrollFreeze(0, 1);
        const std::pair<const char*, float> columns[] = {
            {"On", 30}, {"Entry", 190}, {"Phase", 80}, {"A frame", 80}, {"", 0}};
        for (const auto& [name, width] : columns)
            ImGui::TableSetupColumn(
                name, width > 0 ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch, px(width));
        ImGui::PushStyleColor(ImGuiCol_Text, colours::dim);
        ImGui::TableHeadersRow();
        ImGui::PopStyleColor();
        double longest_ms = 0.05;
        for (const Line& line : lines) longest_ms = std::max(longest_ms, line.ms);
        for (const Line& line : lines) draw_line(line, longest_ms);
        ImGui::EndTable();
    }

private:
    struct Line {
        const Entry* entry;
        double ms;
    };

    std::vector<Line> gather() {
        auto& schedule = world_.resource<Schedule>();
        auto& telemetry = world_.resource<Telemetry>();
        std::vector<std::string> order = schedule.phases();
        order.emplace(std::ranges::find(order, phases::transform), phases::tick);
        std::vector<Line> lines;
        for (const std::string& name : schedule.names()) {
            const Timing& timing = telemetry.timing(name);
            const double latest = timing.frame + 1 >= telemetry.frame ? to_milliseconds(timing.latest) : 0;
            double& smoothed = smoothed_ms_.try_emplace(name, latest).first->second;
            smoothed += (latest - smoothed) * std::min(1.0F, 3 * ImGui::GetIO().DeltaTime);
            if (matches(name, wanted_)) lines.push_back({&schedule.entry(name), smoothed});
        }
        std::ranges::stable_sort(lines, {}, [&](const Line& line) {
            return dearest_first_ ? -line.ms
                                  : static_cast<double>(std::ranges::find(order, line.entry->phase()) - order.begin());
        });
        return lines;
    }

    void draw_line(const Line& line, double longest_ms) {
        const Entry& entry = *line.entry;
        bool on = space_.play.is_switched_on(entry.name());
        const bool runs =
            entry.enabled() && !entry.suspended() && (entry.phase() != phases::tick || space_.play.game_runs());
        ImGui::TableNextRow(0, px(22));
        ImGui::TableNextColumn();
        if (toggle_switch(entry.name().c_str(), on)) space_.play.switch_entry(entry.name(), on);
        ImGui::TableNextColumn();
        write(entry.name(), runs ? colours::ink : colours::dim);
        ImGui::TableNextColumn();
        write(entry.phase(), colours::dim);
        ImGui::TableNextColumn();
        if (!runs) return write(!on ? "off" : entry.enabled() ? "at rest" : "disabled", colours::faint);
        write(text("{:.3f} ms", line.ms));
        ImGui::TableNextColumn();
        const Vec2 corner = cursor() + px(0, 4);
        const Vec2 size{std::max(room().x * static_cast<float>(line.ms / longest_ms), 1.0F), px(8)};
        ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, colours::blue, px(2));
    }

    std::map<std::string, double> smoothed_ms_;
    std::string wanted_;
    bool dearest_first_ = false;
};

}  // namespace

std::unique_ptr<Panel> make_schedule_panel(Workspace& workspace) { return std::make_unique<SchedulePanel>(workspace); }

}  // namespace tactus::editor
